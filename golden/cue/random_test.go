package cue

import (
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/conformance"
	"github.com/crdbind/crdbind/golden/internal/harness"
)

func TestRandomCRDsGetTheServersVerdict(t *testing.T) {
	suites := conformance.Random(t)
	filled := &trialRun{defaults: "fill"}
	filled.conform(t, suites, filled.invalidPartOfDefault(t))
	(&trialRun{defaults: "none"}).conform(t, suites, conformance.Gap{
		Name: "undeclared fields beside defaults", Reason: "a check of the struct's own combinators can copy only its declared fields",
		Covers: func(c harness.Case, a conformance.Answer) bool {
			return a.Accept && slices.Equal(c.Reasons, []string{"schema"}) && strings.Contains(c.Message, "must validate")
		},
	})
}

func (r *trialRun) invalidPartOfDefault(t *testing.T) conformance.Gap {
	return conformance.Gap{
		Name: "an invalid part of a default", Reason: "CUE takes it for the whole default, which is valid",
		Covers: func(c harness.Case, a conformance.Answer) bool {
			return a.Accept && !c.AcceptStrict && r.tookDefaultWithin(decode(t, c.Object), decode(t, a.Stored))
		},
	}
}

func (r *trialRun) tookDefaultWithin(object, exported any) bool {
	for key, member := range children(object) {
		if r.tookDefaultWithin(member, children(exported)[key]) {
			return true
		}
	}
	return r.tookDefault(object, exported)
}
