package cue

import (
	"maps"
	"reflect"
	"regexp"
	"slices"

	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/generator/model"
)

func (p *printer) object(s *model.Schema, at place) syntax.Expr {
	var body syntax.Struct
	closed := p.members(&body, s, at)
	literal := body.Expr()
	if at.definition != nil && len(s.Properties) > 0 {
		literal = body.Block()
	}
	// A definition closes its struct, but not one that is inside matchN or is unified with it.
	if closed && (at.definition == nil || p.usesMatching(s)) {
		literal = syntax.Call("close", literal)
	}
	return syntax.Unify(append([]syntax.Expr{literal}, p.objectLimits(s, at)...)...)
}

// members adds the declarations of an object, and reports whether they leave any key out.
func (p *printer) members(body *syntax.Struct, s *model.Schema, at place) (closed bool) {
	c := p.checks[s]
	if c == nil {
		c = &checks{}
	}
	fields := make([]syntax.Field, len(s.Properties))
	for i, property := range s.Properties {
		fields[i] = p.field(s, property, at)
		fields[i].Attributes = c.attributes[property.Name]
	}
	c.prepare(body, fields)
	for _, field := range fields {
		body.Field(field)
	}

	patterns, understood := p.keyPatterns(s, at)
	closed = understood && s.AdditionalProperties == nil && s.UnknownFields() != model.Keep && (s.Closed || !at.test)
	for _, name := range s.Required {
		if s.Property(name) == nil {
			body.Field(syntax.Field{Label: syntax.Label(name), Marker: "!", Value: undeclared(name, patterns, closed)})
		}
	}
	for i, property := range s.PatternProperties {
		if patterns[i] != nil {
			body.Field(p.patternField(syntax.Unary("=~", syntax.String(patterns[i].String())), property.Schema, at))
		}
	}
	if understood && s.AdditionalProperties != nil {
		body.Field(p.patternField(otherKeys(propertyNames(s), patterns), s.AdditionalProperties, at))
	} else if !closed {
		body.Embed(syntax.Rest(syntax.Top))
	}
	c.write(body, s)
	return closed
}

func (p *printer) field(owner *model.Schema, property model.Property, at place) syntax.Field {
	s := property.Schema
	alternatives := p.alternatives(s, at.child(property.Name))
	f := syntax.Field{Comment: comment(s), Label: syntax.Label(property.Name), Marker: "?"}
	if helper := embeddedFields[property.Name]; owner.EmbeddedResource && owner.Dialect == model.Kubernetes && helper != "" {
		alternatives = slices.DeleteFunc(alternatives, bare(model.String).Is)
		for i, alternative := range alternatives {
			alternatives[i] = syntax.Unify(alternative, syntax.Helper(helper))
		}
		if len(alternatives) == 0 {
			alternatives = append(alternatives, syntax.Helper(helper))
		}
	}
	f.Value = either(alternatives)
	isKind := at.definition != nil && at.definition.Kind != nil && p.nesting == nil
	switch stored := s.AppliedDefault(); {
	case stored != nil && !at.test:
		f.Marker, f.Value = "", p.withDefault(s, stored, alternatives)
	case isKind && (property.Name == "apiVersion" || property.Name == "kind") && len(s.Resolved().Enum) == 1:
		f.Marker = ""
	case owner.Requires(property.Name):
		f.Marker = "!"
		if s.AcceptsNull() && s.DropsNull() && !at.test {
			f.Value = syntax.Unify(notNull, f.Value) // the server drops the null, and then misses the field
		}
	}
	return f
}

// embeddedFields gives the helpers for what the API server asks of every embedded resource.
var embeddedFields = map[string]string{"apiVersion": "APIVersion", "kind": "KindName", "metadata": "EmbeddedMetadata"}

// withDefault marks what is stored for an absent field as the default among its alternatives.
func (p *printer) withDefault(s *model.Schema, stored any, alternatives []syntax.Expr) syntax.Expr {
	empty := *s
	empty.Default = map[string]any{}
	isOneStruct := s.Resolved().Type == model.Object && len(alternatives) == 1 && !p.usesMatching(s.Resolved())
	if isOneStruct && reflect.DeepEqual(stored, empty.AppliedDefault()) {
		return alternatives[0] // a regular field is there anyway, and its own defaults fill it
	}
	literal := syntax.Value(stored)
	return syntax.Chain("|", append([]syntax.Expr{syntax.Unary("*", literal)}, slices.DeleteFunc(alternatives, literal.Is)...)...)
}

