// Package zod emits Zod schemas and TypeScript types.
//
// A shared model goes in. For each package a folder comes out, with a file for each kind, one for what kinds share,
// and an index. Beside the folders go the run-time helpers that those files import.
package zod

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/parallel"
)

// Options chooses the output. The zero value gives schemas for Zod 4 that prune unknown fields.
type Options struct {
	// Strict refuses the unknown fields that would be pruned, as kubectl does.
	Strict bool
	// Major is the version of Zod to target: 4, or 3. Zero means 4.
	Major int
	// Prefix starts every exported name.
	Prefix string
	// Describe keeps descriptions at run time, for forms and z.toJSONSchema.
	Describe bool
}

// New makes the emitter.
func New(options Options) (generator.Emitter, error) {
	options.Major = cmp.Or(options.Major, 4)
	if options.Major != 3 && options.Major != 4 {
		return nil, fmt.Errorf("zod.major cannot be %d; the choices are 4 and 3", options.Major)
	}
	if options.Prefix != "" && !typescript.IsIdentifier(options.Prefix) {
		return nil, fmt.Errorf("zod.prefix %q cannot start a name; use letters, digits, _ and $, with no digit first", options.Prefix)
	}
	return emitter{options}, nil
}

// Factory describes the emitter and its options.
func Factory() generator.Factory {
	return generator.Factory{
		Name:    "zod",
		Summary: "Zod schemas and TypeScript types",
		Options: []generator.Option{
			{Key: "unknownFields", Values: []string{"prune", "strict"}, Help: "drop unknown fields as the API server does, or refuse them as kubectl does"},
			{Key: "major", Values: []string{"4", "3"}, Help: "the version of Zod to target"},
			{Key: "prefix", Help: "starts every exported name: I gives IBundleSchema and IBundle"},
			{Key: "describe", Values: []string{"false", "true"}, Help: "keep descriptions at run time, for forms and z.toJSONSchema"},
		},
		New: func(_ string, options map[string]string) (generator.Emitter, error) {
			major, err := strconv.Atoi(cmp.Or(options["major"], "4"))
			if err != nil {
				return nil, fmt.Errorf("zod.major: %w", err)
			}
			return New(Options{Strict: options["unknownFields"] == "strict", Major: major, Prefix: options["prefix"], Describe: options["describe"] == "true"})
		},
	}
}

type emitter struct{ options Options }

func (e emitter) Emit(m *model.Model) ([]generator.File, []diag.Diagnostic, error) {
	layouts := parallel.Map(m.Packages, func(p *model.Package) *layout { return newLayout(p, e.options.Prefix) })
	var modules []*module
	var files []generator.File
	var helpers []string
	for _, l := range layouts {
		modules = append(modules, l.modules...)
		if l.hasIndex() {
			files = append(files, l.index())
		}
		if len(l.pkg.Kinds) > 0 && helpers == nil {
			files, helpers = append(files, byKindFile()), []string{byKindHelper}
		}
	}
	var warnings []diag.Diagnostic
	for _, p := range parallel.Map(modules, func(m *module) *printer { return printModule(m, e.options) }) {
		files, warnings = append(files, p.file), append(warnings, p.warnings...)
		for helper := range p.helpers {
			if !slices.Contains(helpers, helper) {
				helpers = append(helpers, helper)
			}
		}
	}
	runtime, err := runtimeFiles(helpers, e.options.Major)
	return append(files, runtime...), warnings, err
}
