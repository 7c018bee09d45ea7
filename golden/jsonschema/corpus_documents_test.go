//go:build corpus

package jsonschema

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/oracle"
)

// The documents that have kinds are large and much alike, so by default one stands for all.
func TestCorpusDocuments(t *testing.T) {
	agreeOnDocuments(t, slices.DeleteFunc(oracle.Documents(t), func(d oracle.Document) bool {
		return d.HasKinds && d.Package != "kubeapps" && !harness.Full()
	}), 2)
}

func TestSuite(t *testing.T) {
	dir, compiler := harness.WorkDir(t, "jsonschema/suite"), newCompiler()
	suite := oracle.GenerateSuite(t, t.TempDir(), "--emit", "jsonschema="+dir)
	var verdicts []bool
	for _, instance := range suite.Instances() {
		verdicts = append(verdicts, validate(t, compiler, filepath.Join(dir, instance.Package+".json"), instance) == nil)
	}
	suite.Check(t, verdicts, 1241.0/1263, nil)
}
