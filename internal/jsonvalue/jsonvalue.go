// Package jsonvalue works on the values that a model holds, such as defaults and enum members. Each is nil, a bool, a
// string, an int64 for a whole number, a float64 for any other, a []any or a map[string]any.
package jsonvalue

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/words"
)

// TypeOf gives the narrowest type of a value other than null.
func TypeOf(value any) model.JSONType {
	switch value.(type) {
	case bool:
		return model.Boolean
	case int64:
		return model.Integer
	case float64:
		return model.Number
	case string:
		return model.String
	case []any:
		return model.Array
	}
	return model.Object
}

// IsComposite reports whether a value is a list or an object.
func IsComposite(value any) bool {
	switch value.(type) {
	case []any, map[string]any:
		return true
	}
	return false
}

// IsScalar reports whether a value is a boolean, a number or a string.
func IsScalar(value any) bool { return value != nil && !IsComposite(value) }

// Text gives a value as compact JSON with sorted keys, so equal values give equal text.
func Text(value any) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // a model holds only JSON values
	return strings.TrimSuffix(b.String(), "\n")
}

// Printable escapes what JSON leaves as it is and a terminal would act on. The result is the same JSON value.
func Printable(encoded string) string {
	var b strings.Builder
	for _, r := range encoded {
		if r > '~' && words.Printable(string(r)) != string(r) {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
