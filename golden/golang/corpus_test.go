//go:build corpus

package golang_test

import (
	"path"
	"slices"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/oracle"
)

// TestCorpusCompiles generates all projects in one run. Its variants and those of the round trips have each edition
// with and without go.apply.
func TestCorpusCompiles(t *testing.T) {
	out, checker := newOutput(t, "corpus-together"), newTypeChecker(t)
	var sources []string
	for _, project := range harness.Projects(t) {
		sources = append(sources, harness.Corpus(t, "crds", project))
	}
	for _, v := range byDefault(variant{1, "kubernetes", true}, variant{2, "kubernetes", false}) {
		out.generate(t, v.String(), v, sources...)
		files := out.files(t, v.String())
		checker.check(t, v.String(), files)
		if v.edition == 2 || harness.Full() {
			checkFormatting(t, files)
			checkProjectsAlone(t, v, files)
		}
	}
}

// checkProjectsAlone holds each project alone to the very files that it gives among the others.
func checkProjectsAlone(t *testing.T, v variant, together map[string]string) {
	alone := newOutput(t, "corpus-alone")
	for _, project := range harness.Projects(t) {
		alone.generate(t, project, v, harness.Corpus(t, "crds", project))
		for name, content := range alone.files(t, project) {
			if content != together[name] {
				t.Errorf("%s differs when %s is generated alone as %s", name, project, v)
			}
		}
	}
}

// TestCorpusRoundTrips takes every stored object through compiled code.
func TestCorpusRoundTrips(t *testing.T) {
	out := newOutput(t, "corpus")
	var trips []trip
	warnings := map[string]string{}
	for _, project := range harness.Projects(t) {
		cases := harness.CorpusCases(t, project, 1)
		variants := byDefault(reusing1)
		if slices.Contains(harness.SomeProjects(t), project) {
			variants = byDefault(reusing1, exact2)
		}
		for _, v := range variants {
			folder := path.Join(v.String(), project)
			warnings[folder] = out.generate(t, folder, v, harness.Corpus(t, "crds", project))
			trips = append(trips, storedTrips(folder, cases)...)
		}
	}
	if harness.Full() {
		out.vet(t)
	}
	checkTrips(t, trips, out.drive(t, trips), func(pkg string) string { return warnings[path.Dir(path.Dir(pkg))] })
}

func TestCorpusDocuments(t *testing.T) {
	argo, examples := oracle.ArgoExamples(t)
	if !slices.Contains(oracle.Documents(t), argo) {
		examples = nil
	}
	valid := slices.DeleteFunc(slices.Clone(examples), func(example oracle.Instance) bool { return !example.Valid })
	t.Logf("%d of the %d Argo examples are valid, and are taken through Root", len(valid), len(examples))
	checkDocuments(t, newOutput(t, "corpus-documents"), oracle.DistinctDocuments(t), 6, valid)
}
