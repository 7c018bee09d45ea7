package zod

import (
	"slices"

	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator/model"
)

// withDefault adds a property's default to its schema. As on the server, the default is then parsed like any other
// value, which Zod 3 calls default and Zod 4 prefault.
func (p *printer) withDefault(expression string, s *model.Schema) string {
	value := s.AppliedDefault()
	switch {
	case !isPlainValue(s.Resolved(), value):
		return p.k("withDefault", expression, thunk(typescript.Value(value)))
	case p.options.Major == 3:
		return expression + ".default(" + typescript.Value(value) + ")"
	}
	return expression + ".prefault(" + typescript.Value(value) + ")"
}

// defaultForNull gives the schema of a list item or map value whose default replaces a null.
func (p *printer) defaultForNull(s *model.Schema, path string) string {
	return p.k("nullAs", p.schema(s, path, false), thunk(typescript.Value(s.AppliedDefault())))
}

// isPlainValue reports whether a value is a scalar that the compiler will take for one of the type of s.
func isPlainValue(s *model.Schema, value any) bool {
	isScalar := s.Form() == model.ScalarForm || s.IntOrString
	return isScalar && typescript.HasType(s, value) && (len(s.Enum) == 0 || slices.Contains(s.Enum, value))
}
