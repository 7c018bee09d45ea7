// Package document reads YAML and JSON files into trees of values with positions, giving each value the meaning
// that kubectl gives it.
package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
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
	parts, err := Split(name, data)
	for i := 0; i < len(parts) && err == nil; i++ {
		err = parts[i].Read(visit)
	}
	return err
}

// A Part is a stretch of a file that can be parsed alone, so that a bundle can use every core.
type Part struct {
	file string
	data []byte
	// linesBefore is how many lines of the file come before the part.
	linesBefore int
}

// Split cuts a file at its document markers, as kubectl does before it parses.
func Split(name string, data []byte) ([]Part, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, diag.Errors{diag.Errorf(diag.Position{File: name}, "syntax", "", "%v; save the file as UTF-8", err)}
	}
	var parts []Part
	start, offset, lines, firstLine := 0, 0, 0, 0
	// A directive such as %YAML belongs with the marker that follows it.
	afterDirective := false
	for line := range bytes.Lines(data) {
		if bytes.HasPrefix(line, []byte("---")) && !afterDirective && isBareMarker(line) {
			parts = append(parts, Part{name, data[start:offset], firstLine})
			start, firstLine = offset+len(line), lines+1
		}
		afterDirective = line[0] == '%' || afterDirective && (line[0] == '#' || line[0] == '\n' || line[0] == '\r')
		offset, lines = offset+len(line), lines+1
	}
	return append(parts, Part{name, data[start:], firstLine}), nil
}

func isBareMarker(line []byte) bool {
	rest := bytes.TrimSpace(line[len("---"):])
	return len(rest) == 0 || rest[0] == '#'
}

// Read calls visit for each document of the part that is not empty. The error, if any, is a [diag.Errors].
func (p Part) Read(visit func(Document)) error {
	if values, ok := jsonValues(p.data); ok {
		p.readJSON(values, visit)
		return nil
	}
	decoder := yaml.NewDecoder(bytes.NewReader(p.data))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return p.refusal(p.parseProblem(err))
		}
		root := document.Content[0]
		if problem := normalize(root, p.linesBefore); problem != nil {
			return p.refusal(*problem)
		}
		if node := (Node{root, root, p.file}); !node.IsNull() {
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

// A problem is a reason to refuse a document.
type problem struct {
	line, column int
	id, message  string
}

func (p Part) parseProblem(err error) problem {
	parts := yamlErrorForm.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1])
	line = p.linesBefore + max(line, 1)
	if strings.HasPrefix(parts[2], "exceeded max depth") {
		return problem{line: line, id: "limit", message: fmt.Sprintf("the document is nested far deeper than the limit of %d levels; flatten it", model.MaxDepth)}
	}
	return problem{line: line, id: "syntax", message: parts[2] + "; correct the syntax at or after this line"}
}

// refusal blames a template action near a syntax error. Actions further off may be mere text in a description.
func (p Part) refusal(cause problem) error {
	const nearby = 3
	line, counted := p.linesBefore+1, 0
	for _, match := range templateAction.FindAllIndex(p.data, -1) {
		line += bytes.Count(p.data[counted:match[0]], []byte("\n"))
		counted = match[0]
		if cause.id == "syntax" && line >= cause.line-nearby && line <= cause.line+nearby {
			cause = problem{line, match[1] - match[0] - 1, "helm-template", TemplateRemedy}
		}
	}
	return diag.Errors{diag.Errorf(diag.Position{File: p.file, Line: cause.line, Column: cause.column}, cause.id, "", "%s", cause.message)}
}
