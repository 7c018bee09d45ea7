//go:build corpus

package golang_test

import (
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// TestEmbeddedCorpusKeepsItsValidation wraps each corpus kind's spec in a kind of a user's own.
func TestEmbeddedCorpusKeepsItsValidation(t *testing.T) {
	inputs := map[string]string{}
	for _, project := range harness.SomeProjects(t) {
		inputs[project] = harness.Corpus(t, "crds", project)
	}
	reuseModes := []string{"none"}
	if harness.Full() {
		reuseModes = append(reuseModes, "kubernetes")
	}
	wrapped := wrapSpecs(t, newOutput(t, "embedded-corpus"), inputs, reuseModes...)
	var verdicts verdictTally
	for project, input := range inputs {
		verdicts.compare(t, project, input, wrapped, harness.CorpusCases(t, project, 1))
	}
	if same := verdicts.check(t); 100*same < 99*verdicts.changes {
		t.Error("that is under 99%")
	}
}
