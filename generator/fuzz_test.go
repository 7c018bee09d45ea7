package generator_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/crdbind/crdbind/emitters/cdktf"
	"github.com/crdbind/crdbind/emitters/cue"
	"github.com/crdbind/crdbind/emitters/golang"
	"github.com/crdbind/crdbind/emitters/zod"
	"github.com/crdbind/crdbind/generator"
)

// FuzzPipeline wants no panic for any input, and no failure of an emitter on input that loaded.
func FuzzPipeline(f *testing.F) {
	seeds, err := filepath.Glob("../fixtures/cases/*/input.yaml")
	if err != nil || len(seeds) == 0 {
		f.Fatal("no seeds", err)
	}
	for _, path := range seeds {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	var targets []generator.Target
	for _, factory := range []generator.Factory{golang.Factory(), zod.Factory(), cue.Factory(), cdktf.Factory()} {
		target, err := factory.Target("", nil)
		if err != nil {
			f.Fatal(err)
		}
		targets = append(targets, target)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, _, err := generator.Load(t.Context(), []string{"-"}, generator.LoadOptions{Stdin: bytes.NewReader(data)})
		if err != nil || len(m.Packages) == 0 {
			return
		}
		if _, _, err := generator.Generate(m, targets, generator.GenerateOptions{}); err != nil {
			t.Error(err)
		}
	})
}
