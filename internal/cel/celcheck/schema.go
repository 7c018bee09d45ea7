package celcheck

import (
	"cel.dev/cel-go/common/types"

	"github.com/crdbind/crdbind/generator/model"
)

// Resource gives the root schema of a kind as rules see it, which is as they see an embedded resource.
func Resource(root *model.Schema) *model.Schema {
	resource := *root.Resolved()
	resource.EmbeddedResource = true
	return &resource
}

// Values gives the schema of a map's values. It is nil for an object, which additionalProperties: true leaves one.
func Values(s *model.Schema) *model.Schema {
	values := s.Resolved().AdditionalProperties
	if values == nil {
		return nil
	}
	if v := values.Resolved(); v.Type == model.AnyType && !v.IntOrString && !v.PreserveUnknownFields {
		return nil
	}
	return values
}

// Visible reports whether rules can see the values of a schema. They cannot see one that has no type, nor a list or a
// map of such. The server runs no rule on or inside one.
func Visible(s *model.Schema) bool {
	for range model.MaxDepth { // a list may be its own item
		if s == nil {
			return false
		}
		switch s = s.Resolved(); {
		case s.IntOrString:
			return true
		case s.Type == model.Array:
			s = s.Items
		case s.Type == model.Object && Values(s) != nil:
			s = Values(s)
		default:
			return s.Type != model.AnyType
		}
	}
	return false
}

var anyString = &model.Schema{Type: model.String}

// Field gives the schema that rules see for a property, or nil. Every resource has an apiVersion, a kind, and of its
// metadata the name and generateName.
func Field(s *model.Schema, name string) *model.Schema {
	s = s.Resolved()
	switch {
	case !s.EmbeddedResource || name != "apiVersion" && name != "kind" && name != "metadata" || declaresResourceFields(s):
		return s.Property(name)
	case name != "metadata":
		return anyString
	}
	limited := func(name string, longest int64) model.Property {
		if own := property(s, "metadata", name); own != nil && own.MaxLength != nil {
			longest = min(longest, *own.MaxLength)
		}
		return model.Property{Name: name, Schema: &model.Schema{Type: model.String, MaxLength: &longest}}
	}
	return &model.Schema{Type: model.Object, Properties: []model.Property{limited("generateName", 252), limited("name", 253)}}
}

func declaresResourceFields(s *model.Schema) bool {
	for _, path := range [][]string{{"metadata", "generateName"}, {"metadata", "name"}, {"apiVersion"}, {"kind"}} {
		if declared := property(s, path...); declared == nil || declared.Type != model.String {
			return false
		}
	}
	return true
}

func property(s *model.Schema, path ...string) *model.Schema {
	for _, name := range path {
		if s = s.Property(name); s == nil {
			return nil
		}
	}
	return s.Resolved()
}

var (
	scalarTypes = map[model.JSONType]*types.Type{
		model.Boolean: types.BoolType, model.Integer: types.IntType, model.Number: types.DoubleType, model.String: types.StringType,
	}
	formatTypes = map[string]*types.Type{
		"byte": types.BytesType, "date": types.TimestampType, "date-time": types.TimestampType, "duration": types.DurationType,
	}
)

// Scalar gives the type of a schema that is no list, map or object, and otherwise nil.
func Scalar(s *model.Schema) *types.Type {
	switch s = s.Resolved(); {
	case s.IntOrString:
		return types.DynType
	case s.Type == model.String && formatTypes[s.Format] != nil:
		return formatTypes[s.Format]
	}
	return scalarTypes[s.Type]
}
