package diff

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/parallel"
	"github.com/crdbind/crdbind/internal/words"
)

// Compare lists the changes from one model to another, both as loaded, sorted by kind, version and path.
// Kinds, versions, documents and their schemas pair by name; a lone document on each side pairs whatever its name.
func Compare(before, after *model.Model) []Finding {
	var jobs []job
	for _, pair := range paired(resources(before), resources(after)) {
		jobs = append(jobs, func(c *comparer) { c.resource(pair.old, pair.new) })
	}
	for _, pair := range paired(documents(before, after)) {
		jobs = append(jobs, func(c *comparer) { c.document(pair.old, pair.new) })
	}
	return run(jobs)
}

// CompareVersions lists the changes from one version to another within each kind that has both, served or not.
// It is an error if no kind has both.
func CompareVersions(m *model.Model, from, to string) ([]Finding, error) {
	var jobs []job
	known := map[string]bool{}
	for _, versions := range resources(m) {
		if older, newer := versions[from], versions[to]; older != nil && newer != nil {
			jobs = append(jobs, func(c *comparer) {
				c.acrossVersions, c.releases = true, pair[resource]{versions, versions}
				c.about(newer, to).version(older, newer)
			})
		}
		for name := range versions {
			known[name] = true
		}
	}
	for _, name := range []string{from, to} {
		if !known[name] {
			return nil, fmt.Errorf("no kind has the version %q; %s", name, words.Suggest(name, slices.Sorted(maps.Keys(known))))
		}
	}
	if len(jobs) == 0 {
		return nil, fmt.Errorf("no kind has both %q and %q", from, to)
	}
	return run(jobs), nil
}

// A job compares one kind or document.
type job func(*comparer)

func run(jobs []job) []Finding {
	findings := slices.Concat(parallel.Map(jobs, func(work job) []Finding {
		c := newComparer()
		work(c)
		return c.findings
	})...)
	sortFindings(findings)
	return findings
}

// A resource holds the versions of one kind by name.
type resource map[string]*model.Kind

func resources(m *model.Model) map[string]resource {
	all := map[string]resource{}
	kinds := slices.Clone(m.Unserved)
	for _, p := range m.Packages {
		kinds = append(kinds, p.Kinds...)
	}
	for _, k := range kinds {
		key := k.Group + "/" + k.Name
		if all[key] == nil {
			all[key] = resource{}
		}
		all[key][k.Version] = k
	}
	return all
}

// A pair holds the two sides of something. A side that lacks it has the zero value.
type pair[T any] struct{ old, new T }

// paired yields every key of either map in order, with what each map holds for it.
func paired[K cmp.Ordered, V any](before, after map[K]V) iter.Seq2[K, pair[V]] {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(keys)
	return func(yield func(K, pair[V]) bool) {
		for _, key := range slices.Compact(keys) {
			if !yield(key, pair[V]{before[key], after[key]}) {
				return
			}
		}
	}
}

// match pairs items with equal keys, and gives what is left of each side. An empty key matches nothing.
func match[T any](before, after []T, key func(T) string) (pairs []pair[T], removed, added []T) {
	waiting := map[string][]int{}
	for i, item := range before {
		if k := key(item); k != "" {
			waiting[k] = append(waiting[k], i)
		}
	}
	taken := make([]bool, len(before))
	for _, item := range after {
		if k := key(item); len(waiting[k]) == 0 {
			added = append(added, item)
		} else {
			pairs, taken[waiting[k][0]] = append(pairs, pair[T]{before[waiting[k][0]], item}), true
			waiting[k] = waiting[k][1:]
		}
	}
	for i, item := range before {
		if !taken[i] {
			removed = append(removed, item)
		}
	}
	return pairs, removed, added
}

// byName indexes items by a name that is unique among them.
func byName[T any](items []T, name func(T) string) map[string]T {
	index := make(map[string]T, len(items))
	for _, item := range items {
		index[name(item)] = item
	}
	return index
}
