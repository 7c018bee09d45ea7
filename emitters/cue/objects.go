package cue

import (
	"maps"
	"reflect"
	"regexp"
	"slices"

	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/generator/model"
)

func (p *printer) object(s *model.Schema, at usage) syntax.Expr {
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
func (p *printer) members(body *syntax.Struct, s *model.Schema, at usage) (closed bool) {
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

func (p *printer) field(owner *model.Schema, property model.Property, at usage) syntax.Field {
	s := property.Schema
	var kind *model.Kind
	if at.definition != nil && p.nesting == nil {
		kind = at.definition.Kind
	}
	alternatives := p.alternatives(s, at.child(property.Name))
	if limits := resourceLimits(owner, kind, property.Name); len(limits) > 0 {
		alternatives = narrow(alternatives, syntax.Unify(limits...))
	}
	f := syntax.Field{Comment: p.fieldComment(s), Label: syntax.Label(property.Name), Marker: "?", Value: either(alternatives)}
	switch stored := s.AppliedDefault(); {
	case p.defaults.LeftOut(s) && !at.test:
	case stored != nil && !at.test:
		f.Marker, f.Value = "", p.withDefault(s, stored, alternatives)
	case kind != nil && (property.Name == "apiVersion" || property.Name == "kind") && len(s.Resolved().Enum) == 1:
		f.Marker = ""
	case owner.Requires(property.Name):
		f.Marker = "!"
		if s.AcceptsNull() && s.DropsNull() && !at.test {
			f.Value = syntax.Unify(notNull, f.Value) // the server drops the null, and then misses the field
		}
	}
	return f
}

// narrow unifies each alternative with a limit. A null is left as it is.
func narrow(alternatives []syntax.Expr, limit syntax.Expr) []syntax.Expr {
	for i, alternative := range alternatives {
		if alternative.Is(bare(model.String)) {
			alternatives[i] = limit
		} else if !alternative.Is(syntax.Null) {
			alternatives[i] = syntax.Unify(alternative, limit)
		}
	}
	return alternatives
}

// withDefault marks what is stored for an absent field as the default among its alternatives.
func (p *printer) withDefault(s *model.Schema, stored any, alternatives []syntax.Expr) syntax.Expr {
	literal := syntax.Value(stored)
	marked := syntax.Unary("*", literal)
	if r := s.Resolved(); !isCompound(r.Type) || len(alternatives) != 1 || p.usesMatching(r) {
		return syntax.Chain("|", append([]syntax.Expr{marked}, slices.DeleteFunc(alternatives, literal.Is)...)...)
	}
	if reflect.DeepEqual(stored, s.FillDefaults(map[string]any{})) {
		return alternatives[0] // a regular field is there anyway, and its own defaults fill it
	}
	// With the type outside the disjunction, CUE reports a wrong type before it tries the default.
	return syntax.Unify(alternatives[0], syntax.Chain("|", marked, syntax.Top))
}

// undeclared gives the value of a key that is required, and is not among the properties.
func undeclared(name string, patterns []*regexp.Regexp, closed bool) syntax.Expr {
	if closed && !slices.ContainsFunc(patterns, func(pattern *regexp.Regexp) bool { return pattern.MatchString(name) }) {
		return never
	}
	return syntax.Top
}

// keyPatterns compiles those of patternProperties. One that CUE cannot run is nil, and leaves the other keys unknown.
func (p *printer) keyPatterns(s *model.Schema, at usage) (patterns []*regexp.Regexp, understood bool) {
	patterns = make([]*regexp.Regexp, len(s.PatternProperties))
	for i, property := range s.PatternProperties {
		if source, ok := p.goPattern(property.Name, s, at); ok {
			patterns[i], _ = regexp.Compile(source)
		}
	}
	return patterns, !slices.Contains(patterns, nil)
}

func (p *printer) patternField(keys syntax.Expr, s *model.Schema, at usage) syntax.Field {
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
func (p *printer) objectLimits(s *model.Schema, at usage) []syntax.Expr {
	limits := p.collectionSizes(s, s.MinProperties, s.MaxProperties, "struct.MinFields", "struct.MaxFields")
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
