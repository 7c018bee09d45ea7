package diff

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/internal/words"
)

// githubReport gives a workflow command for each finding. GitHub shows only the first few, so the worst come first.
func githubReport(findings []Finding, all bool) string {
	data := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	shown, _ := listed(findings, all)
	slices.SortStableFunc(shown, func(a, b Finding) int { return a.urgency() - b.urgency() })
	var b strings.Builder
	for _, f := range shown {
		var place string
		if f.Pos.File != "" {
			place = "file=" + property.Replace(words.Printable(filepath.ToSlash(f.Pos.File))) + ","
		}
		if f.Pos.Line > 0 {
			place += fmt.Sprintf("line=%d,", f.Pos.Line)
		}
		title := property.Replace(words.Printable(f.label() + " " + f.Rule))
		fmt.Fprintf(&b, "::%s %stitle=%s::%s\n", annotationLevel(f), place, title, data.Replace(annotationText(f)))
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

func annotationText(f Finding) string {
	where := slices.DeleteFunc([]string{f.subject(), f.Version, f.Path}, func(part string) bool { return part == "" })
	text := words.Printable(strings.Join(where, " ") + ": " + f.Message)
	if f.Accepted != "" {
		return text + "\nAccepted: " + words.Printable(f.Accepted)
	}
	if witness, fits := (entry{Finding: f}).shortWitness(); fits && f.Witness != nil {
		return text + "\nWitness: " + witness
	}
	return text
}
