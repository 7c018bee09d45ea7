//go:build corpus

package zod_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// generateCorpus writes the schemas of every CRD project to dir.
func generateCorpus(t *testing.T, f flavour, dir string) {
	t.Helper()
	var sources []string
	for _, project := range harness.Projects(t) {
		sources = append(sources, harness.Corpus(t, "crds", project))
	}
	if printed := f.generate(t, dir, sources...); strings.Contains(printed, "not-enforced") || strings.Contains(printed, "not-compiled") {
		t.Errorf("the corpus is not enforced in full:\n%s", printed)
	}
}

func TestCorpusGetsTheServersVerdicts(t *testing.T) {
	var cases []harness.Case
	for seed := 1; seed <= 3; seed++ {
		for _, project := range harness.Projects(t) {
			cases = append(cases, harness.CorpusCases(t, project, seed)...)
		}
	}
	for _, f := range flavours {
		t.Run(f.String(), func(t *testing.T) {
			dir := f.folder(t, "corpus")
			generateCorpus(t, f, filepath.Join(dir, "gen"))
			expectAll(t, dir, f.judged(filepath.Join(dir, "gen"), cases))
		})
	}
}

func TestCorpusCompiles(t *testing.T) {
	t.Run("zod4", func(t *testing.T) {
		dir := zod4.folder(t, "compile")
		generateCorpus(t, zod4, dir)
		compile(t, dir, harness.TypeScript5, strictest)
		compile(t, dir, harness.TypeScript7, strictest)
		addUncast(t, dir)
		compile(t, dir, harness.TypeScript7)
	})
	t.Run("zod3", func(t *testing.T) {
		f := flavour{major: 3, strict: true}
		dir := f.folder(t, "compile")
		generateCorpus(t, f, dir)
		compile(t, dir, harness.TypeScript7, strictest)
	})
}
