package share

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
)

const (
	apiVersionDescription = "The API group and version of this object's schema."
	kindDescription       = "The kind of this object."
)

// asKind adds to a kind's schema what the server adds to every object.
func asKind(s *model.Schema, k *model.Kind) *model.Schema {
	constant := func(value, description string) *model.Schema {
		return &model.Schema{Pos: s.Pos, Dialect: s.Dialect, Type: model.String, Enum: []any{value}, Description: description}
	}
	resource := asResource(s, constant(k.APIVersion(), apiVersionDescription), constant(k.Name, kindDescription))
	resource.EmbeddedResource = false
	return resource
}

// asEmbedded does so for an embedded resource, whose own limits on apiVersion and kind stay.
func asEmbedded(s *model.Schema) *model.Schema {
	field := func(name, description string) *model.Schema {
		text := *cmp.Or(s.Property(name), &model.Schema{Pos: s.Pos, Dialect: s.Dialect, Type: model.String, Description: description})
		text.Nullable = false // the server demands a string, whatever the schema says
		return &text
	}
	return asResource(s, field("apiVersion", apiVersionDescription), field("kind", kindDescription))
}

func asResource(s, apiVersion, kind *model.Schema) *model.Schema {
	resource := withProperties(s,
		model.Property{Name: "apiVersion", Schema: apiVersion},
		model.Property{Name: "kind", Schema: kind},
		model.Property{Name: "metadata", Schema: metadata(s.Property("metadata"))})
	resource.Type = model.Object
	resource.Required = slices.Compact(slices.Sorted(slices.Values(append([]string{"apiVersion", "kind"}, s.Required...))))
	return resource
}

// withProperties gives a copy of s in which the given properties replace those of the same name.
func withProperties(s *model.Schema, properties ...model.Property) *model.Schema {
	c := *s
	c.Properties = slices.Concat(properties, s.Properties)
	slices.SortStableFunc(c.Properties, func(a, b model.Property) int { return strings.Compare(a.Name, b.Name) })
	c.Properties = slices.CompactFunc(c.Properties, func(a, b model.Property) bool { return a.Name == b.Name })
	return &c
}

// metadata gives ObjectMeta, narrowed by whatever limits the CRD declares. The server takes all of ObjectMeta's
// fields here, whichever of them the CRD lists.
func metadata(declared *model.Schema) *model.Schema {
	if declared != nil && declared.Ref != nil {
		return declared
	}
	if declared == nil || !limits(declared) {
		return objectMeta
	}
	var narrowed []model.Property
	for _, p := range declared.Properties {
		if standard := objectMeta.Property(p.Name); standard != nil && limits(p.Schema) {
			field := *p.Schema
			field.Description = cmp.Or(field.Description, standard.Description)
			narrowed = append(narrowed, model.Property{Name: p.Name, Schema: &field})
		}
	}
	s := *declared
	s.Type, s.Description = model.Object, objectMeta.Description
	s.PreserveUnknownFields, s.AdditionalProperties = false, nil
	s.Properties = withProperties(objectMeta, narrowed...).Properties
	return &s
}

// limits reports whether a schema says more about its values than their types and keys.
func limits(s *model.Schema) bool {
	var said, typeAlone fingerprint
	said.keywords(s)
	typeAlone.keywords(&model.Schema{
		Dialect: s.Dialect, Type: s.Type, ListType: s.ListType, MapType: s.MapType, PreserveUnknownFields: s.PreserveUnknownFields,
	})
	if s.Default != nil || !slices.Equal(said, typeAlone) {
		return true
	}
	for _, slot := range slotsOf(s) {
		if slot.role == test || limits(*slot.schema) {
			return true
		}
	}
	return false
}
