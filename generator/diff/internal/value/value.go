// Package value compares and prints the JSON values of a model.
package value

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/crdbind/crdbind/internal/jsonvalue"
	"github.com/crdbind/crdbind/internal/words"
)

// longest is how many characters of a value a message may hold.
const longest = 100

// IsShort reports whether [Brief] gives a value whole.
func IsShort(v any) bool { return utf8.RuneCountInString(jsonvalue.Text(v)) <= longest }

// Brief gives a value as printable JSON for a message. Of a long string it gives the start, and it describes a long
// list or object in brackets, so no JSON is ever left open.
func Brief(v any) string {
	if IsShort(v) {
		return jsonvalue.Printable(jsonvalue.Text(v))
	}
	switch whole := reflect.ValueOf(v); whole.Kind() {
	case reflect.String:
		if start := fmt.Sprintf("%.*s", longest, whole.String()); start != whole.String() {
			v = start + "…"
		}
		return jsonvalue.Printable(jsonvalue.Text(v))
	case reflect.Slice:
		return "(a list of " + words.Count(whole.Len(), "item") + ")"
	}
	return "(an object with " + List(slices.Sorted(maps.Keys(members(v)))) + ")"
}

// List gives the first few values for a message, and counts the rest.
func List[T any](values []T) string {
	const most = 8
	var parts []string
	for _, v := range values[:min(most, len(values))] {
		parts = append(parts, Brief(v))
	}
	if len(values) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(parts, ", "), len(values)-most)
	}
	return strings.Join(parts, ", ")
}

// Equal reports whether two values are the same. It relies on whole numbers being int64.
func Equal(a, b any) bool { return reflect.DeepEqual(a, b) }

// Difference gives the smallest parts of two values that hold all in which they differ, and the way to them.
func Difference(a, b any) (path []string, partOfA, partOfB any) {
	for {
		left, right := members(a), members(b)
		var differing []string
		for key := range left {
			if !Equal(left[key], right[key]) {
				differing = append(differing, key)
			}
		}
		if len(differing) != 1 || !slices.Equal(slices.Sorted(maps.Keys(left)), slices.Sorted(maps.Keys(right))) {
			return path, a, b
		}
		path, a, b = append(path, differing[0]), left[differing[0]], right[differing[0]]
	}
}

// members gives an object, or a list's items by index.
func members(v any) map[string]any {
	object, _ := v.(map[string]any)
	if items, ok := v.([]any); ok {
		object = map[string]any{}
		for i, item := range items {
			object[strconv.Itoa(i)] = item
		}
	}
	return object
}

// Missing lists the values of a that b lacks, each once.
func Missing[T any](a, b []T) []T {
	if len(a) == 0 || Equal(a, b) {
		return nil
	}
	seen := make(map[string]bool, len(b))
	for _, v := range b {
		seen[jsonvalue.Text(v)] = true
	}
	var missing []T
	for _, v := range a {
		if key := jsonvalue.Text(v); !seen[key] {
			seen[key] = true
			missing = append(missing, v)
		}
	}
	return missing
}

// Number gives a number as a model holds it: an int64 if it is whole and fits.
func Number(n float64) any {
	if whole := int64(n); -1<<63 <= n && n < 1<<63 && float64(whole) == n {
		return whole
	}
	return n
}

// Float gives the value of a number.
func Float(v any) (float64, bool) {
	if whole, ok := v.(int64); ok {
		return float64(whole), true
	}
	n, ok := v.(float64)
	return n, ok
}

// With gives a copy of an object with a member set.
func With(object map[string]any, key string, v any) map[string]any {
	changed := make(map[string]any, len(object)+1)
	maps.Copy(changed, object)
	changed[key] = v
	return changed
}

// Without gives a copy of an object that lacks a member.
func Without(object map[string]any, key string) map[string]any {
	changed := maps.Clone(object)
	delete(changed, key)
	return changed
}

// At gives the value that keys (strings) and indexes (ints) lead to, and whether there is one.
func At(v any, steps []any) (found any, present bool) {
	for _, step := range steps {
		object, _ := v.(map[string]any)
		items, _ := v.([]any)
		if key, isKey := step.(string); isKey {
			v, present = object[key]
		} else if present = step.(int) < len(items); present {
			v = items[step.(int)]
		}
		if !present {
			return nil, false
		}
	}
	return v, true
}
