//go:build corpus

package golang_test

import (
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// TestEmbeddedCorpusKeepsItsValidation wraps each corpus kind's spec in a kind of a user's own.
func TestEmbeddedCorpusKeepsItsValidation(t *testing.T) {
	// controller-gen and the judge are slow on large specs, so outside the full matrix a few projects stand for all.
	projects, reuseModes := []string{"cert-manager", "flink", "gateway-api", "keda"}, []string{"none"}
	if harness.Full() {
		projects, reuseModes = harness.Projects(t), append(reuseModes, "kubernetes")
	}
	inputs := map[string]string{}
	for _, project := range projects {
		inputs[project] = harness.Corpus(t, "crds", project)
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
