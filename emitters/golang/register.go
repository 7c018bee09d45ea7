package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/crdbind/crdbind/generator/model"
)

// register prints what a client needs to know the package's kinds.
func (f *file) register() {
	pkg, names := f.plan.pkg, f.plan.names
	f.describePackage(groupComment(pkg))
	if names.typeMeta != "" {
		f.add(comment{
			"TypeMeta is what this package's kinds embed. Under this name controller-gen does not take them for your own,",
			"and writes no CRD for them.",
		}, jen.Type().Id(names.typeMeta).Op("=").Add(f.qualified(metaPackage, "TypeMeta")))
	}
	groupVersion := f.qualified(schemaPackage, "GroupVersion").Values(jen.Id("Group:").Lit(pkg.Group), jen.Id("Version:").Lit(pkg.Version))
	f.variable(names.groupVersion, "is the API group and version of this package's kinds.", groupVersion)
	for _, k := range pkg.Kinds {
		f.variable(names.resources[k], "is the resource that serves ["+k.Schema.Ref.Name+"].",
			jen.Id(names.groupVersion).Dot("WithResource").Call(jen.Lit(k.Plural)))
	}
	f.variable(names.schemeBuilder, "holds the functions that register this package's kinds.",
		f.qualified(runtimePackage, "NewSchemeBuilder").Call(jen.Id("addKnownTypes")))
	f.variable(names.addToScheme, "registers this package's kinds with a scheme.", jen.Id(names.schemeBuilder).Dot("AddToScheme"))

	scheme := jen.Id("scheme").Op("*").Add(f.qualified(runtimePackage, "Scheme"))
	f.add(nil, jen.Func().Id("addKnownTypes").Params(scheme).Error().BlockFunc(func(body *jen.Group) {
		isKind := map[string]bool{}
		for _, k := range pkg.Kinds {
			isKind[k.Name] = true
		}
		for _, k := range pkg.Kinds {
			f.addKnownTypes(body, k, isKind[k.ListName])
		}
		body.Add(f.qualified(metaPackage, "AddToGroupVersion").Call(jen.Id("scheme"), jen.Id(names.groupVersion)))
		body.Return(jen.Nil())
	}))
}

func (f *file) variable(name, doc string, value jen.Code) {
	f.add(comment{name + " " + doc}, jen.Var().Id(name).Op("=").Add(value))
}

// addKnownTypes registers a kind and its list. A scheme panics at a list whose name is another kind's.
func (f *file) addKnownTypes(body *jen.Group, k *model.Kind, listNameIsTaken bool) {
	name, list, groupVersion := k.Schema.Ref.Name, f.plan.names.lists[k], f.plan.names.groupVersion
	pointer := func(typeName string) jen.Code { return jen.Op("&").Id(typeName).Values() }
	if name == k.Name && list == k.ListName {
		body.Id("scheme").Dot("AddKnownTypes").Call(jen.Id(groupVersion), pointer(name), pointer(list))
		return
	}
	add := func(kind, typeName string) {
		body.Id("scheme").Dot("AddKnownTypeWithName").Call(jen.Id(groupVersion).Dot("WithKind").Call(jen.Lit(kind)), pointer(typeName))
	}
	add(k.Name, name)
	if !listNameIsTaken {
		add(k.ListName, list)
	}
}
