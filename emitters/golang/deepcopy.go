package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/crdbind/crdbind/internal/kube/kubetypes"
)

// deepCopyMethods prints the methods that controller-gen would, for a type that assignment does not copy.
func (f *file) deepCopyMethods(d *declaration) {
	switch {
	case d.form == aliasForm, d.form == reusedForm, d.form == definedForm && d.underlying.shape == plainShape:
	case d.form == definedForm:
		f.deepCopy(d.Name, f.copyInto(d.underlying, "*in", "*out"))
	case d.Kind == nil:
		f.deepCopy(d.Name, f.copyFields(d.fields)...)
	default:
		f.deepCopyObject(d.Name, append([]*field{{name: "ObjectMeta", typ: objectMeta}}, d.fields...))
		f.deepCopyObject(f.plan.names.lists[d.Kind], []*field{
			{name: "ListMeta", typ: &goType{shape: structShape}},
			{name: "Items", typ: around(sliceShape, f.plan.named[d.Type])},
		})
	}
}

func (f *file) deepCopy(name string, body ...jen.Code) {
	receiver := "*" + name
	f.add(comment{"DeepCopyInto makes out a copy of in that shares no memory with it."},
		method(receiver, "DeepCopyInto").Params(jen.Id("out").Id(receiver)).Block(body...))
	f.add(comment{"DeepCopy returns a copy of in that shares no memory with it."},
		method(receiver, "DeepCopy").Params().Id(receiver).Block(
			nilForNil(),
			jen.Id("out").Op(":=").New(jen.Id(name)),
			jen.Id("in").Dot("DeepCopyInto").Call(jen.Id("out")),
			jen.Return(jen.Id("out"))))
}

func (f *file) deepCopyObject(name string, fields []*field) {
	f.deepCopy(name, f.copyFields(fields)...)
	f.add(comment{"DeepCopyObject implements runtime.Object."},
		method("*"+name, "DeepCopyObject").Params().Add(f.qualified(runtimePackage, "Object")).Block(
			nilForNil(),
			jen.Return(jen.Id("in").Dot("DeepCopy").Call())))
}

func nilForNil() jen.Code {
	return jen.If(jen.Id("in").Op("==").Nil()).Block(jen.Return(jen.Nil()))
}

func (f *file) copyFields(fields []*field) []jen.Code {
	body := []jen.Code{jen.Id("*out").Op("=").Id("*in")}
	for _, field := range fields {
		switch in, out := "in."+field.name, "out."+field.name; field.typ.shape {
		case plainShape:
		case nullableShape:
			body = append(body, f.copyInto(around(pointerShape, field.typ.element), in+".Value", out+".Value"))
		case structShape, collectionShape:
			body = append(body, jen.Id(in).Dot("DeepCopyInto").Call(jen.Id("&"+out)))
		case boundShape:
			body = append(body, f.copier(field.typ).Call(jen.Id("&"+in), jen.Id("&"+out)))
		default:
			body = append(body, f.copyInto(field.typ, in, out))
		}
	}
	return body
}

// copyInto gives the statement that copies a pointer, a slice or a map.
func (f *file) copyInto(t *goType, in, out string) jen.Code {
	assign, value := jen.Id(out).Op("="), jen.Id(in)
	isShallow := t.shape == bytesShape || t.element.shape == plainShape
	switch {
	case t.shape == pointerShape && isShallow:
		return assign.Add(f.helper("deepcopy", "clonePointer")).Call(value)
	case t.shape == pointerShape && hasPointerDeepCopy(t.element):
		return assign.Add(value).Dot("DeepCopy").Call()
	case t.shape == pointerShape:
		return assign.Add(f.helper("deepcopy", "deepCopyPointer")).Call(value, f.copier(t.element))
	case t.shape == mapShape && isShallow:
		return assign.Add(f.qualified("maps", "Clone")).Call(value)
	case t.shape == mapShape:
		return assign.Add(f.helper("deepcopy", "deepCopyMap")).Call(value, f.copier(t.element))
	case isShallow:
		return assign.Add(f.qualified("slices", "Clone")).Call(value)
	}
	return assign.Add(f.helper("deepcopy", "deepCopySlice")).Call(value, f.copier(t.element))
}

// copier gives a func(in, out *T).
func (f *file) copier(t *goType) *jen.Statement {
	switch t.shape {
	case structShape, collectionShape:
		return jen.Parens(jen.Op("*").Add(f.spell(t))).Dot("DeepCopyInto")
	case boundShape:
		return f.helper("binding", "deepCopyBound")
	}
	in := "*in"
	if t.shape == pointerShape && hasPointerDeepCopy(t.element) {
		in = "(*in)"
	}
	return jen.Func().Params(jen.Id("in"), jen.Id("out").Op("*").Add(f.spell(t))).Block(f.copyInto(t, in, "*out"))
}

// hasPointerDeepCopy reports whether DeepCopy takes a pointer to one. A Quantity's works on values.
func hasPointerDeepCopy(t *goType) bool {
	isQuantity := t.resolved().importPath == kubetypes.ImportPath(kubetypes.Quantity)
	return t.shape == collectionShape || t.shape == structShape && !isQuantity
}
