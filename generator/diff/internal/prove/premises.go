package prove

import (
	"slices"

	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/diff/internal/syntax"
	"github.com/crdbind/crdbind/generator/model"
)

// premises lists what held of every old value, beside the keywords that shape it. Each premise has one rule, or some
// combinators. If there are many, it gives only those that share a field with the test, directly or through each other:
// the rest cannot help a proof, and each would multiply its worlds.
func premises(before, test *model.Schema) []*model.Schema {
	const few = 4
	var all []*model.Schema
	for _, part := range shape.Conjuncts(before) {
		for i := range part.Rules {
			all = append(all, &model.Schema{Rules: part.Rules[i : i+1]})
		}
		if len(part.AnyOf)+len(part.OneOf) > 0 || part.Not != nil || part.If != nil {
			all = append(all, &model.Schema{AnyOf: part.AnyOf, OneOf: part.OneOf, Not: part.Not, If: part.If, Then: part.Then, Else: part.Else})
		}
		for _, inner := range part.AllOf {
			keywords := *inner // its own combinators come with the next conjuncts
			keywords.AllOf, keywords.AnyOf, keywords.OneOf = nil, nil, nil
			if len(inner.AllOf)+len(inner.AnyOf)+len(inner.OneOf) == 0 || len(inner.Properties)+len(inner.Required) > 0 {
				all = append(all, &model.Schema{AllOf: []*model.Schema{&keywords}})
			}
		}
	}
	if len(all) <= few {
		return all
	}
	users, related := map[string][]int{}, make([]bool, len(all))
	for i, premise := range all {
		fields := fieldsIn(premise)
		related[i] = fields == nil // it is about the value as a whole
		for _, name := range fields {
			users[name] = append(users[name], i)
		}
	}
	queue := fieldsIn(test)
	if queue == nil {
		return all
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, i := range users[queue[0]] {
			if !related[i] {
				related[i], queue = true, append(queue, fieldsIn(all[i])...)
			}
		}
		delete(users, queue[0])
	}
	var kept []*model.Schema
	for i, premise := range all {
		if related[i] {
			kept = append(kept, premise)
		}
	}
	return kept
}

// fieldsIn lists the fields that a schema mentions at any depth, and the named schemas that it uses.
func fieldsIn(s *model.Schema) []string {
	fields := slices.Clone(s.Required)
	if s.Ref != nil {
		fields = append(fields, s.Ref.Name)
	}
	for _, p := range s.Properties {
		fields = append(fields, p.Name)
	}
	for _, rule := range s.Rules {
		fields = append(fields, syntax.Parse(rule.Rule).Fields...)
	}
	for _, inner := range s.Children() {
		fields = append(fields, fieldsIn(inner)...)
	}
	return fields
}
