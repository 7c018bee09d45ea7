// Package jsonschema emits JSON Schemas for editors and for validators such as kubeconform.
//
// A kind's schema describes an object as its author writes it, before the API server drops nulls and fills in defaults.
// It takes whatever the server takes. What JSON Schema cannot state is left to crdbind validate, with one warning.
package jsonschema

import (
	"cmp"
	"strings"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/parallel"
)

// Options chooses the output. The zero value refuses unknown fields, as kubectl does.
type Options struct {
	// AllowUnknownFields takes the fields that the API server would prune.
	AllowUnknownFields bool
}

// New makes the emitter.
func New(options Options) (generator.Emitter, error) { return emitter{options}, nil }

// Factory describes the emitter and its options.
func Factory() generator.Factory {
	return generator.Factory{
		Name:    "jsonschema",
		Summary: "JSON Schemas for editors and kubeconform",
		Options: []generator.Option{{
			Key:    "unknownFields",
			Values: []string{"strict", "allow"},
			Help:   "strict refuses them, as kubectl does; allow takes them, as the server does",
		}},
		New: func(_ string, options map[string]string) (generator.Emitter, error) {
			return New(Options{AllowUnknownFields: options["unknownFields"] == "allow"})
		},
	}
}

type emitter struct{ options Options }

// FirstEdition asks for the names of edition 2 in every run, since the target has had no others.
func (emitter) FirstEdition() int { return 2 }

// Emit writes a file for each kind and each document, and an index of the kinds.
func (e emitter) Emit(m *model.Model) ([]generator.File, []diag.Diagnostic, error) {
	var files []generator.File
	var kinds []*model.Kind
	var omissions []omission
	for _, p := range parallel.Map(m.Packages, e.print) {
		files, kinds, omissions = append(files, p.files...), append(kinds, p.pkg.Kinds...), append(omissions, p.omissions...)
	}
	if len(kinds) > 0 {
		files = append(files, generator.File{Path: "all.json", Content: index(kinds)})
	}
	return files, summarize(omissions), nil
}

// A printer renders one package.
type printer struct {
	Options
	pkg *model.Package
	// descriptions and rules remember what is costly to work out for a schema that several files hold.
	descriptions map[*model.Schema]literal
	rules        map[*model.Schema][]ruleTest

	files     []generator.File
	omissions []omission
}

func (e emitter) print(pkg *model.Package) *printer {
	p := &printer{Options: e.options, pkg: pkg, descriptions: map[*model.Schema]literal{}, rules: map[*model.Schema][]ruleTest{}}
	if pkg.Document != nil {
		p.files = append(p.files, generator.File{Path: pkg.Path + ".json", Content: p.document().file(), Package: pkg})
	}
	for _, kind := range pkg.Kinds {
		p.files = append(p.files, generator.File{Path: pathOf(kind), Content: p.kind(kind).file(), Package: pkg, Kind: kind})
	}
	return p
}

// pathOf follows the layout of the public catalogues. kubeconform takes the version for the name of the core group.
func pathOf(k *model.Kind) string {
	return strings.ToLower(cmp.Or(k.Group, k.Version) + "/" + k.Name + "_" + k.Version + ".json")
}
