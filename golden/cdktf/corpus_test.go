//go:build corpus

package cdktf_test

import (
	"path/filepath"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/oracle"
)

func TestCorpusCompilesAndSynthesises(t *testing.T) {
	p := newProject(t, "synth.ts", "each.ts")
	var objects []object
	var classCount int
	for _, name := range harness.Projects(t) {
		classes := p.generate(name, harness.Corpus(t, "crds", name))
		objects, classCount = append(objects, examples(t, name, classes)...), classCount+len(classes)
	}
	var documentClassCount int
	if harness.Full() {
		for _, classes := range p.generateKinds(oracle.Documents(t)) {
			documentClassCount += len(classes)
		}
	}
	p.writeObjects(objects, nil)
	if harness.Full() {
		p.compile(harness.TypeScript5, commonJS, "--noEmit")
		p.compile(harness.TypeScript5, esm, "--noEmit")
		p.compile(harness.TypeScript7, esm, "--noEmit")
	}
	p.compile(harness.TypeScript7, commonJS)
	checkOutcomes(t, objects, nil, p.synthesize())
	t.Logf("%d constructs of CRDs and %d of documents compile, and %d examples synthesise as written", classCount, documentClassCount, len(objects))
}

func TestCorpusGetsTheServersVerdictAtSynth(t *testing.T) {
	const oneIn = 12
	// The schemas are those of the Zod target, whose own test tries the whole corpus on every run.
	if !harness.Full() {
		t.Setenv("CRDBIND_PROJECTS", "gateway-api,keda")
	}
	p := newProject(t, "synth.ts", "each.ts")
	var valid, invalid []object
	for _, name := range harness.Projects(t) {
		classes := p.generate(name, validate, scalarTokens, harness.Corpus(t, "crds", name))
		for i, c := range harness.CorpusCases(t, name, 1) {
			if i%oneIn != 0 {
				continue
			}
			document := decode[fields](t, string(c.Object))
			if !isSendable(classes, document) {
				continue
			}
			o := classes.object(t, filepath.Base(c.Origin)+" "+c.Change+" "+c.Message, document)
			switch {
			case o.metadata()["name"] == nil: // the types of this mode demand one
			case c.AcceptStrict:
				valid = append(valid, o)
			case keepsMetadata(o, document):
				invalid = append(invalid, o)
			}
		}
	}
	p.writeObjects(valid, invalid)
	p.compile(harness.TypeScript7, commonJS)
	substitutions := checkOutcomes(t, valid, invalid, p.synthesize())
	t.Logf("%d valid objects synthesise, also with %d references; %d invalid ones are refused", len(valid), substitutions, len(invalid))
}

// keepsMetadata reports whether the fault in a document cannot lie in metadata that its object lacks.
func keepsMetadata(o object, document fields) bool {
	written, ok := document["metadata"].(fields)
	for key := range written {
		ok = ok && o.metadata()[key] != nil
	}
	return ok && written["name"] != nil
}
