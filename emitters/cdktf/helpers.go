package cdktf

import (
	"bytes"
	"path"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/templates"
)

// helpers gives the run-time files that every construct shares.
func (e emitter) helpers() ([]generator.File, error) {
	paths := []string{manifestHelper, runtimeFolder + "/encode.ts", runtimeFolder + "/metadata.ts", runtimeFolder + "/values.ts"}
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
		content = bytes.Replace(content, []byte("cdktf.runtime=cdktf"), []byte("cdktf.runtime="+runtime), 1)
		files = append(files, generator.File{Path: file, Content: content})
	}
	files[0].Requires = []string{runtime, "@" + runtime + "/provider-kubernetes", "constructs"}
	return files, nil
}
