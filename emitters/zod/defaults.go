package zod

import (
	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator/model"
)

// withDefault adds a property's default to its schema. A list or an object is made anew for each result.
func (p *printer) withDefault(expression string, s *model.Schema) string {
	value := s.AppliedDefault()
	switch value.(type) {
	case []any, map[string]any:
		return p.k("withDefault", expression, thunk(typescript.Value(value)))
	}
	return p.k("withDefault", expression, typescript.Value(value))
}

// defaultForNull gives the schema of a list item or map value whose default replaces a null.
func (p *printer) defaultForNull(s *model.Schema, path string) string {
	return p.k("nullAs", p.schema(s, path, false), thunk(typescript.Value(s.AppliedDefault())))
}
