package shape

import (
	"cmp"
	"math"
	"slices"

	"github.com/crdbind/crdbind/generator/diff/internal/language"
	"github.com/crdbind/crdbind/generator/model"
)

// Flatten gives a schema with the values of s that shows, in its own keywords, what its allOf says about type,
// bounds and members. The allOf stays, for all that is not merged.
func Flatten(s *model.Schema) *model.Schema {
	if s = s.Resolved(); len(s.AllOf) == 0 {
		return s
	}
	flat := *s
	members := map[string][]*model.Schema{}
	for i, part := range Conjuncts(s) {
		for _, p := range part.Properties {
			members[p.Name] = append(members[p.Name], p.Schema)
		}
		if i > 0 {
			merge(&flat, part)
		}
	}
	properties := map[string]*model.Schema{}
	for name, schemas := range members {
		switch base := Member(s, name); {
		case base == nil: // a test does not save a key from pruning
		case s.Property(name) == nil && base != Anything(s.Dialect):
			properties[name] = Both(base, schemas...)
		case len(schemas) == 1:
			properties[name] = schemas[0]
		default:
			properties[name] = Both(cmp.Or(declared(s, name), schemas[0]), schemas[1:]...)
		}
	}
	flat.Properties = Properties(properties)
	slices.Sort(flat.Required)
	flat.Required = slices.Compact(flat.Required)
	return &flat
}

func declared(s *model.Schema, name string) *model.Schema {
	if s.Property(name) == nil {
		return nil
	}
	return Member(s, name)
}

func merge(flat, part *model.Schema) {
	if part.Type != model.AnyType && Takes(flat, part.Type) {
		flat.Type, flat.IntOrString = part.Type, false
	}
	if len(part.Enum) > 0 && (len(flat.Enum) == 0 || len(part.Enum) < len(flat.Enum)) {
		flat.Enum = part.Enum
	}
	if part.Minimum != nil && (flat.Minimum == nil || *part.Minimum > *flat.Minimum) {
		flat.Minimum, flat.ExclusiveMinimum = part.Minimum, part.ExclusiveMinimum
	}
	if part.Maximum != nil && (flat.Maximum == nil || *part.Maximum < *flat.Maximum) {
		flat.Maximum, flat.ExclusiveMaximum = part.Maximum, part.ExclusiveMaximum
	}
	if flat.Type == model.String || flat.Dialect == model.JSONSchema {
		flat.Format = cmp.Or(flat.Format, part.Format)
	}
	flat.MultipleOf = cmp.Or(flat.MultipleOf, part.MultipleOf)
	flat.MinLength, flat.MaxLength = tighter(flat.MinLength, part.MinLength, 1), tighter(flat.MaxLength, part.MaxLength, -1)
	flat.MinItems, flat.MaxItems = tighter(flat.MinItems, part.MinItems, 1), tighter(flat.MaxItems, part.MaxItems, -1)
	flat.MinProperties = tighter(flat.MinProperties, part.MinProperties, 1)
	flat.MaxProperties = tighter(flat.MaxProperties, part.MaxProperties, -1)
	flat.Required = slices.Concat(flat.Required, part.Required)
	if part.Items != nil && len(part.PrefixItems)+len(flat.PrefixItems) == 0 {
		flat.Items = Both(cmp.Or(flat.Items, part.Items), part.Items)
	}
	if len(flat.AnyOf)+len(flat.OneOf) == 0 {
		flat.AnyOf, flat.OneOf = part.AnyOf, part.OneOf
	}
	if flat.Examples == nil {
		flat.Examples = part.Examples
	}
}

// tighter gives the bound that lies further in a direction: 1 for the greater, -1 for the lesser.
func tighter(a, b *int64, direction int) *int64 {
	if a == nil || b != nil && cmp.Compare(*b, *a) == direction {
		return b
	}
	return a
}

// Sizes gives the least and the greatest size that s allows a string, a list or an object.
func Sizes(s *model.Schema, t model.JSONType) (least, most int64) {
	lower, upper := s.MinProperties, s.MaxProperties
	switch t {
	case model.String:
		lower, upper = s.MinLength, s.MaxLength
	case model.Array:
		lower, upper = s.MinItems, s.MaxItems
	}
	return *cmp.Or(lower, new(int64(0))), *cmp.Or(upper, new(int64(math.MaxInt64)))
}

// Strings describes the strings that the patterns and lengths of s allow.
func Strings(s *model.Schema) language.Query {
	q := language.Query{MaxLength: math.MaxInt64}
	for _, part := range Conjuncts(s) {
		least, most := Sizes(part, model.String)
		q.MinLength, q.MaxLength = max(q.MinLength, least), min(q.MaxLength, most)
		if part.Pattern != "" && !slices.Contains(q.Match, part.Pattern) {
			q.Match = append(q.Match, part.Pattern)
		}
	}
	return q
}
