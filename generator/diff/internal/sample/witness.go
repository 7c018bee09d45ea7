package sample

import (
	"slices"

	"github.com/crdbind/crdbind/generator/diff/internal/shape"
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

// Witness gives a valid value of the first step's schema that holds, at the end of the route, one that meets the target.
// It works outwards from the target, and mends each level before it builds the next.
func (g *Generator) Witness(route []Step, target Target) (any, Outcome) {
	h := &hints{}
	var starts []any
	if target.Test != nil {
		h.test(target.Test)
		starts = g.against(target.Schema, target.Test, 0)
	}
	starts = slices.Concat(starts, []any{g.Valid(target.Schema)}, g.plain(target.Schema))
	starts = slices.Concat(target.Starts, slices.DeleteFunc(starts, func(v any) bool { return v == nil }))
	schema, goal := target.Schema, target.Goal
	for {
		v, found := g.search(schema, starts, h, goal)
		switch {
		case !found && (g.checker.Spent() || g.Valid(schema) == nil):
			return nil, Stuck
		case !found:
			return nil, Elusive
		case len(route) == 0:
			return v, Found
		}
		step := route[len(route)-1]
		if step.Test != nil {
			h.test(step.Test)
		}
		if step.Move == ToSame {
			starts = append([]any{v}, starts...)
		} else {
			starts = g.wrap(step, v)
		}
		route, schema, goal = route[:len(route)-1], step.Schema, g.through(step, goal)
	}
}

// wrap gives values of a step's schema that hold v.
func (g *Generator) wrap(step Step, v any) []any {
	flat := g.flat(step.Schema)
	if step.Move == ToItem {
		least, _ := shape.Sizes(flat, model.Array)
		items := []any{}
		if size := max(least, int64(step.Index)+1); size > 1 {
			items = g.list(flat, size)
		}
		at := min(step.Index, len(items))
		return []any{slices.Concat(items[:at], []any{v}, items[min(at+1, len(items)):])}
	}
	least, _ := shape.Sizes(flat, model.Object)
	objects := []any{with(g.object(flat, least-1), step.Key, v), with(g.object(flat, least), step.Key, v)}
	if len(flat.Rules)+len(shape.Alternatives(flat)) > 0 {
		if valid, ok := g.Valid(step.Schema).(map[string]any); ok {
			objects = append(objects, with(valid, step.Key, v))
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
