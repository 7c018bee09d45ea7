//go:build corpus

package zod_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/oracle"
)

// knownGaps gives the reason for each schema that some instance gets another verdict from.
var knownGaps = map[string]string{
	"kratos UpdateVerificationFlowBody": "a value that matches two variants is valid if its discriminator names one of them",
}

func TestCorpusDocumentsGetTheValidatorsVerdicts(t *testing.T) {
	checkDocuments(t, "corpus-documents", oracle.Documents(t), 6, func(t *testing.T, dir string, probes []probe) {
		mismatches := run(t, dir, probes)
		t.Logf("%d of %d verdicts and values match", len(probes)-len(mismatches), len(probes))
		if len(mismatches)*200 > len(probes) {
			t.Error("want at least 99.5%")
		}
		wrong := map[string]bool{}
		for _, m := range mismatches {
			schema, _, _ := strings.Cut(m.Label, ",")
			if wrong[schema] = true; knownGaps[schema] == "" || m.Detail != "accepted" {
				t.Error(m)
			}
		}
		for schema := range knownGaps {
			if !wrong[schema] && slices.ContainsFunc(probes, func(p probe) bool { return strings.HasPrefix(p.Label, schema+",") }) {
				t.Errorf("%s now matches; remove it from the known gaps", schema)
			}
		}
	})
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
