// Package typescript prints what the TypeScript targets share: literals, property keys, JSDoc and the types of schemas.
// Text from an input stays text in all of them.
package typescript

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// String gives a double-quoted string literal on one line.
func String(text string) string {
	var b strings.Builder
	b.Grow(len(text) + 2)
	b.WriteByte('"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			b.WriteByte('\\')
			b.WriteRune(r)
		case r == '\n':
			b.WriteString(`\n`)
		case r == '\t':
			b.WriteString(`\t`)
		case unicode.IsPrint(r) && r != unicode.ReplacementChar:
			b.WriteRune(r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&b, `\u%04x`, unit)
			}
		}
	}
	b.WriteByte('"')
	return b.String()
}

// Strings gives string literals separated by commas.
func Strings(texts []string) string {
	literals := make([]string, len(texts))
	for i, text := range texts {
		literals[i] = String(text)
	}
	return strings.Join(literals, ", ")
}

// Number gives a number literal, with an exponent only where JavaScript would print one.
func Number(n float64) string {
	if size := math.Abs(n); size >= 1e21 || size != 0 && size < 1e-6 {
		return strconv.FormatFloat(n, 'g', -1, 64)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// Value gives a JSON value of the model as an expression on one line.
func Value(value any) string {
	var parts []string
	switch value := value.(type) {
	case nil:
		return "null"
	case string:
		return String(value)
	case float64:
		return Number(value)
	case []any:
		for _, item := range value {
			parts = append(parts, Value(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]any:
		if len(value) == 0 {
			return "{}"
		}
		for _, name := range slices.Sorted(maps.Keys(value)) {
			parts = append(parts, ValueKey(name)+": "+Value(value[name]))
		}
		return "{ " + strings.Join(parts, ", ") + " }"
	}
	return fmt.Sprint(value)
}

// IsIdentifier reports whether name has the form of an ASCII identifier. A reserved word has.
func IsIdentifier(name string) bool {
	for i, r := range name {
		isLetter := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || r == '_' || r == '$'
		if !isLetter && (i == 0 || r < '0' || r > '9') {
			return false
		}
	}
	return name != ""
}

// Key gives the name of a member of a type.
func Key(name string) string {
	if IsIdentifier(name) {
		return name
	}
	return String(name)
}

// ValueKey gives the name of a member of an object literal, where a plain __proto__ would set the prototype.
func ValueKey(name string) string {
	if name == "__proto__" {
		return `["__proto__"]`
	}
	return Key(name)
}

// ImportPath gives the quoted specifier by which one generated .ts file imports another.
// Both paths are slash-separated and relative to the same folder.
func ImportPath(from, to string) string {
	source, target := strings.Split(from, "/"), strings.Split(strings.TrimSuffix(to, ".ts")+".js", "/")
	for len(source) > 1 && len(target) > 1 && source[0] == target[0] {
		source, target = source[1:], target[1:]
	}
	up := strings.Repeat("../", len(source)-1)
	if up == "" {
		up = "./"
	}
	return String(up + strings.Join(target, "/"))
}
