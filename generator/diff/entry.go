package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/internal/jsonvalue"
)

// An entry is one change to one kind, at every path and in every version where it repeats.
// Its Finding is the one with the shortest witness.
type entry struct {
	Finding
	versions, paths []string
	// followers holds the findings of one version, if the entry stands for all that follow an upstream type's move.
	followers []Finding
}

// order puts a project's own changes before those that it takes over from Kubernetes.
func (e entry) order() int {
	if e.followers != nil {
		return 2*e.urgency() + 1
	}
	return 2 * e.urgency()
}

// fold gives the entries of each kind, worst first. Unless all is set, the changes that follow Kubernetes are one.
func fold(findings []Finding, all bool) [][]entry {
	var kinds [][]entry
	for _, ofKind := range groupBy(findings, Finding.subject) {
		var singles, entries []entry
		for _, same := range groupBy(ofKind, func(f Finding) string { return fmt.Sprint(f.Version, f.follows) }) {
			if same[0].follows != nil && len(same) > 1 && !all {
				singles = append(singles, moveEntry(same))
				continue
			}
			for _, f := range same {
				singles = append(singles, entry{Finding: f})
			}
		}
		var perVersion []entry
		for _, repeats := range groupBy(singles, func(e entry) string { return e.Version + e.change() }) {
			perVersion = append(perVersion, joinRepeats(repeats))
		}
		for _, twins := range groupBy(perVersion, func(e entry) string { return e.change() + jsonvalue.Text(e.paths) }) {
			for _, twin := range twins[1:] {
				twins[0].versions = append(twins[0].versions, twin.Version)
			}
			entries = append(entries, twins[0])
		}
		slices.SortStableFunc(entries, func(a, b entry) int { return a.order() - b.order() })
		kinds = append(kinds, entries)
	}
	slices.SortStableFunc(kinds, func(a, b []entry) int { return a[0].order() - b[0].order() })
	return kinds
}

func moveEntry(followers []Finding) entry {
	worst, move := slices.MinFunc(followers, func(a, b Finding) int { return a.urgency() - b.urgency() }), followers[0].follows
	worst.Rule, worst.Path, worst.Old, worst.New, worst.Witness, worst.WitnessOld = "", move.path, nil, nil, nil, nil
	worst.Message = fmt.Sprintf("%s follows Kubernetes %s → %s, in %s", move.name, move.from, move.to, tally(followers))
	return entry{Finding: worst, followers: followers}
}

func (f Finding) change() string {
	key := []any{f.Rule, f.Severity, f.Message, f.Accepted}
	if strings.ContainsAny(f.Message, "…(") { // the message may show only a part or a summary of a value
		key = append(key, f.Old, f.New)
	}
	return jsonvalue.Text(key)
}

func joinRepeats(repeats []entry) entry {
	e := repeats[0]
	for _, other := range repeats {
		if other.Witness != nil && (e.Witness == nil || len(other.Path) < len(e.Path)) {
			e.Finding = other.Finding
		}
		e.paths = append(e.paths, other.Path)
	}
	e.versions, e.paths = []string{e.Version}, slices.Compact(e.paths)
	return e
}

// mostPaths is how many lines an entry's paths may take.
const mostPaths = 5

// shownPaths gives the paths to print, and how many are left out.
func (e entry) shownPaths(all bool) (paths []string, more int) {
	if len(e.paths) == 1 && e.paths[0] == "" {
		return nil, 0
	}
	for _, path := range e.paths {
		paths = append(paths, cmp.Or(path, "(root)"))
	}
	if all || len(paths) <= mostPaths {
		return paths, 0
	}
	return paths[:mostPaths-1], len(paths) - mostPaths + 1
}

// shortWitness gives the witness and the object that it replaces as JSON, unless they are too long to read in a report.
// Each is empty if there is none.
func (f Finding) shortWitness() (witness, replaced string, fits bool) {
	const most = 2000
	text := func(object any) string {
		if object == nil {
			return ""
		}
		return jsonvalue.Printable(jsonvalue.Text(object))
	}
	witness, replaced = text(f.Witness), text(f.WitnessOld)
	return witness, replaced, max(len(witness), len(replaced)) <= most
}
