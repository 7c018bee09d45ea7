package jsonschema

import (
	"bytes"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
)

// In the index, each kind has a line with this start, and the lines are followed by an empty schema that needs no comma.
const (
	entryStart = `    {"then": {"$ref": "`
	indexEnd   = "    {}\n  ]\n}\n"
)

// index picks a kind's schema by apiVersion and kind, and lets any other object pass.
func index(kinds []*model.Kind) []byte {
	entries := make([]string, len(kinds))
	for i, k := range kinds {
		apiVersion, name := string(encode(k.APIVersion())), string(encode(k.Name))
		entries[i] = entryStart + string(encode(pathOf(k)))[1:] + `}, "if": {"type": "object", "required": ["apiVersion", "kind"], ` +
			`"properties": {"apiVersion": {"const": ` + apiVersion + `}, "kind": {"const": ` + name + `}}}, ` +
			`"properties": {"apiVersion": {"examples": [` + apiVersion + `]}, "kind": {"examples": [` + name + "]}}},\n"
	}
	slices.Sort(entries)
	return []byte("{\n  \"$schema\": \"" + draft7 + "\",\n  \"allOf\": [\n" + strings.Join(entries, "") + indexEnd)
}

// MergeIndex keeps the kinds that other runs have written to the same folder.
func (emitter) MergeIndex(_ string, current, wanted []byte, exists func(path string) bool) []byte {
	var entries []string
	for line := range strings.Lines(string(current) + string(wanted)) {
		if rest, isEntry := strings.CutPrefix(line, entryStart); isEntry {
			path, _, _ := strings.Cut(rest, `"`)
			if bytes.Contains(wanted, []byte(line)) || !bytes.Contains(wanted, []byte(entryStart+path+`"`)) && exists(path) {
				entries = append(entries, line)
			}
		}
	}
	slices.Sort(entries)
	head, _, _ := strings.Cut(string(wanted), entryStart)
	return []byte(head + strings.Join(slices.Compact(entries), "") + indexEnd)
}
