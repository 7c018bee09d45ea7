package definition

import (
	"reflect"
	"slices"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
)

func sameSubresources(a, b *model.Kind) bool {
	return a.StatusSubresource == b.StatusSubresource && samePointee(a.Scale, b.Scale)
}

func sameColumns(a, b *model.Kind) bool {
	return slices.EqualFunc(a.PrinterColumns, b.PrinterColumns, func(a, b model.PrinterColumn) bool {
		a.Pos = b.Pos
		return a == b
	})
}

func samePointee[T comparable](a, b *T) bool { return a == b || a != nil && b != nil && *a == *b }

func sameRule(a, b model.Rule) bool {
	a.Pos = b.Pos
	return a == b
}

// sameParts compares the schemas that describe the parts of two values.
func sameParts(a, b *model.Schema, same func(a, b *model.Schema) bool) bool {
	return same(a.Items, b.Items) && same(a.AdditionalProperties, b.AdditionalProperties) &&
		slices.EqualFunc(a.Properties, b.Properties, func(a, b model.Property) bool { return a.Name == b.Name && same(a.Schema, b.Schema) })
}

// sameSchema compares two schemas, positions aside.
func sameSchema(a, b *model.Schema) bool {
	if a == nil || b == nil {
		return a == b
	}
	own := func(s model.Schema) *model.Schema {
		s.Pos, s.Rules, s.Extra = diag.Position{}, nil, nil
		s.Properties, s.Items, s.AdditionalProperties, s.AllOf, s.AnyOf, s.OneOf, s.Not = nil, nil, nil, nil, nil, nil, nil
		return &s
	}
	hasExtrasOf := func(a, b *model.Schema) bool {
		for keyword, value := range b.Extra {
			if hasExtra(b, keyword) && !reflect.DeepEqual(a.Extra[keyword], value) {
				return false
			}
		}
		return true
	}
	return reflect.DeepEqual(own(*a), own(*b)) && hasExtrasOf(a, b) && hasExtrasOf(b, a) &&
		slices.EqualFunc(a.Rules, b.Rules, sameRule) && sameParts(a, b, sameSchema) && sameSchema(a.Not, b.Not) &&
		slices.EqualFunc(a.AllOf, b.AllOf, sameSchema) && slices.EqualFunc(a.AnyOf, b.AnyOf, sameSchema) && slices.EqualFunc(a.OneOf, b.OneOf, sameSchema)
}

// sameToRules compares what the type and the estimated cost of a rule depend on.
func sameToRules(a, b *model.Schema) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Type == b.Type && a.Format == b.Format && a.IntOrString == b.IntOrString && a.EmbeddedResource == b.EmbeddedResource &&
		hasDefault(a) == hasDefault(b) && slices.Equal(a.Required, b.Required) && (len(a.Enum)+len(b.Enum) == 0 || reflect.DeepEqual(a.Enum, b.Enum)) &&
		samePointee(a.MaxLength, b.MaxLength) && samePointee(a.MaxItems, b.MaxItems) && samePointee(a.MaxProperties, b.MaxProperties) &&
		sameParts(a, b, sameToRules)
}
