//go:build corpus

package bench

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/plainschema"
)

// BenchmarkBesidePlainSchemas runs kubeconform on the corpus's examples, and on the judge's cases.
func BenchmarkBesidePlainSchemas(b *testing.B) {
	dir := harness.WorkDir(b, "bench/kubeconform")
	var cases strings.Builder
	var examples []string
	for _, project := range harness.Projects(b) {
		crds := harness.Corpus(b, "crds", project)
		harness.Generate(b, "--emit", "jsonschema="+filepath.Join(dir, "ours"), crds)
		plainschema.Write(b, filepath.Join(dir, "plain"), crds)
		examples = append(examples, harness.Corpus(b, "examples", project))
		for _, c := range harness.CorpusCases(b, project, 1) {
			cases.WriteString(string(c.Object) + "\n---\n")
		}
	}
	harness.WriteFile(b, filepath.Join(dir, "cases.yaml"), cases.String())

	compare := func(what string, manifests ...string) {
		with := func(schemas string) func() cost {
			args := append([]string{"-n", "1", "-ignore-missing-schemas", "-schema-location", plainschema.Location(filepath.Join(dir, schemas))}, manifests...)
			return func() cost { return run(b, dir, 1, harness.Tool(b, "kubeconform"), args...) }
		}
		ours, plain := beside(1, with("ours"), with("plain"))
		row("kubeconform on "+what+", CPU", ours.cpu, "plain schemas", plain.cpu, "s", 1.0/3)
	}
	compare("the examples", examples...)
	compare("the judge's cases", "cases.yaml")
	row("JSON Schemas of the corpus", megabytes(b, filepath.Join(dir, "ours")), "plain schemas", megabytes(b, filepath.Join(dir, "plain")), "MB", 0)
}
