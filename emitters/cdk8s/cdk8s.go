// Package cdk8s emits a typed cdk8s class for each kind, and an index for each group and version.
// Schemas that are not kinds give no classes.
package cdk8s

import (
	"path"
	"slices"

	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/emitters/internal/validators"
	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/parallel"
	"github.com/crdbind/crdbind/templates"
)

// Options are the emitter's settings. The zero value gives the defaults.
type Options struct {
	// Validate adds Zod schemas, with which each object checks its manifest at synth.
	Validate bool
}

// New makes the emitter.
func New(options Options) (generator.Emitter, error) { return emitter{options}, nil }

// Factory describes the emitter and its options.
func Factory() generator.Factory {
	return generator.Factory{
		Name:    "cdk8s",
		Summary: "typed cdk8s classes",
		Options: []generator.Option{{Key: "validate", Values: []string{"false", "true"}, Help: "check each manifest at synth"}},
		New: func(_ string, options map[string]string) (generator.Emitter, error) {
			return New(Options{Validate: options["validate"] == "true"})
		},
	}
}

// No package's path starts with an underscore.
const (
	resourceHelper = "_runtime/resource.ts"
	validateHelper = "_runtime/validate.ts"
)

type emitter struct{ Options }

// FirstEdition asks for the names of edition 2, whatever the run's edition.
func (emitter) FirstEdition() int { return 2 }

// Emit implements [generator.Emitter].
func (e emitter) Emit(m *model.Model) ([]generator.File, []diag.Diagnostic, error) {
	packages, warnings := typescript.PackagesWithKinds(m, "cdk8s")
	if len(packages) == 0 {
		return nil, warnings, nil
	}
	helpers := []string{resourceHelper}
	var schemas validators.Output
	if e.Validate {
		var err error
		if schemas, err = validators.Emit(packages); err != nil {
			return nil, nil, err
		}
		helpers = append(helpers, validateHelper)
	}
	files := slices.Concat(parallel.Map(packages, func(p *model.Package) []generator.File { return printPackage(p, schemas.Paths) })...)
	for _, helper := range helpers {
		content, err := templates.CDK8s.ReadFile("cdk8s/" + path.Base(helper))
		if err != nil {
			return nil, nil, err
		}
		files = append(files, generator.File{Path: helper, Content: content, Requires: []string{"cdk8s", "constructs"}})
	}
	return append(files, schemas.Files...), schemas.Warnings, nil
}
