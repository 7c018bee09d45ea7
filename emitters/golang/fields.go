package golang

import (
	"cmp"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/kubetypes"
	"github.com/crdbind/crdbind/internal/words"
)

func (p *plan) structFields(t *model.Type) []*field {
	s, names := t.Schema, newMemberScope(t.Kind != nil)
	var fields []*field
	for _, property := range s.Properties {
		// A kind's embedded TypeMeta and ObjectMeta hold the fields that every resource has.
		if t.Kind == nil || !isResourceField(property.Name) {
			fields = append(fields, p.propertyField(t, property, names))
		}
	}
	nameFields(fields, names, t.Upstream)
	if s.AdditionalProperties != nil || len(s.PatternProperties) > 0 || s.UnknownFields() == model.Keep {
		fields = append(fields, &field{name: names.claim("AdditionalProperties", "OtherProperties"), typ: p.mapType(s, t.Path), role: restRole})
	}
	if s.Type == model.AnyType && t.Kind == nil {
		fields = append(fields, &field{name: names.claim("NonObject", "NonObjectValue"), typ: rawJSON, role: nonObjectRole})
	}
	return fields
}

// propertyField gives a field with its type, and its name if the user chose one.
func (p *plan) propertyField(t *model.Type, property model.Property, names *scope) *field {
	path := model.JoinPath(t.Path, property.Name)
	f := &field{name: p.chosenName(property, names, path), key: property.Name, schema: property.Schema, optional: mayLeaveOut(t.Schema, property.Name)}
	if t.Kind != nil && t.Kind.StatusSubresource && f.key == "status" {
		f.optional = true // the server drops the status of a new object
	}
	if t.Schema.EmbeddedResource && f.key == "metadata" && p.pkg.Document == nil {
		f.typ = objectMeta.orNil()
	} else {
		f.typ = p.fieldType(f, path)
	}
	return f
}

// nameFields names the fields that the user did not. A copy of an upstream type names them as that does,
// so that code carries over when one replaces the other.
func nameFields(fields []*field, names *scope, upstream string) {
	var unnamed []*field
	var keys []string
	for _, f := range fields {
		if f.name != "" {
			continue
		}
		if f.name = kubetypes.FieldName(upstream, f.key); f.name == "" || !names.take(f.name) {
			unnamed, keys = append(unnamed, f), append(keys, f.key)
		}
	}
	for i, name := range names.claimAll("", keys, "Field") {
		unnamed[i].name = name
	}
}

func isResourceField(key string) bool {
	return key == "apiVersion" || key == "kind" || key == "metadata"
}

// mayLeaveOut reports whether a value must be able to do without a declared property.
func mayLeaveOut(object *model.Schema, key string) bool {
	s := object.Property(key)
	switch {
	case !object.Requires(key):
		return true
	case s.Dialect == model.JSONSchema:
		return s.ReadOnly || s.WriteOnly // required in one direction only
	}
	return s.Default != nil // the server fills that in before it looks for required fields
}

// fieldType gives a type with a value for each state that the field can be in: absent, null, or any of the schema's.
func (p *plan) fieldType(f *field, path string) *goType {
	typ := p.typeOf(f.schema, path)
	switch null := keepsNull(f.schema); {
	case typ.holdsAnyJSON():
		return typ
	case f.optional && null:
		return around(nullableShape, typ)
	case f.optional || null:
		return typ.orNil()
	}
	return typ
}

// chosenName claims the name that the user gave a field, if there is one.
func (p *plan) chosenName(property model.Property, names *scope, path string) string {
	name := property.Identifier
	switch {
	case name == "":
	case !isExportedName(name):
		p.diagnostics = append(p.diagnostics, diag.Errorf(property.Schema.Pos, "go-invalid-override", path,
			"%q cannot name an exported Go field; choose letters and digits that start with a capital", name))
	case !names.take(name):
		p.diagnostics = append(p.diagnostics, diag.Errorf(property.Schema.Pos, "go-invalid-override", path,
			"the struct has another field or a method named %s; choose a different name", name))
	default:
		return name
	}
	return ""
}

func (p *plan) tupleFields(t *model.Type) []*field {
	s, names, path := t.Schema, newMemberScope(false), model.JoinPath(t.Path, "[]")
	var fields []*field
	for i, item := range s.PrefixItems {
		f := &field{schema: item, optional: s.MinItems == nil || int64(i) >= *s.MinItems}
		position := "Item" + strconv.Itoa(i)
		f.name, f.typ = names.claim(exported(cmp.Or(words.Pascal(item.Title), position)), position), p.fieldType(f, path)
		fields = append(fields, f)
	}
	isFull := s.MaxItems != nil && *s.MaxItems <= int64(len(fields))
	if isFull || s.Items != nil && s.Items.Form() == model.NeverForm && !s.Items.AcceptsNull() {
		return fields
	}
	rest := around(sliceShape, p.elementType(s.Items, path))
	return append(fields, &field{name: names.claim("Rest", "OtherItems"), typ: rest, role: restRole})
}

// unionFields gives a field for each variant. Null needs none, and scalars that differ only in their limits share one.
func (p *plan) unionFields(t *model.Type) []*field {
	var fields []*field
	names, scalars := newMemberScope(false), map[string]bool{}
	for _, variant := range t.Schema.Variants() {
		if variant.Form() == model.NeverForm {
			continue
		}
		typ := p.typeOf(variant, t.Path)
		if variant.Ref == nil && typ.shape == plainShape && len(variant.Enum) == 0 {
			if scalars[typ.name] {
				continue
			}
			scalars[typ.name] = true
		}
		name := variantName(t, variant)
		name = names.claim(name, exported(words.Pascal(variant.Title)+name), name+"Variant")
		fields = append(fields, &field{name: name, typ: typ.orNil(), schema: variant})
	}
	return fields
}

// variantName says what a variant holds: "Cat", "String", "CatList".
func variantName(union *model.Type, s *model.Schema) string {
	switch {
	case s == nil:
		return "JSON"
	case s.Ref != nil:
		// An inferred name repeats the union's own, which a field need not.
		if own, ok := strings.CutPrefix(s.Ref.Name, union.Name); ok && s.Ref.SourceName == "" && token.IsExported(own) {
			return own
		}
		return s.Ref.Name
	case s.Form() == model.ListForm:
		return variantName(union, s.Items) + "List"
	case s.Form() == model.MapForm:
		return variantName(union, s.AdditionalProperties) + "Map"
	case s.IntOrString:
		return "IntOrString"
	}
	return cmp.Or(words.Pascal(string(scalarType(s))), "JSON")
}

// has reports whether the declaration has a field for which test holds.
func (d *declaration) has(test func(*field) bool) bool { return slices.ContainsFunc(d.fields, test) }
