package zod_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/oracle"
)

// verdicts parses instances with the output under dir. A value that is accepted must come back unchanged.
func verdicts(t *testing.T, dir string, instances []oracle.Instance) []bool {
	t.Helper()
	var probes []probe
	for _, instance := range instances {
		probes = append(probes, probe{filepath.Join(dir, instance.Package, "index.ts"), instance.Type + "Schema", instance.Value})
	}
	var accepted []bool
	for i, answer := range ask(t, dir, probes) {
		var given, parsed any
		if accepted = append(accepted, answer.Accept); answer.Accept {
			harness.Must(t, json.Unmarshal(instances[i].Value, &given))
			harness.Must(t, json.Unmarshal(answer.Stored, &parsed))
		}
		if !reflect.DeepEqual(given, parsed) {
			t.Errorf("%s %s: %.300s becomes %.300s", instances[i].Package, instances[i].Type, instances[i].Value, answer.Stored)
		}
	}
	return accepted
}

// expectVerdicts fails for each wrong verdict, unless it accepts a value of a schema that has a reason in gaps.
func expectVerdicts(t *testing.T, dir string, instances []oracle.Instance, gaps map[string]string) {
	t.Helper()
	right, differs := 0, map[string]bool{}
	for i, accepted := range verdicts(t, dir, instances) {
		instance := instances[i]
		schema := instance.Package + " " + instance.Type
		if differs[schema] = differs[schema] || accepted != instance.Valid; accepted == instance.Valid {
			right++
		} else if !accepted || gaps[schema] == "" {
			t.Errorf("%s, %s: %.300s is accepted: %t (the validator: %.200s)", schema, instance.Origin, instance.Value, accepted, instance.Reason)
		}
	}
	for schema := range gaps {
		if differs, tried := differs[schema]; tried && !differs {
			t.Errorf("%s now matches; remove it from the known gaps", schema)
		}
	}
	t.Logf("%d of %d verdicts match", right, len(instances))
}

// checkDocuments compiles each document's output, and compares its verdicts with the independent validator's.
func checkDocuments(t *testing.T, name string, flavours []flavour, documents []oracle.Document, perSchema int, gaps map[string]string) {
	var instances []oracle.Instance
	for _, d := range documents {
		instances = append(instances, oracle.Instances(t, d, 1, perSchema)...)
	}
	for _, f := range flavours {
		t.Run(f.String(), func(t *testing.T) {
			dir := f.folder(t, name)
			for _, d := range documents {
				// Two documents may have the same kinds, so each has a folder of its own.
				f.generate(t, filepath.Join(dir, "all", d.Package), d.Args()...)
				harness.WriteFile(t, filepath.Join(dir, d.Package, "index.ts"), fmt.Sprintf(`export * from "../all/%s/%[1]s/index.js";`, d.Package))
			}
			expectVerdicts(t, dir, instances, gaps)
			compile(t, dir, harness.TypeScript7, strictest)
			if harness.Full() {
				checkClasses(t, dir)
			}
			if f == zod4 && harness.Full() {
				addUncast(t, dir)
				compile(t, dir, harness.TypeScript7)
			}
		})
	}
}

func TestFixtureDocumentsGetTheValidatorsVerdicts(t *testing.T) {
	checkDocuments(t, "fixture-documents", []flavour{zod4, zod3}, append(oracle.Fixtures(t), oracle.Cases(t)...), 100, nil)
}

func TestLargeDocumentIsSplit(t *testing.T) {
	const count = 1500
	// These two make a cycle that has no object in it.
	schemas := []string{`Nest: {type: object, additionalProperties: {$ref: "#/$defs/Nests"}}`, `Nests: {type: array, items: {$ref: "#/$defs/Nest"}}`}
	for i := range count {
		// Each pair refers to each other, and to the pair before.
		schemas = append(schemas, fmt.Sprintf(`S%d: {type: object, properties: {twin: {$ref: "#/$defs/S%d"}, last: {$ref: "#/$defs/L%d"}}}`, i, i^1, max(i/2-1, 0)),
			fmt.Sprintf(`L%d: {type: array, items: {$ref: "#/$defs/S%d"}}`, i, min(2*i, count-1)))
	}
	dir := generateInline(t, "split", `{$schema: "https://json-schema.org/draft/2020-12/schema", $defs: {`+strings.Join(schemas, ", ")+`}}`,
		`import { NestsSchema, S1000Schema, type S7 } from "./gen/input/index.js";
export const early: S7 = {};
NestsSchema.element.parse({ a: [{ b: [] }] });
if (S1000Schema.safeParse({ last: [{ twin: { twin: 1 } }] }).success) throw new Error("accepted");
`)
	parts, err := filepath.Glob(filepath.Join(dir, "gen", "input", "*.ts"))
	harness.Must(t, err)
	for _, part := range parts {
		if lines := strings.Count(harness.ReadFile(t, part), "\n"); lines > 6000 {
			t.Errorf("%s has %d lines", part, lines)
		}
	}
	compile(t, dir, harness.TypeScript7, strictest)
	execute(t, dir, "main.ts")
}
