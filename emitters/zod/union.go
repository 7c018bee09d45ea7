package zod

import (
	"cmp"
	"slices"

	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator/model"
)

func (p *printer) union(s *model.Schema, path string) string {
	// The branches then stay in s, and become a check.
	if common := p.commonType(s); common != nil {
		return p.core(common, path)
	}
	var expression string
	if typescript.IsDiscriminated(s) {
		expression = p.discriminatedUnion(s, path)
	} else {
		expression = p.plainUnion(s, path)
	}
	if len(s.OneOf) > 0 {
		s.OneOf = nil
	} else {
		s.AnyOf = nil
	}
	return expression
}

func (p *printer) plainUnion(s *model.Schema, path string) string {
	hint := cmp.Or(s.Discriminator, s.Hint)
	var variants []*model.Schema
	var tags []string
	for i, variant := range s.Variants() {
		if variant.Resolved().Never {
			continue
		}
		if variants = append(variants, variant); hint != nil {
			tags = append(tags, array(mapped(hint.Values[i], typescript.String)))
		}
	}
	options := mapped(variants, func(variant *model.Schema) string {
		// A named variant may keep its null where the union takes one anyway.
		return p.schema(variant, path, len(variants) > 1 && typescript.TakesNull(s) && variant.Ref != nil && typescript.TakesNull(variant.Ref.Schema))
	})
	var expression string
	switch {
	case len(options) == 0:
		return p.z("never")
	case len(options) == 1:
		expression = options[0]
	case hint != nil:
		combinator := "k.anyOf"
		if len(s.OneOf) > 0 {
			combinator = "k.oneOf"
		}
		expression = p.k("taggedUnion", combinator, array(options), typescript.String(hint.Property), array(tags))
	case len(s.OneOf) == 0 || areDisjoint(variants):
		expression = p.z("union", array(options))
	default:
		expression = p.k("exclusiveUnion", array(options))
	}
	mayBeOther := func(variant *model.Schema) bool { return variant.Resolved().Type != model.Object }
	if s.Type == model.Object && slices.ContainsFunc(variants, mayBeOther) {
		expression = p.checked(expression, p.k("type", `"object"`))
	}
	return expression
}

// areDisjoint reports whether the variants' types alone show that no value matches two of them.
func areDisjoint(variants []*model.Schema) bool {
	seen := map[model.JSONType]bool{}
	for _, variant := range variants {
		t := variant.Resolved().Type
		if t == model.Integer {
			t = model.Number
		}
		if t == model.AnyType || seen[t] {
			return false
		}
		seen[t] = true
	}
	return true
}

func (p *printer) discriminatedUnion(s *model.Schema, path string) string {
	property := s.Discriminator.Property
	var options []string
	for i, variant := range s.Variants() {
		if variant.Resolved().Never {
			continue
		}
		// The union refuses whatever is not an object, so a typeless variant need not lose its null.
		null := variant.Ref != nil && typescript.IsTypelessStruct(variant) && typescript.TakesNull(variant.Ref.Schema)
		option, values := p.schema(variant, path, null), s.Discriminator.Values[i]
		if !typescript.Pins(variant, property, values) {
			option = p.k("variant", option, typescript.String(property), array(mapped(values, typescript.String)))
		}
		options = append(options, option)
	}
	if len(options) == 1 && !typescript.IsTypelessStruct(leavesOf(s)[0]) {
		return options[0]
	}
	return p.z("discriminatedUnion", typescript.String(property), array(options))
}
