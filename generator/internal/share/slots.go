package share

import (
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

type slots []slot

// add appends the filled slots of s, in a fixed order.
func (all *slots) add(s *model.Schema) {
	all.named(property, "properties", s.Properties)
	all.named(value, "patternProperties", s.PatternProperties)
	all.one(value, "additionalProperties", &s.AdditionalProperties)
	all.listed(item, "prefixItems", s.PrefixItems)
	all.one(item, "items", &s.Items)
	if len(s.OneOf)+len(s.AnyOf) > 0 {
		oneOf, anyOf := test, test
		if isUnion := s.Variants() != nil; isUnion && len(s.OneOf) > 0 {
			oneOf = variant
		} else if isUnion {
			anyOf = variant
		}
		all.listed(oneOf, "oneOf", s.OneOf)
		all.listed(anyOf, "anyOf", s.AnyOf)
	}
	all.listed(test, "allOf", s.AllOf)
	all.named(test, "dependentSchemas", s.DependentSchemas)
	all.one(test, "not", &s.Not)
	all.one(test, "if", &s.If)
	all.one(test, "then", &s.Then)
	all.one(test, "else", &s.Else)
	all.one(test, "contains", &s.Contains)
	all.one(test, "propertyNames", &s.PropertyNames)
	all.one(test, "unevaluatedItems", &s.UnevaluatedItems)
	all.one(test, "unevaluatedProperties", &s.UnevaluatedProperties)
}

func (all *slots) one(r role, keyword string, schema **model.Schema) {
	if *schema != nil {
		*all = append(*all, slot{role: r, keyword: keyword, schema: schema})
	}
}

func (all *slots) named(r role, keyword string, members []model.Property) {
	for i := range members {
		*all = append(*all, slot{r, keyword, members[i].Name, members[i].Identifier, &members[i].Schema})
	}
}

func (all *slots) listed(r role, keyword string, schemas []*model.Schema) {
	for i := range schemas {
		*all = append(*all, slot{role: r, keyword: keyword, label: strconv.Itoa(i), schema: &schemas[i]})
	}
}

func slotsOf(s *model.Schema) slots {
	all := make(slots, 0, len(s.Properties))
	all.add(s)
	return all
}

// ownSlots copies the lists of s, so that its slots can be filled anew.
func ownSlots(s *model.Schema) {
	s.Properties, s.PatternProperties = slices.Clone(s.Properties), slices.Clone(s.PatternProperties)
	s.DependentSchemas, s.PrefixItems = slices.Clone(s.DependentSchemas), slices.Clone(s.PrefixItems)
	s.AllOf, s.AnyOf, s.OneOf = slices.Clone(s.AllOf), slices.Clone(s.AnyOf), slices.Clone(s.OneOf)
}
