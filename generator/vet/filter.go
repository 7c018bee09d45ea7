package vet

import (
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/glob"
	"github.com/crdbind/crdbind/generator/internal/objects"
)

// A filter chooses objects by the globs that choose kinds elsewhere.
type filter struct{ *glob.Filter }

func (f filter) object(o objects.Object) bool {
	names := []string{o.APIVersion + "/" + o.Kind, o.Kind}
	if o.Group() == "" {
		names = append(names, "core/"+names[0])
	}
	return f.Keeps(names...)
}

func (f filter) warnings() []diag.Diagnostic {
	var warnings []diag.Diagnostic
	for _, pattern := range f.Unmatched() {
		warnings = append(warnings, diag.Warnf(diag.Position{}, "filter-unmatched", "", "the filter %q matches the group/version/Kind of no object", pattern))
	}
	return warnings
}
