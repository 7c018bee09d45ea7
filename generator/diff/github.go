package diff

import (
	"slices"
	"strings"

	"github.com/crdbind/crdbind/internal/github"
)

// github gives a workflow command for each affected object and each finding. GitHub shows only the first few, so the
// worst come first.
func (r Report) github(all bool) string {
	var b strings.Builder
	for _, impact := range worstFirst(r.Objects) {
		level := "warning"
		if impact.Effect == Refused || impact.Effect == Pruned {
			level = "error"
		}
		for _, reason := range impact.Reasons {
			text := reason.String()
			if reason.SparedUntil != "" {
				text += "; " + reason.ratchetNote()
			}
			b.WriteString(github.Annotation(level, reason.Pos, impact.label()+" "+impact.title(), text))
		}
	}
	counted, others := r.split()
	for i, findings := range [][]Finding{counted, others} {
		shown, _ := listed(findings, all)
		slices.SortStableFunc(shown, func(a, b Finding) int { return a.urgency() - b.urgency() })
		for _, f := range shown {
			level := "notice"
			if i == 0 {
				level = annotationLevel(f)
			}
			f.Pos.Column = 0 // the finding is about the whole line
			b.WriteString(github.Annotation(level, f.Pos, f.label()+" "+f.Rule, annotationLines(f)...))
		}
	}
	return b.String()
}

func annotationLevel(f Finding) string {
	switch f.label() {
	case string(Breaking):
		return "error"
	case string(Risky):
		return "warning"
	}
	return "notice"
}

func annotationLines(f Finding) []string {
	where := slices.DeleteFunc([]string{f.subject(), f.Version, f.Path}, func(part string) bool { return part == "" })
	lines := []string{strings.Join(where, " ") + ": " + f.Message}
	switch witness, replaced, fits := f.shortWitness(); {
	case f.Accepted != "":
		return append(lines, "Accepted: "+f.Accepted)
	case fits && replaced != "":
		return append(lines, "Witness: "+witness, "As an update of: "+replaced)
	case fits && witness != "":
		return append(lines, "Witness: "+witness)
	}
	return lines
}
