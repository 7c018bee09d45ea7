package diff

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/internal/jsonvalue"
)

// A Format is a way to print findings.
type Format string

// The formats, as --format names them.
const (
	Text     Format = "text"     // for a terminal
	JSON     Format = "json"     // every finding, for programs
	Markdown Format = "markdown" // a pull request comment
	GitHub   Format = "github"   // annotations for GitHub Actions
)

// WriteOptions says how to print findings.
type WriteOptions struct {
	// Format defaults to [Text].
	Format Format
	// All lists what is otherwise counted: cosmetic findings, every path of a change that repeats, the changes that
	// follow Kubernetes, and those that touch no object.
	All bool
}

// Write prints findings in the order that [Compare] gives. Text from an input stays text in every format.
func Write(w io.Writer, findings []Finding, options WriteOptions) error {
	return Report{Findings: findings}.Write(w, options)
}

// A Report holds findings, and what they do to a user's objects.
type Report struct {
	Findings []Finding `json:"findings"`
	// Objects is what [Try] gives for Findings, or nil if no objects were asked about.
	Objects []Impact `json:"objects,omitzero"`
}

// split gives the findings that count, and those that do not because they touch no object.
// No object says anything about a document, so its findings always count.
func (r Report) split() (counted, others []Finding) {
	touching := map[int]bool{}
	for _, impact := range r.Objects {
		for _, i := range impact.Findings {
			touching[i] = true
		}
	}
	for i, f := range r.Findings {
		if r.Objects == nil || touching[i] || f.stopsCRD || f.Document != "" {
			counted = append(counted, f)
		} else {
			others = append(others, f)
		}
	}
	return counted, others
}

// Reaches reports whether the report fails a check at a level. With Objects, only the findings count that touch one or
// that stop a CRD from being applied. An object that is refused for a reason that no finding gives counts as breaking.
func (r Report) Reaches(level Level) bool {
	counted, _ := r.split()
	if slices.ContainsFunc(r.Objects, func(i Impact) bool { return i.Effect == Refused && len(i.Findings) == 0 }) {
		counted = append(counted, Finding{Severity: Breaking})
	}
	return level.ReachedBy(counted)
}

// Write prints the report, which opens with its objects if it has them.
func (r Report) Write(w io.Writer, options WriteOptions) error {
	var report string
	switch options.Format {
	case Text, "":
		report = r.text(options.All)
	case Markdown:
		report = r.markdown(options.All)
	case GitHub:
		report = r.github(options.All)
	case JSON:
		var b strings.Builder
		encoder := json.NewEncoder(&b)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		if err := encoder.Encode(Report{append([]Finding{}, r.Findings...), r.Objects}); err != nil {
			return err
		}
		report = jsonvalue.Printable(b.String())
	default:
		return fmt.Errorf("there is no diff format %q", options.Format)
	}
	_, err := io.WriteString(w, report)
	return err
}
