// Package conformance holds a target's output to the judge's verdicts. A target supplies only how to generate and how
// to ask; the cases, the comparison and the gate are the same for all.
package conformance

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/randomcrd"
)

// A Suite is a source of CRDs, and the judge's cases for them.
type Suite struct {
	// Name can be part of a folder's.
	Name, CRDs string
	Cases      []harness.Case
}

// Fixtures gives a suite for each fixture that is a CRD.
func Fixtures(t *testing.T) (suites []Suite) {
	for _, f := range harness.Fixtures(t) {
		if f.IsCRD {
			suites = append(suites, Suite{f.Name, f.Input, harness.Judge(t, f.Input, filepath.Dir(f.Input), 1, 60)})
		}
	}
	return suites
}

// Random gives suites of random CRDs, each of a group of its own.
func Random(t *testing.T) (suites []Suite) {
	for seed := range int64(2 * len(harness.Seeds())) {
		crds, cases := randomcrd.Cases(t, seed)
		suites = append(suites, Suite{fmt.Sprint("random-", seed), crds, cases})
	}
	return suites
}

// Corpus gives a suite for each project. Only tests with the corpus build tag may use it.
func Corpus(t *testing.T) (suites []Suite) {
	for _, project := range harness.Projects(t) {
		suite := Suite{Name: project, CRDs: harness.Corpus(t, "crds", project)}
		for _, seed := range harness.Seeds() {
			suite.Cases = append(suite.Cases, harness.CorpusCases(t, project, seed)...)
		}
		suites = append(suites, suite)
	}
	return suites
}

// An Answer is what a target's output makes of one object.
type Answer struct {
	Accept bool `json:"accept"`
	// Stored is the value that an accepted object becomes. A target that gives none leaves it empty.
	Stored json.RawMessage `json:"stored,omitempty"`
	// Detail says why an object is refused.
	Detail string `json:"detail,omitempty"`
}

// A Gap is a known way in which a target differs from the server.
type Gap struct {
	Name, Reason string
	Covers       func(harness.Case, Answer) bool
}

// A Target adapts one emitter, with one setting of its options.
type Target struct {
	// Strict is set if the output refuses unknown fields, where the server by default prunes them.
	Strict bool
	// Ask generates code for the suites, and gives its answer to each case of each, in order.
	Ask  func(t *testing.T, suites []Suite) []Answer
	Gaps []Gap
}

// Run fails for each verdict or stored value that is not the judge's, unless a gap covers it, and logs the figures.
func (target Target) Run(t *testing.T, suites []Suite) {
	t.Helper()
	const mostShown = 20
	var cases []harness.Case
	for _, suite := range suites {
		cases = append(cases, suite.Cases...)
	}
	answers := target.Ask(t, suites)
	if len(answers) != len(cases) || len(cases) == 0 {
		t.Fatalf("%d answers to %d cases", len(answers), len(cases))
	}
	right, wrong, covered := 0, 0, make([]int, len(target.Gaps))
	for i, c := range cases {
		problem := target.problem(c, answers[i])
		if problem == "" {
			right++
		} else if gap := target.gap(c, answers[i]); gap >= 0 {
			covered[gap]++
		} else if wrong++; wrong <= mostShown {
			t.Errorf("%s %s from %s (%s) %.900s\n%.900s", c.APIVersion, c.Kind, c.Origin, c.Change, problem, c.Object)
		}
	}
	t.Logf("%d of %d answers are the server's, and %d are wrong", right, len(cases), wrong)
	for i, gap := range target.Gaps {
		t.Logf("%d differ by %s: %s", covered[i], gap.Name, gap.Reason)
	}
}

func (target Target) problem(c harness.Case, answer Answer) string {
	switch want := c.Accept && (c.AcceptStrict || !target.Strict); {
	case want && !answer.Accept:
		return "is wrongly refused: " + answer.Detail
	case !want && answer.Accept:
		return "is wrongly accepted; the server says " + c.Message
	case want && answer.Stored != nil && !equalJSON(c.Stored, answer.Stored):
		return fmt.Sprintf("becomes %.400s, and the server stores %.400s", answer.Stored, c.Stored)
	}
	return ""
}

func (target Target) gap(c harness.Case, answer Answer) int {
	for i, gap := range target.Gaps {
		if gap.Covers(c, answer) {
			return i
		}
	}
	return -1
}

func equalJSON(a, b json.RawMessage) bool {
	var x, y any
	return json.Unmarshal(a, &x) == nil && json.Unmarshal(b, &y) == nil && reflect.DeepEqual(x, y)
}
