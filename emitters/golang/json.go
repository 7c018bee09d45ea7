package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
)

// jsonMethods prints MarshalJSON and UnmarshalJSON for a type whose struct tags alone would not give the right JSON.
func (f *file) jsonMethods(d *declaration) {
	switch {
	case d.Kind != nil:
		f.kindMethods(d)
	case d.form == structForm:
		f.structMethods(d)
	case d.form == tupleForm:
		f.marshal(d, "writes the fields as an array.", jen.Return(f.helper("tuple", "marshalTuple").Call(jen.Id("&in"))))
		f.unmarshal(d, "reads the fields from an array.", jen.Return(f.helper("tuple", "unmarshalTuple").Call(jen.Id("data"), jen.Id("in"))))
	case d.form == unionForm:
		f.unionMethods(d)
	case d.form == definedForm && f.plan.isOwnIntOrString(d.underlying):
		f.intOrStringMethods(d)
	case f.plan.isDescribedByMarkers(d):
		f.marshal(d, "makes controller-gen take the type's schema from its markers alone.",
			jen.Return(f.qualified(jsonPackage, "Marshal").Call(f.spell(d.underlying).Call(jen.Id("in")))))
	}
}

// hasJSONMethods reports whether a struct that embedded the type would get JSON methods from it.
func (p *plan) hasJSONMethods(d *declaration) bool {
	return d.form == structForm && (p.hasMarshalJSON(d) || p.needsExplicitNulls(d))
}

func (p *plan) hasMarshalJSON(d *declaration) bool {
	return d.Kind != nil || d.has(needsObjectHelper) || d.has(p.hasInvalidZero)
}

// needsObjectHelper reports whether encoding/json cannot do with the field what its tags say.
func needsObjectHelper(f *field) bool {
	return f.role != undecodedRole && (f.role != declaredRole || !fitsTag(f.key))
}

func (p *plan) needsExplicitNulls(d *declaration) bool {
	return p.pkg.Document == nil && d.has(func(f *field) bool { return f.optional && keepsNull(f.schema) })
}

func (f *file) structMethods(d *declaration) {
	if d.has(needsObjectHelper) {
		f.marshal(d, "implements json.Marshaler.", f.encodeFields(d)...)
		f.unmarshal(d, "implements json.Unmarshaler.", f.decodeFields(d)...)
		return
	}
	if f.plan.hasMarshalJSON(d) {
		f.marshal(d, "writes a valid value for each required field that is unset and can have one.", f.encodeFields(d)...)
	}
	if f.plan.needsExplicitNulls(d) {
		f.unmarshal(d, "keeps explicit nulls, which apimachinery's unstructured converter would drop without it.", f.decodeFields(d)...)
	}
}

// kindMethods prints methods under which no stored value fails an object, and with it a list or a watch.
func (f *file) kindMethods(d *declaration) {
	undecoded := d.fields[len(d.fields)-1].name
	f.marshal(d, "writes the object, with the values that are in "+undecoded+".",
		jen.Return(f.helper("undecoded", "encodeKind").Call(jen.Id("&in"), jen.Id("in."+undecoded))))
	f.add(comment{"UnmarshalJSON reads the object, and leaves in " + undecoded + " the values that its fields cannot hold."},
		method("*"+d.Name, "UnmarshalJSON").Params(jen.Id("data").Index().Byte()).Params(jen.Err().Error()).Block(
			jen.List(jen.Id("in."+undecoded), jen.Err()).Op("=").Id("decodeKind").Call(jen.Id("data"), jen.Id("in")),
			jen.Return(jen.Err())))
	f.add(nil, method(d.Name, "encodeFields").Params().Params(jen.Index().Byte(), jen.Error()).Block(f.encodeFields(d)...))
	f.add(nil, method("*"+d.Name, "decodeFields").Params(jen.Id("data").Index().Byte()).Error().Block(f.decodeFields(d)...))
}

func (f *file) encodeFields(d *declaration) []jen.Code {
	var body []jen.Code
	for _, field := range d.fields {
		if f.plan.hasInvalidZero(field) {
			body = append(body, f.fillRequired(field))
		}
	}
	if d.has(needsObjectHelper) {
		return append(body, jen.Return(f.helper("object", "marshalObject").Call(jen.Id("&in"))))
	}
	return append(body, plainType(d), jen.Return(f.qualified(jsonPackage, "Marshal").Call(asPlain("&in"))))
}

