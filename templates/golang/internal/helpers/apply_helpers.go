package helpers

import (
	"maps"
	"slices"
)

// The functions below never give nil, so that an empty list or map can be set.

func appendValues[T any](list, values []T) []T {
	if list == nil {
		list = make([]T, 0, len(values))
	}
	return append(list, values...)
}

func appendPointees[T any](list []T, values []*T) []T {
	list = appendValues(list, nil)
	for _, value := range values {
		list = append(list, *value)
	}
	return list
}

func mergeEntries[T any](all, entries map[string]T) map[string]T {
	if all == nil {
		all = make(map[string]T, len(entries))
	}
	maps.Copy(all, entries)
	return all
}

func addNullField(keys []string, key string) []string {
	if slices.Contains(keys, key) {
		return keys
	}
	return append(keys, key)
}
