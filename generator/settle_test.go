package generator_test

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/model"
)

// A randomSchemas writes schemas from so few words that they often clash, merge and split. Two with the same plan
// write releases of one input, which differ where they slip.
type randomSchemas struct {
	plan, slips *rand.Rand
	isCRD       bool
}

type members = map[string]any

var randomKeys = []string{"a", "b", "aB", "a_b", "a.b", "a[]", "a|object", "*", "type", "spec", "item", "input", "用户"}

func (r randomSchemas) pick(n int) int {
	if planned := r.plan.IntN(n); r.slips == nil || r.slips.IntN(12) > 0 {
		return planned
	}
	return r.slips.IntN(n)
}

// schema gives each child a plan of its own, so that a slip changes only one part. There are few plans, so parts repeat.
func (r randomSchemas) schema(depth int) members {
	r.plan = rand.New(rand.NewPCG(r.plan.Uint64N(12), uint64(depth)))
	s, form := members{"type": "string"}, r.pick(10)
	if description := r.pick(4); description > 0 {
		s["description"] = []string{"", "One.", "Two.", "NestBox is a box."}[description]
	}
	switch {
	case depth == 0 && form < 5, form == 0:
	case depth == 0, form == 1:
		s["enum"] = []string{"x", "y", "z", "v", "w"}[:1+r.pick(5)]
	case form == 2:
		s["type"], s["items"] = "array", r.schema(depth-1)
	case form == 3:
		s["type"], s["additionalProperties"] = "object", r.schema(depth-1)
	case form == 4 && !r.isCRD:
		return members{"$ref": "#/$defs/" + []string{"A", "RootA"}[r.pick(2)]}
	case form <= 6 && !r.isCRD:
		return members{"anyOf": []members{r.schema(depth - 1), r.schema(depth - 1), r.schema(depth - 1)}[:2+r.pick(2)]}
	default:
		s["type"], s["properties"] = "object", r.properties(depth-1, 1+r.pick(3))
	}
	return s
}

func (r randomSchemas) properties(depth, count int) members {
	all := members{}
	for range count {
		all[randomKeys[r.pick(len(randomKeys))]] = r.schema(depth)
	}
	return all
}

func (r randomSchemas) input() string {
	text := func(value any) string {
		data, _ := json.Marshal(value)
		return string(data)
	}
	if r.isCRD {
		first, second := text(r.properties(3, 5)), text(r.properties(3, 3))
		return crd("Coop", first[1:len(first)-1]) + crd("CoopA", second[1:len(second)-1])
	}
	return text(members{
		"$schema": "https://json-schema.org/draft/2020-12/schema", "properties": r.properties(3, 6),
		"$defs": members{"A": members{"properties": r.properties(2, 2)}, "RootA": members{"properties": r.properties(2, 2)}},
	})
}

func TestASecondRunChangesNothing(t *testing.T) {
	for seed := range uint64(100) {
		var lock generator.Names
		for release := range uint64(3) {
			r := randomSchemas{plan: rand.New(rand.NewPCG(seed, 0)), slips: rand.New(rand.NewPCG(seed, 1+release)), isCRD: seed%3 == 0}
			input := r.input()
			m := loadText(t, input)
			m.Edition = 1 + int(seed%2)
			first, second := runTwice(t, m, lock)
			if !reflect.DeepEqual(first.Names, second.Names) || !reflect.DeepEqual(first.Model, second.Model) {
				t.Fatalf("seed %d, release %d: a second run changed\n%v\nto\n%v\nfor\n%s", seed, release, first.Names, second.Names, input)
			}
			lock = first.Names
		}
	}
}

func runTwice(t *testing.T, m *model.Model, lock generator.Names) (first, second *generator.Output) {
	t.Helper()
	first, _, err := generator.Generate(m, nil, generator.GenerateOptions{Names: lock})
	if err == nil {
		second, _, err = generator.Generate(m, nil, generator.GenerateOptions{Names: first.Names})
	}
	if err != nil {
		t.Fatal(err)
	}
	return first, second
}

func TestALockThatGivesTwoVariantsOneSiteKeepsItsNames(t *testing.T) {
	m := loadText(t, `{$schema: "https://json-schema.org/draft/2020-12/schema", anyOf: [
		{properties: {id: {type: string}, hen: {enum: [a, b]}}}, {properties: {id: {type: integer}, hen: {enum: [c, d]}}}]}`)
	fresh, _ := runTwice(t, m, nil)
	released := generator.Names{"stdin": {
		"Root": {"#Root"}, "RootHen": {"Root|hen"}, "Hen": {"Root|hen"}, "RootHenHen": {"RootHen.hen"}, "HenHen": {"Hen.hen"},
	}}
	if locked, _ := runTwice(t, m, released); !reflect.DeepEqual(locked.Model, fresh.Model) {
		t.Errorf("the lock gave %v, want %v", locked.Names, fresh.Names)
	}
}
