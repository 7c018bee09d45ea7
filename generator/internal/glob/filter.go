package glob

import (
	"slices"
	"sync"
)

// A Filter keeps what matches an include, or everything if there is none, less what matches an exclude.
// It is safe for concurrent use.
type Filter struct {
	include, exclude []string
	// matched holds the includes that have matched.
	matched sync.Map
}

// NewFilter reports a malformed pattern.
func NewFilter(include, exclude []string) (*Filter, error) {
	for _, pattern := range slices.Concat(include, exclude) {
		if err := Validate(pattern); err != nil {
			return nil, err
		}
	}
	return &Filter{include: include, exclude: exclude}, nil
}

// KeepsAll reports whether the filter has no pattern.
func (f *Filter) KeepsAll() bool { return len(f.include)+len(f.exclude) == 0 }

// Keeps decides for a thing that goes by several names.
func (f *Filter) Keeps(names ...string) bool {
	included := len(f.include) == 0
	for _, pattern := range f.include {
		if Match(pattern, names...) {
			included = true
			f.matched.Store(pattern, nil)
		}
	}
	return included && !slices.ContainsFunc(f.exclude, func(pattern string) bool { return Match(pattern, names...) })
}

// Unmatched lists the includes that have chosen nothing so far, which are most often typing mistakes.
func (f *Filter) Unmatched() []string {
	return slices.DeleteFunc(slices.Clone(f.include), func(pattern string) bool {
		_, matched := f.matched.Load(pattern)
		return matched
	})
}
