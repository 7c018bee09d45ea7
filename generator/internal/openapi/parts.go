package openapi

import (
	"reflect"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
)

func referenceTo(t *model.Type, pos diag.Position) *model.Schema {
	return &model.Schema{Ref: t, Pos: pos, Dialect: model.JSONSchema, Nullable: true}
}

// useOf gives a reference to t with the fields of s that belong to a place of use.
func useOf(t *model.Type, s *model.Schema) *model.Schema {
	return &model.Schema{
		Ref: t, Pos: s.Pos, Dialect: s.Dialect, Title: s.Title, Description: s.Description, Examples: s.Examples,
		Default: s.Default, Nullable: s.Nullable, Deprecated: s.Deprecated, ReadOnly: s.ReadOnly, WriteOnly: s.WriteOnly,
	}
}

// assertions gives s without the fields that have no say in whether a value other than null is valid.
func assertions(s *model.Schema) model.Schema {
	var none model.Schema
	a := *s
	a.Pos, a.Dialect, a.Title, a.Description, a.Examples, a.Default = none.Pos, "", "", "", nil, nil
	a.Nullable, a.Deprecated, a.ReadOnly, a.WriteOnly, a.Extra, a.Members = false, false, false, false, nil, nil
	a.ListType, a.ListMapKeys, a.MapType, a.PreserveUnknownFields, a.Discriminator, a.Hint = "", nil, "", false, nil, nil
	return a
}

// constrains reports whether s has any assertion.
func constrains(s *model.Schema) bool {
	return s.Type != model.AnyType || constrainsBeyondType(s)
}

func constrainsBeyondType(s *model.Schema) bool {
	return constrainsBeyond(s, func(*model.Schema) {})
}

// constrainsBeyond reports whether s has an assertion other than its type and those that forget clears.
func constrainsBeyond(s *model.Schema, forget func(*model.Schema)) bool {
	rest := assertions(s)
	rest.Type = model.AnyType
	forget(&rest)
	return !reflect.ValueOf(&rest).Elem().IsZero()
}

// copyKeywords copies the keywords that concern values of one type.
func copyKeywords(to, from *model.Schema, t model.JSONType) {
	switch t {
	case model.Integer, model.Number:
		to.Minimum, to.Maximum, to.MultipleOf = from.Minimum, from.Maximum, from.MultipleOf
		to.ExclusiveMinimum, to.ExclusiveMaximum = from.ExclusiveMinimum, from.ExclusiveMaximum
	case model.String:
		to.MinLength, to.MaxLength, to.Pattern = from.MinLength, from.MaxLength, from.Pattern
	case model.Array:
		to.Items, to.PrefixItems, to.UnevaluatedItems = from.Items, from.PrefixItems, from.UnevaluatedItems
		to.MinItems, to.MaxItems, to.UniqueItems = from.MinItems, from.MaxItems, from.UniqueItems
		to.Contains, to.MinContains, to.MaxContains = from.Contains, from.MinContains, from.MaxContains
	case model.Object:
		to.Properties, to.Required, to.PatternProperties = from.Properties, from.Required, from.PatternProperties
		to.AdditionalProperties, to.Closed, to.UnevaluatedProperties = from.AdditionalProperties, from.Closed, from.UnevaluatedProperties
		to.PropertyNames, to.MinProperties, to.MaxProperties = from.PropertyNames, from.MinProperties, from.MaxProperties
		to.DependentRequired, to.DependentSchemas = from.DependentRequired, from.DependentSchemas
	}
}

// dropKeywordsExcept drops the keywords that do not concern values of type t.
func dropKeywordsExcept(s *model.Schema, t model.JSONType) {
	var none model.Schema
	for _, other := range []model.JSONType{model.Number, model.String, model.Array, model.Object} {
		if !isSubtype(t, other) {
			copyKeywords(s, &none, other)
		}
	}
}

// tests lists the schemas inside s that apply to the same value as s does.
func tests(s *model.Schema) []*model.Schema {
	var all []*model.Schema
	all = append(append(append(all, s.AllOf...), s.AnyOf...), s.OneOf...)
	for _, test := range []*model.Schema{s.Not, s.If, s.Then, s.Else} {
		if test != nil {
			all = append(all, test)
		}
	}
	for _, p := range s.DependentSchemas {
		all = append(all, p.Schema)
	}
	return all
}

func hasTests(s *model.Schema) bool { return len(tests(s)) > 0 }

// A replacer gives the schema that takes a child's place. isTest says that the child is one of its parent's [tests].
type replacer func(step string, child *model.Schema, isTest bool) *model.Schema

// withChildren gives a copy of s in which every child is replaced.
func withChildren(s *model.Schema, replace replacer) *model.Schema {
	c := *s
	one := func(step string, isTest bool, children ...**model.Schema) {
		for _, child := range children {
			if *child != nil {
				*child = replace(step, *child, isTest)
			}
		}
	}
	list := func(step string, isTest bool, children []*model.Schema) (replaced []*model.Schema) {
		for _, child := range children {
			replaced = append(replaced, replace(step, child, isTest))
		}
		return replaced
	}
	members := func(step func(name string) string, isTest bool, all []model.Property) (replaced []model.Property) {
		for _, p := range all {
			replaced = append(replaced, model.Property{Name: p.Name, Schema: replace(step(p.Name), p.Schema, isTest)})
		}
		return replaced
	}
	c.Properties = members(func(name string) string { return name }, false, s.Properties)
	c.PatternProperties = members(func(string) string { return "*" }, false, s.PatternProperties)
	one("*", false, &c.AdditionalProperties, &c.UnevaluatedProperties, &c.PropertyNames)
	c.PrefixItems = list("[]", false, s.PrefixItems)
	one("[]", false, &c.Items, &c.Contains, &c.UnevaluatedItems)
	c.AllOf, c.AnyOf, c.OneOf = list("", true, s.AllOf), list("", true, s.AnyOf), list("", true, s.OneOf)
	one("", true, &c.Not, &c.If, &c.Then, &c.Else)
	c.DependentSchemas = members(func(string) string { return "" }, true, s.DependentSchemas)
	return &c
}
