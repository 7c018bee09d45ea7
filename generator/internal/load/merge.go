package load

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/packed"
	"github.com/crdbind/crdbind/generator/model"
)

// Merge joins models that were loaded apart, by the rules that hold within one. A conflict gives a [diag.Errors].
func Merge(models ...*model.Model) (*model.Model, error) {
	var merged merger
	for _, m := range models {
		definitions := map[diag.Position][]*model.Kind{}
		kinds := slices.Clone(m.Unserved)
		for _, p := range m.Packages {
			rest := *p
			rest.Kinds = nil
			for _, k := range p.Kinds {
				if k.Schema.Ref == nil {
					kinds = append(kinds, k)
				} else {
					rest.Kinds = append(rest.Kinds, k)
				}
			}
			merged.addPackage(&rest)
		}
		slices.SortFunc(kinds, byID)
		for _, k := range kinds {
			// An XRD defines two kinds in one place.
			at := k.DefinitionPos
			at.File += "\x00" + k.Name
			definitions[at] = append(definitions[at], k)
		}
		for _, versions := range definitions {
			merged.addDefinition(versions)
		}
	}
	m, conflicts := merged.model()
	for _, part := range models {
		m.Edition = max(m.Edition, part.Edition)
	}
	_, err := diag.Split(conflicts)
	return m, err
}

// A merger gathers CRDs and the packages of documents, in any order, into one model.
type merger struct {
	// definitions holds the versions of each CRD.
	definitions [][]*model.Kind
	packages    []*model.Package
}

func (g *merger) addDefinition(versions []*model.Kind) {
	if len(versions) > 0 {
		g.definitions = append(g.definitions, versions)
	}
}

func (g *merger) addPackage(p *model.Package) {
	if len(p.Kinds)+len(p.Types) > 0 {
		g.packages = append(g.packages, p)
	}
}

func (g *merger) model() (*model.Model, []diag.Diagnostic) {
	m := &model.Model{Packages: []*model.Package{}}
	kinds, conflicts := g.distinctKinds()
	parts := g.packages
	for _, k := range kinds {
		if k.Served {
			parts = append(parts, &model.Package{Path: k.PackagePath(), Group: k.Group, Version: k.Version, Kinds: []*model.Kind{k}})
		} else {
			m.Unserved = append(m.Unserved, k)
		}
	}
	packages := map[string]*model.Package{}
	for _, part := range parts {
		whole := packages[part.Path]
		switch {
		case whole == nil:
			whole = &model.Package{Path: part.Path, Group: part.Group, Version: part.Version, Document: part.Document}
			packages[part.Path] = whole
		case whole.Document != nil && part.Document != nil:
			conflicts = append(conflicts, diag.Errorf(part.Document.Pos, "package-clash", "",
				"this document and the one at %s would both be the package %q; name one of them with --package", whole.Document.Pos, part.Path))
			continue
		}
		whole.Kinds, whole.Types = append(whole.Kinds, part.Kinds...), append(whole.Types, part.Types...)
	}
	for _, path := range slices.Sorted(maps.Keys(packages)) {
		p := packages[path]
		slices.SortStableFunc(p.Kinds, byID)
		slices.SortStableFunc(p.Types, func(a, b *model.Type) int { return strings.Compare(a.Name, b.Name) })
		for i := 1; i < len(p.Kinds); i++ {
			if p.Kinds[i].Name == p.Kinds[i-1].Name {
				conflicts = append(conflicts, definedTwice(p.Kinds[i-1], p.Kinds[i]))
			}
		}
		m.Packages = append(m.Packages, p)
	}
	slices.SortFunc(m.Unserved, byID)
	return m, conflicts
}

func byID(a, b *model.Kind) int { return strings.Compare(a.ID(), b.ID()) }

// distinctKinds gives the versions of each CRD once, from the copy that comes first by place.
func (g *merger) distinctKinds() (kinds []*model.Kind, conflicts []diag.Diagnostic) {
	slices.SortFunc(g.definitions, func(a, b []*model.Kind) int {
		return cmp.Or(strings.Compare(a[0].DefinitionPos.File, b[0].DefinitionPos.File), a[0].DefinitionPos.Line-b[0].DefinitionPos.Line)
	})
	seen := map[string][]*model.Kind{}
	for _, versions := range g.definitions {
		name := versions[0].Group + "/" + versions[0].Name
		if first, repeated := seen[name]; !repeated {
			seen[name] = versions
			kinds = append(kinds, versions...)
		} else if !slices.EqualFunc(first, versions, sameKind) {
			conflicts = append(conflicts, definedTwice(first[0], versions[0]))
		}
	}
	return kinds, conflicts
}

func definedTwice(first, second *model.Kind) diag.Diagnostic {
	return diag.Errorf(cmp.Or(second.DefinitionPos, second.Pos), "duplicate-crd", "",
		"%s of %s is defined differently here and at %s; give only one of them (`crdbind diff` shows how they differ)",
		first.Name, cmp.Or(first.Group, "the core group"), cmp.Or(first.DefinitionPos, first.Pos))
}

// sameKind ignores what installing a CRD changes: labels, annotations and the settings of its webhook.
func sameKind(a, b *model.Kind) bool {
	x, y := *a, *b
	x.Schema, y.Schema = packed.Schema(a), packed.Schema(b)
	x.Labels, x.Annotations, x.Conversion = y.Labels, y.Annotations, y.Conversion
	return equalButForPlaces(reflect.ValueOf(x), reflect.ValueOf(y))
}

func equalButForPlaces(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Pointer:
		return a.IsNil() == b.IsNil() && (a.IsNil() || equalButForPlaces(a.Elem(), b.Elem()))
	case reflect.Slice:
		equal := a.Len() == b.Len()
		for i := 0; equal && i < a.Len(); i++ {
			equal = equalButForPlaces(a.Index(i), b.Index(i))
		}
		return equal
	case reflect.Struct:
		equal := true
		for i := 0; equal && i < a.NumField() && a.Type() != reflect.TypeFor[diag.Position](); i++ {
			// A cluster does not give back the keys that it does not know.
			equal = a.Type().Field(i).Name == "Extra" || equalButForPlaces(a.Field(i), b.Field(i))
		}
		return equal
	}
	return reflect.DeepEqual(a.Interface(), b.Interface())
}
