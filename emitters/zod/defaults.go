package zod

import (
	"slices"

	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator/model"
)

// defaultMethod gives the call that fills in a property's default. As on the server, the default is then parsed like
// any other value, which Zod 3 calls default and Zod 4 prefault.
func (p *printer) defaultMethod(s *model.Schema) string {
	value, suffix := s.Default, ""
	if !fits(s, value) {
		if value = s.AppliedDefault(); !fits(s, value) {
			suffix = " as never"
		}
	}
	argument := typescript.Value(value) + suffix
	switch value.(type) {
	case []any, map[string]any:
		argument = thunk(argument) // each result gets its own
	}
	if p.options.Major == 3 {
		return ".default(" + argument + ")"
	}
	return ".prefault(" + argument + ")"
}

// defaultForNull gives the schema of a list item or map value whose default replaces a null.
func (p *printer) defaultForNull(s *model.Schema, path string) string {
	return p.k("nullAs", p.schema(s, path, false), thunk(typescript.Value(s.AppliedDefault())))
}

// fits reports whether a value is of the input type of s, with no field that would be pruned.
func fits(s *model.Schema, value any) bool {
	if value == nil {
		return typescript.TakesNull(s)
	}
	s = s.Resolved()
	if !typescript.HasType(s, value) || s.Form() == model.UnionForm || s.Form() == model.TupleForm {
		return false
	}
	if typescript.IsLiterals(s) {
		return slices.Contains(s.Enum, value)
	}
	switch value := value.(type) {
	case []any:
		if s.Items == nil {
			return len(value) == 0 || s.UnknownFields() == model.Keep
		}
		return !slices.ContainsFunc(value, func(item any) bool { return !fits(s.Items, item) })
	case map[string]any:
		return objectFits(s, value)
	}
	return true
}

func objectFits(s *model.Schema, object map[string]any) bool {
	for key, member := range object {
		child := s.Property(key)
		if child == nil {
			child = s.AdditionalProperties
		}
		if child == nil && s.UnknownFields() != model.Keep || child != nil && !fits(child, member) {
			return false
		}
	}
	return !slices.ContainsFunc(s.Properties, func(property model.Property) bool {
		_, present := object[property.Name]
		return !present && s.Requires(property.Name) && !typescript.HasDefault(property.Schema)
	})
}
