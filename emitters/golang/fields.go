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

func (p *plan) fillStruct(d *declaration) {
	d.members = p.memberScope(d.Kind != nil)
	d.fields = p.propertyFields(d.Type, d.members)
	if p.edition >= 2 {
		d.fields = append(d.fields, nullFieldsField(d.fields, d.members)...)
		d.fields = append(d.fields, zeroFlags(d)...)
	}
	if d.Kind != nil {
		d.fields = append(d.fields, p.undecodedField(d.members))
	}
}

// propertyFields gives the fields that hold an object's members.
func (p *plan) propertyFields(t *model.Type, names *scope) []*field {
	s := t.Schema
	var fields []*field
	for _, property := range s.Properties {
		// A kind's embedded TypeMeta and ObjectMeta hold the fields that every resource has.
		if t.Kind == nil || !isResourceField(property.Name) {
			name := p.chosenName(property, names, model.JoinPath(t.Path, property.Name))
			fields = append(fields, &field{name: name, key: property.Name, schema: property.Schema, optional: mayLeaveOut(s, property.Name)})
		}
	}
	nameFields(fields, names, t.Upstream)
	for _, f := range fields {
		p.typeProperty(t, f)
	}
	if s.AdditionalProperties != nil || len(s.PatternProperties) > 0 || s.UnknownFields() == model.Keep {
		fields = append(fields, &field{name: names.claim("AdditionalProperties", "OtherProperties"), typ: p.mapType(s, siteOf(t)), role: restRole})
	}
	if s.Type == model.AnyType && t.Kind == nil {
		fields = append(fields, &field{name: names.claim("NonObject", "NonObjectValue"), typ: rawJSON, role: nonObjectRole})
	}
	return fields
}

func (p *plan) typeProperty(t *model.Type, f *field) {
	if t.Kind != nil && t.Kind.StatusSubresource && f.key == "status" {
		f.optional = true // the server drops the status of a new object
	}
	if t.Schema.EmbeddedResource && f.key == "metadata" && p.pkg.Document == nil {
		f.typ = objectMeta.orNil()
		return
	}
	f.typ = p.fieldType(f, siteOf(t).inside(f.key, f.name))
	if p.edition < 2 {
		return
	}
	// controller-gen cannot read a generic type, so the struct's NullFields holds the nulls.
	if f.typ.shape == nullableShape && p.pkg.Document == nil {
		f.typ = f.typ.element.orNil()
	}
	if t.Kind != nil && f.optional && (f.key == "spec" || f.key == "status") && f.typ.pointee().shape == structShape {
		f.typ = f.typ.pointee()
	}
}

// nullFieldsField gives the field that tells null from absent, if the struct has a field that cannot do so itself.
func nullFieldsField(fields []*field, names *scope) []*field {
	if !slices.ContainsFunc(fields, (*field).needsNullFields) {
		return nil
	}
	return []*field{{name: names.claim("NullFields", "NullKeys"), typ: around(sliceShape, basic("string")), role: nullFieldsRole}}
}

func (f *field) needsNullFields() bool {
	return f.role == declaredRole && f.optional && keepsNull(f.schema) && f.typ.shape != nullableShape && !f.typ.holdsAnyJSON()
}

// zeroFlags gives the fields by which a kind whose spec and status are values tells an absent one from an empty one.
func zeroFlags(d *declaration) []*field {
	var flags []*field
	for _, f := range d.fields {
		// A RawExtension is zero only when it is absent.
		if d.Kind == nil || !f.optional || f.typ.shape != structShape || f.typ.importPath == runtimePackage {
			continue
		}
		flag := &field{name: "Omit" + f.name, key: f.key, typ: basic("bool"), role: omitZeroRole}
		if f.key == "status" {
			flag.name, flag.role = "Keep"+f.name, keepZeroRole
		}
		flag.name = d.members.claim(flag.name, flag.name+"IfZero")
		flags = append(flags, flag)
	}
	return flags
}

func (p *plan) undecodedField(names *scope) *field {
	report := &goType{shape: structShape, name: p.names.decodeError}
	return &field{name: names.claim("Undecoded", "UndecodedValues"), typ: report.orNil(), role: undecodedRole}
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
func (p *plan) fieldType(f *field, at site) *goType {
	typ := p.typeOf(f.schema, at)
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
	s, names, at := t.Schema, p.memberScope(false), siteOf(t).items()
	var fields []*field
	for i, item := range s.PrefixItems {
		f := &field{schema: item, optional: s.MinItems == nil || int64(i) >= *s.MinItems}
		position := "Item" + strconv.Itoa(i)
		f.name, f.typ = names.claim(exported(cmp.Or(p.edition.Pascal(item.Title), position)), position), p.fieldType(f, at)
		fields = append(fields, f)
	}
	isFull := s.MaxItems != nil && *s.MaxItems <= int64(len(fields))
	if isFull || s.Items != nil && s.Items.Form() == model.NeverForm && !s.Items.AcceptsNull() {
		return fields
	}
	rest := around(sliceShape, p.elementType(s.Items, at, true))
	return append(fields, &field{name: names.claim("Rest", "OtherItems"), typ: rest, role: restRole})
}

// unionFields gives a field for each variant. Null needs none, and scalars that differ only in their limits share one.
func (p *plan) unionFields(t *model.Type) []*field {
	var fields []*field
	names, scalars := p.memberScope(false), map[string]bool{}
	for _, variant := range t.Schema.Variants() {
		if variant.Form() == model.NeverForm {
			continue
		}
		typ := p.typeOf(variant, siteOf(t))
		if variant.Ref == nil && typ.shape == plainShape && len(variant.Enum) == 0 {
			if scalars[typ.name] {
				continue
			}
			scalars[typ.name] = true
		}
		name := variantName(t, variant)
		name = names.claim(name, exported(p.edition.Pascal(variant.Title)+name), name+"Variant")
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
