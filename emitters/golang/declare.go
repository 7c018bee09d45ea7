package golang

import (
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"

	"github.com/crdbind/crdbind/emitters/internal/describe"
)

// declare prints a type with its constants, and the same again for each of its earlier names.
func (f *file) declare(d *declaration) {
	if d.Name == f.plan.names.intOrString {
		f.helper("intorstring", d.Name)
		f.aliases(d)
		return
	}
	code := jen.Type().Id(d.Name)
	switch d.form {
	case aliasForm:
		code.Op("=").Add(f.spell(d.underlying))
	case definedForm:
		code.Add(f.spell(d.underlying))
	default:
		code.Struct(f.fields(d, f.plan.fieldComment)...)
	}
	f.add(f.plan.typeComment(d), code)
	f.constants(d, d.Name)
	f.aliases(d)
}

func (f *file) aliases(d *declaration) {
	for _, alias := range d.Aliases {
		f.add(comment{alias + " is an earlier name of [" + d.Name + "]."}, jen.Type().Id(alias).Op("=").Id(d.Name))
		f.constants(d, alias)
	}
}

// declareReused gives Kubernetes' own types the names that they would have if the package declared them.
func (f *file) declareReused(declarations []*declaration) {
	var aliases []jen.Code
	for _, d := range declarations {
		for _, name := range namesOf(d.Type) {
			aliases = append(aliases, jen.Id(name).Op("=").Add(f.spell(d.underlying)))
		}
	}
	if aliases != nil {
		f.add(comment{
			"These are Kubernetes' own types. If one no longer fits its schema, the package declares it under the same name.",
		}, jen.Type().Defs(aliases...))
	}
}

func (f *file) constants(d *declaration, typeName string) {
	names := f.plan.names.constants[typeName]
	if d.form != definedForm || len(names) == 0 {
		return
	}
	var constants []jen.Code
	for i, member := range constantMembers(d.Schema) {
		var doc comment
		doc.text(f.plan.documented(d.Schema, member).Description)
		constants = append(constants, doc.above(jen.Id(names[i]).Id(typeName).Op("=").Add(literal(member))))
	}
	f.add(comment{"The values of [" + typeName + "]."}, jen.Const().Defs(constants...))
}

// literal gives a scalar as an untyped constant.
func literal(value any) jen.Code {
	if text, ok := value.(string); ok {
		return jen.Lit(text)
	}
	return jen.Id(describe.Value(value))
}

// declareKind prints the type of a kind, and that of its list.
func (f *file) declareKind(d *declaration) {
	embedded := func(metadata string) []jen.Code {
		typeMeta := jen.Id(f.plan.names.typeMeta)
		if f.plan.names.typeMeta == "" {
			typeMeta = f.qualified(metaPackage, "TypeMeta")
		}
		return []jen.Code{
			typeMeta.Tag(map[string]string{"json": ",inline"}),
			f.qualified(metaPackage, metadata).Tag(map[string]string{"json": "metadata,omitzero"}).Line(),
		}
	}
	f.add(f.plan.typeComment(d), jen.Type().Id(d.Name).Struct(append(embedded("ObjectMeta"), f.fields(d, f.plan.fieldComment)...)...))
	f.aliases(d)
	f.conditionMethods(d)

	list, items := f.plan.names.lists[d.Kind], jen.Id("Items").Index().Id(d.Name).Tag(map[string]string{"json": "items"})
	f.add(comment{list + " is a list of [" + d.Name + "] objects."}, jen.Type().Id(list).Struct(append(embedded("ListMeta"), items)...))
}

// fields prints a struct's fields, with a blank line on both sides of each that has a comment.
func (f *file) fields(d *declaration, commentOn func(*declaration, *field) comment) []jen.Code {
	codes := make([]jen.Code, len(d.fields))
	var previous comment
	for i, field := range d.fields {
		doc := commentOn(d, field)
		code := doc.above(jen.Id(field.name).Add(f.spell(field.typ)).Tag(tags(d, field)))
		if i > 0 && (doc != nil || previous != nil) {
			code = jen.Line().Add(code)
		}
		codes[i], previous = code, doc
	}
	return codes
}

// tags gives a field's struct tags. Those other than json are read by the helper files.
func tags(d *declaration, f *field) map[string]string {
	switch {
	case d.form == tupleForm && f.role == restRole:
		return map[string]string{"tuple": "rest"}
	case d.form == tupleForm && f.optional:
		return map[string]string{"tuple": "optional"}
	case d.form != structForm:
		return nil
	case f.role == restRole, f.role == undecodedRole:
		return map[string]string{"json": "-"}
	case f.role == nullFieldsRole:
		return map[string]string{"json": "-", "nullFields": "true"}
	case f.role == omitZeroRole:
		return map[string]string{"json": "-", "omitZero": f.key}
	case f.role == keepZeroRole:
		return map[string]string{"json": "-", "keepZero": f.key}
	case f.role == nonObjectRole:
		return map[string]string{"json": "-", "nonObject": "true"}
	case !fitsTag(f.key) && f.optional:
		return map[string]string{"json": "-", "optionalKey": f.key}
	case !fitsTag(f.key):
		return map[string]string{"json": "-", "requiredKey": f.key}
	case !f.optional:
		return map[string]string{"json": f.key}
	case f.typ.shape == pointerShape:
		return map[string]string{"json": f.key + ",omitempty"}
	}
	// Unlike omitempty, this leaves out a nil slice or map and keeps an empty one.
	return map[string]string{"json": f.key + ",omitzero"}
}

// fitsTag reports whether encoding/json takes key as the name in a tag.
func fitsTag(key string) bool {
	return key != "" && key != "-" && !strings.ContainsFunc(key, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("!#$%&()*+-./:;<=>?@[]^_{|}~ ", r)
	})
}
