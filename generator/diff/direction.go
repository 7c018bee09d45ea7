package diff

import (
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
)

// A direction says which way a document's values travel.
type direction struct{ requests, responses bool }

// openDirections gives the ways that no readOnly or writeOnly on the way to a pair has closed.
func (at *schemaPair) openDirections() direction {
	open := direction{true, true}
	for p := range at.outwards() {
		readOnly, writeOnly := true, true
		for _, s := range []*model.Schema{p.old, p.new} {
			if s != nil {
				readOnly, writeOnly = readOnly && (s.ReadOnly || s.Resolved().ReadOnly), writeOnly && (s.WriteOnly || s.Resolved().WriteOnly)
			}
		}
		if p.parent != nil && (p.old != nil || p.new != nil) {
			open = direction{open.requests && !readOnly, open.responses && !writeOnly}
		}
	}
	return open
}

// opposites pairs the rules that say the same change from either end.
var opposites = [][2]Rule{
	{fieldAdded, fieldRemoved}, {requiredAdded, requiredRemoved}, {unknownFieldsKept, unknownFieldsDropped}, {typeChanged, typeWidened},
	{nullableAdded, nullableRemoved}, {enumAdded, enumRemoved}, {enumValueAdded, enumValueRemoved}, {limitTightened, limitLoosened},
	{formatTightened, formatLoosened}, {patternTightened, patternLoosened}, {alternativeAdded, alternativeRemoved},
	{constraintAdded, constraintRemoved}, {constraintChanged, constraintChanged}, {listTypeChanged, listTypeChanged},
}

func opposite(rule string) string {
	for _, rules := range opposites {
		if i := slices.IndexFunc(rules[:], func(r Rule) bool { return r.ID == rule }); i >= 0 {
			return rules[1-i].ID
		}
	}
	return ""
}

// judgeDirections revises the findings about a named schema, which so far ask whether old values are still valid.
// That is the question for a request. For a response it is whether new values were valid, which is what the same
// comparison gives with the sides swapped. The old release says who is affected: its clients are the ones that exist.
func judgeDirections(t pair[*model.Type], findings []*Finding) {
	if !t.old.InRequests && !t.old.InResponses {
		return
	}
	var swapped swappedFindings
	for _, f := range findings {
		if f.Severity == Cosmetic || f.Rule == accessChanged.ID {
			continue
		}
		requests, responses := t.old.InRequests && f.travels.requests, t.old.InResponses && f.travels.responses
		forClients := Safe
		if responses {
			if swapped == nil {
				swapped = compareSwapped(t)
			}
			forClients = swapped.severity(f)
		}
		switch {
		case forClients.rank() < f.Severity.rank() && f.Rule == fieldRemoved.ID:
			f.Severity, f.Message = forClients, strings.TrimSuffix(f.Message, mayBeIgnored)+"; every response held it"
		case forClients.rank() < f.Severity.rank():
			f.Severity, f.Message = forClients, f.Message+"; a response may now hold what its readers do not expect"
		case !requests && f.Severity.atLeast(Risky):
			f.Witness = nil
			if f.Severity = forClients; forClients == Safe {
				f.Message += "; no request holds it"
			}
		}
	}
}

// swappedFindings holds the severities of the changes from the new release back to the old.
type swappedFindings map[swappedKey]Severity

// A swappedKey has no values for a field that came or went.
type swappedKey struct{ rule, path, values string }

func compareSwapped(t pair[*model.Type]) swappedFindings {
	c := newComparer()
	c.links = &links{}
	c.root(&schemaPair{old: t.new.Schema, new: t.old.Schema, valid: t.new.Schema})
	swapped := swappedFindings{}
	for _, f := range c.findings {
		for _, key := range []swappedKey{{f.Rule, f.Path, jsonvalue.Text([]any{f.New, f.Old})}, {f.Rule, f.Path, ""}} {
			if known, seen := swapped[key]; !seen || f.Severity.atLeast(known) {
				swapped[key] = f.Severity
			}
		}
	}
	return swapped
}

// severity says what a change does to the readers of a response.
func (s swappedFindings) severity(f *Finding) Severity {
	switch f.Rule {
	case fieldAdded.ID, requiredAdded.ID:
		if s[swappedKey{fieldRemoved.ID, f.Path, ""}] == Breaking { // the object was closed
			return Risky
		}
		return Safe
	case fieldRemoved.ID:
		if s[swappedKey{requiredAdded.ID, f.Path, ""}] == Breaking {
			return Breaking
		}
		return Risky
	case alternativesOverlap.ID:
		return Safe
	}
	if opposite(f.Rule) == "" {
		return f.Severity
	}
	values := jsonvalue.Text([]any{f.Old, f.New})
	for _, rule := range []string{opposite(f.Rule), f.Rule} {
		switch severity, found := s[swappedKey{rule, f.Path, values}]; {
		case !found:
		case severity == Breaking && (f.Rule == enumValueAdded.ID || f.Rule == enumRemoved.ID):
			return Risky // readers are expected to allow for values that they do not know
		default:
			return severity
		}
	}
	return Risky
}
