// Package field holds the causes for which the API server refuses an object, each with its path and type.
package field

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/crdbind/crdbind/generator/model"
)

// Type is the server's name for a sort of cause.
type Type string

// The types of cause. The server reports an unknown field apart from the causes, so that name is ours.
const (
	Invalid      Type = "FieldValueInvalid"
	TypeInvalid  Type = "FieldValueTypeInvalid"
	Required     Type = "FieldValueRequired"
	NotSupported Type = "FieldValueNotSupported"
	Duplicate    Type = "FieldValueDuplicate"
	Forbidden    Type = "FieldValueForbidden"
	TooLong      Type = "FieldValueTooLong"
	TooMany      Type = "FieldValueTooMany"
	// BadRequest is a value that stops the server from decoding the object at all.
	BadRequest Type = "BadRequest"
	Unknown    Type = "UnknownField"
)

// An Error is one cause of a refusal.
type Error struct {
	// Path is the server's spelling of the place or, where it names none, that of At.
	Path string
	// At is the value to point to, which may be more exact than Path. It need not exist, as for a missing field.
	At      *Path
	Type    Type
	Message string
	// Schema holds the constraint that failed, if a schema does, and Rule is its text if it is a CEL rule.
	Schema *model.Schema
	Rule   string
}

// Errorf makes an error at a path.
func Errorf(at *Path, t Type, format string, args ...any) Error {
	return Error{Path: at.String(), At: at, Type: t, Message: fmt.Sprintf(format, args...)}
}

// Errors gathers the causes of one refusal.
type Errors []Error

// Addf adds an error at a path.
func (e *Errors) Addf(at *Path, t Type, format string, args ...any) {
	*e = append(*e, Errorf(at, t, format, args...))
}

// Sorted orders the errors by path, in place, and gives each once.
func (e Errors) Sorted() Errors {
	compare := func(a, b Error) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Type, b.Type), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Rule, b.Rule))
	}
	slices.SortStableFunc(e, compare)
	return slices.CompactFunc(e, func(a, b Error) bool { return compare(a, b) == 0 })
}

// Has reports whether an error is of one of the types.
func (e Errors) Has(types ...Type) bool {
	return slices.ContainsFunc(e, func(err Error) bool { return slices.Contains(types, err.Type) })
}
