package diff

import (
	"fmt"
	"strings"

	"github.com/crdbind/crdbind/internal/words"
)

func textReport(findings []Finding, all bool) string {
	headline, counts := verdict(findings)
	lines := []string{headline + ": " + counts + "."}
	shown, rest := listed(findings, all)
	for _, entries := range fold(shown) {
		lines = append(lines, "", "Kind "+entries[0].subject())
		if entries[0].Document != "" {
			lines[len(lines)-1] = "Schema " + entries[0].subject()
		}
		for _, e := range entries {
			lines = append(lines, textEntry(e, all)...)
		}
	}
	if rest != "" {
		lines = append(lines, "", rest)
	}
	var b strings.Builder
	for _, line := range lines {
		b.WriteString(words.Printable(line) + "\n")
	}
	return b.String()
}

func textEntry(e entry, all bool) []string {
	const indent = "            "
	paths, more := e.places(all)
	where := strings.Join(e.versions, ", ")
	if len(paths) == 1 {
		where, paths = strings.TrimSpace(where+" "+paths[0]), nil
	}
	if where != "" {
		where += ": "
	}
	lines := []string{fmt.Sprintf("  %-8s  %s%s [%s]", e.label(), where, e.Message, e.Rule)}
	for _, path := range paths {
		lines = append(lines, indent+"at "+path)
	}
	if more > 0 {
		lines = append(lines, indent+"and "+words.Count(more, "more path")+", listed with --all")
	}
	switch witness, fits := e.shortWitness(); {
	case e.Accepted != "":
		lines = append(lines, indent+string(e.Severity)+", but accepted: "+e.Accepted)
	case !fits:
		lines = append(lines, indent+"witness: too long to show; --format json has it")
	case e.Witness != nil:
		lines = append(lines, indent+"witness: "+witness)
	}
	return lines
}
