package sample

import (
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
)

const (
	// maxOptions bounds the values that are tried in one place.
	maxOptions = 32
	// editedItems is how many leading members of a long list or map are edited.
	editedItems = 3
)

// An edit gives a whole value with one change.
type edit func() any

// An editor lists the values near a value of a schema. Each group of edits changes one place.
type editor struct {
	*Generator
	hints *hints
	// random has a fixed seed, so the same schemas give the same witness.
	random *rand.Rand
	// options holds the values that each schema may take, for the hints so far.
	options map[*model.Schema][]any
	// removeOnly leaves out every edit that does not make the value smaller.
	removeOnly bool
}

// edits lists the changes to v, which put sets in its place.
func (e *editor) edits(s *model.Schema, v any, put func(any) any) [][]edit {
	flat := e.flat(s)
	var groups [][]edit
	switch v := v.(type) {
	case map[string]any:
		groups = e.objectEdits(flat, v, put)
	case []any:
		groups = e.listEdits(flat, v, put)
	}
	if !e.removeOnly && (flat.Type != model.Object || flat.Variants() != nil) {
		groups = append(groups, each(e.values(s), put))
	}
	return slices.DeleteFunc(groups, func(group []edit) bool { return len(group) == 0 })
}

func each[T any](options []T, put func(T) any) []edit {
	edits := make([]edit, len(options))
	for i, option := range options {
		edits[i] = func() any { return put(option) }
	}
	return edits
}

func (e *editor) objectEdits(s *model.Schema, object map[string]any, put func(any) any) (groups [][]edit) {
	entries := 0
	for _, key := range e.editedKeys(object) {
		schema := shape.Member(s, key)
		isEntry := s.Property(key) == nil && !s.Requires(key)
		if isEntry {
			entries++
		}
		if isEntry && entries > editedItems {
			continue
		}
		if !s.Requires(key) || schema != nil && schema.Default != nil {
			groups = append(groups, []edit{func() any { return put(value.Without(object, key)) }})
		}
		if schema == nil {
			continue
		}
		groups = append(groups, e.edits(schema, object[key], func(v any) any { return put(value.With(object, key, v)) })...)
		if schema.Nullable && schema.Dialect == model.Kubernetes && s.Requires(key) && object[key] != nil && !e.removeOnly {
			groups = append(groups, []edit{func() any { return put(value.With(object, key, nil)) }}) // to a rule it is absent
		}
		if isEntry && !e.removeOnly {
			groups = append(groups, each(e.keys(), func(name any) any { return put(value.With(value.Without(object, key), name.(string), object[key])) }))
		}
	}
	if e.removeOnly {
		return groups
	}
	for _, key := range e.addable(s, object) {
		groups = append(groups, each(e.values(shape.Member(s, key)), func(v any) any { return put(value.With(object, key, v)) }))
	}
	if shape.Rest(s) != nil {
		groups = append(groups, each(e.hints.sizes(MaxMembers), func(size int64) any { return put(e.object(s, size)) }))
	}
	return groups
}

// editedKeys keeps to the hinted members of a large object, whose others would use up a search's tries.
func (e *editor) editedKeys(object map[string]any) []string {
	const few = 16
	if len(object) > few && !e.removeOnly {
		hinted := slices.DeleteFunc(slices.Clone(e.hints.fields), func(key string) bool { return object[key] == nil })
		if len(hinted) > 0 {
			return hinted
		}
	}
	return sortedKeys(object)
}

// addable lists the absent keys that are worth adding: the hinted ones, and a new one for a map.
func (e *editor) addable(s *model.Schema, object map[string]any) []string {
	keys := slices.Clone(e.hints.fields)
	if len(s.Properties) == 0 {
		keys = append(keys, counted("key", len(object)))
	}
	return slices.DeleteFunc(keys, func(key string) bool {
		_, present := object[key]
		return present || shape.Member(s, key) == nil || s.EmbeddedResource && s.Property(key) == nil
	})
}

var anyKey = &model.Schema{Type: model.String}

func (e *editor) keys() []any { return append([]any{"key"}, e.values(anyKey)...) }

func (e *editor) listEdits(s *model.Schema, items []any, put func(any) any) (groups [][]edit) {
	for i := range min(len(items), editedItems) {
		groups = append(groups, []edit{func() any { return put(slices.Delete(slices.Clone(items), i, i+1)) }})
		groups = append(groups, e.edits(shape.Item(s, i), items[i], func(v any) any {
			changed := slices.Clone(items)
			changed[i] = v
			return put(changed)
		})...)
	}
	if e.removeOnly {
		return groups
	}
	more := []any{e.nth(shape.Item(s, len(items)), len(items), s.ListMapKeys)}
	if len(items) > 0 {
		more = append(more, items[0])
	}
	return append(groups,
		each(more, func(v any) any { return put(append(slices.Clone(items), v)) }),
		each(e.hints.sizes(MaxMembers), func(size int64) any { return put(e.list(s, size)) }))
}

// values lists what to try in a place of schema s.
func (e *editor) values(s *model.Schema) []any {
	if options, known := e.options[s]; known {
		return options
	}
	flat := e.flat(s)
	candidates := []any{e.Valid(s)}
	if shape.Takes(flat, model.Integer) {
		for _, n := range e.hints.numbers {
			candidates = append(candidates, around(flat, n)...)
		}
	}
	if shape.Takes(flat, model.String) {
		candidates = append(candidates, e.hints.strings(flat)...)
	}
	candidates = append(candidates, e.plain(s)...)
	candidates = append(candidates, e.nth(s, 1, nil))
	if isContainer := flat.Type == model.Object || flat.Type == model.Array; isContainer && len(flat.Enum) == 0 {
		e.options[s] = candidates[:0] // a recursive schema may come back here
		candidates = append(candidates, e.invent(s, 1), e.invent(s, 1), e.invent(s, 1))
	}
	// Only what the keywords allow is worth trying. Rules may be met by another edit.
	options := slices.DeleteFunc(value.Missing(candidates, []any{nil}), func(v any) bool {
		t := jsonvalue.TypeOf(v)
		return !shape.Takes(flat, t) || t != model.Object && t != model.Array && len(e.checker.Keywords(flat, v)) > 0
	})
	e.options[s] = options
	return options
}

// invent gives a random value that has most of the hinted fields, and members in most lists and maps.
func (e *editor) invent(s *model.Schema, depth int) any {
	const maxDepth, mostItems = 6, 16
	flat := e.flat(s)
	if e.checker.Budget--; depth > maxDepth || e.checker.Spent() {
		return e.Valid(s)
	}
	switch v := e.Valid(s).(type) {
	case []any:
		least, most := shape.Sizes(flat, model.Array)
		items := []any{}
		for i := range min(max(least, pick(e.random, []int64{1, 1, 2, 2, 3, most})), most, mostItems>>depth+2) {
			items = append(items, e.invent(shape.Item(flat, int(i)), depth+1))
		}
		return items
	case map[string]any:
		for _, key := range e.hints.fields {
			if flat.Property(key) != nil && e.random.IntN(4) > 0 {
				v = value.With(v, key, e.invent(shape.Member(flat, key), depth+1))
			}
		}
		if flat.AdditionalProperties != nil {
			v = value.With(v, pick(e.random, e.keys()).(string), e.invent(flat.AdditionalProperties, depth+1))
		}
		return v
	}
	if options := e.values(s); len(options) > 0 {
		return pick(e.random, options)
	}
	return nil
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
