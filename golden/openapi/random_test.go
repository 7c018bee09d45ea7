package openapi

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/oracle"
)

// TestSimplifyingKeepsTheVerdicts mixes keywords over very few names and values, so that they meet in every way.
func TestSimplifyingKeepsTheVerdicts(t *testing.T) {
	const definitions, instances = 60, 45
	seeds := uint64(2)
	if harness.Full() {
		seeds = 10
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			a := author{Rand: rand.New(rand.NewPCG(seed, 0)), total: definitions}
			all := object{}
			for ; a.written < a.total; a.written++ {
				all[fmt.Sprint("T", a.written)] = a.schema(3, false)
			}
			text, err := json.Marshal(object{"$schema": "https://json-schema.org/draft/2020-12/schema", "$defs": all})
			harness.Must(t, err)
			d := oracle.Document{Package: "random", Path: filepath.Join(harness.WorkDir(t, fmt.Sprint("openapi-random-", seed)), "random.json")}
			harness.WriteFile(t, d.Path, string(text))
			checkVerdicts(t, d, oracle.Instances(t, d, seed, instances))
		})
	}
}

// An author writes random definitions.
type author struct {
	*rand.Rand
	written, total int
}

func (a author) pick(from ...any) any { return from[a.IntN(len(from))] }

// schema may refer to any definition from inside a value, and otherwise only to an earlier one.
func (a author) schema(depth int, inside bool) any {
	if a.IntN(25) == 0 {
		return a.IntN(2) == 0
	}
	s := object{}
	for range 1 + a.IntN(3) {
		switch choice := a.IntN(10); {
		case choice == 0 && inside:
			s["$ref"] = fmt.Sprint("#/$defs/T", a.IntN(a.total))
		case choice == 0 && a.written > 0:
			s["$ref"] = fmt.Sprint("#/$defs/T", a.IntN(a.written))
		case choice < 4 || depth <= 0:
			a.addAssertion(s)
		case choice < 7:
			a.addStructure(s, depth-1)
		default:
			a.addCombinator(s, depth-1, inside)
		}
	}
	return s
}

func (a author) addAssertion(s object) {
	choices := []object{
		{"type": "object"}, {"type": a.pick("string", "integer", "number", "array", "null")},
		{"type": []any{a.pick("object", "string", "integer"), a.pick("null", "array", "number")}},
		{"required": []any{a.pick("a", "b", "key")}}, {"const": a.pick("x", "7", 3, nil)}, {"enum": []any{a.pick("x", 3), a.pick("", 2.5, nil)}},
		{a.pick("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf").(string): 2 + a.IntN(2)},
		{a.pick("minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties").(string): 1 + a.IntN(2)},
		{"pattern": a.pick("x", "^7")}, {"dependentRequired": object{"a": []any{"b"}}},
		{a.pick("additionalProperties", "unevaluatedProperties", "unevaluatedItems").(string): a.IntN(3) == 0},
	}
	for key, value := range choices[a.IntN(len(choices))] {
		s[key] = value
	}
}

func (a author) addStructure(s object, depth int) {
	switch key := a.pick("properties", "properties", "properties", "tag", "patternProperties", "prefixItems", "items", "additionalProperties", "contains").(string); key {
	case "tag":
		s["required"], s["properties"] = []any{"a"}, object{"a": object{"const": a.pick("x", "7", "")}}
	case "properties", "patternProperties":
		s[key] = object{a.pick("a", "b").(string): a.schema(depth, true), a.pick("b", "c").(string): a.schema(depth-1, true)}
	case "prefixItems":
		s[key] = []any{a.schema(depth, true)}
	default:
		s[key] = a.schema(depth, true)
	}
}

func (a author) addCombinator(s object, depth int, inside bool) {
	switch key := a.pick("allOf", "allOf", "anyOf", "oneOf", "oneOf", "not", "if").(string); key {
	case "not":
		s[key] = a.schema(depth, inside)
	case "if":
		s[key], s[a.pick("then", "else").(string)] = a.schema(depth, inside), a.schema(depth, inside)
	default:
		s[key] = []any{a.schema(depth, inside), a.schema(depth, inside)}
	}
}
