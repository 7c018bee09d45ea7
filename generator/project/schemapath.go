package project

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/words"
)

// A pathEnd is the schema that a path leads to, and the property or list that holds it, if one does.
type pathEnd struct {
	schema   *model.Schema
	property *model.Property
	list     *model.Schema
}

type searchState struct {
	schema *model.Schema
	rest   int
}

// A pathSearch follows a schema path. A property's name may hold dots, so every way to read the path is tried.
type pathSearch struct {
	seen  map[searchState]bool
	found []pathEnd
	// rest is the least of the path that was left where no step fitted, and steps are those that there were.
	rest  string
	steps []string
}

func (p *pathSearch) follow(at pathEnd, rest string) {
	if rest == "" {
		p.found = append(p.found, at)
		return
	}
	s := at.schema.Resolved()
	if p.seen[searchState{s, len(rest)}] {
		return
	}
	p.seen[searchState{s, len(rest)}] = true
	steps := stepsFrom(s)
	if len(rest) < len(p.rest) {
		p.rest, p.steps = rest, nil
	}
	if len(rest) == len(p.rest) {
		p.steps = slices.AppendSeq(p.steps, maps.Keys(steps))
	}
	for step, ends := range steps {
		if after, ok := strings.CutPrefix(rest, step); ok && (after == "" || after[0] == '.' || strings.HasPrefix(after, "[]")) {
			for _, next := range ends {
				p.follow(next, strings.TrimPrefix(after, "."))
			}
		}
	}
	for _, variant := range s.Variants() {
		p.follow(pathEnd{schema: variant}, rest)
	}
}

func stepsFrom(s *model.Schema) map[string][]pathEnd {
	steps := map[string][]pathEnd{}
	for i, property := range s.Properties {
		steps[property.Name] = append(steps[property.Name], pathEnd{schema: property.Schema, property: &s.Properties[i]})
	}
	for _, pattern := range s.PatternProperties {
		steps["*"] = append(steps["*"], pathEnd{schema: pattern.Schema})
	}
	if s.AdditionalProperties != nil {
		steps["*"] = append(steps["*"], pathEnd{schema: s.AdditionalProperties})
	}
	if s.Items != nil {
		steps["[]"] = append(steps["[]"], pathEnd{schema: s.Items, list: s})
	}
	return steps
}

// miss says where the path went astray.
func (p *pathSearch) miss() string {
	step, _, _ := strings.Cut(p.rest, ".")
	if step == "" || strings.Contains(strings.ReplaceAll(step, "[]", ""), "[") {
		return "a path is not JSONPath; write it as in spec.parts[].name, with no dot first and nothing in the brackets"
	}
	step = cmp.Or(strings.TrimRight(step, "[]"), "[]")
	if len(p.steps) == 0 {
		return fmt.Sprintf("the path reaches a value with no fields before %q; shorten it, or remove the override", step)
	}
	return fmt.Sprintf("there is no %q there; %s", step, words.Suggest(step, slices.Compact(slices.Sorted(slices.Values(p.steps)))))
}
