package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
)

// Severity says what a change does to whatever worked before.
type Severity string

// The severities, worst first.
const (
	Breaking Severity = "breaking" // an object or request that worked is now refused, loses data or changes meaning
	Risky    Severity = "risky"    // it may break, and that could not be decided
	Safe     Severity = "safe"     // everything that worked still does
	Cosmetic Severity = "cosmetic" // only text for people changed
)

var severities = []Severity{Breaking, Risky, Safe, Cosmetic}

// rank is 0 for the worst severity.
func (s Severity) rank() int { return slices.Index(severities, s) }

func (s Severity) atLeast(other Severity) bool { return s.rank() <= other.rank() }

// A Finding is one change.
type Finding struct {
	// Rule is the ID of an entry of [Rules].
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Group    string   `json:"group"`
	// Version is empty for a change to a CRD as a whole. From [CompareVersions], it is the second version.
	Version string `json:"version"`
	// Kind names a kind, or a schema of Document.
	Kind string `json:"kind"`
	// Document names the OpenAPI or JSON Schema document, unless the finding is about a kind.
	Document string `json:"document,omitempty"`
	// Path is the schema path from the root of Kind, with "[]" for list items and "*" for map values.
	Path    string `json:"path"`
	Message string `json:"message"`
	// Old and New are the JSON values of what changed, or nil where there was or is none.
	Old any `json:"old"`
	New any `json:"new"`
	// Witness is a whole object that the old schema accepts under strict validation, and that the new one refuses
	// or stores differently. It is nil unless that is certain.
	Witness any `json:"witness,omitempty"`
	// WitnessOld is the stored object that Witness replaces, if only an update shows the change.
	WitnessOld any `json:"witnessOld,omitempty"`
	// Pos is the place in the new source. What was removed has the place of its parent, if that is left.
	Pos diag.Position `json:"position,omitzero"`
	// Accepted is the reason of the [Acceptance] that covers the finding.
	Accepted string `json:"accepted,omitempty"`

	// stopsCRD is set when the server refuses the new CRD because of the change.
	stopsCRD bool
	// test, unless nil, holds the new keywords that a value must fail for the change to concern it.
	test *model.Schema
	// follows is set when the change only follows Kubernetes' own releases.
	follows *upstreamMove
	// travels says which way a document's value at Path can go, if its schema is used that way.
	travels direction
}

// subject names the kind or schema, without a version.
func (f Finding) subject() string {
	if owner := cmp.Or(f.Group, f.Document); owner != "" {
		return strings.TrimSpace(f.Kind + " (" + owner + ")")
	}
	return f.Kind
}

func sortFindings(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Document, b.Document), cmp.Compare(a.Group, b.Group), cmp.Compare(a.Kind, b.Kind),
			cmp.Compare(a.Version, b.Version), cmp.Compare(a.Path, b.Path), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	})
}

// A Level is the least severity that fails a check.
type Level string

// The levels, as --fail-on names them.
const (
	FailOnBreaking Level = "breaking"
	FailOnRisky    Level = "risky"
	FailOnAny      Level = "any"
	FailOnNone     Level = "none"
)

// ReachedBy reports whether a finding that is not accepted is at or above the level.
func (l Level) ReachedBy(findings []Finding) bool {
	return slices.ContainsFunc(findings, func(f Finding) bool {
		return f.Accepted == "" && (l == FailOnAny || f.Severity.atLeast(Severity(l)))
	})
}
