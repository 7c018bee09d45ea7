// Package document reads YAML and JSON files into trees of values with positions, giving each value the meaning
// that kubectl gives it.
package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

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
		yaml12 := root.Kind == yaml.MappingNode && !followsKubectl(Node{node: root})
		if problem := normalize(root, p.linesBefore, yaml12); problem != nil {
			return p.refusal(*problem)
		}
		if node := rootNode(root, p.file, 0); !node.IsNull() {
			visit(Document{Root: node})
		}
	}
}

func followsKubectl(root Node) bool { return root.Get("apiVersion").Exists() }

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
