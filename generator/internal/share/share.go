// Package share turns a model as loaded into the one that emitters read: every object, enum and union becomes a named
// type, and equal shapes become one. docs/names.md gives the rules as users see them.
//
// Each package goes through these passes, none of which changes its input:
//
//	survey   gives each occurrence in the schemas an id for its structure, and one for its wording
//	gather   makes a shape for each occurrence that needs a type, and merges the shapes that are one type
//	name     gives each shape its name, and keeps those of an earlier run
//	build    makes the types, and refers to them
//	direct   settles which of a document's read-only and write-only properties are required
package share

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/packed"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/parallel"
	"github.com/crdbind/crdbind/internal/words"
)

// Names maps a package's path and a type's name to the sites where the type is used. A site is a step from the type
// that holds it ("PodSpec.containers[]"), or "#" and the name that its source gave it.
type Names = map[string]packageNames

type packageNames = map[string][]string

// namesKey gives the key of a package in [Names]. Each edition has its own, so a project that moves to the next
// edition gets that edition's names.
func namesKey(path string, edition int) string {
	if edition < 2 {
		return path
	}
	return fmt.Sprintf("%s (edition %d)", path, edition)
}

// Models shares and names the shapes of m, once for each edition. Each of the earlier names is kept for as long as
// one of its sites exists.
func Models(m *model.Model, editions []int, earlier Names) (map[int]*model.Model, Names, []diag.Diagnostic) {
	var unserved []*model.Kind
	for _, k := range m.Unserved {
		bare := *k
		bare.Schema = nil
		unserved = append(unserved, &bare)
	}
	// This is the last use of m, so that each loaded package, three times the size of its shared form, can be freed.
	results := parallel.Map(m.Packages, func(p *model.Package) (all []result) {
		p = packed.Package(p)
		for _, edition := range editions {
			all = append(all, sharePackage(p, words.Edition(edition), earlier[namesKey(p.Path, edition)]))
		}
		return all
	})

	models, names := map[int]*model.Model{}, Names{}
	var diagnostics []diag.Diagnostic
	for i, edition := range editions {
		shared := &model.Model{Edition: edition, Packages: []*model.Package{}, Unserved: unserved}
		for _, all := range results {
			r := all[i]
			shared.Packages = append(shared.Packages, r.shared)
			names[namesKey(r.shared.Path, edition)] = r.names
			diagnostics = append(diagnostics, r.diagnostics...)
		}
		models[edition] = shared
	}
	return models, names, diagnostics
}

type result struct {
	shared      *model.Package
	names       packageNames
	diagnostics []diag.Diagnostic
}

func sharePackage(p *model.Package, edition words.Edition, earlier packageNames) result {
	shapes, diagnostics := nameShapes(p, edition, earlier)
	names := sites(shapes)
	if len(earlier) > 0 && !sameNames(names, earlier) && hasNewTwins(earlier, names) {
		fresh, _ := nameShapes(p, edition, nil)
		earlier = withTwinNumbers(earlier, sites(fresh))
		shapes, diagnostics = nameShapes(p, edition, earlier)
		names = sites(shapes)
	}
	// The next run must change nothing. Where types split and merge at once, it could: a name that held two uses
	// together may have gone to a third. So a run that changes a lock goes on to do what the next would.
	const mostRounds = 5
	for round := 0; round < mostRounds && len(earlier) > 0 && !sameNames(names, earlier); round++ {
		earlier = names
		shapes, diagnostics = nameShapes(p, edition, earlier)
		names = sites(shapes)
	}
	shared := build(p, shapes)
	if p.Document != nil {
		diagnostics = append(diagnostics, direct(shapes)...)
	}
	return result{shared, names, diagnostics}
}

func nameShapes(p *model.Package, edition words.Edition, earlier packageNames) ([]*shape, []diag.Diagnostic) {
	var g *glossary
	if edition >= 2 {
		g = newGlossary()
	}
	shapes := gather(survey(p, edition), earlier, g)
	return shapes, name(shapes, g)
}

func sameNames(a, b packageNames) bool { return maps.EqualFunc(a, b, slices.Equal) }

func sortTypes(types []*model.Type) {
	slices.SortFunc(types, func(a, b *model.Type) int { return strings.Compare(a.Name, b.Name) })
}
