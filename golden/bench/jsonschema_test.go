//go:build corpus

package bench

import (
	"path/filepath"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/plainschema"
)

// BenchmarkBesidePlainSchemas runs kubeconform on projects' own examples, where most of its time goes to loading schemas.
func BenchmarkBesidePlainSchemas(b *testing.B) {
	dir := harness.WorkDir(b, "bench/kubeconform")
	for _, project := range harness.Projects(b) {
		crds := harness.Corpus(b, "crds", project)
		harness.Generate(b, "--emit", "jsonschema="+filepath.Join(dir, "ours"), crds)
		plainschema.Write(b, filepath.Join(dir, "plain"), crds)
	}
	compare := func(what string, projects []string) {
		with := func(schemas string) func() cost {
			args := []string{"-n", "1", "-ignore-missing-schemas", "-schema-location", plainschema.Location(filepath.Join(dir, schemas))}
			for _, project := range projects {
				args = append(args, harness.Corpus(b, "examples", project))
			}
			return func() cost { return run(b, dir, 1, harness.Tool(b, "kubeconform"), args...) }
		}
		ours, plain := beside(1, with("ours"), with("plain"))
		row("kubeconform on "+what+", CPU", ours.cpu, "plain schemas", plain.cpu, "s", 1.0/3)
	}
	compare("five projects", validatedProjects)
	compare("the whole corpus", harness.Projects(b))
	row("JSON Schemas of the corpus", megabytes(b, filepath.Join(dir, "ours")), "plain schemas", megabytes(b, filepath.Join(dir, "plain")), "MB", 0)
}
