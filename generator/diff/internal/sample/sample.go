// Package sample builds small valid values of a schema, and searches among them for one that shows a change.
//
// It starts from the least that a schema requires, and edits that until the validator is content. The edits keep to
// the fields and literals that the constraints at hand mention, which keeps the search small. Values are never changed
// in place, so they share their parts freely.
package sample

import (
	"maps"
	"slices"

	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/diff/internal/trial"
	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
)

// The greatest sizes that are built.
const (
	MaxLength  = 300_000
	MaxMembers = 5_000
)

// A Generator makes values. It is not safe for concurrent use.
type Generator struct {
	checker *trial.Checker
	flats   map[*model.Schema]*model.Schema
	valids  map[*model.Schema]any
	unions  map[*model.Schema][]*model.Schema
	// narrowed holds the schemas of members under a branch's test, so that their values are made once.
	narrowed map[[2]*model.Schema]*model.Schema
	// open holds the schemas whose values are being built, which ends a cycle of references.
	open map[*model.Schema]bool
}

// New makes a generator whose work comes out of the checker's budget.
func New(checker *trial.Checker) *Generator {
	return &Generator{
		checker: checker, flats: map[*model.Schema]*model.Schema{}, valids: map[*model.Schema]any{}, unions: map[*model.Schema][]*model.Schema{},
		narrowed: map[[2]*model.Schema]*model.Schema{}, open: map[*model.Schema]bool{},
	}
}

func (g *Generator) flat(s *model.Schema) *model.Schema {
	if s = s.Resolved(); len(s.AllOf) == 0 {
		return s
	}
	if g.flats[s] == nil {
		g.flats[s] = shape.Flatten(s)
	}
	return g.flats[s]
}

// Valid gives a small valid value other than null, or nil if it finds none.
func (g *Generator) Valid(s *model.Schema) any {
	s = s.Resolved()
	if v, known := g.valids[s]; known || g.open[s] || g.checker.Spent() {
		return v
	}
	g.open[s] = true
	v, _ := g.search(s, g.plain(s), &hints{}, func(v any) bool { return v != nil })
	delete(g.open, s)
	if !g.checker.Spent() {
		g.valids[s] = v
	}
	return v
}

// plain lists the simplest values that the keywords of s suggest, the best first. They need not be valid.
func (g *Generator) plain(s *model.Schema) []any {
	flat := g.flat(s)
	if len(flat.Enum) > 0 {
		return flat.Enum[:min(len(flat.Enum), maxOptions)]
	}
	var values []any
	for _, variant := range flat.Variants() {
		if v := g.Valid(variant); v != nil && len(values) < maxOptions {
			values = append(values, g.settle(s, v))
		}
	}
	for _, t := range types(flat) {
		switch t {
		case model.String:
			values = append(values, plainStrings(flat)...)
		case model.Integer:
			values = append(values, numbers(flat, flat)...)
		case model.Boolean:
			values = append(values, true, false)
		case model.Array:
			least, _ := shape.Sizes(flat, t)
			values = append(values, g.list(flat, least))
		case model.Object:
			least, _ := shape.Sizes(flat, t)
			values = append(values, g.settle(s, g.object(flat, least)))
		}
	}
	return values
}

// types puts objects first for a schema that describes them without saying so.
func types(s *model.Schema) []model.JSONType {
	all := shape.Types(s)
	if i := slices.Index(all, model.Object); i > 0 && len(s.Properties)+len(s.Required) > 0 {
		all[0], all[i] = all[i], all[0]
	}
	return all
}

// object gives the required members of s, and others until there are so many. It leaves out the excepted keys.
func (g *Generator) object(s *model.Schema, size int64, except ...string) map[string]any {
	object := map[string]any{}
	add := func(key string) {
		if schema := shape.Member(s, key); schema != nil && object[key] == nil && !slices.Contains(except, key) {
			if v := g.Valid(schema); v != nil || schema.Nullable {
				object[key] = v
			}
		}
	}
	if g.checker.Budget -= len(s.Required); g.checker.Spent() {
		return object
	}
	for _, key := range s.Required {
		add(key)
	}
	if s.EmbeddedResource {
		for key, text := range map[string]string{"apiVersion": "v1", "kind": "ConfigMap"} {
			if schema := g.flat(shape.Member(s, key)); len(schema.Enum) == 0 && schema.Pattern == "" {
				object[key] = text
			}
			add(key)
		}
	}
	size = min(size, MaxMembers)
	for i := 0; i < len(s.Properties) && int64(len(object)) < size; i++ {
		add(s.Properties[i].Name)
	}
	for i := 0; i < MaxMembers && int64(len(object)) < size && shape.Rest(s) != nil; i++ {
		add(counted("key", i))
	}
	return object
}

// list gives so many items, which differ where they can.
func (g *Generator) list(s *model.Schema, size int64) []any {
	items := []any{}
	seen := map[string]bool{}
	// Some counts give a value again. The first few hundred of those are passed over.
	for n, spare := 0, min(2*size, 300); int64(len(items)) < min(size, MaxMembers) && !g.checker.Spent(); n++ {
		item := g.nth(shape.Item(s, len(items)), n, s.ListMapKeys)
		if item == nil {
			break
		}
		if size > 1 && spare > 0 {
			text := jsonvalue.Text(item)
			if g.checker.Budget -= len(text) / 16; seen[text] {
				spare--
				continue
			}
			seen[text] = true
		}
		items = append(items, item)
	}
	return items
}

// nth gives a valid value that is likely to differ for each n. Objects differ in the keys, or else in what they require.
func (g *Generator) nth(s *model.Schema, n int, keys []string) any {
	first, flat := g.Valid(s), g.flat(s)
	if n == 0 || first == nil {
		return first
	}
	var candidates []any
	switch first := first.(type) {
	case string:
		candidates = otherStrings(flat, first, n)
	case int64:
		candidates = []any{first + int64(n)*step(flat), first - int64(n)*step(flat)}
	case bool:
		candidates = []any{first == (n%2 == 0)}
	case []any:
		candidates = []any{append(slices.Clone(first), g.nth(shape.Item(flat, len(first)), n, flat.ListMapKeys))}
	case map[string]any:
		candidates = g.otherObjects(flat, first, n, keys)
	}
	if len(flat.Enum) > 0 {
		candidates = []any{flat.Enum[n%len(flat.Enum)]}
	}
	for _, candidate := range candidates {
		if _, problems := g.checker.Admit(s, candidate); len(problems) == 0 {
			return candidate
		}
	}
	return first
}

func (g *Generator) otherObjects(s *model.Schema, first map[string]any, n int, keys []string) []any {
	if g.open[s] {
		return nil
	}
	g.open[s] = true
	defer delete(g.open, s)
	if len(keys) == 0 {
		keys = slices.Sorted(maps.Keys(first))
	}
	if len(keys) == 0 {
		keys = []string{"key"}
		if len(s.Properties) > 0 {
			keys[0] = s.Properties[0].Name
		}
	}
	all, each := first, []any{}
	for _, key := range keys[:min(len(keys), maxOptions)] {
		if schema := shape.Member(s, key); schema != nil {
			v := g.nth(schema, n, nil)
			all, each = value.With(all, key, v), append(each, value.With(first, key, v))
		}
	}
	return append([]any{all}, each...)
}
