package share

import (
	"slices"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
)

// A direction says whether a value is a request, a response, or may be either.
type direction int

const (
	either direction = iota
	request
	response
)

// omits reports whether a value of this direction may lack a property that is required.
func (d direction) omits(property *model.Schema) bool {
	for s := property; s != nil; s = s.Ref.Schema {
		if s.ReadOnly && d != response || s.WriteOnly && d != request {
			return true
		}
		if s.Ref == nil {
			break
		}
	}
	return false
}

// A director rewrites the built types of a document. A required readOnly property binds responses only, and a
// required writeOnly one requests only. So a named schema requires neither, and an operation's own body requires
// those of its direction: by itself, or through a test where it uses a named schema.
type director struct {
	// dropped holds the keys that each object no longer requires.
	dropped map[*model.Schema][]string
	// loosened holds the types with such an object in them, at any depth.
	loosened map[*model.Type]bool
}

func direct(shapes []*shape) []diag.Diagnostic {
	d := director{dropped: map[*model.Schema][]string{}}
	var changed []*model.Type
	for _, s := range shapes {
		before := len(d.dropped)
		if d.relax(s.built.Schema, s.built.Schema, s.markDirections()); len(d.dropped) > before {
			changed = append(changed, s.built)
		}
	}
	if changed == nil {
		return nil
	}
	d.loosened = withUsers(changed, shapes)
	for t := range d.loosened {
		t.Schema.Walk("", func(_ string, s *model.Schema) { d.allowOverlap(s) })
	}
	return d.holdBodies(shapes)
}

// markDirections says on a shape's type where it travels. It gives the one direction of a shape that only
// operations' own bodies use.
func (s *shape) markDirections() direction {
	t, inBodies := s.built, true
	for _, p := range s.occurrences {
		sent, received := true, true
		for ; p.parent != nil; p = p.parent {
			sent, received = sent && !p.schema.ReadOnly, received && !p.schema.WriteOnly
		}
		t.InRequests, t.InResponses = t.InRequests || sent && p.source.InRequests, t.InResponses || received && p.source.InResponses
		inBodies = inBodies && p.source.Body
	}
	if !inBodies {
		return either
	}
	return directionOf(t)
}

func directionOf(t *model.Type) direction {
	switch {
	case t.InRequests == t.InResponses:
		return either
	case t.InRequests:
		return request
	}
	return response
}

// relax drops the keys that s need not require. owner declares the properties: it is s, or has s in its allOf.
func (d director) relax(s, owner *model.Schema, way direction) {
	mayLack := func(key string) bool { return way.omits(s.Property(key)) || way.omits(owner.Property(key)) }
	if slices.ContainsFunc(s.Required, mayLack) {
		d.dropped[s] = slices.DeleteFunc(slices.Clone(s.Required), func(key string) bool { return !mayLack(key) })
		s.Required = slices.DeleteFunc(slices.Clone(s.Required), mayLack)
	}
	for _, child := range s.Children() {
		switch {
		case child == s.Not || child == s.If: // to relax these would refuse more
		case slices.Contains(s.AllOf, child):
			d.relax(child, owner, way)
		default:
			d.relax(child, child, way)
		}
	}
}

// withUsers gives the types, and all that refer to them at any depth.
func withUsers(types []*model.Type, shapes []*shape) map[*model.Type]bool {
	users := map[*model.Type][]*model.Type{}
	for _, s := range shapes {
		for _, used := range s.built.References() {
			users[used] = append(users[used], s.built)
		}
	}
	all := map[*model.Type]bool{}
	for ; len(types) > 0; types = types[1:] {
		if t := types[0]; !all[t] {
			all[t], types = true, append(types, users[t]...)
		}
	}
	return all
}

func (d director) isLoosened(s *model.Schema) (loosened bool) {
	s.Walk("", func(_ string, s *model.Schema) { loosened = loosened || d.dropped[s] != nil || d.loosened[s.Ref] })
	return loosened
}

// allowOverlap lets a value match several branches of a choice, if a dropped key may have been what told them apart.
func (d director) allowOverlap(s *model.Schema) {
	if s.Discriminator != nil {
		if d.keepsTag(s, s.Discriminator.Property) {
			return
		}
		s.Discriminator, s.Hint = nil, s.Discriminator
	}
	if !slices.ContainsFunc(s.OneOf, d.isLoosened) {
		return
	}
	if s.AnyOf != nil {
		s.AllOf = append(s.AllOf, &model.Schema{Pos: s.Pos, Dialect: s.Dialect, Nullable: true, AnyOf: s.AnyOf})
	}
	s.AnyOf, s.OneOf = s.OneOf, nil
}

