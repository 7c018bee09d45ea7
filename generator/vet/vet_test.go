package vet_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/generator/vet"
)

var formats = []vet.Format{vet.Text, vet.JSON, vet.GitHub, vet.SARIF, vet.JUnit}

const crd = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: coops.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Coop, plural: coops}
  versions:
  - {name: v0, served: false, storage: false, schema: {openAPIV3Schema: {type: object}}}
  - {name: v1beta1, served: true, storage: false, deprecated: true, schema: {openAPIV3Schema: {type: object}}}
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              hens: {type: integer, minimum: 1}
              site: {type: string, x-kubernetes-validations: [{rule: self == oldSelf, message: a coop cannot move}]}
              perches: {type: array, items: {type: object, required: [length], properties: {length: {type: integer}}}}
`

func coop(rest string) string {
	return "apiVersion: example.com/v1\nkind: Coop\nmetadata: {name: north}\n" + rest + "\n"
}

func written(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "objects.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func schemas(t *testing.T, text string) *vet.Schemas {
	t.Helper()
	s, err := vet.OpenSchemas(t.Context(), []string{"-"}, strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func run(t *testing.T, text string, options vet.Options) *vet.Report {
	t.Helper()
	options.Stdin = strings.NewReader(text)
	report, err := vet.Run(t.Context(), []string{"-"}, options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func printed(t *testing.T, report *vet.Report, format vet.Format) string {
	t.Helper()
	var b strings.Builder
	if err := report.Write(&b, vet.WriteOptions{Format: format}); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// outline gives each verdict with the places and types of its errors, and then the ids of the diagnostics.
func outline(report *vet.Report) string {
	var parts []string
	for _, result := range report.Results {
		part := string(result.Verdict)
		for _, e := range result.Errors {
			part += fmt.Sprintf(" %d:%d %s %s", e.Position.Line, e.Position.Column, e.Path, e.Type)
		}
		parts = append(parts, part)
	}
	for _, d := range report.Diagnostics {
		parts = append(parts, fmt.Sprintf("%s[%s]", d.Severity, d.ID))
	}
	return strings.Join(parts, "; ")
}

func TestVerdicts(t *testing.T) {
	inVersion := func(version string) string { return strings.Replace(coop(""), "/v1", "/"+version, 1) }
	ignoring := func(paths ...string) vet.Options { return vet.Options{IgnoreFields: paths} }
	const encrypted = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\ndata:\n  key: ENC[AES256_GCM,data:AA==,type:str]\nsops: {version: 3.9.0}\n"
	for name, test := range map[string]struct {
		text    string
		options vet.Options
		want    string
	}{
		"value":           {text: coop("spec:\n  hens: 0"), want: "invalid 5:9 spec.hens FieldValueInvalid"},
		"unknown key":     {text: coop("spec:\n  hen: 1"), want: "invalid 5:3 spec.hen UnknownField"},
		"missing key":     {text: coop("spec:\n  perches:\n  - {}"), want: "invalid 6:5 spec.perches[0].length FieldValueRequired"},
		"repeated key":    {text: coop("spec:\n  hens: 1\n  hens: 2"), want: "invalid 6:3 spec.hens DuplicateKey"},
		"overridden key":  {text: coop("spec:\n  <<: {hens: 0}\n  hens: 2"), want: "valid"},
		"no separator":    {text: coop("spec: {}") + coop("spec: {hens: 0}"), want: "invalid 5:1 apiVersion DuplicateKey"},
		"repeated object": {text: coop("---") + coop(""), want: "valid; valid; warning[duplicate-object]"},
		"bad document":    {text: "a: [\n---\n" + coop(""), want: "valid; error[syntax]"},
		"stray text":      {text: "WARNING: old chart\n---\n" + coop(""), want: "valid; warning[not-an-object]"},
		"no kind":         {text: "apiVersion: v1\nmetadata: {name: a}", want: "invalid 1:1 kind FieldValueRequired"},
		"kustomization":   {text: "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization", want: "skipped"},
		"review":          {text: "apiVersion: authentication.k8s.io/v1\nkind: TokenReview", want: "skipped"},
		"deprecated":      {text: inVersion("v1beta1"), want: "valid; warning[deprecated-version]"},
		"unserved":        {inVersion("v0"), vet.Options{SkipMissingSchemas: true}, "invalid 1:13 apiVersion FieldValueNotSupported"},
		"unknown kind":    {text: "apiVersion: a.io/v1\nkind: Barn", want: "invalid 2:7 kind MissingSchema"},
		"skipped kind":    {"apiVersion: a.io/v1\nkind: Barn", vet.Options{SkipMissingSchemas: true}, "skipped"},
		"skipped slip":    {"apiVersion: example.com/v1\nkind: Cop", vet.Options{SkipMissingSchemas: true}, "skipped; warning[missing-schema]"},
		"excluded":        {coop("spec: 1"), vet.Options{Exclude: []string{"example.com/*"}}, "skipped"},
		"not included":    {coop("spec: 1"), vet.Options{Include: []string{"core/v1/*"}}, "skipped; warning[filter-unmatched]"},
		"pruned":          {coop("spec: {hen: 1, hens: 0}"), vet.Options{IgnoreUnknownFields: true}, "invalid 4:22 spec.hens FieldValueInvalid"},

		"ignored in a list":   {coop("spec: {perches: [{length: $L}]}"), ignoring("spec.perches[].length"), "valid; warning[rules-not-checked]"},
		"ignored by a prefix": {coop("spec: {hens: 0}"), ignoring("spec.hen"), "invalid 4:14 spec.hens FieldValueInvalid"},
		"ignored label":       {strings.Replace(coop(""), "north", "north, labels: {a.io/b: $B}", 1), ignoring("metadata.labels.a.io/b"), "valid"},
		"encrypted":           {encrypted, ignoring("sops"), "valid"},

		"update":            {coop("spec: {site: b}"), vet.Options{Old: written(t, coop("spec: {site: a}"))}, "invalid 4:14 spec.site FieldValueInvalid"},
		"update of another": {coop("spec: {site: b}"), vet.Options{Old: written(t, strings.Replace(coop("spec: {site: a}"), "north", "north, namespace: b", 1))}, "valid"},
		"ratcheted":         {coop("spec: {hens: 0}"), vet.Options{Old: written(t, coop("spec: {hens: 0}"))}, "valid"},
		"unreadable old":    {coop(""), vet.Options{Old: written(t, "a: [")}, "valid; warning[update-not-checked]"},
	} {
		test.options.Schemas = schemas(t, crd)
		if got := outline(run(t, test.text, test.options)); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestWhichCRDServes(t *testing.T) {
	stricter, broken := strings.Replace(crd, "minimum: 1", "minimum: 5", 1), strings.Replace(crd, "minimum: 1", "pattern: '('", 1)
	other := strings.NewReplacer("Coop", "Barn", "coops", "barns").Replace(broken)
	for name, test := range map[string]struct{ given, among, want string }{
		"one among the manifests":         {"", stricter, "FieldValueInvalid"},
		"that before a given one":         {crd, stricter, "FieldValueInvalid"},
		"the last among the manifests":    {"", stricter + "---\n" + crd, "; warning[duplicate-object]"},
		"a given one before a broken one": {stricter, broken, "FieldValueInvalid"},
		"the last that is given":          {crd + "---\n" + stricter, "", "FieldValueInvalid; warning[duplicate-crd]"},
		"equal copies":                    {crd + "---\n" + crd, "", ""},
		"a broken one that is not needed": {other + "---\n" + crd, "", ""},
		"only a broken one":               {broken, "", "MissingSchema; warning[invalid-crd]"},
	} {
		var options vet.Options
		if test.given != "" {
			options.Schemas = schemas(t, test.given)
		}
		report := run(t, coop("spec: {hens: 2}\n---")+test.among, options)
		got := ""
		for _, e := range report.Results[0].Errors {
			got += e.Type
		}
		for _, d := range report.Diagnostics {
			got += fmt.Sprintf("; %s[%s]", d.Severity, d.ID)
		}
		if got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestSuggestedKinds(t *testing.T) {
	for text, want := range map[string]string{
		"{apiVersion: example.com/v1, kind: coop}":     `did you mean "Coop"?`,
		"{apiVersion: exmaple.com/v1, kind: Coop}":     `did you mean the group "example.com"?`,
		"{apiVersion: example.com/v2, kind: Coop}":     `use example.com/v1 or example.com/v1beta1`,
		"{apiVersion: apps/v1, kind: Deploymnet}":      `did you mean "Deployment"?`,
		"{apiVersion: v1, kind: Deployment}":           `apps`,
		"{apiVersion: serving.a.io/v1, kind: Service}": `give its CRD with --schemas`,
	} {
		if got := printed(t, run(t, text, vet.Options{Schemas: schemas(t, crd)}), vet.GitHub); !strings.Contains(got, want) {
			t.Errorf("%s gives %s", text, got)
		}
	}
}

func TestSecretsAreNeverPrinted(t *testing.T) {
	const head = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n"
	for _, text := range []string{
		head + "data: {key: hunter2!}",
		head + "data: hunter2",
		head + "data: [hunter2]",
		head + "key: hunter2",
		head + "stringData: {key: 7355608}",
		head + "stringData: {key: {inner: hunter2}}",
		head + "stringData: {key: hunter2, key: hunter2}",
		head + "stringData:\n  key: *hunter2",
		head + "stringData:\n  key: !!int hunter2",
		head + "stringData:\n  key: hunter2: x",
		head + "stringData:\n  key: x\nimmutable: hunter2",
		"{apiVersion: v1, kind: Secert, metadata: {name: a}, data: {key: hunter2}}",
		`{"kind":"List","items":[{"apiVersion":"v1","kind":"Secret","data":{"k":"hunter2"}},{"apiVersion":"v1","kind":"Pod","x":1}]}`,
		coop("spec: {manifest: {kind: Secret, data: {key: hunter2}}}"),
	} {
		report := run(t, text, vet.Options{Schemas: schemas(t, crd)})
		if outline(report) == "valid" {
			t.Errorf("%q is valid", text)
		}
		for _, format := range formats {
			if out := printed(t, report, format); strings.Contains(out, "hunter2") || strings.Contains(out, "7355608") {
				t.Errorf("%q gives:\n%s", text, out)
			}
		}
	}
}

func TestCaretStaysUnderItsValue(t *testing.T) {
	for _, site := range []string{"x", "größe", "a\tb", "a\u202eb", strings.Repeat("long ", 80)} {
		for _, form := range []string{coop(`spec: {site: "%s", hens: 0}`), `{"apiVersion":"example.com/v1","kind":"Coop","metadata":{"name":"a"},"spec":{"site":"%s","hens":0}}`} {
			report := run(t, fmt.Sprintf(form, site), vet.Options{Schemas: schemas(t, crd)})
			lines := strings.Split(printed(t, report, vet.Text), "\n")
			if len(lines) != 4 || len([]rune(lines[1])) > 120 || []rune(lines[1])[strings.Index(lines[2], "^")] != '0' {
				t.Errorf("got:\n%s", strings.Join(lines, "\n"))
			}
		}
	}
}

func TestInputStaysText(t *testing.T) {
	const text = `"a\n::error::x\e[2J</failure>]]>[a](b)%0A\u202e"`
	report := run(t, strings.Replace(coop(text+": 1"), "north", text, 1), vet.Options{Schemas: schemas(t, crd)})
	checkFormats(t, report)
	if got := printed(t, report, vet.GitHub); strings.Count(got, "\n") != len(report.Results[0].Errors) || strings.Contains(got, "%0A") {
		t.Errorf("annotations:\n%s", got)
	}
	if got := printed(t, report, vet.SARIF); strings.Contains(got, "](") {
		t.Errorf("SARIF has a link:\n%s", got)
	}
}
