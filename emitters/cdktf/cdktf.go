// Package cdktf emits a typed cdktf construct for each kind: a class that extends the Kubernetes provider's Manifest.
// Schemas that are not kinds give no constructs.
package cdktf

import (
	"fmt"

	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/emitters/internal/validators"
	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/parallel"
)

// A Runtime is the npm package that constructs are built on.
type Runtime string

// The runtimes: the archived original, and its maintained fork.
const (
	CDKTF Runtime = "cdktf"
	CDKTN Runtime = "cdktn"
)

// Options are the emitter's settings. The zero value gives the defaults.
type Options struct {
	// Runtime is [CDKTF] if empty.
	Runtime Runtime
	// Validate adds Zod schemas, with which each construct checks its manifest at synth.
	Validate bool
	// ScalarTokens types objects and lists plainly, so that code can read a config back. Only booleans and enums then
	// take an IResolvable, as the token of a string or a number has that type itself.
	ScalarTokens bool
}

// New makes the emitter.
func New(options Options) (generator.Emitter, error) {
	switch options.Runtime {
	case "":
		options.Runtime = CDKTF
	case CDKTF, CDKTN:
	default:
		return nil, fmt.Errorf("the runtime is %q, and must be %s or %s", options.Runtime, CDKTF, CDKTN)
	}
	return emitter{options}, nil
}

// Factory describes the emitter and its options.
func Factory() generator.Factory {
	return generator.Factory{
		Name:    "cdktf",
		Summary: "typed cdktf constructs",
		Options: []generator.Option{
			{Key: "runtime", Values: []string{string(CDKTF), string(CDKTN)}, Help: "the archived original, or its maintained fork"},
			{Key: "validate", Values: []string{"false", "true"}, Help: "check each manifest at synth"},
			{Key: "tokens", Values: []string{"anywhere", "scalars"}, Help: "scalars types objects and lists plainly, so that code can read a config back"},
		},
		New: func(_ string, options map[string]string) (generator.Emitter, error) {
			return New(Options{Runtime: Runtime(options["runtime"]), Validate: options["validate"] == "true", ScalarTokens: options["tokens"] == "scalars"})
		},
	}
}

type emitter struct{ Options }

type output struct {
	files    []generator.File
	warnings []diag.Diagnostic
}

// Emit implements [generator.Emitter].
func (e emitter) Emit(m *model.Model) ([]generator.File, []diag.Diagnostic, error) {
	packages, warnings := typescript.PackagesWithKinds(m, "cdktf")
	if len(packages) == 0 {
		return nil, warnings, nil
	}
	files, err := e.helpers()
	if err != nil {
		return nil, nil, err
	}
	var schemas validators.Output
	if e.Validate {
		if schemas, err = validators.Emit(packages); err != nil {
			return nil, nil, err
		}
	}
	files, warnings = append(files, schemas.Files...), schemas.Warnings
	for _, out := range parallel.Map(packages, func(p *model.Package) output { return emitPackage(p, e.Options, schemas.Paths) }) {
		files, warnings = append(files, out.files...), append(warnings, out.warnings...)
	}
	return files, warnings, nil
}
