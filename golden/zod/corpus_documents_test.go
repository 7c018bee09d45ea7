//go:build corpus

package zod_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/oracle"
)

func TestCorpusDocumentsGetTheValidatorsVerdicts(t *testing.T) {
	checkDocuments(t, "corpus-documents", oracle.Documents(t), 6, expectAll)
}

func TestArgoExamplesGetTheValidatorsVerdicts(t *testing.T) {
	d, instances := oracle.ArgoExamples(t)
	dir := zod4.folder(t, "argo")
	zod4.generate(t, dir, d.Args()...)
	expectAll(t, dir, validated(dir, instances))
}

func TestJSONSchemaSuite(t *testing.T) {
	for _, f := range []flavour{zod4, zod3} {
		t.Run(f.String(), func(t *testing.T) {
			dir := f.folder(t, "suite")
			suite := oracle.GenerateSuite(t, filepath.Join(dir, "schemas"), f.flags(dir)...)
			probes := validated(dir, suite.Instances())
			verdicts := make([]bool, len(probes))
			for i, p := range probes {
				verdicts[i] = p.Accept
			}
			for _, m := range run(t, dir, probes) {
				if m.Detail != "accepted" && !strings.HasPrefix(m.Detail, "refused") {
					t.Error(m)
					continue
				}
				verdicts[m.Index] = !verdicts[m.Index]
			}
			suite.Check(t, verdicts, 0.90, nil)
			compile(t, dir, harness.TypeScript7, strictest)
		})
	}
}
