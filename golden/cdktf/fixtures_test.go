package cdktf_test

import (
	"fmt"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/oracle"
)

const (
	validate     = "--opt=cdktf.validate=true"
	scalarTokens = "--opt=cdktf.tokens=scalars"
)

// newBehaviourProject has the tests of testdata, for constructs with and without validation.
func newBehaviourProject(t *testing.T, options ...string) project {
	p := newProject(t, "synth.ts", "types.ts", "behaviour.ts")
	p.generate("gen", append(options, "testdata/crds.yaml")...)
	p.generate("checked", append(options, validate, "testdata/crds.yaml")...)
	return p
}

func TestTypesAndBehaviour(t *testing.T) {
	p := newBehaviourProject(t)
	p.write("switching.ts", harness.ReadFile(t, "testdata/switching.ts"))
	p.generate("plain", scalarTokens, validate, "testdata/crds.yaml")
	p.compile(harness.TypeScript7, esm)
	p.run("behaviour")
	p.run("switching")
	if harness.Full() {
		p.compile(harness.TypeScript5, commonJS)
		p.run("behaviour")
	}
}

func TestFixturesSynthesiseOrAreRefused(t *testing.T) {
	p := newProject(t, "synth.ts", "each.ts")
	var valid, invalid []object
	for _, fixture := range harness.Fixtures(t) {
		if !fixture.IsCRD {
			continue
		}
		classes := p.generate(fixture.Name, validate, scalarTokens, fixture.Input)
		valid = append(valid, sendableObjects(t, classes, fixture.Valid)...)
		invalid = append(invalid, sendableObjects(t, classes, fixture.Invalid)...)
	}
	p.generateKinds(oracle.Fixtures(t), validate)
	p.writeObjects(valid, invalid)
	p.compile(harness.TypeScript7, commonJS)
	substitutions := checkOutcomes(t, valid, invalid, p.synthesize())
	t.Logf("%d valid objects synthesise, also with %d references; %d invalid ones are refused", len(valid), substitutions, len(invalid))
}

func sendableObjects(t *testing.T, classes constructs, path string) []object {
	var objects []object
	for i, document := range readDocuments(t, path) {
		if isSendable(classes, document) {
			objects = append(objects, classes.object(t, fmt.Sprintf("%s #%d", path, i+1), document))
		}
	}
	return objects
}

// generateKinds gives the constructs of each document that has kinds, by the document's package.
func (p project) generateKinds(documents []oracle.Document, options ...string) map[string]constructs {
	all := map[string]constructs{}
	for _, d := range documents {
		if d.HasKinds {
			if all[d.Package] = p.generate(d.Package, append(options, d.Args()...)...); len(all[d.Package]) == 0 {
				p.t.Errorf("%s gives no construct", d.Path)
			}
		}
	}
	return all
}

// isSendable reports whether a document keeps its verdict when it is written for a construct.
func isSendable(classes constructs, document fields) bool {
	_, hasStatus := document["status"]
	_, hasClass := classes[fmt.Sprint(document["apiVersion"], " ", document["kind"])]
	return hasClass && !hasStatus && !hasNull(document)
}

func TestTheManualsExample(t *testing.T) {
	p := newProject(t)
	want := harness.SavePage(t, "cdktf.md", p.dir)
	p.generate("gen", harness.Repo("examples", "coop", "crd.yaml"))
	if p.compile(harness.TypeScript7, commonJS); p.run("example") != want {
		t.Errorf("got %q, want %q", p.run("example"), want)
	}
}
