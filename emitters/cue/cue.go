// Package cue emits CUE definitions that give the API server's verdict on an object, and fill in its defaults.
//
// Each package of the model becomes a CUE package that imports only the standard library. Keywords become
// constraints. What no constraint can say, such as a CEL rule, becomes a check in the nearest struct.
package cue

import (
	"slices"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/parallel"
)

// Options chooses the output. The zero value gives each type a definition of its own.
type Options struct {
	// Nested puts a JSON Schema's definitions inside its root, as cue import does.
	Nested bool
	// OmitDefaults leaves defaults to the server, so that an export holds only what its author wrote.
	OmitDefaults bool
}

// New makes the emitter.
func New(options Options) (generator.Emitter, error) { return emitter{options: options}, nil }

// Factory describes the emitter and its options.
func Factory() generator.Factory {
	return generator.Factory{
		Name:    "cue",
		Summary: "CUE definitions",
		Options: []generator.Option{{
			Key:    "defaults",
			Values: []string{"fill", "none"},
			Help:   "none leaves defaults to the server: an export holds only what its author wrote",
		}, {
			Key:    "layout",
			Values: []string{"flat", "nested"},
			Help:   `nested puts a JSON Schema's definitions inside its root, as #: "full.name"`,
		}},
		New: func(dir string, options map[string]string) (generator.Emitter, error) {
			chosen := Options{Nested: options["layout"] == "nested", OmitDefaults: options["defaults"] == "none"}
			return emitter{options: chosen, lacksErrorBuiltin: moduleLacksErrorBuiltin(dir)}, nil
		},
	}
}

type emitter struct {
	options           Options
	lacksErrorBuiltin bool
}

// Emit renders each package of m.
func (e emitter) Emit(m *model.Model) ([]generator.File, []diag.Diagnostic, error) {
	var files []generator.File
	var warnings []diag.Diagnostic
	for _, p := range parallel.Map(e.packages(m), e.print) {
		files, warnings = append(files, p.files...), append(warnings, p.warnings...)
	}
	return files, warnings, nil
}

func (e emitter) nests(pkg *model.Package) bool {
	return e.options.Nested && pkg.Document != nil && pkg.Document.Root != nil
}

// packages leaves out those whose kinds all come from nested documents, which hold them.
func (e emitter) packages(m *model.Model) []*model.Package {
	nestedFiles := map[string]bool{}
	for _, pkg := range m.Packages {
		if e.nests(pkg) {
			nestedFiles[pkg.Document.Pos.File] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(m.Packages), func(pkg *model.Package) bool {
		return pkg.Document == nil && !slices.ContainsFunc(pkg.Kinds, func(k *model.Kind) bool { return !nestedFiles[k.Pos.File] })
	})
}

func (e emitter) print(pkg *model.Package) *printer {
	p := newPrinter(e, pkg)
	if e.nests(pkg) {
		p.printNested()
	} else {
		p.printFlat()
	}
	p.printHelpers()
	return p
}
