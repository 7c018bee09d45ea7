package openapi

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
)

// annotate fills the annotations that own lacks from a part of it.
func annotate(own, part *model.Schema) {
	own.Title, own.Description = cmp.Or(own.Title, part.Title), cmp.Or(own.Description, part.Description)
	own.Deprecated, own.ReadOnly, own.WriteOnly = own.Deprecated || part.Deprecated, own.ReadOnly || part.ReadOnly, own.WriteOnly || part.WriteOnly
	if own.Default == nil {
		own.Default = part.Default
	}
	if own.Examples == nil {
		own.Examples = part.Examples
	}
	if own.Extra == nil {
		own.Extra = part.Extra
	}
}

// merge adds a part's assertions to own, unless one schema cannot say what the two say together.
func (s *simplifier) merge(own, part *model.Schema) bool {
	t, possible := commonType(own.Type, part.Type)
	if !possible || own.Never || part.Never {
		own.Never = true
		return true
	}
	if !mergeable(own, part) {
		return false
	}
	s.budget -= len(own.Properties) + len(part.Properties) + len(part.AllOf) + len(part.Enum) + len(part.Rules)
	own.Type, own.IntOrString = t, own.IntOrString || part.IntOrString
	mergeScalars(own, part)
	s.mergeArrays(own, part)
	s.mergeObjects(own, part)
	mergeTests(own, part)
	mergeKubernetes(own, part)
	return true
}

func mergeable(a, b *model.Schema) bool {
	clash := func(x, y string) bool { return x != "" && y != "" && x != y }
	switch {
	case hasUnevaluated(b): // it would come to see what a evaluates
		return false
	case clash(a.Format, b.Format), clash(a.Pattern, b.Pattern), a.MultipleOf != nil && b.MultipleOf != nil && *a.MultipleOf != *b.MultipleOf:
		return false
	case a.IntOrString && b.Type != model.AnyType, b.IntOrString && a.Type != model.AnyType:
		return false
	case a.Contains != nil && b.Contains != nil, a.If != nil && b.If != nil, a.Not != nil && b.Not != nil:
		return false
	}
	return !dependsOnPatterns(a, b) && !dependsOnPatterns(b, a)
}

// dependsOnPatterns reports whether it takes matching patterns to tell which of b's keys are additional to a.
func dependsOnPatterns(a, b *model.Schema) bool {
	if !a.Closed && a.AdditionalProperties == nil {
		return false
	}
	isNew := func(p model.Property) bool { return a.Property(p.Name) == nil }
	return b.PatternProperties != nil || a.PatternProperties != nil && slices.ContainsFunc(b.Properties, isNew)
}

func mergeScalars(own, part *model.Schema) {
	if own.Enum == nil {
		own.Enum = part.Enum
	} else if part.Enum != nil {
		own.Enum = commonMembers(own.Enum, part.Enum)
	}
	if own.Members == nil {
		own.Members = part.Members
	}
	own.Format, own.Pattern, own.MultipleOf = cmp.Or(own.Format, part.Format), cmp.Or(own.Pattern, part.Pattern), cmp.Or(own.MultipleOf, part.MultipleOf)
	own.MinLength, own.MaxLength = larger(own.MinLength, part.MinLength), smaller(own.MaxLength, part.MaxLength)
	mergeBounds(own, part)
}

func mergeBounds(own, part *model.Schema) {
	if bound := part.Minimum; bound != nil && (own.Minimum == nil || *bound > *own.Minimum || *bound == *own.Minimum && part.ExclusiveMinimum) {
		own.Minimum, own.ExclusiveMinimum = bound, part.ExclusiveMinimum
	}
	if bound := part.Maximum; bound != nil && (own.Maximum == nil || *bound < *own.Maximum || *bound == *own.Maximum && part.ExclusiveMaximum) {
		own.Maximum, own.ExclusiveMaximum = bound, part.ExclusiveMaximum
	}
}

func larger(a, b *int64) *int64 {
	if a == nil || b != nil && *b > *a {
		return b
	}
	return a
}

func smaller(a, b *int64) *int64 {
	if a == nil || b != nil && *b < *a {
		return b
	}
	return a
}

// commonMembers lists the values of a that b has too, each once. The list is never nil.
func commonMembers(a, b []any) []any {
	wanted := make(map[any]bool, len(b))
	for _, member := range b {
		wanted[memberKey(member)] = true
	}
	common := []any{}
	for _, member := range a {
		if key := memberKey(member); wanted[key] {
			common = append(common, member)
			delete(wanted, key)
		}
	}
	return common
}

// memberKey gives a comparable stand-in for a JSON value.
func memberKey(value any) any {
	if value == nil || reflect.TypeOf(value).Comparable() {
		return value
	}
	type composite string
	return composite(jsonvalue.Text(value))
}

// both gives a schema for the values that are valid for a and for b, either of which may be missing.
func (s *simplifier) both(a, b *model.Schema) *model.Schema {
	if a == nil || b == nil || a == b {
		return cmp.Or(a, b)
	}
	pair := [2]*model.Schema{a, b}
	if s.conjunctions[pair] == nil {
		s.conjunctions[pair] = s.conjunction(a, b)
	}
	return s.conjunctions[pair]
}

