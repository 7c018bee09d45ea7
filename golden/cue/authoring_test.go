package cue

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

var authoringCRD = harness.Repo("fixtures", "cases", "cue-authoring", "input.yaml")

// author replaces the package ./app with files that see the generated one as v1. They are named a.cue, b.cue and so on.
func (o *output) author(t *testing.T, files ...string) {
	t.Helper()
	for i, file := range append(files, "", "") {
		preamble := "package app\n\n\n"
		if strings.Contains(file, "v1.") {
			preamble = "package app\n\nimport \"example.com/gen/example.com/v1\"\n"
		}
		harness.WriteFile(t, filepath.Join(o.dir, "app", string(rune('a'+i))+".cue"), preamble+file+"\n")
	}
}

func (o *output) expectExport(t *testing.T, file, want string) {
	t.Helper()
	o.author(t, file)
	result := o.command(t, "export", "./app", "-e", "w")
	if result.Code != 0 {
		t.Fatalf("%s\n%s", file, result.Stderr)
	}
	got := children(decode(t, []byte(result.Stdout)))
	delete(got, "apiVersion")
	delete(got, "kind")
	if diff := cmp.Diff(decode(t, []byte(want)), any(got)); diff != "" {
		t.Errorf("%s\n%s", file, diff)
	}
}

// expectOneError wants a single error from the files, with each of the parts.
func (o *output) expectOneError(t *testing.T, files []string, parts ...string) {
	t.Helper()
	o.author(t, files...)
	stderr := o.command(t, "vet", "-c", "./app").Stderr
	if strings.Count(stderr, "\n")-strings.Count(stderr, "\n    ") != 1 {
		t.Errorf("want one error:\n%s", stderr)
	}
	for _, part := range parts {
		if !strings.Contains(stderr, part) {
			t.Errorf("want %s in:\n%s", part, stderr)
		}
	}
}

func TestAuthoring(t *testing.T) {
	const template = `#Ours: v1.#W & {spec: rules: [...{timeout: "10s"}]}, w: #Ours & {spec: rules: [{path: "/a"}]}`
	filled, plain := generate(t, "authoring", authoringCRD), generate(t, "authoring-none", "--opt", "cue.defaults=none", authoringCRD)
	filled.expectExport(t, template, `{"spec": {"interval": "30s", "rules": [{"path": "/a", "timeout": "10s"}]}}`)
	plain.expectExport(t, template, `{"spec": {"rules": [{"path": "/a", "timeout": "10s"}]}}`)
	plain.expectExport(t, `#Ours: v1.#W & {spec: interval: *"15s" | string}, w: #Ours`, `{"spec": {"interval": "15s"}}`)

	for _, o := range []*output{filled, plain} {
		o.expectExport(t, `w: v1.#W & {metadata: name: "a"}`, `{"metadata": {"name": "a"}}`)
		o.expectOneError(t, []string{`w: v1.#W`, `w: spec: host: "a"`, `w: spec: min: 9`}, `w.spec."min too big"`, "app/c.cue:4:15")
		o.expectOneError(t, []string{`w: v1.#W & {spec: rules: [{timeout: 10}]}`}, "w.spec.rules.0.timeout: conflicting values")
		o.expectOneError(t, []string{`w: v1.#W & {metadata: name: "My_App"}`}, `w.metadata.name: invalid value "My_App"`)
	}
}

// A rule that wants a field has no value of the user's to point at, but for the object that lacks it.
func TestARuleOnAbsentFieldsGivesTheObjectsPosition(t *testing.T) {
	o := generate(t, "absent", filepath.Join("testdata", "ferry.yaml"))
	data := filepath.Join(o.dir, "ferry.yaml")
	harness.WriteFile(t, data, "metadata: {name: a}\nspec:\n  seats: 9\n")
	stderr := o.command(t, "vet", "-d", "#Ferry", "./example.com/v1", data).Stderr
	if !strings.Contains(stderr, `spec."set exactly one of quay, pier"`) || !strings.Contains(stderr, "ferry.yaml:3:") {
		t.Error(stderr)
	}
}

func TestOutputFitsAModuleOfAnOlderLanguageVersion(t *testing.T) {
	o := newOutput(t, "older-language")
	harness.WriteFile(t, filepath.Join(o.dir, "cue.mod", "module.cue"), "module: \"example.com/gen\"\nlanguage: {\n\tversion: \"v0.9.0\"\n}\n")
	harness.Generate(t, "--emit", "cue="+o.dir, authoringCRD)
	o.expectExport(t, `w: v1.#W & {spec: min: 1}`, `{"spec": {"min": 1, "interval": "30s", "rules": [{"path": "/"}]}}`)
	o.author(t, `w: v1.#W`, `w: spec: min: 9`)
	if stderr := o.command(t, "vet", "-c", "./app").Stderr; !strings.Contains(stderr, "min too big") || !strings.Contains(stderr, "app/b.cue:4:15") {
		t.Error(stderr)
	}
}
