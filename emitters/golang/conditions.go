package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"
)

// conditionMethods gives a kind the functions of apimachinery's meta package, which take only metav1.Condition.
func (f *file) conditionMethods(d *declaration) {
	status := d.field("status")
	if f.plan.edition < 2 || status == nil || status.typ.decl == nil {
		return
	}
	conditions := status.typ.decl.field("conditions")
	if conditions == nil || conditions.typ.underlying().shape != sliceShape {
		return
	}
	item := conditions.typ.underlying().element
	typeField, statusField := conditionField(item.pointee(), "type"), conditionField(item.pointee(), "status")
	if typeField == nil || statusField == nil {
		return
	}
	list, parameter := "in."+status.name+"."+conditions.name, jen.Id("conditionType").Add(f.spell(typeField.typ.pointee()))
	candidate, matches := "&"+list+"[i]", fieldEquals(typeField, jen.Id("conditionType"))
	if item.shape == pointerShape {
		candidate, matches = candidate[1:], jen.Id("condition").Op("!=").Nil().Op("&&").Add(matches)
	}
	find := d.members.claim("FindStatusCondition", "LookUpStatusCondition")
	f.add(comment{find + " returns the condition of a type, or nil."},
		method("*"+d.Name, find).Params(parameter).Add(f.spell(item.orNil())).Block(
			jen.For(jen.Id("i").Op(":=").Range().Id(list)).Block(
				jen.If(jen.Id("condition").Op(":=").Id(candidate), matches).Block(jen.Return(jen.Id("condition")))),
			jen.Return(jen.Nil())))
	isTrue := d.members.claim("IsStatusConditionTrue", "HasTrueStatusCondition")
	f.add(comment{isTrue + ` reports whether the condition of a type is there, with the status "True".`},
		method("*"+d.Name, isTrue).Params(parameter).Bool().Block(
			jen.Id("condition").Op(":=").Id("in").Dot(find).Call(jen.Id("conditionType")),
			jen.Return(jen.Id("condition").Op("!=").Nil().Op("&&").Add(fieldEquals(statusField, jen.Lit("True"))))))
}

// conditionField gives a condition's type or status, if it is a string.
func conditionField(condition *goType, key string) *field {
	if condition.importPath == metaPackage && condition.name == "Condition" {
		return &field{name: capitalized(key), typ: basic("string")}
	}
	if condition.decl == nil {
		return nil
	}
	if f := condition.decl.field(key); f != nil && f.typ.pointee().underlying().name == "string" {
		return f
	}
	return nil
}

func fieldEquals(f *field, value jen.Code) *jen.Statement {
	name := "condition." + f.name
	if f.typ.shape == pointerShape {
		return jen.Id(name).Op("!=").Nil().Op("&&").Id("*" + name).Op("==").Add(value)
	}
	return jen.Id(name).Op("==").Add(value)
}

// field gives the field of a struct's declared property, or nil.
func (d *declaration) field(key string) *field {
	if i := slices.IndexFunc(d.fields, func(f *field) bool { return f.role == declaredRole && f.key == key }); i >= 0 {
		return d.fields[i]
	}
	return nil
}
