//go:build corpus

package bench

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

type keywords = map[string]any

func crdWithSpec(spec keywords) keywords {
	root := keywords{"type": "object", "properties": keywords{"spec": spec}}
	return keywords{
		"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": keywords{"name": "things.example.com"},
		"spec": keywords{
			"group": "example.com", "scope": "Namespaced", "names": keywords{"kind": "Thing", "plural": "things"},
			"versions": []any{keywords{"name": "v1", "served": true, "storage": true, "schema": keywords{"openAPIV3Schema": root}}},
		},
	}
}

func documentWith(schemas keywords) keywords {
	return keywords{"openapi": "3.1.0", "info": keywords{"title": "Things", "version": "1"}, "components": keywords{"schemas": schemas}}
}

func schemaNumber(i int) keywords { return keywords{"$ref": fmt.Sprint("#/components/schemas/S", i)} }

// growingInputs make an input of a size, in which each leaf is the same limited string.
var growingInputs = []struct {
	name  string
	small int
	make  func(size int, leaf keywords) keywords
}{
	{"levels, each with a change", 19, func(size int, leaf keywords) keywords {
		s := leaf
		for range size {
			s = keywords{"type": "object", "required": []string{"inner"}, "properties": keywords{"inner": s, "name": leaf}}
		}
		return crdWithSpec(s)
	}},
	{"levels, with a change in the last", 19, func(size int, leaf keywords) keywords {
		for range size {
			leaf = keywords{"type": "object", "required": []string{"inner"}, "properties": keywords{"inner": leaf}}
		}
		return crdWithSpec(leaf)
	}},
	{"unions in an allOf", 2, func(size int, leaf keywords) keywords {
		var unions []any
		for i := range size {
			variant := func(name string) keywords {
				name = fmt.Sprint(name, i)
				return keywords{"type": "object", "required": []string{name}, "properties": keywords{name: leaf}}
			}
			unions = append(unions, keywords{"oneOf": []any{variant("a"), variant("b")}})
		}
		return documentWith(keywords{"S0": keywords{"allOf": unions}})
	}},
	{"unions in an allOf of a CRD", 2, func(size int, leaf keywords) keywords {
		properties, unions := keywords{}, []any{}
		for i := range size {
			variant := func(name string) keywords {
				name = fmt.Sprint(name, i)
				properties[name] = keywords{"type": "string"}
				return keywords{"required": []string{name}, "properties": keywords{name: keywords{"maxLength": leaf["maxLength"]}}}
			}
			unions = append(unions, keywords{"oneOf": []any{variant("a"), variant("b")}})
		}
		return crdWithSpec(keywords{"type": "object", "properties": properties, "allOf": unions})
	}},
	{"aliases in a chain", 1500, func(size int, leaf keywords) keywords {
		schemas := keywords{"S0": leaf}
		for i := 1; i <= size; i++ {
			schemas[fmt.Sprint("S", i)] = schemaNumber(i - 1)
		}
		return documentWith(schemas)
	}},
	{"levels of inheritance", 30, func(size int, leaf keywords) keywords {
		schemas := keywords{"S0": keywords{"type": "object", "properties": keywords{"name": leaf}}}
		for i := 1; i <= size; i++ {
			own := keywords{"type": "object", "properties": keywords{fmt.Sprint("f", i): keywords{"type": "string"}}}
			schemas[fmt.Sprint("S", i)] = keywords{"allOf": []any{schemaNumber(i - 1), own}}
		}
		return documentWith(schemas)
	}},
}

func BenchmarkDiffGrowth(b *testing.B) {
	for i, input := range growingInputs {
		diff := func(size int) func() cost {
			dir := harness.WorkDir(b, fmt.Sprintf("bench/diff-%d-%d", i, size))
			for name, limit := range map[string]int{"old.json": 5, "new.json": 3} {
				text, err := json.Marshal(input.make(size, keywords{"type": "string", "maxLength": limit}))
				harness.Must(b, err)
				harness.WriteFile(b, filepath.Join(dir, name), string(text))
			}
			return func() cost { return run(b, dir, 1, harness.Crdbind(b), "diff", "old.json", "new.json") }
		}
		large, small := beside(3, diff(10*input.small), diff(input.small))
		row(fmt.Sprintf("diff of %d %s, CPU", 10*input.small, input.name), large.cpu, fmt.Sprint(input.small), small.cpu, "s", 10)
	}
}
