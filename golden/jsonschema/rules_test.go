package jsonschema

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/crdbind/crdbind/golden/internal/conformance"
	"github.com/crdbind/crdbind/golden/internal/harness"
)

// A rule and its negation both refuse a value on which the rule fails, so the pair tells true, false and failure apart.
func TestRulesMatchTheServer(t *testing.T) {
	var trial struct {
		Schema object
		Values []json.RawMessage
		Rules  []string
	}
	harness.Must(t, yaml.UnmarshalStrict([]byte(harness.ReadFile(t, filepath.Join("testdata", "rules.yaml"))), &trial))
	var crds, objects []string
	for _, rule := range trial.Rules {
		for _, rule := range []string{rule, "!(" + rule + ")"} {
			spec := object{"x-kubernetes-validations": []any{object{"rule": rule}}}
			maps.Copy(spec, trial.Schema)
			kind := fmt.Sprint("T", len(crds))
			crd, err := json.Marshal(object{
				"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": object{"name": strings.ToLower(kind) + "s.example.com"},
				"spec": object{
					"group": "example.com", "scope": "Cluster", "names": object{"kind": kind, "plural": strings.ToLower(kind) + "s"},
					"versions": []any{object{"name": "v1", "served": true, "storage": true, "schema": object{
						"openAPIV3Schema": object{"type": "object", "properties": object{"spec": spec}},
					}}},
				},
			})
			harness.Must(t, err)
			crds = append(crds, string(crd))
			for _, value := range trial.Values {
				objects = append(objects, fmt.Sprintf(`{"apiVersion": "example.com/v1", "kind": %q, "spec": %s}`, kind, value))
			}
		}
	}
	input, examples := filepath.Join(t.TempDir(), "crds.yaml"), filepath.Join(t.TempDir(), "values.yaml")
	harness.WriteFile(t, input, strings.Join(crds, "\n---\n"))
	harness.WriteFile(t, examples, strings.Join(objects, "\n---\n"))
	suite := conformance.Suite{Name: "rules", CRDs: input, Cases: harness.Judge(t, input, examples, 1, 0)}
	conformance.Target{Strict: true, Ask: askAjv("--strict")}.Run(t, []conformance.Suite{suite})
}

func TestCountsOfKeysLoosenNoMoreThanTheyMust(t *testing.T) {
	file := harness.Repo("golden", "jsonschema", "testdata", "loosened.yaml")
	suite := conformance.Suite{Name: "loosened", CRDs: file, Cases: harness.Judge(t, file, file, 1, 0)}
	conformance.Target{Strict: true, Ask: askAjv()}.Run(t, []conformance.Suite{suite})
	conformance.Target{Ask: askAjv(allowUnknown...)}.Run(t, []conformance.Suite{suite})
}

func TestOneWarningCountsWhatIsLeftToValidate(t *testing.T) {
	stderr := harness.Generate(t, "--emit", "jsonschema="+t.TempDir(), harness.Repo("golden", "cue", "testdata", "ferry.yaml"))
	if strings.Count(stderr, "warning[") != 1 || !strings.Contains(stderr, "3 CEL rules, 1 list key") || !strings.Contains(stderr, "crdbind validate") {
		t.Error(stderr)
	}
}

func TestMetadataAndScaleMatchTheServer(t *testing.T) {
	crds := harness.Repo("golden", "cue", "testdata", "resources.yaml")
	cases := harness.Judge(t, crds, harness.Repo("golden", "cue", "testdata", "resources-objects.yaml"), 1, 0)
	generatedName := conformance.Gap{
		Name: "a generated name", Reason: "it is not in the object, so the CRD's own limits on names cannot reach it",
		Covers: func(c harness.Case, a conformance.Answer) bool {
			return a.Accept && (strings.Contains(string(c.Object), `"xa-"`) || strings.Contains(string(c.Object), `"abcdef-"`))
		},
	}
	serverDetail := wronglyAccepted("metadata that controllers write", "checking it would slow the loading of every schema", "metadata",
		"Only one reference", "cannot be both set", "managedFields")
	conformance.Target{Strict: true, Ask: askAjv(), Gaps: []conformance.Gap{generatedName, serverDetail}}.Run(t, []conformance.Suite{{Name: "resources", CRDs: crds, Cases: cases}})
}
