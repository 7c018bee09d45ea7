// Package document reads YAML and JSON files into trees of values with positions, giving each value the meaning
// that kubectl gives it.
package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"go.yaml.in/yaml/v3"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/internal/textfile"
)

// A Document is one YAML document or top-level JSON value.
type Document struct {
	Root Node
	// JSON is the document's text if it was written as JSON.
	JSON []byte
	// Repeats lists the keys that a mapping has twice, in the order of the file.
	Repeats []Repeat
}

// Read calls visit for each document of a file that is not empty. name is the file's name in positions.
// It carries on after a document that does not parse. The error, if any, is a [diag.Errors] that lists them all.
func Read(name string, data []byte, visit func(Document)) error {
	var all diag.Errors
	for _, part := range Split(name, data) {
		refusals, _ := errors.AsType[diag.Errors](part.Read(visit))
		all = append(all, refusals...)
	}
	if all == nil {
		return nil
	}
	return all
}

// A Part is a stretch of a file that can be parsed alone, so that a bundle can use every core.
type Part struct {
	file string
	data []byte
	// linesBefore is how many lines of the file come before the part.
	linesBefore int
	budget      *aliasBudget
}

// Split decodes a file and cuts it at its document markers, as kubectl does before it parses.
func Split(name string, data []byte) []Part {
	data = textfile.Decode(data)
	var parts []Part
	budget := new(aliasBudget)
	start, offset, lines, firstLine := 0, 0, 0, 0
	// A directive such as %YAML belongs with the marker that follows it.
	afterDirective := false
	for line := range bytes.Lines(data) {
		if bytes.HasPrefix(line, []byte("---")) && !afterDirective && isBareMarker(line) {
			parts = append(parts, Part{name, data[start:offset], firstLine, budget})
			start, firstLine = offset+len(line), lines+1
		}
		afterDirective = line[0] == '%' || afterDirective && (line[0] == '#' || line[0] == '\n' || line[0] == '\r')
		offset, lines = offset+len(line), lines+1
	}
	return append(parts, Part{name, data[start:], firstLine, budget})
}

func isBareMarker(line []byte) bool {
	rest := bytes.TrimSpace(line[len("---"):])
	return len(rest) == 0 || rest[0] == '#'
}

// Read calls visit for each document of the part that is not empty. The error, if any, is a [diag.Errors].
func (p Part) Read(visit func(Document)) error {
	if err := textfile.Check(p.file, p.data, p.linesBefore); err != nil {
		return err
	}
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
		n := normalizer{repeatFinder: repeatFinder{file: p.file}, linesBefore: p.linesBefore, yaml12: yaml12, budget: p.budget}
		if problem := n.normalize(root); problem != nil {
			return p.refusal(*problem)
		}
		if node := rootNode(root, p.file, 0); !node.IsNull() {
			visit(Document{Root: node, Repeats: n.take()})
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
