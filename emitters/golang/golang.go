// Package golang emits Go structs for controller-runtime.
//
// Each package is first planned: schemas become declarations with Go names and types, and Kubernetes' own types stand
// in where they fit. The plan is then printed, as types, deep copies, JSON methods, apply configurations and the
// helpers that those call.
package golang

import (
	"cmp"
	"errors"
	"fmt"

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
	// Apply adds apply configurations, for server-side apply.
	Apply bool
}

// New makes the emitter.
func New(options Options) (generator.Emitter, error) {
	return newInModule(options, userModule{})
}

// Factory describes the emitter and its options.
func Factory() generator.Factory {
	return generator.Factory{
		Name:    "go",
		Summary: "Go structs for controller-runtime",
		Options: []generator.Option{
			{Key: "reuse", Values: []string{"kubernetes", "none"}, Help: "use corev1.PodSpec, resource.Quantity and the like where the schema is theirs"},
			{Key: "kubernetes", Help: "the release whose types may be reused, such as 1.34 (default: from the go.mod above DIR, else " + kubetypes.Newest.String() + ")"},
			{Key: "apply", Values: []string{"false", "true"}, Help: "also write apply configurations, for server-side apply"},
		},
		New: newForFolder,
	}
}

func newForFolder(dir string, options map[string]string) (generator.Emitter, error) {
	chosen := Options{NoReuse: options["reuse"] == "none", Kubernetes: options["kubernetes"], Apply: options["apply"] == "true"}
	module, err := moduleAbove(dir)
	// A go.mod that cannot be read matters only where it has to choose the release.
	if err != nil && chosen.Kubernetes == "" && !chosen.NoReuse {
		return nil, err
	}
	return newInModule(chosen, module)
}

// newInModule lets the module choose the release, unless an option does.
func newInModule(options Options, module userModule) (generator.Emitter, error) {
	release, err := parseRelease(cmp.Or(options.Kubernetes, module.release().String()))
	if err != nil {
		return nil, err
	}
	if options.Apply && kubetypes.ApplyImportPath(model.ObjectMeta, release) == "" {
		return nil, fmt.Errorf("go.apply needs the client-go of Kubernetes 1.21 or later, not %s", release)
	}
	return emitter{reuse: !options.NoReuse, apply: options.Apply, release: release, module: module}, nil
}

type emitter struct {
	reuse, apply bool
	release      kubetypes.Release
	module       userModule
}

// KubernetesRelease lets update look up the fields of the types that the output reuses.
func (e emitter) KubernetesRelease() kubetypes.Release { return e.release }

// Advice gives the summary's line for the modules that the output imports and the user's go.mod lacks, or "".
func (e emitter) Advice(requires []string) string { return e.module.advice(requires, e.release) }

// Emit implements [generator.Emitter].
func (e emitter) Emit(m *model.Model) (files []generator.File, diagnostics []diag.Diagnostic, err error) {
	type result struct {
		files       []generator.File
		diagnostics []diag.Diagnostic
		err         error
	}
	for _, r := range parallel.Map(m.Packages, func(pkg *model.Package) result {
		p := e.plan(pkg, m.Edition)
		files, err := p.print()
		return result{files, p.diagnostics, err}
	}) {
		files, diagnostics, err = append(files, r.files...), append(diagnostics, r.diagnostics...), errors.Join(err, r.err)
	}
	return files, diagnostics, err
}
