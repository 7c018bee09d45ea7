//go:build corpus

package zod_test

import (
	"path/filepath"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/oracle"
)

// knownGaps gives the reason for each schema that some instance gets another verdict from.
var knownGaps = map[string]string{
	"kratos UpdateVerificationFlowBody": "a value that matches two variants is valid if its discriminator names one of them",
}

func TestCorpusDocumentsGetTheValidatorsVerdicts(t *testing.T) {
	checkDocuments(t, "corpus-documents", releases(), oracle.Documents(t), 6, knownGaps)
}

func TestArgoExamplesGetTheValidatorsVerdicts(t *testing.T) {
	d, instances := oracle.ArgoExamples(t)
	dir := zod4.folder(t, "argo")
	zod4.generate(t, dir, d.Args()...)
	expectVerdicts(t, dir, instances, nil)
}

func TestJSONSchemaSuite(t *testing.T) {
	for _, f := range releases() {
		t.Run(f.String(), func(t *testing.T) {
			dir := f.folder(t, "suite")
			suite := oracle.GenerateSuite(t, filepath.Join(dir, "schemas"), f.flags(dir)...)
			suite.Check(t, verdicts(t, dir, suite.Instances()), 1241.0/1263, nil)
			compile(t, dir, harness.TypeScript7, strictest)
		})
	}
}
