package cdk8s_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crdbind/crdbind/golden/internal/conformance"
	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/oracle"
)

func TestTypesAndBehaviour(t *testing.T) {
	p := newProject(t, "behaviour.ts")
	p.generate("gen", "testdata/crds.yaml")
	p.generate("checked", validate, "testdata/crds.yaml")
	for _, d := range oracle.Fixtures(t) {
		if d.HasKinds {
			p.generate(d.Package, d.Args()...)
		}
	}
	p.compile(harness.TypeScript7, "module")
	p.run("behaviour", nil)
	compiler := harness.TypeScript7
	if harness.Full() {
		compiler = harness.TypeScript5
	}
	p.compile(compiler, "commonjs")
	p.run("behaviour", nil)
}

func TestFixturesSynthesiseAsWritten(t *testing.T) { checkSuites(t, conformance.Fixtures(t)) }

func checkSuites(t *testing.T, suites []conformance.Suite) project {
	p := newProject(t)
	var all []example
	for _, suite := range suites {
		p.generate(suite.Name, suite.CRDs)
		all = append(all, examples(t, suite)...)
	}
	p.checkExamples(all)
	return p
}

func TestFixturesGetTheServersVerdictAtSynth(t *testing.T) { checkVerdicts(t, conformance.Fixtures(t)) }

func checkVerdicts(t *testing.T, suites []conformance.Suite) {
	for i := range suites {
		suites[i].Cases = slices.DeleteFunc(suites[i].Cases, isChangedByApiObject)
	}
	conformance.Target{Strict: true, Ask: func(t *testing.T, suites []conformance.Suite) (answers []conformance.Answer) {
		p := newProject(t, "verdicts.cts")
		var lines strings.Builder
		for _, suite := range suites {
			p.generate(suite.Name, validate, suite.CRDs)
			for _, c := range suite.Cases {
				fmt.Fprintf(&lines, "[%q, %s]\n", suite.Name, c.Object)
			}
		}
		p.write("cases.jsonl", lines.String())
		p.compile(harness.TypeScript7, "commonjs", "--noCheck", "--declaration", "false")
		harness.Must(t, json.Unmarshal([]byte(harness.Run(t, p.dir, "node", "js/verdicts.cjs").Stdout), &answers))
		return answers
	}}.Run(t, suites)
}

// isChangedByApiObject reports whether cdk8s itself mends a case: it sets apiVersion, kind and a name, and rebuilds metadata.
func isChangedByApiObject(c harness.Case) bool {
	var object struct {
		APIVersion, Kind string
		Metadata         json.RawMessage
	}
	var metadata metav1.ObjectMeta
	return json.Unmarshal(c.Object, &object) != nil || object.APIVersion != c.APIVersion || object.Kind != c.Kind ||
		json.Unmarshal(object.Metadata, &metadata) != nil || metadata.Name == "" || bytes.Contains(object.Metadata, []byte("null"))
}

func TestTheManualsExample(t *testing.T) {
	p := newProject(t)
	want := harness.SavePage(t, "cdk8s.md", p.dir)
	p.generate("gen", validate, harness.Repo("examples", "coop", "crd.yaml"))
	p.compile(harness.TypeScript7, "commonjs")
	if got := harness.Run(t, p.dir, "node", "js/example.js").Stdout; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
