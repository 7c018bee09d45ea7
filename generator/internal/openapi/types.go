package openapi

import (
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
)

// typeNames holds the values of the type keyword. Swagger adds "file".
var typeNames = []string{"array", "boolean", "integer", "null", "number", "object", "string", "file"}

func (k *keywords) readTypes(value document.Node) {
	var types []string
	for _, item := range oneOrMany(value) {
		name := item.String()
		if item.IsNull() {
			name = "null" // as YAML reads it without quotes
		}
		if !slices.Contains(typeNames, name) {
			k.invalid("type", value, "array, boolean, integer, null, number, object or string")
			return
		}
		types = append(types, name)
	}
	k.types = mergeNames(types, nil)
}

// finish settles the keywords that depend on each other.
func (k *keywords) finish() {
	s := k.s
	s.ExclusiveMinimum, s.ExclusiveMaximum = s.ExclusiveMinimum && s.Minimum != nil, s.ExclusiveMaximum && s.Maximum != nil
	mergeBounds(s, &model.Schema{Minimum: k.above, ExclusiveMinimum: true, Maximum: k.below, ExclusiveMaximum: true})
	if k.itemsIsList && k.additionalItems.Exists() {
		s.Items = k.child(k.additionalItems, "[]")
	}
	if s.Contains == nil {
		s.MinContains, s.MaxContains = nil, nil
	}
	if s.If == nil {
		s.Then, s.Else = nil, nil
	}
	k.applyNumberOrString()
	k.applyEnums()
	k.applyTypes()
	if len(k.refs) == 1 && !constrains(s) && s.Nullable {
		*s = *useOf(k.refs[0].Ref, s)
	} else {
		s.AllOf = append(k.refs, s.AllOf...)
	}
}

// applyNumberOrString corrects the two Kubernetes types that documents declare as strings.
func (k *keywords) applyNumberOrString() {
	s, name := k.s, ""
	if k.depth == 0 {
		name = k.path
	}
	switch {
	case s.IntOrString || s.Format == "int-or-string" || strings.HasSuffix(name, "intstr.IntOrString"):
		s.IntOrString, s.Nullable, k.types = true, slices.Contains(k.types, "null"), nil
		if s.Format == "int-or-string" {
			s.Format = ""
		}
		s.AnyOf, s.OneOf = withoutIntOrString(s.AnyOf), withoutIntOrString(s.OneOf)
		if len(s.AllOf) > 0 {
			s.AllOf[0].AnyOf = withoutIntOrString(s.AllOf[0].AnyOf)
		}
	case strings.HasSuffix(name, "resource.Quantity") && len(k.refs) == 0:
		k.types, s.AnyOf, s.OneOf = []string{"number", "string"}, nil, nil
	}
}

// withoutIntOrString drops branches that only spell out "integer or string".
func withoutIntOrString(branches []*model.Schema) []*model.Schema {
	saysMore := func(b *model.Schema) bool {
		return b.Type != model.Integer && b.Type != model.String || constrainsBeyondType(b)
	}
	if len(branches) == 2 && !slices.ContainsFunc(branches, saysMore) {
		return nil
	}
	return branches
}

// applyTypes gives the schema its type. For several, each gets a branch with the keywords that concern it.
func (k *keywords) applyTypes() {
	if k.types == nil {
		return
	}
	s := k.s
	s.Nullable = s.Nullable && slices.Contains(k.types, "null")
	var types []model.JSONType
	for _, name := range k.types {
		switch {
		case name == "file":
			types, s.Format = append(types, model.String), "binary"
		case name != "null" && (name != "integer" || !slices.Contains(k.types, "number")):
			types = append(types, model.JSONType(name))
		}
	}
	switch {
	case len(types) == 0:
		s.Never = true
	case len(types) == 1:
		s.Type = types[0]
	case s.Enum == nil && !s.Never:
		splitByType(s, types, slices.Contains(k.types, "null"))
	}
}

func splitByType(s *model.Schema, types []model.JSONType, nullable bool) {
	union := &model.Schema{Pos: s.Pos, Dialect: s.Dialect, Nullable: true}
	for _, t := range types {
		branch := &model.Schema{Pos: s.Pos, Dialect: s.Dialect, Nullable: nullable, Type: t}
		copyKeywords(branch, s, t)
		if t == model.String || t == model.Integer || t == model.Number {
			branch.Format = s.Format
		}
		union.AnyOf = append(union.AnyOf, branch)
	}
	dropKeywordsExcept(s, model.Boolean)
	s.Format, s.AllOf = "", append(s.AllOf, union)
}

func hasType(value any, t model.JSONType) bool { return isSubtype(jsonvalue.TypeOf(value), t) }

func isSubtype(narrow, wide model.JSONType) bool {
	return narrow == wide || wide == model.AnyType || narrow == model.Integer && wide == model.Number
}

// commonType gives the type of the values that have both types, if there are any.
func commonType(a, b model.JSONType) (model.JSONType, bool) {
	if isSubtype(a, b) {
		return a, true
	}
	return b, isSubtype(b, a)
}

// enumType gives the scalar type that all members have, if there is one.
func enumType(members []any) model.JSONType {
	for _, t := range []model.JSONType{model.String, model.Boolean, model.Integer, model.Number} {
		if !slices.ContainsFunc(members, func(member any) bool { return !hasType(member, t) }) {
			return t
		}
	}
	return model.AnyType
}
