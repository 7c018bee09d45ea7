//go:build corpus

package cdk8s_test

import (
	"testing"

	"github.com/crdbind/crdbind/golden/internal/conformance"
	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/oracle"
)

func TestCorpusCompilesAndSynthesises(t *testing.T) {
	suites := conformance.Corpus(t)
	if p := checkSuites(t, suites); harness.Full() {
		for _, d := range oracle.Documents(t) {
			if d.HasKinds {
				p.generate(d.Package, d.Args()...)
			}
		}
		p.compile(harness.TypeScript5, "module", "--noEmit")
	}
}

// The schemas are those of the Zod target, whose own test tries the whole corpus on every run.
func TestCorpusGetsTheServersVerdictAtSynth(t *testing.T) {
	if !harness.Full() {
		t.Setenv("CRDBIND_PROJECTS", "keda")
	}
	checkVerdicts(t, conformance.Corpus(t))
}
