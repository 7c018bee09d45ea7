package openapi

import "github.com/crdbind/crdbind/generator/model"

// closeObjects makes the objects that declare properties, and say nothing of other keys, refuse those.
// A schema that only tests a part of a value stays open, and so does a type that is used in that way.
func closeObjects(types []*model.Type) {
	c := closer{tested: map[*model.Type]bool{}}
	for _, t := range types {
		c.visit(t.Schema, func(*model.Schema) {})
	}
	for _, t := range types {
		if !c.tested[t] {
			c.visit(t.Schema, closeObject)
		}
	}
}

type closer struct{ tested map[*model.Type]bool }

// visit calls whole for each schema that describes a whole value, and notes the types that the others refer to.
func (c closer) visit(s *model.Schema, whole func(*model.Schema)) {
	if s.Ref != nil {
		return
	}
	whole(s)
	partial := map[*model.Schema]bool{}
	for _, test := range tests(s) {
		partial[test] = true
	}
	for _, variant := range s.Variants() {
		delete(partial, variant)
	}
	for _, child := range s.Children() {
		if !partial[child] {
			c.visit(child, whole)
		} else if child != s.Not {
			c.noteTested(child)
		}
	}
}

func (c closer) noteTested(s *model.Schema) {
	if s.Ref != nil && !c.tested[s.Ref] {
		c.tested[s.Ref] = true
		c.noteTested(s.Ref.Schema)
	}
	for _, test := range tests(s) {
		c.noteTested(test)
	}
}

func closeObject(s *model.Schema) {
	if s.Properties == nil || s.Closed || s.AdditionalProperties != nil || s.UnevaluatedProperties != nil || s.PreserveUnknownFields {
		return
	}
	for _, test := range tests(s) {
		if test != s.Not && declaresMore(test, s) {
			s.UnevaluatedProperties = &model.Schema{Pos: s.Pos, Dialect: s.Dialect, Never: true}
			return
		}
	}
	s.Closed = true
}

// declaresMore reports whether a test may declare a key that the object does not.
func declaresMore(test, object *model.Schema) bool {
	for _, p := range test.Properties {
		if object.Property(p.Name) == nil {
			return true
		}
	}
	return test.Ref != nil || hasTests(test) || test.PatternProperties != nil || test.AdditionalProperties != nil
}
