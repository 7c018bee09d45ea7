//go:build corpus

package jsonschema

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/oracle"
)

// Ajv is slow to compile Kubernetes' own documents, which differ little from each other.
func TestCorpusDocuments(t *testing.T) {
	agreeOnDocuments(t, slices.DeleteFunc(oracle.Documents(t), func(d oracle.Document) bool {
		return strings.HasPrefix(d.Package, "kube") && d.Package != "kubeapps" || d.HasKinds && d.Package != "kubeapps" && !harness.Full()
	}), 2)
}

func TestSuite(t *testing.T) {
	dir := harness.WorkDir(t, "jsonschema/suite")
	suite := oracle.GenerateSuite(t, t.TempDir(), "--emit", "jsonschema="+dir)
	var questions []question
	for _, instance := range suite.Instances() {
		questions = append(questions, question{File: filepath.Join(dir, instance.Package+".json"), Value: instance.Value})
	}
	var verdicts []bool
	for _, answer := range ajv(t, questions) {
		verdicts = append(verdicts, answer.Accept)
	}
	suite.Check(t, verdicts, 0, suiteGaps)
}

var suiteGaps = map[string]string{}
