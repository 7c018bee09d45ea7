package openapi

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
)

func (k *keywords) applyEnums() {
	if k.enums == nil {
		return
	}
	k.s.Members = memberLabels(k.enums[0], k.s.Extra)
	members := commonMembers(k.enums[0], k.enums[len(k.enums)-1])
	k.s.Nullable = k.s.Nullable && slices.Contains(members, nil)
	members = slices.DeleteFunc(members, func(member any) bool { return member == nil })
	written := len(members)
	members = slices.DeleteFunc(members, func(member any) bool {
		return k.types != nil && !slices.ContainsFunc(k.types, func(name string) bool { return hasType(member, model.JSONType(name)) })
	})
	switch {
	case len(members) == written:
	case len(members) == 0 && slices.Contains(k.types, "array"):
		k.warnf(k.s.Pos, "invalid-keyword", k.path, "no list can equal a member of this enum, so none is valid; the enum belongs on items")
		if k.Edition >= 2 {
			// It stays a list, so that the field has the type that the API sends, and fails a test that no list passes.
			k.s.Not = &model.Schema{Pos: k.s.Pos, Dialect: k.s.Dialect}
			return
		}
	default:
		k.warnf(k.s.Pos, "invalid-keyword", k.path, "the enum has members that are not of type %s, and so are never valid; quote or remove them", strings.Join(k.types, " or "))
	}
	if k.s.Never = len(members) == 0; !k.s.Never {
		k.s.Enum = members
	}
}

// memberLabels reads the extensions by which other generators name and describe the members of an enum.
func memberLabels(enum []any, extensions object) []model.EnumMember {
	if extensions == nil {
		return nil
	}
	var members []model.EnumMember
	for i, value := range enum {
		// An extension is a list in the order of the enum, or a map from each member.
		label := func(extension string) (text string) {
			switch labels := extensions[extension].(type) {
			case []any:
				if len(labels) == len(enum) {
					text, _ = labels[i].(string)
				}
			case object:
				text, _ = labels[fmt.Sprint(value)].(string)
			}
			return text
		}
		member := model.EnumMember{
			Value:       value,
			Name:        cmp.Or(label("x-enum-varnames"), label("x-enumNames")),
			Description: cmp.Or(label("x-enum-descriptions"), label("x-enumDescriptions"), label("enumDescriptions")),
		}
		if value != nil && member.Name+member.Description != "" {
			members = append(members, member)
		}
	}
	return members
}
