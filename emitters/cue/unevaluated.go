package cue

import (
	"regexp"
	"slices"

	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/generator/model"
)

// inPlace lists s and the schemas that apply to the same value: those that always do, and those that depend on it.
func inPlace(s *model.Schema) (always, sometimes []*model.Schema) {
	seen := map[*model.Schema]bool{}
	var branches []*model.Schema
	var collect func(s *model.Schema) []*model.Schema
	collect = func(s *model.Schema) []*model.Schema {
		if s == nil || seen[s.Resolved()] {
			return nil
		}
		s = s.Resolved()
		seen[s] = true
		branches = append(branches, slices.Concat(s.AnyOf, s.OneOf, []*model.Schema{s.If, s.Then, s.Else})...)
		for _, dependent := range s.DependentSchemas {
			branches = append(branches, dependent.Schema)
		}
		parts := []*model.Schema{s}
		for _, part := range s.AllOf {
			parts = append(parts, collect(part)...)
		}
		return parts
	}
	always = collect(s)
	for len(branches) > 0 {
		next := branches[0]
		branches = branches[1:]
		sometimes = append(sometimes, collect(next)...)
	}
	return always, sometimes
}

// unevaluatedProperties constrains the keys that no schema in the same place could describe.
func (p *printer) unevaluatedProperties(s *model.Schema, at usage) []syntax.Expr {
	if s.UnevaluatedProperties == nil {
		return nil
	}
	describesAll := func(part *model.Schema) bool {
		return part.AdditionalProperties != nil || part.Closed || part.UnevaluatedProperties != nil && part != s
	}
	describesSome := func(part *model.Schema) bool {
		return describesAll(part) || len(part.Properties)+len(part.PatternProperties) > 0
	}
	always, sometimes := inPlace(s)
	if slices.ContainsFunc(always, describesAll) {
		return nil
	}
	if slices.ContainsFunc(sometimes, describesSome) {
		p.warn(s.Pos, "keyword-approximated", at.path, "under unevaluatedProperties, CUE takes a key that only a failed branch describes; check such values elsewhere")
	}
	var names []string
	var patterns []*regexp.Regexp
	for _, part := range slices.Concat(always, sometimes) {
		own, understood := p.keyPatterns(part, at)
		if !understood || describesAll(part) {
			return nil
		}
		names, patterns = append(names, propertyNames(part)...), append(patterns, own...)
	}
	slices.Sort(names)
	var others syntax.Struct
	others.Field(p.patternField(otherKeys(slices.Compact(names), patterns), s.UnevaluatedProperties, at))
	others.Embed(syntax.Rest(syntax.Top))
	return []syntax.Expr{others.Expr()}
}

// unevaluatedItems constrains the items after the longest tuple in the same place.
func (p *printer) unevaluatedItems(s *model.Schema, at usage) []syntax.Expr {
	if s.UnevaluatedItems == nil {
		return nil
	}
	describesAll := func(part *model.Schema) bool { return part.Items != nil || part.UnevaluatedItems != nil && part != s }
	always, sometimes := inPlace(s)
	if slices.ContainsFunc(always, describesAll) {
		return nil
	}
	if slices.ContainsFunc(always, func(part *model.Schema) bool { return part.Contains != nil }) ||
		slices.ContainsFunc(sometimes, func(part *model.Schema) bool {
			return describesAll(part) || part.Contains != nil || len(part.PrefixItems) > 0
		}) {
		p.warn(s.Pos, "keyword-not-enforced", at.path, "CUE cannot tell which items are left for unevaluatedItems; check such values elsewhere")
		return nil
	}
	tuple := &model.Schema{Dialect: s.Dialect, Items: s.UnevaluatedItems}
	for _, part := range always {
		for len(tuple.PrefixItems) < len(part.PrefixItems) {
			tuple.PrefixItems = append(tuple.PrefixItems, &model.Schema{Dialect: s.Dialect, Nullable: true})
		}
	}
	return []syntax.Expr{either(p.lists(tuple, at))}
}