// missesItsSize reports whether a struct has too few fields for its least size, or too many defaults for its greatest.
func missesItsSize(s *model.Schema) bool {
	var defaults int64
	for _, property := range s.Properties {
		if property.Schema.Default != nil && s.Dialect == model.Kubernetes {
			defaults++
		}
	}
	return s.MaxProperties != nil && defaults > *s.MaxProperties ||
		s.MinProperties != nil && s.Form() == model.StructForm && s.UnknownFields() != model.Keep && *s.MinProperties > int64(len(s.Properties))
}

// undeclared gives the value of a key that is required, and is not among the properties.
func undeclared(name string, patterns []*regexp.Regexp, closed bool) syntax.Expr {
	if closed && !slices.ContainsFunc(patterns, func(pattern *regexp.Regexp) bool { return pattern.MatchString(name) }) {
		return never
	}
	return syntax.Top
}

// keyPatterns compiles those of patternProperties. One that CUE cannot run is nil, and leaves the other keys unknown.
func (p *printer) keyPatterns(s *model.Schema, at place) (patterns []*regexp.Regexp, understood bool) {
	patterns = make([]*regexp.Regexp, len(s.PatternProperties))
	for i, property := range s.PatternProperties {
		if source, ok := p.goPattern(property.Name, s, at); ok {
			patterns[i], _ = regexp.Compile(source)
		}
	}
	return patterns, !slices.Contains(patterns, nil)
}

func (p *printer) patternField(keys syntax.Expr, s *model.Schema, at place) syntax.Field {
	return syntax.Field{Label: syntax.List(keys), Value: p.value(s, at.child("*"))}
}

func propertyNames(s *model.Schema) []string {
	names := make([]string, len(s.Properties))
	for i, property := range s.Properties {
		names[i] = property.Name
	}
	return names
}

// otherKeys matches the keys that have none of the names and fit none of the patterns.
func otherKeys(names []string, patterns []*regexp.Regexp) syntax.Expr {
	var exclusions []syntax.Expr
	if len(names) > 0 {
		exclusions = append(exclusions, syntax.Unary("!~", anyOfPattern(names)))
	}
	for _, pattern := range patterns {
		exclusions = append(exclusions, syntax.Unary("!~", syntax.String(pattern.String())))
	}
	if len(exclusions) == 0 {
		return bare(model.String)
	}
	return syntax.Unify(exclusions...)
}

// objectLimits gives the constraints on an object that stand outside its struct.
func (p *printer) objectLimits(s *model.Schema, at place) []syntax.Expr {
	limits := sizes(s.MinProperties, s.MaxProperties, "struct.MinFields", "struct.MaxFields")
	if s.PropertyNames != nil {
		if keys := p.value(s.PropertyNames, at.branch(model.String)); !keys.Is(syntax.Top) {
			var allowed syntax.Struct
			allowed.Field(syntax.Field{Label: syntax.List(keys), Value: syntax.Top})
			limits = append(limits, syntax.Call("close", allowed.Expr()))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.DependentRequired)) {
		limits = append(limits, syntax.Call("matchIf", having(name), having(s.DependentRequired[name]...), syntax.Top))
	}
	for _, dependent := range s.DependentSchemas {
		if p.leadsBack(dependent.Schema) {
			p.warnOfRecursion(s, at)
		}
		limits = append(limits, syntax.Call("matchIf", having(dependent.Name), p.value(dependent.Schema, at.branch(model.Object)), syntax.Top))
	}
	return append(limits, p.unevaluatedProperties(s, at)...)
}

// having matches the objects that have all of the keys.
func having(keys ...string) syntax.Expr {
	var body syntax.Struct
	for _, key := range keys {
		body.Field(syntax.Field{Label: syntax.Label(key), Marker: "!", Value: syntax.Top})
	}
	body.Embed(syntax.Rest(syntax.Top))
	return body.Line()
}
