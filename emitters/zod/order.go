package zod

import (
	"strings"

	"github.com/crdbind/crdbind/generator/model"
)

// isEagerInCycle reports whether a recursive type's schema is built as soon as it is declared: that of a list or a map,
// which must have Zod's own class, or another name for a type. Objects and unions are built on first use.
func isEagerInCycle(t *model.Type) bool {
	if !t.Recursive {
		return false
	}
	form := t.Schema.Form()
	return t.Schema.Ref != nil || form == model.ListForm || form == model.MapForm
}

// declarationOrder takes types as [model.Reachable] lists them, and holds back each that is eager in a cycle until
// those that it refers to are declared. In a cycle of such types alone, the last one goes first.
func declarationOrder(types []*model.Type) []*model.Type {
	order := make([]*model.Type, 0, len(types))
	declared := make(map[*model.Type]bool, len(types))
	waitsFor, waiting := map[*model.Type]*model.Type{}, map[*model.Type][]*model.Type{}
	wouldDeadlock := func(t, needed *model.Type) bool {
		for needed != nil && needed != t {
			needed = waitsFor[needed]
		}
		return needed == t
	}
	var declare func(t *model.Type)
	declare = func(t *model.Type) {
		if delete(waitsFor, t); isEagerInCycle(t) {
			for _, needed := range t.References() {
				if !declared[needed] && !wouldDeadlock(t, needed) {
					waitsFor[t], waiting[needed] = needed, append(waiting[needed], t)
					return
				}
			}
		}
		order, declared[t] = append(order, t), true
		for _, next := range waiting[t] {
			declare(next)
		}
	}
	for _, t := range types {
		declare(t)
	}
	return order
}

// partLines is roughly how many lines of a large document's output go into one file.
const partLines = 4000

// split cuts types in declaration order into parts that an editor can open. No part refers to a later one, because
// modules that import each other could meet a constant before it is set.
func split(types []*model.Type) [][]*model.Type {
	position := make(map[*model.Type]int, len(types))
	for i, t := range types {
		position[t] = i
	}
	var parts [][]*model.Type
	start, lines, needed := 0, 0, 0
	for i, t := range types {
		if lines > partLines && needed < i {
			parts, start, lines = append(parts, types[start:i]), i, 0
		}
		lines += estimatedLines(t.Schema)
		if t.Recursive {
			for _, used := range t.References() {
				needed = max(needed, position[used])
			}
		}
	}
	return append(parts, types[start:])
}

func estimatedLines(s *model.Schema) int {
	const perType, perField = 8, 4
	lines := perType + strings.Count(s.Description, "\n")
	for _, property := range s.Properties {
		lines += perField + strings.Count(property.Schema.Description, "\n")
	}
	return lines
}
