// Package share turns a model as loaded into the one that emitters read: every object, enum and union becomes a named
// type, and equal shapes become one. docs/names.md gives the rules as users see them.
//
// Each package goes through these passes, none of which changes its input:
//
//	survey   gives each place in the schemas an id for its structure, and one for its wording
//	gather   makes a shape for each place that needs a type, and merges the shapes that are one type
//	name     gives each shape its name, and keeps those of an earlier run
//	build    makes the types, and refers to them
package share

import (
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/parallel"
)

// Names maps a package's path and a type's name to the sites where the type is used. A site is a step from the type
// that holds it ("PodSpec.containers[]"), or "#" and the name that its source gave it.
type Names = map[string]map[string][]string

// Model shares and names the shapes of m. Each of the earlier names is kept for as long as one of its sites exists.
func Model(m *model.Model, earlier Names) (*model.Model, Names, []diag.Diagnostic) {
	type result struct {
		shared      *model.Package
		names       map[string][]string
		diagnostics []diag.Diagnostic
	}
	shared, names := &model.Model{Edition: m.Edition, Packages: []*model.Package{}}, Names{}
	for _, k := range m.Unserved {
		unserved := *k
		unserved.Schema = nil
		shared.Unserved = append(shared.Unserved, &unserved)
	}
	// This is the last use of m, so that each loaded package, three times the size of its shared form, can be freed.
	results := parallel.Map(m.Packages, func(p *model.Package) result {
		shapes := gather(survey(p), earlier[p.Path])
		diagnostics := name(shapes)
		return result{build(p, shapes), sites(shapes), diagnostics}
	})

	var diagnostics []diag.Diagnostic
	for _, r := range results {
		shared.Packages = append(shared.Packages, r.shared)
		names[r.shared.Path] = r.names
		diagnostics = append(diagnostics, r.diagnostics...)
	}
	return shared, names, diagnostics
}

func sortTypes(types []*model.Type) {
	slices.SortFunc(types, func(a, b *model.Type) int { return strings.Compare(a.Name, b.Name) })
}
