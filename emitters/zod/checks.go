package zod

import (
	"maps"
	"slices"

	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/formats"
	"github.com/crdbind/crdbind/internal/kube/quantity"
	"github.com/crdbind/crdbind/internal/pattern"
)

// A subject is a schema whose keywords are to become checks.
type subject struct {
	// todo holds the keywords to check, and whole those as well as the ones that a Zod schema enforces.
	todo, whole *model.Schema
	// self is the schema that describes the value, by which rules are typed. It is nil where the server runs no rule.
	self *model.Schema
	path string
}

// checks gives the checks for the keywords in todo, which is what a Zod schema made from s leaves over.
func (p *printer) checks(todo, s *model.Schema, path string) []string {
	return p.keywordChecks(subject{todo: todo, whole: s, self: s, path: path})
}

func (p *printer) keywordChecks(s subject) []string {
	return slices.Concat(
		p.valueChecks(s.todo, s.path), p.numberChecks(s.todo, s.path), p.listChecks(s), p.keyChecks(s), p.memberChecks(s),
		p.combinatorChecks(s), p.unevaluatedChecks(s), p.ruleChecks(s))
}

// test gives one check for a schema that only tests a value, which is known not to be null.
func (p *printer) test(s, self *model.Schema, path string) string {
	return p.all(p.tests(s, self, path, false))
}

// innerTest is test for a member or an item, which may be null.
func (p *printer) innerTest(s, self *model.Schema, path string) string {
	return p.all(p.tests(s, self, path, true))
}

func (p *printer) tests(s, self *model.Schema, path string, mayBeNull bool) []string {
	var types []string
	switch {
	case s.Ref != nil || s.Never:
	case s.IntOrString:
		types = []string{"integer", "string"}
	case s.Type != model.AnyType:
		types = []string{string(s.Type)}
	}
	var checks []string
	switch {
	case types != nil && mayBeNull && s.AcceptsNull():
		checks = append(checks, p.k("type", typescript.Strings(append(types, "null"))))
	case types != nil:
		checks = append(checks, p.k("type", typescript.Strings(types)))
	case mayBeNull && !s.AcceptsNull():
		checks = append(checks, p.k("nonNull"))
	}
	switch {
	case s.Ref != nil:
		return append(checks, p.k("matches", p.schemaName(s.Ref)))
	case s.Never:
		return append(checks, p.notAllowed())
	}
	return append(checks, p.keywordChecks(subject{todo: s, whole: s, self: self, path: path})...)
}

func (p *printer) notAllowed() string { return p.k("refuse", `"not"`, `"is not allowed"`) }

// all joins checks into one.
func (p *printer) all(checks []string) string {
	if len(checks) == 1 {
		return checks[0]
	}
	return p.k("allOf", checks...)
}

// sizeChecks gives the checks named minNOUN and maxNOUN.
func (p *printer) sizeChecks(noun string, least, most *int64) []string {
	var checks []string
	if least != nil && *least > 0 {
		checks = append(checks, p.k("min"+noun, count(least)))
	}
	if most != nil {
		checks = append(checks, p.k("max"+noun, count(most)))
	}
	return checks
}

func (p *printer) valueChecks(s *model.Schema, path string) []string {
	checks := p.sizeChecks("Length", s.MinLength, s.MaxLength)
	if len(s.Enum) > 0 {
		checks = append(checks, p.k("enumeration", mapped(s.Enum, typescript.Value)...))
	}
	if literal := p.pattern(s, s.Pattern, path); literal != "" && quantity.IsPattern(s.Pattern) {
		checks = append(checks, p.k("quantity", literal))
	} else if literal != "" {
		checks = append(checks, p.k("pattern", literal))
	}
	if format := formats.Of(s); format != nil {
		checks = append(checks, p.formatCheck("format", s, format.Name))
	}
	return checks
}

func (p *printer) formatCheck(function string, s *model.Schema, name string) string {
	p.importName(formatHelper(name), "is"+name)
	return p.k(function, typescript.String(s.Format), "is"+name)
}

// pattern gives the literal for a pattern of s. It is empty if there is no pattern, or a warning about it.
func (p *printer) pattern(s *model.Schema, source, path string) string {
	if source == "" {
		return ""
	}
	literal, err := pattern.JavaScript(source, s.Dialect)
	if err != nil {
		p.warn(s.Pos, "pattern-not-enforced", path, "Zod does not enforce this pattern: %v; check such values yourself", err)
		return ""
	}
	return literal
}

// keyPattern is pattern for a key of patternProperties, where the empty one matters.
func (p *printer) keyPattern(s *model.Schema, source, path string) string {
	if source == "" {
		return "/(?:)/"
	}
	return p.pattern(s, source, path)
}

