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
)

// Brief gives a value as printable JSON for a message, cut short if it is long. Every quote that it opens is closed.
func Brief(v any) string {
	const most = 100
	text := jsonvalue.Printable(jsonvalue.Text(v))
	quoted := false
	for i, count := 0, 0; i < len(text); count++ {
		if count == most {
			if quoted {
				return text[:i] + `…"`
			}
			return text[:i] + "…"
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		switch {
		case r == '"':
			quoted = !quoted
		case strings.HasPrefix(text[i:], `\u`):
			size = len(`\u0000`)
		case r == '\\':
			size = len(`\n`)
		}
		i += size
	}
	return text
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
