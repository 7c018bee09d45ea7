// Command answer serves package validate to tests in another module: it reads requests, and writes a result for each.
// Its arguments are a release of Kubernetes, which may be empty, and sources of schemas.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/generator/validate"
)

func main() {
	var m *model.Model
	var err error
	if sources := os.Args[2:]; len(sources) > 0 {
		if m, _, err = generator.Load(context.Background(), sources, generator.LoadOptions{}); err != nil {
			log.Fatal(err)
		}
	}
	v, err := validate.New(m, validate.Options{Kubernetes: os.Args[1]})
	if err != nil {
		log.Fatal(err)
	}
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	in.UseNumber()
	for in.More() {
		var request struct{ Old, Object map[string]any }
		if err := in.Decode(&request); err != nil {
			log.Fatal(err)
		}
		result := v.Update(request.Old, request.Object)
		result.Stored = nil
		if err := out.Encode(result); err != nil {
			log.Fatal(err)
		}
	}
}
