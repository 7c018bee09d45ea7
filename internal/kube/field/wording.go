package field

import (
	"fmt"
	"unicode/utf8"

	"github.com/crdbind/crdbind/internal/jsonvalue"
	"github.com/crdbind/crdbind/internal/words"
)

// Describe names a value for a message. A long text, a list and an object are named by their type alone.
func Describe(value any) string {
	const longest = 60
	switch value := value.(type) {
	case []any:
		return "a list"
	case map[string]any:
		return "an object"
	case string:
		if length := utf8.RuneCountInString(value); length > longest {
			return fmt.Sprintf("a string of %d characters", length)
		}
	}
	return jsonvalue.Text(value)
}

// UnknownField makes the error for a key that is none of the known ones.
func UnknownField(parent *Path, key string, known []string) Error {
	if nearest, found := words.Nearest(key, known); found {
		return Errorf(parent.Child(key), Unknown, "unknown field; did you mean %q?", nearest)
	}
	return Errorf(parent.Child(key), Unknown, "unknown field")
}

// NotAString words the error for a value in place of a string. YAML reads true, no and 1.10 as other things.
func NotAString(value any) string {
	if jsonvalue.IsScalar(value) {
		return fmt.Sprintf("must be a string, not %s; put it in quotes", Describe(value))
	}
	return "must be a string, not " + Describe(value)
}