func (p *printer) listChecks(subject subject) []string {
	s, path := subject.todo, model.JoinPath(subject.path, "[]")
	checks := p.sizeChecks("Items", s.MinItems, s.MaxItems)
	if s.ListType == model.MapList && len(s.ListMapKeys) > 0 {
		checks = append(checks, p.k("unique", typescript.Strings(s.ListMapKeys)))
	} else if s.ListType == model.SetList || s.UniqueItems {
		checks = append(checks, p.k("unique"))
	}
	test := func(item *model.Schema) string { return p.innerTest(item, nil, path) }
	if len(s.PrefixItems) > 0 {
		args := []string{array(mapped(s.PrefixItems, test))}
		if s.Items != nil {
			args = append(args, test(s.Items))
		}
		checks = append(checks, p.k("prefixItems", args...))
	} else if s.Items != nil {
		checks = append(checks, p.k("items", p.innerTest(s.Items, subject.inner(func(self *model.Schema) *model.Schema { return self.Items }), path)))
	}
	if s.Contains != nil {
		args := []string{test(s.Contains), "1"}
		if s.MinContains != nil {
			args[1] = count(s.MinContains)
		}
		if s.MaxContains != nil {
			args = append(args, count(s.MaxContains))
		}
		checks = append(checks, p.k("contains", args...))
	}
	return checks
}

// inner gives the schema that describes a part of the value, or nil.
func (s subject) inner(part func(self *model.Schema) *model.Schema) *model.Schema {
	if s.self == nil {
		return nil
	}
	return part(s.self.Resolved())
}

func (p *printer) keyChecks(subject subject) []string {
	s := subject.todo
	checks := p.sizeChecks("Properties", s.MinProperties, s.MaxProperties)
	if len(s.Required) > 0 {
		checks = append(checks, p.k("required", typescript.Strings(s.Required)))
	}
	if len(s.DependentRequired) > 0 {
		for _, key := range slices.Sorted(maps.Keys(s.DependentRequired)) {
			checks = append(checks, p.k("whenPresent", typescript.String(key), p.k("required", typescript.Strings(s.DependentRequired[key]))))
		}
	}
	if s.PropertyNames != nil {
		checks = append(checks, p.k("propertyNames", p.test(s.PropertyNames, nil, model.JoinPath(subject.path, "*"))))
	}
	if s.EmbeddedResource {
		checks = append(checks, p.k("embeddedResource"))
	}
	return checks
}

func (p *printer) memberChecks(subject subject) []string {
	s, anyKey := subject.todo, model.JoinPath(subject.path, "*")
	var checks, properties []string
	for _, property := range s.Properties {
		self := subject.inner(func(self *model.Schema) *model.Schema { return self.Property(property.Name) })
		if tests := p.tests(property.Schema, self, model.JoinPath(subject.path, property.Name), true); len(tests) > 0 {
			properties = append(properties, typescript.ValueKey(property.Name)+": "+p.all(tests))
		}
	}
	if len(properties) > 0 {
		checks = append(checks, p.k("properties", objectLiteral(properties)))
	}
	for _, property := range s.PatternProperties {
		if literal := p.keyPattern(s, property.Name, anyKey); literal != "" {
			checks = append(checks, p.k("patternProperties", literal, p.innerTest(property.Schema, nil, anyKey)))
		}
	}
	if s.AdditionalProperties == nil && !s.Closed {
		return checks
	}
	names := mapped(subject.whole.Properties, func(property model.Property) string { return typescript.String(property.Name) })
	patterns := mapped(subject.whole.PatternProperties, func(property model.Property) string { return p.keyPattern(s, property.Name, anyKey) })
	// With a pattern that cannot be tested, no key can be shown to be additional.
	if slices.Contains(patterns, "") {
		return checks
	}
	if s.Closed {
		return append(checks, p.k("additionalProperties", array(names), array(patterns), p.notAllowed()))
	}
	self := subject.inner(func(self *model.Schema) *model.Schema { return self.AdditionalProperties })
	return append(checks, p.k("additionalProperties", array(names), array(patterns), p.innerTest(s.AdditionalProperties, self, anyKey)))
}

func (p *printer) combinatorChecks(subject subject) []string {
	s := subject.todo
	test := func(branch *model.Schema) string { return p.test(branch, nil, subject.path) }
	var checks []string
	for _, branch := range s.AllOf {
		checks = append(checks, p.tests(branch, subject.self, subject.path, false)...)
	}
	if len(s.AnyOf) > 0 {
		checks = append(checks, p.k("anyOf", mapped(s.AnyOf, test)...))
	}
	if len(s.OneOf) > 0 {
		checks = append(checks, p.k("oneOf", mapped(s.OneOf, test)...))
	}
	if s.Not != nil {
		checks = append(checks, p.k("not", test(s.Not)))
	}
	switch {
	case s.If == nil:
	case s.Then != nil && s.Else != nil:
		checks = append(checks, p.k("when", test(s.If), test(s.Then), test(s.Else)))
	case s.Then != nil:
		checks = append(checks, p.k("when", test(s.If), test(s.Then)))
	case s.Else != nil:
		checks = append(checks, p.k("when", p.k("not", test(s.If)), test(s.Else)))
	}
	for _, dependent := range s.DependentSchemas {
		checks = append(checks, p.k("whenPresent", typescript.String(dependent.Name), test(dependent.Schema)))
	}
	return checks
}
