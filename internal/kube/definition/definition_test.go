package definition_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/generator/validate"
	"github.com/crdbind/crdbind/internal/kube/definition"
)

// The tests in golden/validate/kinds hold paths and types to the server's. These cover what is ours: messages and places.

const good = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: coops.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Coop, plural: coops}
  versions:
    - name: v1
      served: true
      storage: true
      additionalPrinterColumns: [{name: Hens, type: integer, jsonPath: .hens}]
      schema:
        openAPIV3Schema:
          type: object
          properties:
            hens: {type: integer, minimum: 1, default: 3}
            door: {anyOf: [{type: integer}, {type: string}], x-kubernetes-preserve-unknown-fields: true}
            any: {type: object, additionalProperties: true}
            names:
              type: array
              maxItems: 10
              x-kubernetes-validations:
                - rule: self.all(a, self.exists_one(b, a == b))
              items: {type: string, maxLength: 10}
`

func edited(t *testing.T, edits ...string) string {
	t.Helper()
	text := good
	for i := 0; i < len(edits); i += 2 {
		if !strings.Contains(text, edits[i]) {
			t.Fatalf("the CRD has no %q", edits[i])
		}
		text = strings.Replace(text, edits[i], edits[i+1], 1)
	}
	return text
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestErrorsPointIntoTheFile(t *testing.T) {
	const schema = "[spec versions 0 schema openAPIV3Schema properties "
	v, err := validate.New(nil, validate.Options{})
	must(t, err)
	for _, c := range []struct{ from, to, want string }{
		{"", "", ""},
		{"scope: Namespaced", "scope: namespaced", `spec.scope [spec scope] cannot be "namespaced"; did you mean "Namespaced"?`},
		{"jsonPath: .hens", "jsonPath: hens",
			"spec.additionalPrinterColumns[0].JSONPath [spec versions 0 additionalPrinterColumns 0 jsonPath] must start with a dot, as .spec.size does"},
		{"minimum: 1", "minimun: 1",
			"spec.versions[0].schema.openAPIV3Schema.properties.hens.minimun " + schema + `hens minimun] unknown field; did you mean "minimum"?`},
		{"maxLength: 10", "maxLength: 10, misspelt: 1", ""},
		{"{type: integer, minimum", "{minimum",
			"spec.validation.openAPIV3Schema.properties[hens].type " + schema + "hens type] is required; for a value of any type, write x-kubernetes-preserve-unknown-fields: true"},
	} {
		var crd map[string]any
		must(t, yaml.Unmarshal([]byte(edited(t, c.from, c.to)), &crd))
		got := ""
		for _, e := range v.Create(crd).Errors {
			got += fmt.Sprint(e.Path, " ", e.Steps, " ", e.Message)
		}
		if got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.to, got, c.want)
		}
	}
}

func load(t *testing.T, text string) []*model.Kind {
	t.Helper()
	file := filepath.Join(t.TempDir(), "crd.yaml")
	must(t, os.WriteFile(file, []byte(text), 0o644))
	m, _, err := generator.Load(t.Context(), []string{file}, generator.LoadOptions{})
	must(t, err)
	return m.Packages[0].Kinds
}

func TestRefusals(t *testing.T) {
	old := load(t, good)
	for _, c := range []struct {
		from, to string
		cause    definition.Cause
		want     string
	}{
		{"", "", 0, ""},
		{"minimum: 1", "minimum: 5", definition.BadDefault, "17 hens: default: must be at least 5"},
		{"type: string, maxLength", "type: string, nullable: true, uniqueItems: true, maxLength", definition.BadSchema, "25 names[]: uniqueItems: cannot be true"},
		{"a == b", "a == 1", definition.BadRule, "24 names: rule: cannot be compiled"},
		{"maxItems: 10", "maxItems: 2000", definition.CostlyRule, "24 names: rule: its estimated cost is"},
		{"type: integer, jsonPath", "type: int, jsonPath", definition.BadSetting, `9 : additionalPrinterColumns[0].type: cannot be "int"`},
		{"scope: Namespaced", "scope: Cluster", definition.Immutable, `1 : spec.scope cannot change from "Namespaced" to "Cluster"`},
		{"name: v1", "name: v2", definition.StoredVersion, "1 : objects may be stored as v1"},
	} {
		refusals := definition.Refusals(old, load(t, edited(t, c.from, c.to)))
		if c.want == "" && len(refusals) == 0 {
			continue
		}
		if len(refusals) != 1 {
			t.Errorf("%s: got %+v, want one", c.to, refusals)
			continue
		}
		r := refusals[0]
		if got := fmt.Sprintf("%d %s: %s", r.Pos.Line, r.Path, r.Message); r.Cause != c.cause || r.InOld || !strings.HasPrefix(got, c.want) {
			t.Errorf("%s:\n got %d %s\nwant %d %s", c.to, r.Cause, got, c.cause, c.want)
		}
	}
}

func TestAFaultOfBothReleasesIsMarked(t *testing.T) {
	bad := load(t, edited(t, "minimum: 1", "minimum: 5"))
	if refusals := definition.Refusals(bad, bad); len(refusals) != 1 || !refusals[0].InOld {
		t.Errorf("got %+v", refusals)
	}
}

func TestUnchangedRulesCountTowardsTheTotal(t *testing.T) {
	const rule = "                - rule: self.all(a, self.exists_one(b, a == b))\n"
	with := func(rules int) []*model.Kind {
		return load(t, edited(t, "maxItems: 10", "maxItems: 1000", rule, strings.Repeat(rule, rules)+"                - rule: size(self) > "+fmt.Sprint(rules)+"\n"))
	}
	for rules, wantRefused := range map[int]bool{10: false, 30: true} {
		refusals := definition.Refusals(with(10), with(rules))
		if refused := len(refusals) > 0 && refusals[0].Cause == definition.CostlyRule; refused != wantRefused {
			t.Errorf("%d rules: got %+v", rules, refusals)
		}
	}
}
