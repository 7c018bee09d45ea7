package share

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/crdbind/crdbind/generator/model"
)

// A role is how a schema stands to the one that holds it.
type role byte

const (
	root     role = iota
	property      // a declared property
	item          // the items of a list, or one of a tuple
	value         // the values of a map
	variant       // an alternative of a union
	test          // a schema that only tests a value, and so needs no type
)

// A slot is a field of a schema that holds another.
type slot struct {
	role role
	// keyword tells apart the slots of a role, and label those of a keyword: a property's name, a pattern, a position.
	keyword, label string
	identifier     string
	schema         **model.Schema
}

// slots yields the filled slots of s, in a fixed order.
func slots(s *model.Schema) iter.Seq[slot] {
	return func(yield func(slot) bool) {
		more := true
		one := func(r role, keyword, label string, schema **model.Schema) {
			more = more && (*schema == nil || yield(slot{role: r, keyword: keyword, label: label, schema: schema}))
		}
		named := func(r role, keyword string, all []model.Property) {
			for i := range all {
				more = more && yield(slot{r, keyword, all[i].Name, all[i].Identifier, &all[i].Schema})
			}
		}
		listed := func(r role, keyword string, all []*model.Schema) {
			for i := range all {
				one(r, keyword, strconv.Itoa(i), &all[i])
			}
		}
		branches := func(keyword string, all []*model.Schema) {
			if len(all) == 0 {
				return
			}
			if variants := s.Variants(); len(variants) == 0 || &variants[0] != &all[0] {
				listed(test, keyword, all)
				return
			}
			for i := range all {
				one(variant, keyword, variantLabel(s, all, i), &all[i])
			}
		}
		named(property, "properties", s.Properties)
		named(value, "patternProperties", s.PatternProperties)
		one(value, "additionalProperties", "", &s.AdditionalProperties)
		listed(item, "prefixItems", s.PrefixItems)
		one(item, "items", "", &s.Items)
		branches("oneOf", s.OneOf)
		branches("anyOf", s.AnyOf)
		listed(test, "allOf", s.AllOf)
		named(test, "dependentSchemas", s.DependentSchemas)
		one(test, "not", "", &s.Not)
		one(test, "if", "", &s.If)
		one(test, "then", "", &s.Then)
		one(test, "else", "", &s.Else)
		one(test, "contains", "", &s.Contains)
		one(test, "propertyNames", "", &s.PropertyNames)
		one(test, "unevaluatedItems", "", &s.UnevaluatedItems)
		one(test, "unevaluatedProperties", "", &s.UnevaluatedProperties)
	}
}

// variantLabel says what sets a variant apart, in a way that outlasts a reordering of the union.
func variantLabel(union *model.Schema, variants []*model.Schema, i int) string {
	v := variants[i]
	if d := cmp.Or(union.Discriminator, union.Hint); d != nil && i < len(d.Values) && len(d.Values[i]) > 0 {
		return d.Values[i][0]
	}
	if v.Title != "" {
		return v.Title
	}
	for _, p := range v.Properties {
		if members := p.Schema.Resolved().Enum; len(members) == 1 {
			return fmt.Sprint(members[0])
		}
	}
	switch {
	case len(v.Enum) > 0:
		return "enum"
	case len(v.Required) > 0:
		return v.Required[0]
	case len(v.Properties) > 0:
		return v.Properties[0].Name
	}
	return cmp.Or(string(v.Type), "variant")
}

// withOwnSlots copies s, so that its slots can be filled anew.
func withOwnSlots(s *model.Schema) *model.Schema {
	c := *s
	c.Properties, c.PatternProperties = slices.Clone(s.Properties), slices.Clone(s.PatternProperties)
	c.DependentSchemas, c.PrefixItems = slices.Clone(s.DependentSchemas), slices.Clone(s.PrefixItems)
	c.AllOf, c.AnyOf, c.OneOf = slices.Clone(s.AllOf), slices.Clone(s.AnyOf), slices.Clone(s.OneOf)
	return &c
}
