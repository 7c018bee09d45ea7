package openapi

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
)

// pruneBranches drops the branches that only null, or no value of the schema's type, could match.
// A branch that is left alone is no choice: it is taken out, and returned as a part to merge.
func (s *simplifier) pruneBranches(own *model.Schema) []*model.Schema {
	var parts []*model.Schema
	own.AnyOf = s.spliceBranches(own.AnyOf)
	for _, branches := range []*[]*model.Schema{&own.AnyOf, &own.OneOf} {
		if *branches == nil {
			continue
		}
		*branches = slices.DeleteFunc(slices.Clone(*branches), func(branch *model.Schema) bool {
			_, possible := commonType(own.Type, s.resolved(branch).Type)
			return !possible || s.resolved(branch).Never
		})
		if len(*branches) < 2 {
			own.Never = own.Never || len(*branches) == 0
			parts, *branches = append(parts, *branches...), nil
		}
	}
	return parts
}

// spliceBranches lifts the branches of an anyOf that is written directly inside another.
func (s *simplifier) spliceBranches(branches []*model.Schema) []*model.Schema {
	var spliced []*model.Schema
	for _, branch := range branches {
		inner := s.level(branch)
		isBare := inner.Type == model.AnyType && inner.Description == "" && inner.Title == "" && inner.Discriminator == nil
		if inner.AnyOf != nil && isBare && !constrainsBeyond(inner, func(rest *model.Schema) { rest.AnyOf = nil }) {
			spliced = append(spliced, inner.AnyOf...)
		} else {
			spliced = append(spliced, branch)
		}
	}
	return spliced
}

// joinConstants makes an enum of a choice between constants, which is how JSON Schema describes each member.
func (s *simplifier) joinConstants(own *model.Schema) {
	branches := choiceOf(own)
	if branches == nil || own.Enum != nil || own.AnyOf != nil && own.OneOf != nil {
		return
	}
	var members []any
	var notes []string
	var labels []model.EnumMember
	for _, branch := range branches {
		branch = s.level(branch)
		if branch.Enum == nil || constrainsBeyond(branch, func(rest *model.Schema) { rest.Enum = nil }) {
			return
		}
		members, labels = append(members, branch.Enum...), append(labels, branch.Members...)
		if len(branch.Enum) == 1 && branch.Members == nil && branch.Title+branch.Description != "" {
			labels = append(labels, model.EnumMember{Value: branch.Enum[0], Name: branch.Title, Description: branch.Description})
		}
		if note := cmp.Or(branch.Description, branch.Title); note != "" {
			text := jsonvalue.Text(branch.Enum)
			notes = append(notes, fmt.Sprintf("- %s: %s", text[1:len(text)-1], strings.TrimSpace(note)))
		}
	}
	distinct := commonMembers(members, members)
	if enumType(members) == model.AnyType || own.OneOf != nil && len(distinct) < len(members) {
		return
	}
	own.Enum, own.Members, own.AnyOf, own.OneOf = distinct, labels, nil, nil
	if notes != nil {
		own.Description = strings.TrimSpace(strings.TrimSpace(own.Description) + "\n\n" + strings.Join(notes, "\n"))
	}
}

// choiceOf gives the branches that would be a union's variants.
func choiceOf(s *model.Schema) []*model.Schema {
	if s.OneOf != nil {
		return s.OneOf
	}
	return s.AnyOf
}

// distribute makes a union of a schema that has both a structure and branches that add to it, by giving each branch
// the structure too. Branches that only test what the schema declares stay as they are.
func (s *simplifier) distribute(own *model.Schema) {
	branches := choiceOf(own)
	if branches == nil || s.budget <= 0 || own.Enum != nil || own.IntOrString || own.PreserveUnknownFields {
		return
	}
	structure := model.Object
	if own.Type == model.Array {
		structure = model.Array
	}
	hasStructure := own.Properties != nil || own.AdditionalProperties != nil || own.Type == model.Array
	if !hasStructure || !slices.ContainsFunc(branches, func(branch *model.Schema) bool { return s.extends(branch, own) }) {
		return
	}
	shared := &model.Schema{Pos: own.Pos, Dialect: own.Dialect, Type: own.Type, Nullable: own.Type == model.AnyType}
	copyKeywords(shared, own, structure)
	// The unevaluated keywords stay outside, where they see what any branch evaluates.
	copyKeywords(own, &model.Schema{UnevaluatedProperties: own.UnevaluatedProperties, UnevaluatedItems: own.UnevaluatedItems}, structure)
	shared.UnevaluatedProperties, shared.UnevaluatedItems = nil, nil
	if structure == model.Array {
		own.Type = model.AnyType
	}
	var variants []*model.Schema
	for _, branch := range branches {
		variants = append(variants, s.variant(shared, branch))
	}
	if own.OneOf != nil {
		own.OneOf = variants
	} else {
		own.AnyOf = variants
	}
}

// extends reports whether a branch is a named object, or describes something that own has no place for.
func (s *simplifier) extends(branch, own *model.Schema) bool {
	isNamed := s.level(branch).Ref != nil
	branch = s.resolved(branch)
	if own.Type == model.Array {
		return own.Items == nil && own.PrefixItems == nil && (branch.Items != nil || branch.PrefixItems != nil)
	}
	if own.Closed {
		return false
	}
	return slices.ContainsFunc(branch.Properties, func(p model.Property) bool { return isNamed || own.Property(p.Name) == nil }) ||
		slices.ContainsFunc(choiceOf(branch), func(inner *model.Schema) bool { return s.resolved(inner).Properties != nil })
}

// variant gives a branch together with what all branches share.
func (s *simplifier) variant(shared, branch *model.Schema) *model.Schema {
	v := s.both(shared, branch)
	if ref := s.level(branch).Ref; ref != nil && s.level(v).Ref == nil {
		// It can no longer be the named type, but is still known by that name.
		s.level(v).Title = ref.Path
		s.reader.extended[v.Pos] = ref
	}
	return v
}
