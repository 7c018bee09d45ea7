package zod

import (
	"slices"
	"strings"

	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator/model"
)

// object gives the Zod object for the fields of s, which describes a whole object of the kind unless that is nil.
// Only a typeless one can be made to take null.
func (p *printer) object(s *model.Schema, path string, kind *model.Kind, null bool) string {
	fields := mapped(typescript.Fields(s), func(property model.Property) string {
		field := p.field(s, property, model.JoinPath(path, property.Name), kind)
		return typescript.ValueKey(property.Name) + ": " + p.described(field, property.Schema)
	})
	arguments := thunk(block("{", fields, "}"))
	var options []string
	if s.AdditionalProperties != nil && len(s.PatternProperties) == 0 {
		options = append(options, "rest: "+thunk(p.mapValue(s.AdditionalProperties, path)))
	}
	if typescript.IsTypelessStruct(s) {
		if options = append(options, "typeless: true"); null {
			options = append(options, "nullable: true")
		}
	}
	if text := p.description(s); text != "" {
		options = append(options, "description: "+text)
	}
	if len(options) > 0 {
		arguments += ", " + objectLiteral(options)
	}
	return p.k(p.constructor(s), arguments)
}

func (p *printer) constructor(s *model.Schema) string {
	policy := s.UnknownFields()
	if len(s.PatternProperties) > 0 {
		policy = model.Keep
	}
	switch {
	case s.Dialect == model.JSONSchema && policy == model.Refuse:
		return "closedObject"
	case s.Dialect == model.JSONSchema:
		return "openObject"
	case policy == model.Keep:
		return "looseObject"
	case policy == model.Refuse || p.options.Strict:
		return "strictObject"
	}
	return "object"
}

// strikeFields removes the keywords that the object made from s enforces.
func strikeFields(s *model.Schema) {
	s.Required = slices.DeleteFunc(slices.Clone(s.Required), func(name string) bool { return s.Property(name) != nil })
	s.Properties = nil
	// With patterns, only a check can tell which keys are additional.
	if len(s.PatternProperties) == 0 {
		s.AdditionalProperties, s.Closed = nil, false
	}
}

// refined adds to the object made from s the checks of the whole value, if there are any.
func (p *printer) refined(object string, s *model.Schema, path string, kind *model.Kind) string {
	rest := *s
	strikeFields(&rest)
	function, checks := "refined", p.checks(&rest, s, path)
	if kind != nil {
		function, checks = "resource", append(p.scaleChecks(kind), checks...)
	}
	if len(checks) == 0 {
		return object
	}
	return p.k(function, object, thunk(block("[", checks, "]")))
}

func (p *printer) field(owner *model.Schema, property model.Property, path string, kind *model.Kind) string {
	s := property.Schema
	var expression string
	isMetadata := property.Name == "metadata" && s.Dialect == model.Kubernetes && s.Ref != nil && typescript.IsStruct(s)
	switch {
	case isMetadata && kind != nil:
		expression = p.metadata(p.reference(s.Ref, false), kind)
	case isMetadata && owner.EmbeddedResource:
		expression = p.k("embeddedMetadata", p.reference(s.Ref, false))
	default:
		expression = p.member(s, path)
	}
	switch {
	case typescript.HasDefault(s):
		return p.withDefault(expression, s)
	case owner.Requires(property.Name):
		return expression
	case s.Ref != nil && !strings.HasSuffix(expression, ")"):
		// To call a method, the compiler would first work out every member of the named schema's type.
		return p.k("optional", expression)
	}
	return expression + ".optional()"
}

// member gives the schema of a property or map value. Its object drops a null unless that schema wants to see it.
func (p *printer) member(s *model.Schema, path string) string {
	expression := p.schema(s, path, typescript.TakesNull(s))
	if s.Nullable && !s.AcceptsNull() {
		return p.k("refuseNull", expression)
	}
	return expression
}

func (p *printer) mapValue(s *model.Schema, path string) string {
	path = model.JoinPath(path, "*")
	if typescript.HasDefault(s) && s.DropsNull() {
		return p.defaultForNull(s, path)
	}
	return p.member(s, path)
}

func (p *printer) record(s *model.Schema, path string) string {
	function := "record"
	if s.Dialect == model.JSONSchema {
		function = "openRecord"
	}
	var values string
	switch {
	case len(s.PatternProperties) > 0:
		return p.k(function, p.z("unknown"))
	case s.AdditionalProperties == nil:
		values = p.z("unknown")
	default:
		values = p.mapValue(s.AdditionalProperties, path)
	}
	strikeFields(s)
	return p.k(function, values)
}
