package randomcrd

import (
	"maps"
	"slices"
)

func keys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func member(s object, key string) object {
	child, _ := s[key].(object)
	return child
}

// value makes a value that has the type of s, and may fit it.
func (g generator) value(s object) any {
	if s["nullable"] == true && g.oneIn(4) {
		return nil
	}
	if members, ok := s["enum"].([]any); ok {
		return pick(g, members...)
	}
	switch typeOf(s) {
	case "string":
		if format, ok := s["format"].(string); ok {
			return pick(g, samples[format]...)
		}
		return g.text()
	case "integer":
		return pick[any](g, 0, 1, 2, 3, 4, 6, 10, -1, -2, 1<<31, 1<<40)
	case "number":
		return pick[any](g, 0, 1, 2, 4, 0.5, 1.5, -2.25, 1e-7)
	case "boolean":
		return g.oneIn(2)
	case "int-or-string":
		return pick[any](g, 0, 1, 4, -1, g.text(), "10%", "a")
	case "array":
		items := []any{}
		for range g.Intn(3) {
			items = append(items, g.value(member(s, "items")))
		}
		return items
	case "map":
		entries := object{}
		for range g.Intn(3) {
			entries[pick(g, "a", "a", "key", g.name())] = g.value(member(s, "additionalProperties"))
		}
		return entries
	}
	if s["type"] == nil && (s["properties"] == nil || g.oneIn(4)) {
		return pick[any](g, g.text(), 1, 0.5, false, []any{1, nil}, object{}, object{"a": object{"b": nil}})
	}
	return g.fields(s)
}

func (g generator) fields(s object) object {
	fields, properties := object{}, member(s, "properties")
	required, _ := s["required"].([]string)
	for _, name := range keys(properties) {
		if slices.Contains(required, name) || g.oneIn(2) {
			fields[name] = g.value(member(properties, name))
		}
	}
	if (s[preserve] == true || s["additionalProperties"] == true) && g.oneIn(2) {
		fields["extra"] = g.value(nil)
	}
	if s[embedded] == true {
		fields["apiVersion"], fields["kind"] = "example.com/v1", "Inner"
		fields["metadata"] = pick(g, object{}, object{"name": "web", "labels": object{"a": "b"}})
	}
	return fields
}

func (g generator) text() string {
	if g.oneIn(8) {
		return pick(g, hostile...)
	}
	return pick(g, texts...)
}

func (g generator) name() string {
	switch {
	case g.oneIn(25):
		return pick(g, hostile...)
	case g.oneIn(3):
		return pick(g, awkwardNames...)
	}
	return pick(g, plainNames...)
}
