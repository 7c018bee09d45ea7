package sample

import (
	"maps"
	"slices"

	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
)

// A Move is the way from a value to a place inside it.
type Move int

// The moves.
const (
	ToField Move = iota // the member named Key
	ToEntry             // any member that the schema does not declare, with Key as an example
	ToItem              // the item at Index, or after the tuple's own items any later one
	ToSame              // the value itself, as a branch sees it
)

// A Step leads from a value of Schema one move towards the place of a change.
type Step struct {
	Schema *model.Schema
	Move   Move
	Key    string
	Index  int
	// Goal, unless nil, is what the value must meet here too, which is to fail Test.
	Goal func(any) bool
	Test *model.Schema
}

// A Target says what a witness must hold at the place of a change.
type Target struct {
	Schema *model.Schema
	Goal   func(any) bool
	// Test, unless nil, holds the keywords or rules that the goal is to fail, and suggests where to look.
	Test *model.Schema
	// Starts lists values to try first.
	Starts []any
}

// An Outcome says how a search for a witness ended.
type Outcome int

// The outcomes.
const (
	Found Outcome = iota
	// Elusive means that there are valid values, but none was found that meets the goal. There may be none.
	Elusive
	// Stuck means that the generator could not make valid values on the way at all.
	Stuck
)

// Meeting gives a valid value of the target's schema that meets its goal.
func (g *Generator) Meeting(target Target) (any, Outcome) {
	v, found := g.search(target.Schema, g.starts(target), hintsFrom(target.Test), target.Goal)
	return v, g.outcome(target.Schema, found)
}

func (g *Generator) starts(target Target) []any {
	var starts []any
	if target.Test != nil {
		starts = g.against(target.Schema, target.Test, 0)
	}
	starts = slices.Concat(starts, []any{g.Valid(target.Schema)}, g.plain(target.Schema))
	return slices.Concat(target.Starts, slices.DeleteFunc(starts, func(v any) bool { return v == nil }))
}

func (g *Generator) outcome(s *model.Schema, found bool) Outcome {
	switch {
	case found:
		return Found
	case g.checker.Spent() || g.Valid(s) == nil:
		return Stuck
	}
	return Elusive
}

// Embed gives a valid value of the first step's schema that holds, at the end of the route, one that meets the target,
// as v does. It works outwards, and mends each level before it builds the next.
func (g *Generator) Embed(route []Step, target Target, v any) (any, Outcome) {
	if whole, valid := g.wrapAll(route, target, v); valid {
		return whole, Found
	}
	h, goal := hintsFrom(target.Test), target.Goal
	starts := append([]any{v}, g.starts(target)...)
	for _, step := range slices.Backward(route) {
		if step.Test != nil {
			h.test(step.Test)
		}
		if step.Move == ToSame {
			starts = append([]any{v}, starts...)
		} else {
			starts = g.wrap(step, v)
		}
		var found bool
		goal = g.through(step, goal)
		if v, found = g.search(step.Schema, starts, h, goal); !found {
			return nil, g.outcome(step.Schema, found)
		}
	}
	return v, Found
}

// wrapAll puts the least around v at each level, and checks only the whole. That mostly does, and costs one pass
// where checking each level costs one for each.
func (g *Generator) wrapAll(route []Step, target Target, v any) (whole any, valid bool) {
	if len(route) == 0 {
		return v, true
	}
	goal := target.Goal
	for _, step := range slices.Backward(route) {
		if goal = g.through(step, goal); step.Move != ToSame {
			v = g.leastAround(step, v)
		}
	}
	_, problems := g.checker.Admit(route[0].Schema, v)
	return v, len(problems) == 0 && goal(v)
}

// Replace gives a copy of whole in which each value at the end of the route that equals old is next instead.
func Replace(route []Step, whole, old, next any) any {
	if len(route) == 0 {
		if value.Equal(whole, old) {
			return next
		}
		return whole
	}
	if route[0].Move == ToSame {
		return Replace(route[1:], whole, old, next)
	}
	switch whole := whole.(type) {
	case []any:
		items := slices.Clone(whole)
		for i, item := range items {
			items[i] = Replace(route[1:], item, old, next)
		}
		return items
	case map[string]any:
		object := maps.Clone(whole)
		for key, member := range whole {
			if route[0].Move == ToEntry || key == route[0].Key {
				object[key] = Replace(route[1:], member, old, next)
			}
		}
		return object
	}
	return whole
}

// Pair gives two valid values of s that meet a goal together, as a stored value and its update may.
func (g *Generator) Pair(s, test *model.Schema, goal func(old, next any) bool) (old, next any, found bool) {
	first, second := g.Valid(s), g.nth(s, 1, nil)
	if first == nil {
		return nil, nil, false
	}
	both := &model.Schema{Type: model.Object, Required: []string{"next", "old"}, Properties: []model.Property{{Name: "next", Schema: s}, {Name: "old", Schema: s}}}
	starts := []any{map[string]any{"old": first, "next": second}, map[string]any{"old": second, "next": first}, map[string]any{"old": first, "next": first}}
	v, found := g.search(both, starts, hintsFrom(test), func(v any) bool {
		values, _ := v.(map[string]any)
		return values["old"] != nil && values["next"] != nil && goal(values["old"], values["next"])
	})
	values, _ := v.(map[string]any)
	return values["old"], values["next"], found
}

// leastAround gives a value of a step's schema that holds v, and beside it only what the keywords require.
func (g *Generator) leastAround(step Step, v any) any {
	flat := g.flat(step.Schema)
	if step.Move != ToItem {
		least, _ := shape.Sizes(flat, model.Object)
		return g.settle(step.Schema, value.With(g.object(flat, least-1, step.Key), step.Key, v))
	}
	least, _ := shape.Sizes(flat, model.Array)
	items := []any{}
	if size := max(least, int64(step.Index)+1); size > 1 {
		items = g.list(flat, size)
	}
	at := min(step.Index, len(items))
	return slices.Concat(items[:at], []any{v}, items[min(at+1, len(items)):])
}

// wrap gives values of a step's schema that hold v.
func (g *Generator) wrap(step Step, v any) []any {
	objects := []any{g.leastAround(step, v)}
	if step.Move == ToItem {
		return objects
	}
	flat := g.flat(step.Schema)
	least, _ := shape.Sizes(flat, model.Object)
	objects = append(objects, value.With(g.object(flat, least), step.Key, v))
	if len(flat.Rules)+len(shape.Alternatives(flat)) > 0 {
		if valid, ok := g.Valid(step.Schema).(map[string]any); ok {
			objects = append(objects, value.With(valid, step.Key, v))
		}
	}
	return objects
}

// through gives the goal that a value meets if one that is a step inside it meets inner.
func (g *Generator) through(step Step, inner func(any) bool) func(any) bool {
	flat := g.flat(step.Schema)
	return func(v any) bool {
		return slices.ContainsFunc(reached(step, flat, v), inner) && (step.Goal == nil || step.Goal(v))
	}
}

func reached(step Step, s *model.Schema, v any) []any {
	object, _ := v.(map[string]any)
	items, _ := v.([]any)
	var values []any
	switch {
	case step.Move == ToSame:
		values = []any{v}
	case step.Move == ToItem && step.Index < len(items):
		if values = items[step.Index:]; step.Index < len(s.PrefixItems) {
			values = values[:1]
		}
	case step.Move == ToField:
		if member, present := object[step.Key]; present {
			values = []any{member}
		}
	case step.Move == ToEntry:
		for _, key := range sortedKeys(object) {
			if s.Property(key) == nil {
				values = append(values, object[key])
			}
		}
	}
	return values
}