func (d director) keepsTag(s *model.Schema, tag string) bool {
	return !slices.Contains(d.dropped[s.Resolved()], tag) &&
		!slices.ContainsFunc(s.Variants(), func(variant *model.Schema) bool { return !d.keepsTag(variant, tag) })
}

// holdBodies makes each body require the keys of its direction that the named schemas in it no longer do.
func (d director) holdBodies(shapes []*shape) (warnings []diag.Diagnostic) {
	held := map[*model.Type]*model.Schema{}
	for _, s := range shapes {
		t := s.built
		if !t.Body || !d.loosened[t] || directionOf(t) == either {
			continue
		}
		w := testWriter{director: d, way: directionOf(t), inside: map[*model.Schema]bool{}, recurring: map[*model.Schema]bool{}, budget: largestTest}
		if test := w.test(t.Schema); test != nil {
			held[t] = withTest(t.Schema, test)
		}
		if w.incomplete {
			warnings = append(warnings, diag.Warnf(t.Schema.Pos, "direction-not-enforced", t.Path,
				"required readOnly and writeOnly properties may be left out deep inside this body, whose schemas are recursive or very many; check those in your own code"))
		}
	}
	for t, schema := range held {
		t.Schema = schema
	}
	return warnings
}

// withTest gives a body's schema with more demands. An alias has no place for those, and so becomes a copy.
func withTest(body, test *model.Schema) *model.Schema {
	held := *body.Resolved()
	if held.Pos, held.Nullable = body.Pos, body.Nullable; body.Description != "" {
		held.Description = body.Description
	}
	held.Required = slices.Sorted(slices.Values(slices.Concat(held.Required, test.Required)))
	if test.Required = nil; !isEmptyTest(test) {
		held.AllOf = append(slices.Clip(held.AllOf), test)
	}
	return &held
}

// largestTest is the most schemas that are visited for the test of one body. A test cannot refer to another, so
// it repeats itself wherever a named schema is used again.
const largestTest = 500

// A testWriter writes the test that holds one body to its direction.
type testWriter struct {
	director
	way direction
	// inside holds the schemas on the way to the current one, and recurring those that were met again on that way.
	inside, recurring map[*model.Schema]bool
	budget            int
	incomplete        bool
}

// test gives the demands that s lost and the direction has, or nil.
func (w *testWriter) test(s *model.Schema) *model.Schema {
	if s == nil || !w.isLoosened(s) {
		return nil
	}
	if s = s.Resolved(); w.inside[s] {
		w.recurring[s] = true
		return nil
	}
	if w.budget--; w.budget < 0 {
		w.incomplete = true
		return nil
	}
	w.inside[s] = true
	defer delete(w.inside, s)

	test := emptyTest(s)
	test.Required = slices.DeleteFunc(slices.Clone(w.dropped[s]), func(key string) bool { return w.way.omits(s.Property(key)) })
	for _, p := range s.Properties {
		if w.way.omits(p.Schema) {
			continue
		}
		if inner := w.test(p.Schema); inner != nil {
			test.Properties = append(test.Properties, model.Property{Name: p.Name, Schema: inner})
		}
	}
	if s.PrefixItems == nil {
		test.Items = w.test(s.Items)
	}
	if s.Properties == nil && s.PatternProperties == nil {
		test.AdditionalProperties = w.test(s.AdditionalProperties)
	}
	if test.AnyOf = w.variants(s); isEmptyTest(test) {
		return nil
	}
	w.incomplete = w.incomplete || w.recurring[s]
	return test
}

// variants gives the variants of a union with their tests, or nil if none has any.
func (w *testWriter) variants(union *model.Schema) []*model.Schema {
	branches := slices.Clone(union.Variants())
	for i, variant := range branches {
		if inner := w.test(variant); inner != nil {
			branches[i] = emptyTest(union)
			branches[i].AllOf = []*model.Schema{variant, inner}
		}
	}
	if slices.Equal(branches, union.Variants()) {
		return nil
	}
	return branches
}

func emptyTest(of *model.Schema) *model.Schema {
	return &model.Schema{Pos: of.Pos, Dialect: of.Dialect, Nullable: true}
}

func isEmptyTest(test *model.Schema) bool {
	return len(test.Required)+len(test.Properties)+len(test.AnyOf) == 0 && test.Items == nil && test.AdditionalProperties == nil
}
