package sample

import (
	"math"
	"slices"

	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
)

// against lists values of s that are likely to fail a test, or to pass only some of its branches.
func (g *Generator) against(s, test *model.Schema, depth int) []any {
	const maxDepth = 4
	flat, test := g.flat(s), test.Resolved()
	if len(flat.Enum) > 0 || depth > maxDepth {
		return flat.Enum
	}
	var values []any
	for _, t := range types(flat) {
		switch t {
		case model.String:
			values = append(values, g.stringsAgainst(flat, test)...)
		case model.Integer:
			values = append(values, numbers(flat, test)...)
		case model.Array:
			values = append(values, g.listsAgainst(flat, test, depth)...)
		case model.Object:
			values = append(values, g.objectsAgainst(flat, test, depth)...)
		}
	}
	for i := 1; i <= min(len(test.Enum), maxOptions); i++ {
		values = append(values, g.nth(s, i, nil))
	}
	for _, branch := range branches(test) {
		if len(values) < maxStarts {
			passing := shape.Both(s, branch)
			values = slices.Concat(values, g.plain(passing), g.against(s, branch, depth+1))
		}
	}
	return values
}

// branches lists the schemas that test the same value as s.
func branches(s *model.Schema) []*model.Schema {
	all := slices.Concat(s.AllOf, s.AnyOf, s.OneOf, []*model.Schema{s.Not, s.If, s.Then, s.Else})
	for _, p := range s.DependentSchemas {
		all = append(all, p.Schema)
	}
	return slices.DeleteFunc(all, func(branch *model.Schema) bool { return branch == nil })
}

func (g *Generator) stringsAgainst(s, test *model.Schema) []any {
	var texts []any
	if test.Pattern != "" {
		texts = avoiding(s, test.Pattern)
	}
	if test.MaxLength != nil {
		texts = append(texts, sized(s, *test.MaxLength+1, math.MaxInt64)...)
	}
	if test.MinLength != nil {
		texts = append(texts, sized(s, 0, *test.MinLength-1)...)
	}
	if test.Format != "" {
		// A format bounds the length or the characters, and the schema may leave room for only one to be wrong.
		long := sized(s, min(254, shape.Strings(s).MaxLength), math.MaxInt64)
		texts = slices.Concat(texts, plainStrings(s), []any{"not valid", ""}, long, avoiding(s, "^[-a-z0-9]*$"))
	}
	return texts
}

func (g *Generator) listsAgainst(s, test *model.Schema, depth int) []any {
	least, _ := shape.Sizes(s, model.Array)
	var lists []any
	if test.MaxItems != nil {
		lists = append(lists, g.list(s, max(least, *test.MaxItems+1)))
	}
	some := g.list(s, max(least, 1))
	if len(some) == 0 {
		return lists
	}
	if test.UniqueItems || test.ListType != "" {
		twice := g.list(s, max(least, 2))
		twice[len(twice)-1] = twice[0]
		lists = append(lists, twice)
	}
	for _, items := range slices.Concat(test.PrefixItems, []*model.Schema{test.Items, test.Contains, test.UnevaluatedItems}) {
		if items != nil {
			for _, item := range g.candidates(shape.Item(s, 0), items, depth+1) {
				lists = append(lists, append([]any{item}, some[1:]...))
			}
		}
	}
	return append(lists, some)
}

func (g *Generator) objectsAgainst(s, test *model.Schema, depth int) []any {
	least, _ := shape.Sizes(s, model.Object)
	base := g.object(s, least)
	objects := []any{base}
	if test.MaxProperties != nil {
		objects = append(objects, g.object(s, max(least, *test.MaxProperties+1)))
	}
	for _, key := range test.Required[:min(len(test.Required), maxOptions)] {
		if _, present := base[key]; present {
			objects = append(objects, value.Without(base, key))
		}
	}
	vary := func(key string, test *model.Schema) {
		if schema := shape.Member(s, key); schema != nil && test != nil && len(objects) < maxStarts {
			for _, v := range g.candidates(schema, test, depth+1) {
				objects = append(objects, value.With(base, key, v))
			}
		}
	}
	for _, p := range test.Properties {
		vary(p.Name, p.Schema)
	}
	for _, p := range test.PatternProperties {
		for _, key := range find(shape.Strings(&model.Schema{Pattern: p.Name})) {
			vary(key.(string), p.Schema)
		}
	}
	vary(FreeKey(s, test), test.AdditionalProperties)
	vary(FreeKey(s, test), test.UnevaluatedProperties)
	if test.PropertyNames != nil {
		for _, key := range g.candidates(&model.Schema{Type: model.String}, test.PropertyNames, depth+1) {
			vary(key.(string), shape.Anything(s.Dialect))
		}
	}
	return objects
}

// candidates lists what is likely to fail a test, and then what is plain.
func (g *Generator) candidates(s, test *model.Schema, depth int) []any {
	values := slices.Concat(g.against(s, test, depth), g.plain(s))
	return slices.DeleteFunc(values, func(v any) bool { return v == nil })
}

// FreeKey gives a key that none of the schemas declares.
func FreeKey(schemas ...*model.Schema) string {
	for n := 0; ; n++ {
		key := counted("key", n)
		if !slices.ContainsFunc(schemas, func(s *model.Schema) bool { return s.Property(key) != nil }) {
			return key
		}
	}
}
