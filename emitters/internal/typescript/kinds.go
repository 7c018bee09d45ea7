package typescript

import (
	"slices"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
)

// PackagesWithKinds gives the packages that a target of constructs writes. If there is none, it warns of each document.
func PackagesWithKinds(m *model.Model, target string) ([]*model.Package, []diag.Diagnostic) {
	packages := slices.DeleteFunc(slices.Clone(m.Packages), func(p *model.Package) bool { return len(p.Kinds) == 0 })
	var warnings []diag.Diagnostic
	for _, p := range m.Packages {
		if len(packages) == 0 && p.Document != nil {
			warnings = append(warnings, diag.Warnf(p.Document.Pos, target+"-no-kinds", "",
				"no schema is a Kubernetes kind, so there are no constructs; leave the %s target out", target))
		}
	}
	return packages, warnings
}

// ObjectFields are the fields that the model gives to every kind and embedded resource.
var ObjectFields = []string{"apiVersion", "kind", "metadata"}

// OwnFields gives a nameless type with a kind's fields, less the [ObjectFields] and any others that are named.
func OwnFields(k *model.Kind, without ...string) *model.Type {
	root := *k.Schema.Resolved()
	root.Properties = slices.DeleteFunc(slices.Clone(root.Properties), func(p model.Property) bool {
		return slices.Contains(ObjectFields, p.Name) || slices.Contains(without, p.Name)
	})
	return &model.Type{Schema: &root}
}