// conjunction lists each written schema once, however many ways of inheritance lead to it.
func (s *simplifier) conjunction(a, b *model.Schema) *model.Schema {
	termsOf := func(schema *model.Schema) []*model.Schema {
		if terms := s.terms[schema]; terms != nil {
			return terms
		}
		return []*model.Schema{schema}
	}
	terms := slices.Clone(termsOf(a))
	for _, term := range termsOf(b) {
		if !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	if s.budget -= len(terms); len(terms) == len(termsOf(a)) {
		return a
	}
	all := &model.Schema{Pos: b.Pos, Dialect: b.Dialect, Nullable: a.Nullable && b.Nullable, AllOf: terms}
	s.terms[all] = terms
	return all
}

func (s *simplifier) mergeArrays(own, part *model.Schema) {
	item := func(of *model.Schema, i int) *model.Schema {
		if i < len(of.PrefixItems) {
			return of.PrefixItems[i]
		}
		return of.Items
	}
	var prefix []*model.Schema
	for i := range max(len(own.PrefixItems), len(part.PrefixItems)) {
		prefix = append(prefix, s.both(item(own, i), item(part, i)))
	}
	own.PrefixItems, own.Items = prefix, s.both(own.Items, part.Items)
	own.MinItems, own.MaxItems = larger(own.MinItems, part.MinItems), smaller(own.MaxItems, part.MaxItems)
	own.UniqueItems = own.UniqueItems || part.UniqueItems
	if part.Contains != nil {
		own.Contains, own.MinContains, own.MaxContains = part.Contains, part.MinContains, part.MaxContains
	}
}

func (s *simplifier) mergeObjects(own, part *model.Schema) {
	own.Properties = s.mergeMembers(s.membersWithin(own, part), s.membersWithin(part, own))
	own.PatternProperties = s.mergeMembers(own.PatternProperties, part.PatternProperties)
	own.DependentSchemas = s.mergeMembers(own.DependentSchemas, part.DependentSchemas)
	own.AdditionalProperties = s.both(own.AdditionalProperties, part.AdditionalProperties)
	if own.Closed = own.Closed || part.Closed; own.Closed {
		own.AdditionalProperties = nil
	}
	own.Required = mergeNames(own.Required, part.Required)
	own.DependentRequired = mergeDependencies(maps.Clone(own.DependentRequired), part.DependentRequired)
	own.PropertyNames = s.both(own.PropertyNames, part.PropertyNames)
	own.MinProperties, own.MaxProperties = larger(own.MinProperties, part.MinProperties), smaller(own.MaxProperties, part.MaxProperties)
}

// membersWithin gives a's properties, narrowed by what b says of the keys that it does not declare.
func (s *simplifier) membersWithin(a, b *model.Schema) []model.Property {
	var members []model.Property
	for _, p := range a.Properties {
		if b.Property(p.Name) != nil {
			members = append(members, p)
		} else if !b.Closed {
			members = append(members, model.Property{Name: p.Name, Schema: s.both(b.AdditionalProperties, p.Schema)})
		}
	}
	return members
}

func (s *simplifier) mergeMembers(a, b []model.Property) []model.Property {
	all := slices.Concat(a, b)
	slices.SortStableFunc(all, byName)
	var merged []model.Property
	for _, p := range all {
		if last := len(merged) - 1; last >= 0 && merged[last].Name == p.Name {
			merged[last].Schema = s.both(merged[last].Schema, p.Schema)
		} else {
			merged = append(merged, p)
		}
	}
	return merged
}

// mergeNames gives the names of both lists, sorted and each once, or nil.
func mergeNames(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

func mergeDependencies(into, more map[string][]string) map[string][]string {
	for name, required := range more {
		if into == nil {
			into = map[string][]string{}
		}
		into[name] = mergeNames(into[name], required)
	}
	return into
}

// mergeTests moves a part's combinators to own. A schema has room for one choice, so a second stays in its allOf.
func mergeTests(own, part *model.Schema) {
	own.AllOf, own.Not = slices.Concat(own.AllOf, part.AllOf), cmp.Or(own.Not, part.Not)
	if len(own.AllOf) == 0 {
		own.AllOf = nil
	}
	if part.If != nil {
		own.If, own.Then, own.Else = part.If, part.Then, part.Else
	}
	switch {
	case part.AnyOf == nil && part.OneOf == nil:
	case own.AnyOf == nil && own.OneOf == nil:
		own.AnyOf, own.OneOf, own.Discriminator = part.AnyOf, part.OneOf, cmp.Or(own.Discriminator, part.Discriminator)
	default:
		choice := &model.Schema{Pos: part.Pos, Dialect: part.Dialect, AnyOf: part.AnyOf, OneOf: part.OneOf, Discriminator: part.Discriminator}
		choice.Nullable = testsTakeNull(choice)
		own.AllOf = append(own.AllOf, choice)
	}
}

func mergeKubernetes(own, part *model.Schema) {
	own.Rules = append(slices.Clip(own.Rules), part.Rules...)
	own.PreserveUnknownFields = own.PreserveUnknownFields || part.PreserveUnknownFields
	own.EmbeddedResource = own.EmbeddedResource || part.EmbeddedResource
	own.MapType = cmp.Or(own.MapType, part.MapType)
	if own.ListType == "" {
		own.ListType, own.ListMapKeys = part.ListType, part.ListMapKeys
	}
}
