// Package golang emits Go structs for controller-runtime.
//
// Each package is first planned: schemas become declarations with Go names and types, and Kubernetes' own types stand
// in where they fit. The plan is then printed, as types, deep copies, JSON methods and the helpers that those call.
package golang

import (
	"cmp"
	"errors"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/kubetypes"
	"github.com/crdbind/crdbind/internal/parallel"
)

// Options chooses the output. The zero value reuses the types of the newest Kubernetes release that crdbind knows.
type Options struct {
	// NoReuse declares every type in the output, so that stored objects round-trip exactly.
	NoReuse bool
	// Kubernetes is the release whose types may be reused, such as "1.34".
	Kubernetes string
}

// New makes the emitter.
func New(options Options) (generator.Emitter, error) {
	release, err := parseRelease(cmp.Or(options.Kubernetes, kubetypes.Newest.String()))
	if err != nil {
		return nil, err
	}
	return emitter{reuse: !options.NoReuse, release: release}, nil
}

// Factory describes the emitter and its options.
func Factory() generator.Factory {
	return generator.Factory{
		Name:    "go",
		Summary: "Go structs for controller-runtime",
		Options: []generator.Option{
			{Key: "reuse", Values: []string{"kubernetes", "none"}, Help: "use corev1.PodSpec, resource.Quantity and the like where the schema is theirs"},
			{Key: "kubernetes", Help: "the release whose types may be reused, such as 1.34 (default: from the go.mod above DIR, else " + kubetypes.Newest.String() + ")"},
		},
		New: newForFolder,
	}
}

// newForFolder lets the module around dir choose the release, unless an option does.
func newForFolder(dir string, options map[string]string) (generator.Emitter, error) {
	chosen := Options{NoReuse: options["reuse"] == "none", Kubernetes: options["kubernetes"]}
	if chosen.Kubernetes == "" && !chosen.NoReuse {
		release, err := releaseAbove(dir)
		if err != nil {
			return nil, err
		}
		chosen.Kubernetes = release.String()
	}
	return New(chosen)
}

type emitter struct {
	reuse   bool
	release kubetypes.Release
}

// Emit implements [generator.Emitter].
func (e emitter) Emit(m *model.Model) (files []generator.File, diagnostics []diag.Diagnostic, err error) {
	type result struct {
		files       []generator.File
		diagnostics []diag.Diagnostic
		err         error
	}
	for _, r := range parallel.Map(m.Packages, func(pkg *model.Package) result {
		p := e.plan(pkg)
		files, err := p.print()
		return result{files, p.diagnostics, err}
	}) {
		files, diagnostics, err = append(files, r.files...), append(diagnostics, r.diagnostics...), errors.Join(err, r.err)
	}
	return files, diagnostics, err
}
