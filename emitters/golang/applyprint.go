package golang

import (
	"maps"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/crdbind/crdbind/generator/model"
)

func (out *folder) printConfigurations() {
	configurations := out.plan.configurations
	for _, c := range configurations {
		if c.Kind != nil {
			out.ownersFile("apply", c.of.Type).kindConfiguration(c)
		}
	}
	for _, c := range configurations {
		switch {
		case c.form == reusedForm:
			out.open("apply_reused.go", nil).configuration(c)
		case c.Kind == nil:
			out.ownersFile("apply", c.of.Type).configuration(c)
		}
	}
	if len(configurations) > 0 {
		out.open("apply.go", nil).mergeTable()
	}
}

func (f *file) configuration(c *configuration) {
	if c.form == reusedForm {
		f.add(comment{c.Name + " is client-go's apply configuration of [" + c.of.Name + "]."}, jen.Type().Id(c.Name).Op("=").Add(f.spell(c.underlying)))
	} else {
		f.add(configurationComment(c), jen.Type().Id(c.Name).Struct(f.fields(c.declaration, roleComment)...))
	}
	f.aliases(c.declaration)
	for _, name := range c.constructors {
		f.add(comment{name + " makes a [" + c.Name + "] with nothing set."},
			jen.Func().Id(name).Params().Id("*"+c.Name).Block(jen.Return(jen.Op("&").Id(c.Name).Values())))
	}
	f.setters(c)
	if c.has(needsObjectHelper) {
		f.structMethods(c.declaration)
	}
}

func configurationComment(c *configuration) comment {
	return comment{c.Name + " holds the fields of a [" + c.of.Name + "] that are to be applied."}
}

// kindConfiguration prints what controller-runtime's Apply takes.
func (f *file) kindConfiguration(c *configuration) {
	typeMeta, objectMeta := metaConfiguration("TypeMeta"), metaConfiguration("ObjectMeta")
	embedded := []jen.Code{
		f.spell(typeMeta).Tag(map[string]string{"json": ",inline"}),
		f.spell(objectMeta.orNil()).Tag(map[string]string{"json": "metadata,omitempty"}).Line(),
	}
	f.add(configurationComment(c), jen.Type().Id(c.Name).Struct(append(embedded, f.fields(c.declaration, roleComment)...)...))
	f.aliases(c.declaration)

	parameters, arguments := []jen.Code{jen.Id("name")}, []jen.Code{jen.Id("object.Name")}
	named := jen.Id("in").Dot("WithName").Call(jen.Id("name"))
	if c.Kind.Scope != model.Cluster {
		parameters, arguments = append(parameters, jen.Id("namespace")), append(arguments, jen.Id("object.Namespace"))
		named.Dot("WithNamespace").Call(jen.Id("namespace"))
	}
	for _, name := range c.constructors {
		f.add(comment{name + " makes a [" + c.Name + "] that names an object, and sets nothing else."},
			jen.Func().Id(name).Params(jen.List(parameters...).String()).Id("*"+c.Name).Block(
				jen.Id("in").Op(":=").Op("&").Id(c.Name).Values(),
				jen.Id("in."+typeMeta.name).Dot("WithAPIVersion").Call(jen.Lit(c.Kind.APIVersion())).Dot("WithKind").Call(jen.Lit(c.Kind.Name)),
				jen.Return(named)))
	}
	f.extractor(c, c.extract, "", arguments)
	if c.extractStatus != "" {
		f.extractor(c, c.extractStatus, "status", arguments)
	}
	f.add(comment{"IsApplyConfiguration implements runtime.ApplyConfiguration."}, method(c.Name, "IsApplyConfiguration").Params().Block())
	f.metadataMethods(c)
	f.setters(c)
	f.kindMethods(c.declaration)
}

func (f *file) extractor(c *configuration, name, subresource string, arguments []jen.Code) {
	doc := comment{name + " gives the fields of the object that a manager has applied, to change and apply again."}
	if subresource != "" {
		doc = comment{name + " is [" + c.extract + "] for what the manager has applied to the status subresource."}
	}
	f.add(doc, jen.Func().Id(name).Params(jen.Id("object").Id("*"+c.of.Name), jen.Id("manager").String()).Params(jen.Id("*"+c.Name), jen.Error()).Block(
		jen.Return(f.helper("extract", "extractOwned").Call(
			jen.Id("object"), jen.Id(c.constructors[0]).Call(arguments...), jen.Id("mergeTypes"), jen.Lit(c.of.Name), jen.Id("manager"), jen.Lit(subresource)))))
}

