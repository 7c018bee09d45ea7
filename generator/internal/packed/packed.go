// Package packed holds the schemas of a large run in a quarter of their memory, from when a CRD is read until its
// package is shared. A model.Schema has room for every keyword, while nearly all use the same few.
package packed

import (
	"reflect"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
)

// A schema has the common keywords of a model.Schema, under the same names.
type schema struct {
	pos                          diag.Position
	jsonType                     model.JSONType
	listType                     model.ListType
	description, format, mapType string
	required                     []string
	properties                   []property
	items, additionalProperties  *schema
	// rest has any other keywords.
	rest *model.Schema
}

type property struct {
	name   string
	schema *schema
}

// Kind replaces the schema of a CRD's kind by a stand-in, which serves only to be given to [Schema] or [Package].
func Kind(k *model.Kind) {
	k.Schema = &model.Schema{Default: pack(k.Schema)}
}

// Schema gives a kind's schema, whether or not it is packed.
func Schema(k *model.Kind) *model.Schema {
	if s, ok := k.Schema.Default.(*schema); ok {
		return s.unpack()
	}
	return k.Schema
}

// Package gives p, or a copy if some of its kinds are packed.
func Package(p *model.Package) *model.Package {
	whole := p
	for i, k := range p.Kinds {
		if s := Schema(k); s != k.Schema {
			if whole == p {
				whole = new(*p)
				whole.Kinds = append([]*model.Kind(nil), p.Kinds...)
			}
			whole.Kinds[i] = new(*k)
			whole.Kinds[i].Schema = s
		}
	}
	return whole
}

func pack(s *model.Schema) *schema {
	if s == nil {
		return nil
	}
	small := &schema{
		pos: s.Pos, jsonType: s.Type, listType: s.ListType, description: s.Description, format: s.Format, mapType: s.MapType,
		required: s.Required, items: pack(s.Items), additionalProperties: pack(s.AdditionalProperties),
	}
	if s.Properties != nil {
		small.properties = make([]property, len(s.Properties))
	}
	for i, p := range s.Properties {
		small.properties[i] = property{p.Name, pack(p.Schema)}
	}
	rest := *s
	new(schema).fill(&rest)
	if !reflect.ValueOf(&rest).Elem().IsZero() {
		small.rest = new(rest)
	}
	return small
}

func (small *schema) unpack() *model.Schema {
	if small == nil {
		return nil
	}
	s := new(model.Schema)
	if small.rest != nil {
		*s = *small.rest
	}
	small.fill(s)
	return s
}

// fill sets the common keywords of s.
func (small *schema) fill(s *model.Schema) {
	s.Pos, s.Type, s.ListType, s.Description, s.Format, s.MapType = small.pos, small.jsonType, small.listType, small.description, small.format, small.mapType
	s.Required, s.Items, s.AdditionalProperties, s.Properties = small.required, small.items.unpack(), small.additionalProperties.unpack(), nil
	if small.properties != nil {
		s.Properties = make([]model.Property, len(small.properties))
	}
	for i, p := range small.properties {
		s.Properties[i] = model.Property{Name: p.name, Schema: p.schema.unpack()}
	}
}
