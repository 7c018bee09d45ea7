package load

import (
	"slices"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/glob"
	"github.com/crdbind/crdbind/generator/model"
)

// A filter chooses kinds and named schemas by glob.
type filter struct{ *glob.Filter }

func (f filter) kind(k *model.Kind) bool {
	return f.Keeps(k.ID(), k.APIVersion()+"/"+k.Name, k.Name)
}

func (f filter) named(p *model.Package, t *model.Type) bool {
	return f.Keeps(t.Name, t.SourceName, p.Path+"/"+t.Name)
}

// within gives the chosen part of a package that came from a document, with all that this part needs.
func (f filter) within(p *model.Package) *model.Package {
	if f.KeepsAll() {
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

func (f filter) warnings() []diag.Diagnostic {
	var warnings []diag.Diagnostic
	for _, pattern := range f.Unmatched() {
		warnings = append(warnings, diag.Warnf(diag.Position{}, "filter-unmatched", "",
			"the filter %q matches no group/version/Kind and no schema; `crdbind inspect` lists them", pattern))
	}
	return warnings
}
