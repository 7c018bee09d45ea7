// Package golang emits Go structs for controller-runtime.
//
// Each package is first planned: schemas become declarations with Go names and types, and Kubernetes' own types stand
// in where they fit. The plan is then printed, as types, deep copies, JSON methods and the helpers that those call.
package golang

import (
	"errors"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kubetypes"
	"github.com/crdbind/crdbind/internal/parallel"
)

// Factory describes the emitter and its options.
func Factory() generator.Factory {
	return generator.Factory{
		Name:    "go",
		Summary: "Go structs for controller-runtime",
		Options: []generator.Option{
			{Key: "reuse", Values: []string{"kubernetes", "none"}, Help: "use corev1.PodSpec, resource.Quantity and the like where the schema is theirs"},
			{Key: "kubernetes", Help: "the release whose types may be reused, such as 1.34 (default: from the go.mod above DIR, else " + kubetypes.Newest.String() + ")"},
		},
		New: newEmitter,
	}
}

type emitter struct {
	reuse   bool
	release kubetypes.Release
}

func newEmitter(dir string, options map[string]string) (generator.Emitter, error) {
	e := emitter{reuse: options["reuse"] != "none"}
	var err error
	if text := options["kubernetes"]; text != "" {
		e.release, err = parseRelease(text)
	} else if e.reuse {
		e.release, err = releaseAbove(dir)
	}
	return e, err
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
