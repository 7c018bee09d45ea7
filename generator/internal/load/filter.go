package load

import (
	"slices"
	"sync"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/glob"
	"github.com/crdbind/crdbind/generator/model"
)

// A filter chooses kinds and named schemas by glob.
type filter struct {
	include, exclude []string
	// used holds the globs that have matched. Documents ask from several goroutines.
	used *sync.Map
}

func newFilter(include, exclude []string) (filter, error) {
	for _, pattern := range slices.Concat(include, exclude) {
		if err := glob.Validate(pattern); err != nil {
			return filter{}, err
		}
	}
	return filter{include, exclude, new(sync.Map)}, nil
}

// keeps decides for a thing that goes by several names.
func (f filter) keeps(names ...string) bool {
	included, excluded := f.matches(f.include, names), f.matches(f.exclude, names)
	return (included || len(f.include) == 0) && !excluded
}

func (f filter) matches(patterns, names []string) bool {
	found := false
	for _, pattern := range patterns {
		if glob.Match(pattern, names...) {
			found = true
			f.used.Store(pattern, nil)
		}
	}
	return found
}

func (f filter) kind(k *model.Kind) bool {
	return f.keeps(k.ID(), k.APIVersion()+"/"+k.Name, k.Name)
}

func (f filter) named(p *model.Package, t *model.Type) bool {
	return f.keeps(t.Name, t.SourceName, p.Path+"/"+t.Name)
}

// within gives the chosen part of a package that came from a document, with all that this part needs.
func (f filter) within(p *model.Package) *model.Package {
	if len(f.include)+len(f.exclude) == 0 {
		return p
	}
	part := *p
	part.Kinds = slices.DeleteFunc(slices.Clone(p.Kinds), func(k *model.Kind) bool { return !f.kind(k) })
	var roots []*model.Type
	for _, k := range part.Kinds {
		roots = append(roots, k.Schema.Ref)
	}
	for _, t := range p.Types {
		if p.Document != nil && f.named(p, t) {
			roots = append(roots, t)
		}
	}
	part.Types = model.Reachable(roots...)
	if p.Document != nil && p.Document.Root != nil && !slices.Contains(part.Types, p.Document.Root.Ref) {
		part.Document = new(*p.Document)
		part.Document.Root = nil
	}
	return &part
}

// unmatched warns of each Include that chose nothing, which is most often a typing mistake.
func (f filter) unmatched() []diag.Diagnostic {
	var warnings []diag.Diagnostic
	for _, pattern := range f.include {
		if _, used := f.used.Load(pattern); !used {
			warnings = append(warnings, diag.Warnf(diag.Position{}, "filter-unmatched", "",
				"the filter %q matches no group/version/Kind and no schema; `crdbind inspect` lists them", pattern))
		}
	}
	return warnings
}
