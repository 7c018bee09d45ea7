package golang_test

import (
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/crdbind/crdbind/golden/golang/driver"
	"github.com/crdbind/crdbind/golden/internal/harness"
)

// fixtures adds those that only Go finds hard to the shared ones.
func fixtures(t *testing.T) []harness.Fixture {
	all := harness.Fixtures(t)
	for _, name := range []string{"awkward", "barn"} {
		all = append(all, harness.Fixture{Name: name, Input: "testdata/" + name + ".yaml", Valid: "testdata/" + name + "-valid.yaml", IsCRD: true})
	}
	return all
}

// TestFixtures compiles the Go for every fixture, takes stored objects through it, and runs the tests in
// testdata/usage, which use it as a program would.
func TestFixtures(t *testing.T) {
	out := newOutput(t, "fixtures")
	var trips []trip
	warnings := map[string]string{}
	for _, fixture := range fixtures(t) {
		var cases []harness.Case
		if fixture.IsCRD {
			cases = harness.Judge(t, fixture.Input, fixture.Valid, 1, 60)
		}
		for _, v := range byDefault(exact1, reusing1, exact2, reusing2) {
			folder := path.Join(v.String(), fixture.Name)
			warnings[folder] = out.generate(t, folder, v, fixture.Input)
			trips = append(trips, storedTrips(folder, cases)...)
		}
	}
	for _, value := range yamlDocuments(t, harness.Repo("fixtures", "cases", "openapi-recursive-refs", "valid.yaml")) {
		trips = append(trips, trip{Request: driver.Request{Package: "none1/openapi-recursive-refs/input", Type: "Shelf", Value: value}})
	}
	out.generate(t, reusing1.String(), reusing1, "testdata/zoo.yaml")
	generateWithOverrides(t, out)
	out.vet(t)

	t.Run("round trips", func(t *testing.T) {
		checkTrips(t, trips, out.drive(t, trips), func(pkg string) string { return warnings[path.Dir(path.Dir(pkg))] })
	})
	t.Run("usage", func(t *testing.T) {
		harness.Must(t, os.CopyFS(filepath.Join(out.dir, "usage"), os.DirFS("testdata/usage")))
		result := harness.Run(t, out.dir, "go", "test", "-v", "./usage")
		t.Logf("%d usage tests pass", strings.Count(result.Stdout, "--- PASS"))
	})
}

// generateWithOverrides binds places of a fixture to types of the standard library, which have no DeepCopyInto.
func generateWithOverrides(t *testing.T, out output) {
	t.Helper()
	config := filepath.Join(out.dir, "overrides", "crdbind.yaml")
	harness.WriteFile(t, config, harness.ReadFile(t, "testdata/overrides.yaml"))
	harness.WriteFile(t, filepath.Join(out.dir, "overrides", "input.yaml"), harness.ReadFile(t, harness.Repo("fixtures", "cases", "empty-and-zero-values", "input.yaml")))
	harness.Generate(t, "--config", config)
}

// yamlDocuments gives each document of a file as JSON.
func yamlDocuments(t *testing.T, file string) [][]byte {
	t.Helper()
	var documents [][]byte
	for text := range strings.SplitSeq(harness.ReadFile(t, file), "\n---\n") {
		document, err := yaml.YAMLToJSON([]byte(text))
		harness.Must(t, err)
		documents = append(documents, document)
	}
	return documents
}
