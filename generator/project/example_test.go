package project_test

import (
	"context"
	"fmt"
	"log"
	"path/filepath"

	"github.com/crdbind/crdbind/emitters/cue"
	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/project"
)

// This is what generate --check does. Write in place of Check brings the files up to date.
func Example() {
	p, err := project.Open("testdata/example/crdbind.yaml")
	if err != nil {
		log.Fatal(err)
	}
	result, err := p.Generate(context.Background(), project.Options{
		FindEmitter: func(name string) (generator.Factory, error) {
			if name != "cue" {
				return generator.Factory{}, fmt.Errorf("this program has no emitter %q", name)
			}
			return cue.Factory(), nil
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	changes, err := result.Output.Check(result.WriteOptions)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("the first change:", changes[0].State, filepath.Base(changes[0].Path))
	// Output: the first change: missing crdbind.lock
}
