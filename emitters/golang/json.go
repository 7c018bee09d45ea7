package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/crdbind/crdbind/generator/model"
)

// jsonMethods prints MarshalJSON and UnmarshalJSON for a type whose struct tags alone would not give the right JSON.
func (f *file) jsonMethods(d *declaration) {
	switch d.form {
	case structForm:
		f.structMethods(d)
	case tupleForm:
		f.marshal(d, "writes the fields as an array.", jen.Return(f.helper("tuple", "marshalTuple").Call(jen.Id("&in"))))
		f.unmarshal(d, "reads the fields from an array.", jen.Return(f.helper("tuple", "unmarshalTuple").Call(jen.Id("data"), jen.Id("in"))))
	case unionForm:
		f.unionMethods(d)
	}
}

func (f *file) structMethods(d *declaration) {
	fill := f.fillRequired(d)
	if d.has(func(member *field) bool { return member.role != declaredRole || !fitsTag(member.key) }) {
		f.marshal(d, "implements json.Marshaler.", append(fill, jen.Return(f.helper("object", "marshalObject").Call(jen.Id("&in"))))...)
		f.unmarshal(d, "implements json.Unmarshaler.", jen.Return(f.helper("object", "unmarshalObject").Call(jen.Id("data"), jen.Id("in"))))
		return
	}
	// plain has the fields and none of the methods, so that encoding/json does not call these again.
	plain, asPlain := jen.Type().Id("plain").Id(d.Name), func(value string) jen.Code { return jen.Parens(jen.Id("*plain")).Call(jen.Id(value)) }
	if len(fill) > 0 {
		f.marshal(d, "writes a valid value for each required field that is unset and can have one.",
			append(fill, plain, jen.Return(f.qualified("encoding/json", "Marshal").Call(asPlain("&in"))))...)
	}
	if f.plan.pkg.Document == nil && d.has(func(member *field) bool { return member.optional && keepsNull(member.schema) }) {
		f.unmarshal(d, "keeps explicit nulls, which apimachinery's unstructured converter would drop without it.",
			plain, jen.Return(f.qualified("encoding/json", "Unmarshal").Call(jen.Id("data"), asPlain("in"))))
	}
}

// fillRequired gives statements that mend the zero values which would be invalid: a nil list or map, which is written
// as null, and the empty string in a document's field that has one possible value.
func (f *file) fillRequired(d *declaration) []jen.Code {
	var statements []jen.Code
	for _, field := range d.fields {
		if field.optional || field.role != declaredRole || keepsNull(field.schema) {
			continue
		}
		name, s := "in."+field.name, field.schema.Resolved()
		switch shape := field.typ.shape; {
		case shape == sliceShape || shape == mapShape || shape == collectionShape:
			statements = append(statements, jen.If(jen.Id(name).Op("==").Nil()).Block(jen.Id(name).Op("=").Add(f.spell(field.typ)).Values()))
		case s.Dialect == model.JSONSchema && len(s.Enum) == 1 && jsonTypeOf(s.Enum[0]) == model.String && isString(field.typ):
			statements = append(statements, jen.If(jen.Id(name).Op("==").Lit("")).Block(jen.Id(name).Op("=").Add(literal(s.Enum[0]))))
		}
	}
	return statements
}

func isString(t *goType) bool {
	for t.decl != nil && t.decl.underlying != nil {
		t = t.decl.underlying
	}
	return t.importPath == "" && t.name == "string"
}

func (f *file) marshal(d *declaration, doc string, body ...jen.Code) {
	f.add(comment{"MarshalJSON " + doc}, method(d.Name, "MarshalJSON").Params().Params(jen.Index().Byte(), jen.Error()).Block(body...))
}

func (f *file) unmarshal(d *declaration, doc string, body ...jen.Code) {
	f.add(comment{"UnmarshalJSON " + doc}, method("*"+d.Name, "UnmarshalJSON").Params(jen.Id("data").Index().Byte()).Error().Block(body...))
}
