package sample

import (
	"slices"

	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
)

// settle adds to an object what one branch requires, for each anyOf and oneOf of s that it fails. Each is settled on
// its own, so that many cost no more than their sum. Any other value is returned as it is.
func (g *Generator) settle(s *model.Schema, v any) any {
	object, isObject := v.(map[string]any)
	if !isObject {
		return v
	}
	for _, union := range g.unionsOf(s) {
		passes := func(object map[string]any) bool { return len(g.checker.Keywords(union, object)) == 0 }
		if passes(object) {
			continue
		}
		branches := slices.Concat(union.AnyOf, union.OneOf)
		for _, branch := range branches[:min(len(branches), maxOptions)] {
			if completed := g.complete(s, g.flat(branch), object); passes(completed) {
				object = completed
				break
			}
		}
	}
	return object
}

// unionsOf gives a test for the anyOf and oneOf of each conjunct, if there are several. One is left to the search.
func (g *Generator) unionsOf(s *model.Schema) []*model.Schema {
	unions, known := g.unions[s]
	if !known && len(s.Resolved().AllOf) > 0 {
		seen := map[*model.Schema]bool{}
		for _, part := range shape.Conjuncts(s) {
			if branches := slices.Concat(part.AnyOf, part.OneOf); len(branches) > 0 && !seen[branches[0]] {
				seen[branches[0]] = true
				unions = append(unions, &model.Schema{Dialect: part.Dialect, AnyOf: part.AnyOf, OneOf: part.OneOf})
			}
		}
		g.unions[s] = unions
	}
	if len(unions) < 2 {
		return nil
	}
	return unions
}

// complete adds the members that a branch of s requires, and an object lacks.
func (g *Generator) complete(s, branch *model.Schema, object map[string]any) map[string]any {
	for _, key := range branch.Required {
		member, test := shape.Member(g.flat(s), key), branch.Property(key)
		if _, present := object[key]; present || member == nil {
			continue
		}
		if test != nil {
			if g.narrowed[[2]*model.Schema{member, test}] == nil {
				g.narrowed[[2]*model.Schema{member, test}] = shape.Both(member, test)
			}
			member = g.narrowed[[2]*model.Schema{member, test}]
		}
		if v := g.Valid(member); v != nil {
			object = value.With(object, key, v)
		}
	}
	return object
}
