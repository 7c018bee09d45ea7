//go:build corpus

package kinds_test

import (
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

func TestNoRealDefinitionIsRefused(t *testing.T) {
	for _, project := range harness.Projects(t) {
		harness.Run(t, "", harness.Crdbind(t), "validate", "--missing-schemas", "skip", harness.Corpus(t, "crds", project))
	}
}

// TestCorpusDefinitions holds every verdict, path and type to the judge's, for real CRDs and copies with one change.
func TestCorpusDefinitions(t *testing.T) {
	v, mutants := newValidator(t, ""), map[bool]int{false: 5, true: 10}[harness.Full()]
	var total, refused, same int
	for _, project := range harness.SomeProjects(t) {
		for _, seed := range harness.Seeds() {
			for _, r := range harness.JudgeDefinitions(t, harness.Corpus(t, "crds", project), seed, mutants) {
				if total++; !r.Accept {
					refused++
				}
				if diff := differences(r.Errors, v.judge(nil, decode(t, r.Object)).Errors); diff != "" {
					t.Errorf("%s, %s\n%s", r.Origin, r.Change, diff)
				} else {
					same++
				}
			}
		}
	}
	t.Logf("%d of %d answers are the judge's, which refuses %d", same, total, refused)
}