func (f *file) decodeFields(d *declaration) []jen.Code {
	if d.has(needsObjectHelper) {
		return []jen.Code{jen.Return(f.helper("object", "unmarshalObject").Call(jen.Id("data"), jen.Id("in")))}
	}
	decoder := jsonPackage
	if d.Kind != nil {
		decoder = kubeJSONPackage // it tells keys apart by case, as clients do
	}
	return []jen.Code{plainType(d), jen.Return(f.qualified(decoder, "Unmarshal").Call(jen.Id("data"), asPlain("in")))}
}

// plainType has the fields and none of the methods, so that encoding/json does not call them again.
func plainType(d *declaration) jen.Code { return jen.Type().Id("plain").Id(d.Name) }

func asPlain(value string) jen.Code { return jen.Parens(jen.Id("*plain")).Call(jen.Id(value)) }

// hasInvalidZero reports whether a required field's zero is invalid, and another value goes without saying: the empty
// list or map for a nil one, which is written as null, or the field's one possible value.
func (p *plan) hasInvalidZero(f *field) bool {
	if f.optional || f.role != declaredRole || keepsNull(f.schema) {
		return false
	}
	return isCollection(f.typ) || p.constantOf(f) != nil
}

func isCollection(t *goType) bool {
	return t.shape == sliceShape || t.shape == mapShape || t.shape == collectionShape
}

// constantOf gives the one value of a field, unless that is the zero of its Go type. A CRD's struct keeps the methods
// that it has in edition 1, since new ones would take over the JSON of a user's struct that embeds it.
func (p *plan) constantOf(f *field) any {
	s := f.schema.Resolved()
	if len(s.Enum) != 1 || s.Dialect == model.Kubernetes && p.edition < 2 || f.typ.shape == boundShape {
		return nil
	}
	if value := s.Enum[0]; !isBasicScalar(f.typ, value) || value != false && value != int64(0) && value != "" {
		return value
	}
	return nil
}

// isBasicScalar reports whether value can be assigned to a t as an untyped constant.
func isBasicScalar(t *goType, value any) bool {
	switch t = t.underlying(); jsonTypeOf(value) {
	case model.String:
		return t.name == "string"
	case model.Boolean:
		return t.name == "bool"
	case model.Integer:
		return t.name == "int32" || t.name == "int64" || t.name == "float64"
	case model.Number:
		return t.name == "float64"
	}
	return false
}

func (f *file) fillRequired(field *field) jen.Code {
	name, constant := "in."+field.name, f.plan.constantOf(field)
	switch {
	case constant == nil:
		return jen.If(jen.Id(name).Op("==").Nil()).Block(jen.Id(name).Op("=").Add(f.spell(field.typ)).Values())
	case !isBasicScalar(field.typ, constant):
		fill := f.helper("constant", "fillConstant").Call(jen.Id("&"+name), jen.Lit(jsonvalue.Text(constant)))
		return jen.If(jen.Err().Op(":=").Add(fill), jen.Err().Op("!=").Nil()).Block(jen.Return(jen.Nil(), jen.Err()))
	case constant == true:
		return jen.Id(name).Op("=").True()
	}
	zero := jen.Lit(0)
	if _, isString := constant.(string); isString {
		zero = jen.Lit("")
	}
	return jen.If(jen.Id(name).Op("==").Add(zero)).Block(jen.Id(name).Op("=").Add(literal(constant)))
}

// intOrStringMethods gives a type that is defined as an IntOrString the methods of that.
func (f *file) intOrStringMethods(d *declaration) {
	value := func() *jen.Statement { return f.spell(d.underlying).Call(jen.Id("in")) }
	f.add(comment{"String gives the string, or the integer in decimal."},
		method(d.Name, "String").Params().String().Block(jen.Return(value().Dot("String").Call())))
	f.marshal(d, "implements json.Marshaler.", jen.Return(value().Dot("MarshalJSON").Call()))
	f.unmarshal(d, "implements json.Unmarshaler.",
		jen.Return(jen.Parens(f.spell(d.underlying.orNil())).Call(jen.Id("in")).Dot("UnmarshalJSON").Call(jen.Id("data"))))
}

func (f *file) marshal(d *declaration, doc string, body ...jen.Code) {
	f.add(comment{"MarshalJSON " + doc}, method(d.Name, "MarshalJSON").Params().Params(jen.Index().Byte(), jen.Error()).Block(body...))
}

func (f *file) unmarshal(d *declaration, doc string, body ...jen.Code) {
	f.add(comment{"UnmarshalJSON " + doc}, method("*"+d.Name, "UnmarshalJSON").Params(jen.Id("data").Index().Byte()).Error().Block(body...))
}
