package model

import (
	"iter"
	"strings"
)

// JoinPath appends a step to a schema path. A step is a property's name, "[]" for list items or "*" for map values.
// The empty step stays in the same place.
func JoinPath(path, step string) string {
	if path == "" || step == "" || strings.HasPrefix(step, "[]") {
		return path + step
	}
	return path + "." + step
}

// Children yields every schema directly inside s, with the step that leads to it, in a fixed order.
// It does not follow Ref.
func (s *Schema) Children() iter.Seq2[string, *Schema] {
	return func(yield func(string, *Schema) bool) {
		more := true
		visit := func(step string, children ...*Schema) {
			for _, child := range children {
				more = more && (child == nil || yield(step, child))
			}
		}
		for _, p := range s.Properties {
			visit(p.Name, p.Schema)
		}
		for _, p := range s.PatternProperties {
			visit("*", p.Schema)
		}
		visit("*", s.AdditionalProperties, s.UnevaluatedProperties, s.PropertyNames)
		visit("[]", s.PrefixItems...)
		visit("[]", s.Items, s.Contains, s.UnevaluatedItems)
		visit("", s.AllOf...)
		visit("", s.AnyOf...)
		visit("", s.OneOf...)
		visit("", s.Not, s.If, s.Then, s.Else)
		for _, p := range s.DependentSchemas {
			visit("", p.Schema)
		}
	}
}

// Walk calls visit for s, which is at path, and for every schema inside it. It does not follow Ref.
func (s *Schema) Walk(path string, visit func(path string, s *Schema)) {
	visit(path, s)
	for step, child := range s.Children() {
		child.Walk(JoinPath(path, step), visit)
	}
}

// References lists the types that t's schema refers to, each once, in order of first use.
func (t *Type) References() []*Type {
	var types []*Type
	seen := map[*Type]bool{}
	var collect func(*Schema)
	collect = func(s *Schema) {
		if s.Ref != nil && !seen[s.Ref] {
			seen[s.Ref] = true
			types = append(types, s.Ref)
		}
		for _, child := range s.Children() {
			collect(child)
		}
	}
	collect(t.Schema)
	return types
}

// Reachable lists the roots and every type that they need. A type comes after those that it refers to,
// except within a cycle.
func Reachable(roots ...*Type) []*Type {
	var order []*Type
	seen := map[*Type]bool{}
	var visit func(*Type)
	visit = func(t *Type) {
		if seen[t] {
			return
		}
		seen[t] = true
		for _, used := range t.References() {
			visit(used)
		}
		order = append(order, t)
	}
	for _, root := range roots {
		visit(root)
	}
	return order
}
