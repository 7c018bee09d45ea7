package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/internal/words"
)

func (r Report) text(all bool) string {
	var lines []string
	if r.Objects == nil {
		headline, counts := verdict(r.Findings)
		lines = append([]string{headline + ": " + counts + "."}, textFindings(r.Findings, all)...)
	} else {
		counted, others := r.split()
		lines = slices.Concat([]string{objectsVerdict(r.Objects) + "."}, r.objectsCaveats(), textObjects(r.Objects, all), textFindings(counted, all), textOthers(others, all))
	}
	var b strings.Builder
	for _, line := range lines {
		b.WriteString(words.Printable(line) + "\n")
	}
	return b.String()
}

const textIndent = "            "

func textObjects(impacts []Impact, all bool) []string {
	const mostObjects = 50
	var lines []string
	affected := worstFirst(impacts)
	for i, impact := range affected {
		if i == 0 {
			lines = append(lines, "")
		}
		if i == mostObjects && !all {
			return append(lines, "  and "+words.Count(len(affected)-i, "more object")+", listed with --all")
		}
		lines = append(lines, fmt.Sprintf("  %-8s  %s", impact.label(), impact.title()))
		for j, reason := range impact.Reasons {
			if j == mostPaths && !all {
				lines = append(lines, textIndent+"and "+words.Count(len(impact.Reasons)-j, "more reason")+", listed with --all")
				break
			}
			lines = append(lines, textIndent+reason.Pos.String()+": "+reason.String())
			if reason.SparedUntil != "" {
				lines = append(lines, textIndent+"  "+reason.ratchetNote())
			}
		}
	}
	return lines
}

// textOthers counts the findings that touch no object.
func textOthers(findings []Finding, all bool) []string {
	if len(findings) == 0 {
		return nil
	}
	heading := "Touching none of your objects: " + tally(findings)
	if all {
		return append([]string{"", heading + "."}, textFindings(findings, all)...)
	}
	lines := []string{"", heading + ", listed with --all."}
	alarming, _ := partition(findings, Finding.alarming)
	for _, ofKind := range groupBy(alarming, Finding.subject) {
		lines = append(lines, "  "+ofKind[0].subject()+": "+tallyRules(ofKind))
	}
	return lines
}

func textFindings(findings []Finding, all bool) []string {
	var lines []string
	shown, rest := listed(findings, all)
	for _, entries := range fold(shown, all) {
		noun := "Kind "
		if entries[0].Document != "" {
			noun = "Schema "
		}
		lines = append(lines, "", noun+entries[0].subject())
		if !all {
			entries = joinAdditions(entries)
		}
		for _, e := range entries {
			lines = append(lines, textEntry(e, all)...)
		}
	}
	if rest != "" {
		lines = append(lines, "", rest)
	}
	return lines
}

// joinAdditions makes one entry of a version's new fields if there are many. Their paths say all there is to say.
func joinAdditions(entries []entry) []entry {
	additions, joined := partition(entries, func(e entry) bool { return e.Rule == fieldAdded.ID && e.label() == string(Safe) })
	for _, same := range groupBy(additions, func(e entry) string { return strings.Join(e.versions, " ") }) {
		if len(same) <= mostPaths {
			joined = append(joined, same...)
			continue
		}
		e := entry{Finding: same[0].Finding, versions: same[0].versions}
		for _, addition := range same {
			e.paths = append(e.paths, addition.paths...)
		}
		slices.SortFunc(e.paths, func(a, b string) int {
			return cmp.Or(strings.Count(a, ".")-strings.Count(b, "."), strings.Compare(a, b))
		})
		e.Message = words.Count(len(e.paths), "field") + " added"
		joined = append(joined, e)
	}
	slices.SortStableFunc(joined, func(a, b entry) int { return a.order() - b.order() })
	return joined
}

func textEntry(e entry, all bool) []string {
	paths, more := e.shownPaths(all)
	where := strings.Join(e.versions, ", ")
	if len(paths) == 1 {
		where, paths = strings.TrimSpace(where+" "+paths[0]), nil
	}
	if where != "" {
		where += ": "
	}
	lines := []string{fmt.Sprintf("  %-8s  %s%s", e.label(), where, e.Message)}
	for _, path := range paths {
		lines = append(lines, textIndent+"at "+path)
	}
	if more > 0 {
		lines = append(lines, textIndent+"and "+words.Count(more, "more path")+", listed with --all")
	}
	if e.followers != nil {
		return append(lines, textIndent+"listed with --all: "+tallyRules(e.followers))
	}
	lines[0] += " [" + e.Rule + "]"
	switch witness, replaced, fits := e.shortWitness(); {
	case e.Accepted != "":
		lines = append(lines, textIndent+string(e.Severity)+", but accepted: "+e.Accepted)
	case !fits:
		lines = append(lines, textIndent+"witness: too long to show; --format json has it")
	case replaced != "":
		lines = append(lines, textIndent+"witness: "+witness, textIndent+"as an update of: "+replaced)
	case witness != "":
		lines = append(lines, textIndent+"witness: "+witness)
	}
	return lines
}
