package oracle

import (
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
)

// longest bounds the strings and lists that are made to pass a limit.
const longest = 600

// spoil changes a value in one of the ways that authors do, and says which. The result may still be valid.
func spoil(r *rand.Rand, value any, all parts) (any, string) {
	near := nearMisses(r, value, all)
	if len(near) == 0 || r.IntN(3) == 0 {
		near = map[string]any{"null": nil, "a string": "x", "a whole number": 3, "a fraction": 2.5, "a boolean": true, "a list": []any{}, "an object": object{}}
	}
	slip := pick(r, slices.Sorted(maps.Keys(near))...)
	return near[slip], slip
}

// nearMisses gives values of the same type, by how each differs.
func nearMisses(r *rand.Rand, value any, all parts) map[string]any {
	switch value := value.(type) {
	case string:
		return nearStrings(value, all)
	case float64:
		return nearNumbers(value, all)
	case []any:
		return nearLists(value, all)
	case object:
		near := map[string]any{"an unknown key": with(value, "unknown", 1)}
		if len(value) > 0 {
			name := pick(r, slices.Sorted(maps.Keys(value))...)
			without := maps.Clone(value)
			delete(without, name)
			near["no "+name], near["a null "+name] = without, with(value, name, nil)
		}
		return near
	}
	return nil
}

func with(value object, name string, member any) object {
	changed := maps.Clone(value)
	changed[name] = member
	return changed
}

func nearStrings(value string, all parts) map[string]any {
	near := map[string]any{"a longer string": value + "!", "an empty string": ""}
	for _, s := range all {
		if s.MaxLength != nil && *s.MaxLength < longest {
			near["the longest string"], near["too long a string"] = strings.Repeat("🙂", *s.MaxLength), strings.Repeat("x", *s.MaxLength+1)
		}
		if s.MinLength != nil && *s.MinLength > 0 {
			near["too short a string"] = strings.Repeat("🙂", *s.MinLength-1)
		}
	}
	return near
}

func nearNumbers(value float64, all parts) map[string]any {
	const largestInt32 = 1<<31 - 2 // beyond it a format would decide
	near := map[string]any{"a half more": value + 0.5, "one more": value + 1}
	for _, s := range all {
		for _, bound := range []*big.Rat{s.Minimum, s.Maximum, s.ExclusiveMinimum, s.ExclusiveMaximum} {
			if bound != nil && math.Abs(float(bound)) < largestInt32 {
				name := bound.RatString()
				near["at "+name], near["below "+name], near["above "+name] = float(bound), float(bound)-1, float(bound)+1
			}
		}
	}
	return near
}

func nearLists(value []any, all parts) map[string]any {
	near := map[string]any{"a null item": append(slices.Clone(value), nil)}
	if len(value) == 0 {
		return near
	}
	near["an item less"], near["a repeated item"] = value[:len(value)-1], append(slices.Clone(value), value[0])
	for _, s := range all {
		if s.MaxItems != nil && *s.MaxItems < longest {
			near["too many items"] = slices.Repeat(value[:1], *s.MaxItems+1)
		}
	}
	return near
}
