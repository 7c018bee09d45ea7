package cdktf

import (
	"bytes"
	"fmt"
	"path"

	"github.com/crdbind/crdbind/emitters/zod"
	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/templates"
)

// helpers gives the run-time files that every construct shares.
func (e emitter) helpers() ([]generator.File, error) {
	paths := []string{manifestHelper, runtimeFolder + "/encode.ts", runtimeFolder + "/values.ts"}
	if e.Validate {
		paths = append(paths, validateHelper)
	}
	runtime := string(e.Runtime)
	var files []generator.File
	for _, file := range paths {
		content, err := templates.CDKTF.ReadFile("cdktf/" + path.Base(file))
		if err != nil {
			return nil, err
		}
		content = bytes.ReplaceAll(content, []byte(`from "cdktf"`), []byte(`from "`+runtime+`"`))
		content = bytes.ReplaceAll(content, []byte(`from "@cdktf/`), []byte(`from "@`+runtime+`/`))
		files = append(files, generator.File{Path: file, Content: content})
	}
	files[0].Requires = []string{runtime, "@" + runtime + "/provider-kubernetes", "constructs"}
	return files, nil
}

// validators is the Zod emitter's output, moved into a folder of its own.
type validators struct {
	output
	// paths gives the file that exports each kind's schema.
	paths map[*model.Kind]string
}

func emitValidators(packages []*model.Package) (validators, error) {
	// kubernetes_manifest refuses unknown fields, as strict validation does.
	schemas, err := zod.New(zod.Options{Strict: true, Major: 4})
	if err != nil {
		return validators{}, err
	}
	files, warnings, err := schemas.Emit(&model.Model{Packages: packages})
	if err != nil {
		return validators{}, fmt.Errorf("emitting validators: %w", err)
	}
	paths := map[*model.Kind]string{}
	for i := range files {
		file := &files[i]
		file.Path = path.Join(schemasFolder, file.Path)
		if file.Kind != nil {
			paths[file.Kind] = file.Path
		}
	}
	return validators{output{files, warnings}, paths}, nil
}
