package zod_test

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// fixtures gives the shared cases, and a CRD made of the corners of the server's behaviour.
func fixtures(t *testing.T) []harness.Fixture {
	corners := harness.Fixture{
		Name: "corners", IsCRD: true,
		Input: testdata("corners", "input.yaml"), Valid: testdata("corners", "valid.yaml"), Invalid: testdata("corners", "invalid.yaml"),
	}
	return append(harness.Fixtures(t), corners)
}

// documents reads a YAML stream.
func documents(t *testing.T, path string) []json.RawMessage {
	t.Helper()
	var all []json.RawMessage
	for text := range strings.SplitSeq(harness.ReadFile(t, path), "\n---\n") {
		document, err := yaml.YAMLToJSON([]byte(text))
		harness.Must(t, err)
		all = append(all, document)
	}
	return all
}

func TestFixturesGetTheServersVerdicts(t *testing.T) {
	cases := map[string][]harness.Case{}
	for _, fixture := range fixtures(t) {
		if !fixture.IsCRD {
			continue
		}
		mutants := 150
		if fixture.Name == "corners" {
			mutants = 3000
		}
		valid, invalid := harness.Judge(t, fixture.Input, fixture.Valid, 1, mutants), harness.Judge(t, fixture.Input, fixture.Invalid, 2, 0)
		cases[fixture.Name] = append(valid, invalid...)
		for _, c := range cases[fixture.Name] {
			if c.Change == "" && strings.HasSuffix(c.Origin, ".yaml") && c.AcceptStrict != (c.Origin == "valid.yaml") {
				t.Errorf("%s: %s does not belong in %s: %s", fixture.Name, c.Object, c.Origin, c.Message)
			}
		}
	}
	for _, f := range flavours {
		t.Run(f.String(), func(t *testing.T) {
			dir := f.folder(t, "fixtures")
			var probes []probe
			for _, fixture := range fixtures(t) {
				output := filepath.Join(dir, fixture.Name)
				if printed := f.generate(t, output, fixture.Input); strings.Contains(printed, "not-enforced") {
					t.Errorf("%s is not enforced in full:\n%s", fixture.Name, printed)
				}
				probes = append(probes, f.judged(output, cases[fixture.Name])...)
			}
			expectAll(t, dir, probes)
			compile(t, dir, harness.TypeScript7, strictest)
		})
	}
}

func TestRecursiveReferences(t *testing.T) {
	path := func(name string) string { return harness.Repo("fixtures", "cases", "openapi-recursive-refs", name) }
	for _, f := range []flavour{zod4, zod3} {
		dir := f.folder(t, "recursive")
		f.generate(t, dir, "--package", "shelving", path("input.yaml"))
		var probes []probe
		for name, accept := range map[string]bool{"valid.yaml": true, "invalid.yaml": false} {
			for _, value := range documents(t, path(name)) {
				probes = append(probes, probe{filepath.Join(dir, "shelving", "index.ts"), "ShelfSchema", value, accept, value, string(value)})
			}
		}
		expectAll(t, dir, probes)
	}
}
