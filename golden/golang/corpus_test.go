//go:build corpus

package golang_test

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/oracle"
)

// TestCorpus generates all projects in one run, and each alone. A project alone must give the very files that it
// gives among the others, so that compiling those proves both.
func TestCorpus(t *testing.T) {
	together, alone := newOutput(t, "corpus"), newOutput(t, "corpus-alone")
	var sources []string
	for _, project := range harness.Projects(t) {
		sources = append(sources, harness.Corpus(t, "crds", project))
	}
	var trips []trip
	warnings := map[string]string{}
	for _, reuse := range reuseModes {
		together.generate(t, reuse, reuse, sources...)
		all := together.files(t, reuse)
		for i, project := range harness.Projects(t) {
			said := alone.generate(t, path.Join(reuse, project), reuse, sources[i])
			for name, content := range alone.files(t, path.Join(reuse, project)) {
				warnings[path.Join(reuse, path.Dir(name))] = said
				if content != all[name] {
					t.Errorf("%s differs when %s is generated alone with go.reuse=%s", name, project, reuse)
				}
			}
			trips = append(trips, storedTrips(reuse, harness.CorpusCases(t, project, 1))...)
		}
		checkNameLengths(t, reuse, all)
	}
	together.vet(t)
	checkTrips(t, trips, together.drive(t, trips), func(pkg string) string { return warnings[pkg] })
}

func TestCorpusDocuments(t *testing.T) {
	argo, examples := oracle.ArgoExamples(t)
	if !slices.Contains(oracle.Documents(t), argo) {
		examples = nil
	}
	valid := slices.DeleteFunc(slices.Clone(examples), func(example oracle.Instance) bool { return !example.Valid })
	t.Logf("%d of the %d Argo examples are valid, and are taken through Root", len(valid), len(examples))
	checkDocuments(t, newOutput(t, "corpus-documents"), oracle.Documents(t), 6, valid)
}

var typeDeclaration = regexp.MustCompile(`(?m)^type ([A-Z]\w*) `)

func checkNameLengths(t *testing.T, reuse string, files map[string]string) {
	t.Helper()
	short, total, lines := 0, 0, 0
	for _, content := range files {
		lines += strings.Count(content, "\n")
		for _, match := range typeDeclaration.FindAllStringSubmatch(content, -1) {
			if total++; len(match[1]) <= 40 {
				short++
			}
		}
	}
	t.Logf("go.reuse=%s: %d lines; %d of %d type names (%.1f%%) have at most 40 characters", reuse, lines, short, total, 100*float64(short)/float64(total))
	if 100*short < 95*total {
		t.Error("that is under 95%")
	}
}
