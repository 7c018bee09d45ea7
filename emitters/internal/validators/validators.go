// Package validators gives the Zod schemas with which constructs check their manifests at synth.
package validators

import (
	"fmt"
	"path"

	"github.com/crdbind/crdbind/emitters/zod"
	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
)

// folder holds the schemas. No package's path starts with an underscore.
const folder = "_schemas"

// Output is the Zod emitter's output, moved into a folder of its own.
type Output struct {
	Files    []generator.File
	Warnings []diag.Diagnostic
	// Paths gives the file that exports each kind's schema.
	Paths map[*model.Kind]string
}

// Emit gives schemas that refuse unknown fields, as kubectl and kubernetes_manifest do.
func Emit(packages []*model.Package) (Output, error) {
	schemas, err := zod.New(zod.Options{Strict: true, Major: 4})
	if err != nil {
		return Output{}, err
	}
	files, warnings, err := schemas.Emit(&model.Model{Packages: packages})
	if err != nil {
		return Output{}, fmt.Errorf("emitting validators: %w", err)
	}
	paths := map[*model.Kind]string{}
	for i := range files {
		file := &files[i]
		file.Path = path.Join(folder, file.Path)
		if file.Kind != nil {
			paths[file.Kind] = file.Path
		}
	}
	return Output{files, warnings, paths}, nil
}
