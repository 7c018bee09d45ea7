// Package document reads YAML and JSON files into trees of values with positions, giving each value the meaning
// that kubectl gives it.
package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strconv"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/crdbind/crdbind/generator/diag"
)

// A Document is one YAML document or top-level JSON value.
type Document struct {
	Root Node
	// JSON is the document's text if it was written as JSON.
	JSON []byte
}

// Read calls visit for each document of a file that is not empty. name is the file's name in positions.
// The error, if any, is a [diag.Errors].
func Read(name string, data []byte, visit func(Document)) error {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return diag.Errors{diag.Errorf(diag.Position{File: name}, "syntax", "", "%v; save the file as UTF-8", err)}
	}
	if values, ok := jsonValues(data); ok {
		readJSON(name, data, values, visit)
		return nil
	}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return diag.Errors{syntaxError(name, data, err)}
		}
		root := document.Content[0]
		if problem := normalize(root); problem != nil {
			return diag.Errors{problem.diagnostic(name, data)}
		}
		if node := (Node{root, root, name}); !node.IsNull() {
			visit(Document{Root: node})
		}
	}
}

// jsonValues gives the end of each value if data is a stream of JSON objects or arrays, as kubectl takes it.
// A YAML parser would refuse some of those: tabs, surrogate pairs, long keys.
func jsonValues(data []byte) ([]int, bool) {
	if trimmed := bytes.TrimSpace(data); len(trimmed) == 0 || trimmed[0] != '{' && trimmed[0] != '[' {
		return nil, false
	}
	if json.Valid(data) {
		return []int{len(data)}, true
	}
	var ends []int
	for decoder := json.NewDecoder(bytes.NewReader(data)); ; {
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return ends, errors.Is(err, io.EOF)
		}
		ends = append(ends, int(decoder.InputOffset()))
	}
}

// TemplateRemedy is the message for a Helm template that was given in place of its output.
const TemplateRemedy = "this is an unrendered Helm template; give the chart's folder as the source, or pipe in `helm template CHART --include-crds`"

var (
	yamlErrorForm = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`)
	// A template action stands where a line, a key or a value starts.
	templateAction = regexp.MustCompile(`(?m)^[ \t]*(?:- +)?(?:[\w./-]+: +)?\{\{`)
)

func syntaxError(name string, data []byte, err error) diag.Diagnostic {
	parts := yamlErrorForm.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1])
	if d, ok := templateError(name, data, line); ok {
		return d
	}
	return diag.Errorf(diag.Position{File: name, Line: max(line, 1)}, "syntax", "", "%s; correct the YAML at or after this line", parts[2])
}

// templateError blames a template action near the line where parsing failed. Actions further off may be
// mere text in a description.
func templateError(name string, data []byte, line int) (diag.Diagnostic, bool) {
	const nearby = 3
	actionLine, counted := 1, 0
	for _, match := range templateAction.FindAllIndex(data, -1) {
		actionLine += bytes.Count(data[counted:match[0]], []byte("\n"))
		counted = match[0]
		if actionLine >= line-nearby && actionLine <= line+nearby {
			return diag.Errorf(diag.Position{File: name, Line: actionLine, Column: match[1] - match[0] - 1}, "helm-template", "", "%s", TemplateRemedy), true
		}
	}
	return diag.Diagnostic{}, false
}
