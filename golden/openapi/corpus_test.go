//go:build corpus

package openapi

import (
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/oracle"
)

func TestModelKeepsTheVerdictsOfTheCorpus(t *testing.T) {
	perSchema := 3
	if harness.Full() {
		perSchema = 9
	}
	for _, d := range oracle.DistinctDocuments(t) {
		t.Run(d.Package, func(t *testing.T) { checkVerdicts(t, d, oracle.Instances(t, d, 2, perSchema)) })
	}
	t.Run("examples", func(t *testing.T) {
		d, examples := oracle.ArgoExamples(t)
		checkVerdicts(t, d, examples)
	})
}

func TestModelKeepsTheVerdictsOfTheSuite(t *testing.T) {
	suite := oracle.WriteSuite(t, harness.WorkDir(t, "openapi-suite"))
	m := readModel(t, suite.Run(t, "inspect", "--format", "json").Stdout)
	suite.Check(t, m.verdicts(t, suite.Instances()), 0.97, nil)
}
