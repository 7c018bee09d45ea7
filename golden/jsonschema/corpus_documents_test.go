//go:build corpus

package jsonschema

import (
	"path/filepath"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/oracle"
)

func TestCorpusDocuments(t *testing.T) { agreeOnDocuments(t, oracle.DistinctDocuments(t), 2) }

func TestSuite(t *testing.T) {
	dir, compiler := harness.WorkDir(t, "jsonschema/suite"), newCompiler()
	suite := oracle.GenerateSuite(t, t.TempDir(), "--emit", "jsonschema="+dir)
	var verdicts []bool
	for _, instance := range suite.Instances() {
		verdicts = append(verdicts, validate(t, compiler, filepath.Join(dir, instance.Package+".json"), instance) == nil)
	}
	suite.Check(t, verdicts, 1241.0/1263, nil)
}
