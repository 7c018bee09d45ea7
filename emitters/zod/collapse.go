package zod

import (
	"slices"

	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator/model"
)

// commonType gives a schema for a union whose TypeScript type is no union, or one of strings alone. Zod's class follows
// from that type, so its users expect a string, an enum, a number or a list. It is nil for any other union.
func (p *printer) commonType(s *model.Schema) *model.Schema {
	leaves := leavesOf(s)
	if len(leaves) < 2 || s.Type == model.Object || s.Dialect != model.JSONSchema {
		return nil
	}
	jsonType := func(leaf *model.Schema) model.JSONType {
		if t := leaf.Type; t != model.AnyType || !typescript.IsLiterals(leaf) {
			return t
		}
		for _, t := range []model.JSONType{model.String, model.Number} {
			if !slices.ContainsFunc(leaf.Enum, func(member any) bool { return !typescript.HasType(&model.Schema{Type: t}, member) }) {
				return t
			}
		}
		return model.AnyType
	}
	isNumeric := func(t model.JSONType) bool { return t == model.Integer || t == model.Number }
	common := &model.Schema{Dialect: s.Dialect, Type: jsonType(leaves[0])}
	allLiterals := true
	for _, leaf := range leaves {
		if t := jsonType(leaf); t != common.Type && isNumeric(t) && isNumeric(common.Type) {
			common.Type = model.Number
		} else if t != common.Type {
			return nil
		}
		common.Enum, allLiterals = append(common.Enum, typescript.Members(leaf)...), allLiterals && typescript.IsLiterals(leaf)
	}
	if !allLiterals {
		common.Enum = nil
	}
	switch common.Type {
	case model.Array:
		return p.commonList(leaves)
	case model.AnyType, model.Object:
		return nil
	}
	return common
}

// commonList gives a list that takes the items of any of the lists, if they all have one TypeScript type.
func (p *printer) commonList(lists []*model.Schema) *model.Schema {
	// Asking the printer's own types for a name would import it.
	types := typescript.Types{Name: func(t *model.Type) string { return t.Name }, NoNull: true}
	items := &model.Schema{Dialect: model.JSONSchema}
	for _, list := range lists {
		if list.Form() != model.ListForm || list.Items == nil || list.Items.Nullable || types.Of(list, "") != types.Of(lists[0], "") {
			return nil
		}
		if !slices.ContainsFunc(items.AnyOf, func(item *model.Schema) bool { return item.Resolved() == list.Items.Resolved() }) {
			items.AnyOf = append(items.AnyOf, list.Items)
		}
	}
	return &model.Schema{Dialect: model.JSONSchema, Type: model.Array, Items: items}
}

// leavesOf lists a union's variants that take a value, with those of a union among them in its place.
func leavesOf(union *model.Schema) []*model.Schema {
	var leaves []*model.Schema
	seen := map[*model.Schema]bool{union: true}
	var add func(*model.Schema)
	add = func(s *model.Schema) {
		for _, variant := range s.Variants() {
			if variant = variant.Resolved(); seen[variant] || variant.Never {
				continue
			}
			if seen[variant] = true; variant.Form() == model.UnionForm {
				add(variant)
			} else {
				leaves = append(leaves, variant)
			}
		}
	}
	add(union)
	return leaves
}
