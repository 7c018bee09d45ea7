package zod_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/oracle"
)

// validated turns the independent validator's instances into probes of the output under dir.
// A valid value must come back unchanged.
func validated(dir string, instances []oracle.Instance) []probe {
	probes := make([]probe, len(instances))
	for i, instance := range instances {
		probes[i] = probe{
			Module: filepath.Join(dir, instance.Package, "index.ts"), Schema: instance.Type + "Schema",
			Value: instance.Value, Accept: instance.Valid, Stored: instance.Value,
			Label: fmt.Sprintf("%s %s, %s, %.200s (the validator: %.200s)", instance.Package, instance.Type, instance.Origin, instance.Value, instance.Reason),
		}
	}
	return probes
}

// checkDocuments compiles each document's output for both releases of Zod, and compares its verdicts with the validator's.
func checkDocuments(t *testing.T, name string, documents []oracle.Document, perSchema int, expect func(*testing.T, string, []probe)) {
	instances := map[string][]oracle.Instance{}
	for _, d := range documents {
		instances[d.Package] = oracle.Instances(t, d, 1, perSchema)
	}
	for _, f := range []flavour{zod4, zod3} {
		t.Run(f.String(), func(t *testing.T) {
			dir := f.folder(t, name)
			var probes []probe
			for _, d := range documents {
				output := filepath.Join(dir, d.Package)
				f.generate(t, output, d.Args()...)
				probes = append(probes, validated(output, instances[d.Package])...)
			}
			expect(t, dir, probes)
			compile(t, dir, harness.TypeScript7, strictest)
			if f == zod4 {
				addUncast(t, dir)
				compile(t, dir, harness.TypeScript7)
			}
		})
	}
}

func TestFixtureDocumentsGetTheValidatorsVerdicts(t *testing.T) {
	checkDocuments(t, "fixture-documents", oracle.Fixtures(t), 150, expectAll)
}
