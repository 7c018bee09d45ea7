// Package celfield converts between a property's name and the field name that Kubernetes gives it in a CEL rule.
package celfield

import (
	"slices"
	"strings"
)

var (
	reservedWords = []string{
		"as", "break", "const", "continue", "else", "false", "for", "function", "if", "import", "in",
		"let", "loop", "namespace", "null", "package", "return", "true", "var", "void", "while",
	}
	escaper   = strings.NewReplacer("__", "__underscores__", ".", "__dot__", "-", "__dash__", "/", "__slash__")
	unescaper = strings.NewReplacer("__underscores__", "__", "__dot__", ".", "__dash__", "-", "__slash__", "/")
)

// IsReserved reports whether a property has the name of one of CEL's reserved words.
func IsReserved(property string) bool { return slices.Contains(reservedWords, property) }

// Escape gives the field name that stands for a property.
func Escape(property string) string {
	if IsReserved(property) {
		return "__" + property + "__"
	}
	return escaper.Replace(property)
}

// Unescape gives the property that a field name stands for.
func Unescape(field string) string {
	if !strings.Contains(field, "__") {
		return field
	}
	if word := strings.Trim(field, "_"); IsReserved(word) && Escape(word) == field {
		return word
	}
	return unescaper.Replace(field)
}

// Readable reports whether a rule has any way to name a property.
func Readable(property string) bool {
	for i, c := range property {
		isLetter := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
		if !isLetter && !strings.ContainsRune("_.-/", c) && (i == 0 || c < '0' || c > '9') {
			return false
		}
	}
	return property != ""
}

// Property is [Unescape] for a field that must be spelt as the server spells it. A reserved word needs no escape.
func Property(field string) (property string, ok bool) {
	property = Unescape(field)
	return property, Readable(property) && (Escape(property) == field || IsReserved(field))
}
