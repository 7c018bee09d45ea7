// Package field holds the causes for which the API server refuses an object, each with its path and type.
package field

import "fmt"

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
}

// Errorf makes an error at a path.
func Errorf(at *Path, t Type, format string, args ...any) Error {
	return Error{at.String(), at, t, fmt.Sprintf(format, args...)}
}

// Errors gathers the causes of one refusal.
type Errors []Error

// Addf adds an error at a path.
func (e *Errors) Addf(at *Path, t Type, format string, args ...any) {
	*e = append(*e, Errorf(at, t, format, args...))
}
