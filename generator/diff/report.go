package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/internal/jsonvalue"
	"github.com/crdbind/crdbind/internal/words"
)

// verdict gives the first line of a report, in two parts: "Breaking" and "2 breaking, 1 safe".
func verdict(findings []Finding) (headline, counts string) {
	tally := map[string]int{}
	for _, f := range findings {
		tally[f.label()]++
	}
	var parts []string
	for _, label := range []string{string(Breaking), string(Risky), accepted, string(Safe), string(Cosmetic)} {
		if tally[label] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", tally[label], label))
		}
	}
	counts = words.Count(len(findings), "change") + " (" + strings.Join(parts, ", ") + ")"
	switch {
	case len(findings) == 0:
		return "No changes", "the kinds and schemas mean the same"
	case tally[string(Breaking)] > 0:
		return "Breaking", counts
	case tally[string(Risky)] > 0:
		return "Risky", counts
	case tally[accepted] > 0:
		return "Accepted", counts
	}
	return "Safe", counts
}

const accepted = "accepted"

func (f Finding) label() string {
	if f.Accepted != "" {
		return accepted
	}
	return string(f.Severity)
}

// urgency is 0 for what a reader must see first.
func (f Finding) urgency() int {
	if f.Accepted != "" {
		return max(f.Severity.rank(), Safe.rank())
	}
	return f.Severity.rank()
}

// listed gives the findings that a report shows, and a sentence about the rest.
func listed(findings []Finding, all bool) (shown []Finding, rest string) {
	hidden := map[string]int{}
	for _, f := range findings {
		if all || f.Severity != Cosmetic {
			shown = append(shown, f)
		} else {
			hidden[f.Rule]++
		}
	}
	if len(hidden) == 0 {
		return shown, ""
	}
	var parts []string
	for _, rule := range slices.Sorted(maps.Keys(hidden)) {
		parts = append(parts, fmt.Sprintf("%d %s", hidden[rule], rule))
	}
	return shown, "Cosmetic, listed with --all: " + strings.Join(parts, ", ") + "."
}

// An entry is one change to one kind, at every path and in every version where it repeats.
// Its Finding is the one with the shortest witness.
type entry struct {
	Finding
	versions, paths []string
}

// fold gives the entries of each kind, worst first.
func fold(findings []Finding) [][]entry {
	var kinds [][]entry
	for _, ofKind := range groupBy(findings, Finding.subject) {
		var perVersion, entries []entry
		for _, repeats := range groupBy(ofKind, func(f Finding) string { return f.Version + f.change() }) {
			perVersion = append(perVersion, newEntry(repeats))
		}
		for _, twins := range groupBy(perVersion, func(e entry) string { return e.change() + jsonvalue.Text(e.paths) }) {
			for _, twin := range twins[1:] {
				twins[0].versions = append(twins[0].versions, twin.Version)
			}
			entries = append(entries, twins[0])
		}
		slices.SortStableFunc(entries, func(a, b entry) int { return a.urgency() - b.urgency() })
		kinds = append(kinds, entries)
	}
	return kinds
}

func (f Finding) change() string {
	key := []any{f.Rule, f.Severity, f.Message, f.Accepted}
	if strings.Contains(f.Message, "…") { // the message shows only how a value starts
		key = append(key, f.Old, f.New)
	}
	return jsonvalue.Text(key)
}

func newEntry(repeats []Finding) entry {
	e := entry{Finding: repeats[0], versions: []string{repeats[0].Version}}
	for _, f := range repeats {
		if f.Witness != nil && (e.Witness == nil || len(f.Path) < len(e.Path)) {
			e.Finding = f
		}
		e.paths = append(e.paths, f.Path)
	}
	e.paths = slices.Compact(e.paths)
	return e
}

// places gives the paths to print, and how many are left out.
func (e entry) places(all bool) (paths []string, more int) {
	const most = 5
	if len(e.paths) == 1 && e.paths[0] == "" {
		return nil, 0
	}
	for _, path := range e.paths {
		paths = append(paths, cmp.Or(path, "(root)"))
	}
	if all || len(paths) <= most {
		return paths, 0
	}
	return paths[:most-1], len(paths) - most + 1
}

// shortWitness gives the witness as JSON, unless it is too long to read in a report.
func (e entry) shortWitness() (text string, fits bool) {
	const most = 2000
	text = jsonvalue.Printable(jsonvalue.Text(e.Witness))
	return text, len(text) <= most
}

// groupBy splits items by key, in order of first appearance.
func groupBy[T any](items []T, key func(T) string) [][]T {
	var groups [][]T
	index := map[string]int{}
	for _, item := range items {
		k := key(item)
		if _, seen := index[k]; !seen {
			index[k] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], item)
	}
	return groups
}
