package vet

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crdbind/crdbind/generator/internal/objects"
)

// isFieldPath refuses what could never name a field, such as the JSON pointers that other tools take.
func isFieldPath(path string) bool {
	return path != "" && path != "." && !strings.ContainsAny(path[:1], "/$") && strings.Count(path, "[") == strings.Count(path, "]")
}

// cutStep takes one key or index off the front of a path. A path is matched against the keys that are there, and
// not split at its dots, so that the name of a label needs no quoting.
func cutStep(path string, step any) (rest string, ok bool) {
	var spellings []string
	switch step := step.(type) {
	case string:
		spellings = []string{step, "[" + step + "]", "*"}
	case int:
		spellings = []string{"[" + strconv.Itoa(step) + "]", "[]", "[*]"}
	}
	for _, spelling := range spellings {
		if rest, ok := strings.CutPrefix(strings.TrimPrefix(path, "."), spelling); ok && (rest == "" || rest[0] == '.' || rest[0] == '[') {
			return rest, true
		}
	}
	return "", false
}

// removeField deletes the keys at a path. It leaves the items of a list, so that the others keep their indexes.
func removeField(value any, path string) {
	switch value := value.(type) {
	case map[string]any:
		for key, child := range value {
			if rest, ok := cutStep(path, key); ok && rest == "" {
				delete(value, key)
			} else if ok {
				removeField(child, rest)
			}
		}
	case []any:
		for i, item := range value {
			if rest, ok := cutStep(path, i); ok && rest != "" {
				removeField(item, rest)
			}
		}
	}
}

// ignores reports whether an error is about an ignored field, or about a value that an ignored sops block encrypts.
func ignores(paths []string, o objects.Object, steps []any) bool {
	if slices.Contains(paths, "sops") && o.Root.Get("sops").IsObject() && strings.HasPrefix(o.At(steps).String(), "ENC[") {
		return true
	}
	return slices.ContainsFunc(paths, func(path string) bool {
		for _, step := range steps {
			var ok bool
			if path, ok = cutStep(path, step); !ok || path == "" {
				return ok
			}
		}
		return false
	})
}
