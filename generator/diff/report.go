package diff

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/internal/words"
)

// verdict gives the first line of a report, in two parts: "Breaking" and "3 changes (2 breaking, 1 safe)".
func verdict(findings []Finding) (headline, counts string) {
	if len(findings) == 0 {
		return "No changes", "the kinds and schemas mean the same"
	}
	headline = "Safe"
	for _, label := range []string{accepted, string(Risky), string(Breaking)} {
		if slices.ContainsFunc(findings, func(f Finding) bool { return f.label() == label }) {
			headline = strings.ToUpper(label[:1]) + label[1:]
		}
	}
	return headline, tally(findings)
}

func tally(findings []Finding) string {
	counts := map[string]int{}
	for _, f := range findings {
		counts[f.label()]++
	}
	var parts []string
	for _, label := range []string{string(Breaking), string(Risky), accepted, string(Safe), string(Cosmetic)} {
		if counts[label] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[label], label))
		}
	}
	return words.Count(len(findings), "change") + " (" + strings.Join(parts, ", ") + ")"
}

func tallyRules(findings []Finding) string {
	counts := map[string]int{}
	for _, f := range findings {
		counts[f.Rule]++
	}
	var parts []string
	for _, rule := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%d %s", counts[rule], rule))
	}
	return strings.Join(parts, ", ")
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

// alarming reports whether a finding is breaking or risky, and not accepted.
func (f Finding) alarming() bool { return f.urgency() < Safe.rank() }

// listed gives the findings that a report shows, and a sentence about the rest.
func listed(findings []Finding, all bool) (shown []Finding, rest string) {
	shown, hidden := partition(findings, func(f Finding) bool { return all || f.Severity != Cosmetic })
	if len(hidden) == 0 {
		return shown, ""
	}
	return shown, "Cosmetic, listed with --all: " + tallyRules(hidden) + "."
}

// worstFirst orders the impacts that a report shows.
func worstFirst(impacts []Impact) []Impact {
	affected, _ := partition(impacts, Impact.affected)
	slices.SortStableFunc(affected, func(a, b Impact) int { return a.Effect.rank() - b.Effect.rank() })
	return affected
}

// objectsVerdict gives the first line of a report on objects, such as "2 of your 140 objects are affected (2 refused)".
func objectsVerdict(impacts []Impact) string {
	affected := worstFirst(impacts)
	text := fmt.Sprintf("%d of your %s", len(affected), words.Count(len(impacts), "object"))
	if len(affected) == 1 || len(impacts) == 1 {
		text += " is affected"
	} else {
		text += " are affected"
	}
	var parts []string
	for _, same := range groupBy(affected, Impact.label) {
		parts = append(parts, fmt.Sprintf("%d %s", len(same), same[0].label()))
	}
	if len(parts) > 0 {
		text += " (" + strings.Join(parts, ", ") + ")"
	}
	return text
}

// objectsCaveats lists what qualifies the first line of a report on objects.
func (r Report) objectsCaveats() []string {
	var caveats []string
	if slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.stopsCRD }) {
		caveats = append(caveats, "The server refuses a CRD of the new release, whatever the objects.")
	}
	if invalid, _ := partition(r.Objects, func(i Impact) bool { return i.Effect == Invalid }); len(invalid) > 0 {
		caveats = append(caveats, fmt.Sprintf("The old release already refuses %d of them; `crdbind validate` says why.", len(invalid)))
	}
	return caveats
}

func (i Impact) label() string {
	if i.Effect == None {
		return "at risk"
	}
	return string(i.Effect)
}

func (i Impact) title() string {
	return strings.TrimSpace(i.Kind + " " + strings.Trim(i.Namespace+"/"+i.Name, "/"))
}

func (r Reason) String() string {
	if r.Path == "" {
		return r.Message
	}
	return r.Path + ": " + r.Message
}

func (r Reason) ratchetNote() string {
	return "a stored copy is spared until " + value.Brief(r.SparedUntil) + " next changes"
}

func partition[T any](items []T, keep func(T) bool) (kept, others []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		} else {
			others = append(others, item)
		}
	}
	return kept, others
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
