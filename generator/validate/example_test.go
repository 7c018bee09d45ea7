package validate_test

import (
	"context"
	"fmt"
	"log"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/validate"
)

func Example() {
	m, _, err := generator.Load(context.Background(), []string{"testdata/coop.yaml"}, generator.LoadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	v, err := validate.New(m, validate.Options{})
	if err != nil {
		log.Fatal(err)
	}
	coop := func(spec map[string]any) map[string]any {
		return map[string]any{"apiVersion": "example.com/v1", "kind": "Coop", "metadata": map[string]any{"name": "north"}, "spec": spec}
	}

	created := v.Create(coop(map[string]any{"roof": "tin"}))
	fmt.Println(created.Verdict, created.Stored["spec"])

	for _, e := range v.Update(created.Stored, coop(map[string]any{"roof": "straw", "hen": 2})).Errors {
		fmt.Printf("%s: %s\n", e.Path, e.Message)
	}
	// Output:
	// valid map[hens:3 roof:tin]
	// spec.hen: unknown field; did you mean "hens"?
	// spec.roof: the roof cannot change
}