func (f *file) metadataMethods(c *configuration) {
	metadata := "in." + metaConfiguration("ObjectMeta").name
	for _, name := range []string{"APIVersion", "Kind", "Name", "Namespace"} {
		body := []jen.Code{jen.Return(jen.Id("in." + name))}
		if name == "Name" || name == "Namespace" {
			body = []jen.Code{jen.If(jen.Id(metadata).Op("==").Nil()).Block(jen.Return(jen.Nil())), body[0]}
		}
		f.add(comment{"Get" + name + " returns " + name + ", which is nil if it is unset."}, method("*"+c.Name, "Get"+name).Params().Id("*string").Block(body...))
	}
	f.add(nil, method("*"+c.Name, "metadata").Params().Add(f.spell(metaConfiguration("ObjectMeta").orNil())).Block(
		jen.If(jen.Id(metadata).Op("==").Nil()).Block(jen.Id(metadata).Op("=").Op("&").Add(f.spell(metaConfiguration("ObjectMeta"))).Values()),
		jen.Return(jen.Id(metadata))))
	for _, field := range metadataSetters {
		name, s := "With"+field.name, f.setterOf(field)
		f.chainingMethod(c, name, s.doc, s.parameter, jen.Id("in").Dot("metadata").Call().Dot(name).Call(jen.Id(s.argument)))
	}
}

func (f *file) setters(c *configuration) {
	var nullFields string
	for _, field := range c.fields {
		if field.role == nullFieldsRole {
			nullFields = "in." + field.name
		}
	}
	for _, field := range c.fields {
		if field.role == declaredRole || field.role == restRole {
			s := f.setterOf(field)
			name := c.members.claim("With"+field.name, "With"+field.name+"Field")
			f.chainingMethod(c, name, s.doc, s.parameter, jen.Id("in."+field.name).Op("=").Add(s.newValue))
		}
	}
	for _, field := range c.fields {
		if field.needsNullFields() {
			name := c.members.claim("With"+field.name+"Null", "WithNull"+field.name)
			f.chainingMethod(c, name, "sets "+field.name+" to null.", nil, jen.Id("in."+field.name).Op("=").Nil(),
				jen.Id(nullFields).Op("=").Add(f.helper("apply", "addNullField")).Call(jen.Id(nullFields), jen.Lit(field.key)))
		}
	}
}

// A setter is what the With method of one field does.
type setter struct {
	doc string
	// argument hands the parameter on to another such method.
	argument            string
	parameter, newValue jen.Code
}

// setterOf follows client-go: lists and maps are added to, and configurations are passed by pointer.
func (f *file) setterOf(field *field) setter {
	current, value := jen.Id("in."+field.name), jen.Id("value")
	switch typ := field.typ.underlying(); {
	case typ.shape == sliceShape:
		item, helper := typ.element, "appendValues"
		if item.isConfiguration {
			item, helper = item.orNil(), "appendPointees"
		}
		return setter{"adds to " + field.name + ".", "values...", jen.Id("values").Op("...").Add(f.spell(item)), f.helper("apply", helper).Call(current, jen.Id("values"))}
	case typ.shape == mapShape:
		return setter{"adds to " + field.name + ".", "entries", jen.Id("entries").Add(f.spell(typ)), f.helper("apply", "mergeEntries").Call(current, jen.Id("entries"))}
	case typ.shape == pointerShape && !typ.element.isConfiguration:
		return setter{"sets " + field.name + ".", "value", jen.Id("value").Add(f.spell(typ.element)), jen.Id("&value")}
	}
	return setter{"sets " + field.name + ".", "value", jen.Id("value").Add(f.spell(field.typ)), value}
}

func (f *file) chainingMethod(c *configuration, name, doc string, parameter jen.Code, body ...jen.Code) {
	f.add(comment{name + " " + doc}, method("*"+c.Name, name).Params(parameter).Id("*"+c.Name).Block(append(body, jen.Return(jen.Id("in")))...))
}

func (f *file) mergeTable() {
	table := mergeTable(f.plan.pkg.Kinds)
	var entries []jen.Code
	for _, site := range slices.Sorted(maps.Keys(table)) {
		entries = append(entries, jen.Lit(site).Op(":").Lit(table[site]))
	}
	f.add(comment{"mergeTypes holds the list and map types of this package's schemas."},
		jen.Var().Id("mergeTypes").Op("=").Add(f.helper("extract", "mergeTable")).Custom(onePerLine, entries...))
}
