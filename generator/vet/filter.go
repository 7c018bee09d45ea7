package vet

import (
	"slices"
	"sync"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/glob"
	"github.com/crdbind/crdbind/generator/internal/objects"
)

// A filter chooses objects by the globs that choose kinds elsewhere.
type filter struct {
	include, exclude []string
	// matched holds the globs that have matched an object.
	matched *sync.Map
}

func newFilter(include, exclude []string) (filter, error) {
	for _, pattern := range slices.Concat(include, exclude) {
		if err := glob.Validate(pattern); err != nil {
			return filter{}, err
		}
	}
	return filter{include, exclude, new(sync.Map)}, nil
}

func (f filter) keeps(o objects.Object) bool {
	names := []string{o.APIVersion + "/" + o.Kind, o.Kind}
	if o.Group() == "" {
		names = append(names, "core/"+names[0])
	}
	included := len(f.include) == 0
	for _, pattern := range f.include {
		if glob.Match(pattern, names...) {
			included = true
			f.matched.Store(pattern, nil)
		}
	}
	return included && !slices.ContainsFunc(f.exclude, func(pattern string) bool { return glob.Match(pattern, names...) })
}

func (f filter) unmatched() []diag.Diagnostic {
	var warnings []diag.Diagnostic
	for _, pattern := range f.include {
		if _, matched := f.matched.Load(pattern); !matched {
			warnings = append(warnings, diag.Warnf(diag.Position{}, "filter-unmatched", "", "the filter %q matches the group/version/Kind of no object", pattern))
		}
	}
	return warnings
}
