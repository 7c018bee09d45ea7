package vet_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/generator/validate"
	"github.com/crdbind/crdbind/generator/vet"
)

// FuzzManifests wants a report for any text, whose errors stand inside that text and whose formats all hold.
// Each input is also judged as an update of itself.
func FuzzManifests(f *testing.F) {
	cases, err := filepath.Glob("../../fixtures/cases/*/invalid.yaml")
	if err != nil || len(cases) == 0 {
		f.Fatal("no seeds", err)
	}
	for _, invalid := range cases {
		crd, _ := os.ReadFile(filepath.Join(filepath.Dir(invalid), "input.yaml"))
		objects, _ := os.ReadFile(invalid)
		f.Add(string(crd)+"\n---\n"+string(objects), len(crd)%2 == 0)
	}
	f.Add(`{"kind":"List","items":[{"apiVersion":"v1","kind":"Pod","metadata":{"name":"\u001b\n::x"},"spec":{"a":1,"a":2}}]}`, false)
	f.Add("apiVersion: apps/v1\nkind: Deployment\nmetadata: &m {name: a}\nspec:\n  <<: *m\n  template: {spec: {containers: [{resources: {limits: {cpu: 1x}}}]}}\n", true)
	f.Fuzz(func(t *testing.T, text string, asUpdate bool) {
		options := vet.Options{Stdin: strings.NewReader(text), IgnoreFields: []string{"sops", "spec.*[].host"}}
		if asUpdate {
			options.Old = written(t, text)
		}
		report, err := vet.Run(t.Context(), []string{"-"}, options)
		if err != nil {
			t.Fatal(err)
		}
		for _, result := range report.Results {
			if (result.Verdict == validate.Invalid) != (len(result.Errors) > 0) {
				t.Errorf("%s with %d errors", result.Verdict, len(result.Errors))
			}
			for _, e := range result.Errors {
				if e.Message == "" || e.Position.Line < 1 || e.Position.Line > len(text) || e.Position.Column < 1 {
					t.Errorf("%+v", e)
				}
			}
		}
		checkFormats(t, report)
	})
}

// checkFormats wants each format to be well formed, with no input that has escaped from its text.
func checkFormats(t *testing.T, report *vet.Report) {
	t.Helper()
	for _, format := range formats {
		out := []byte(printed(t, report, format))
		good := !bytes.ContainsAny(out, "\x00\x1b\r\u202e")
		switch format {
		case vet.JSON, vet.SARIF:
			good = good && json.Valid(out)
		case vet.JUnit:
			good = good && xml.Unmarshal(out, new(struct{})) == nil
		case vet.GitHub:
			for line := range bytes.Lines(out) {
				good = good && (bytes.HasPrefix(line, []byte("::error ")) || bytes.HasPrefix(line, []byte("::warning ")))
			}
		}
		if !good {
			t.Errorf("bad %s:\n%s", format, out)
		}
	}
}
