package cue

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/emitters/cue/internal/logic"
	"github.com/crdbind/crdbind/emitters/cue/internal/rules"
	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
	"github.com/crdbind/crdbind/internal/cel/celrule"
)

// checks holds what a struct enforces by comprehensions, for itself and for the lists, maps and scalars in it.
//
// A check that fails adds a field that is never complete, named by its message. Unlike a conflict, that is silent
// until a concrete value is asked for, and goes away when unification mends the value.
type checks struct {
	list []check
	// combinators is set when the list covers those of the struct itself.
	combinators bool
	// fieldLimits, if any, stand in for the struct's minProperties and maxProperties.
	fieldLimits []syntax.Expr
	// attributes holds the rules that are not enforced, by field, and own those of the struct itself.
	attributes map[string][]string
	own        []string
}

type check struct {
	clauses []syntax.Expr
	message string
	// culprit is the value whose position the error gives.
	culprit syntax.Expr
}

// A site is a value that a struct's checks can reach.
type site struct {
	code syntax.Expr
	// clauses lead to the value wherever it is set and not null, and declare the variables.
	clauses   []syntax.Expr
	variables []string
	// steps lead from the struct to the value.
	steps []string
}

func (at site) path(from string) string {
	for _, step := range at.steps {
		from = model.JoinPath(from, step)
	}
	return from
}

func (at site) enter(step string, code syntax.Expr, s *model.Schema, clauses ...syntax.Expr) site {
	if s.AcceptsNull() {
		clauses = append(clauses, logic.Compare(code, "!=", syntax.Null).Clauses()...)
	}
	return site{code, slices.Concat(at.clauses, clauses), at.variables, append(slices.Clip(at.steps), step)}
}

func (at site) field(property model.Property) site {
	code := syntax.Select(at.code, property.Name)
	return at.enter(property.Name, code, property.Schema, logic.Exists(code).Clauses()...)
}

func (at site) each(step string, s *model.Schema) site {
	name := syntax.Variable("item", at.variables)
	inner := at.enter(step, syntax.Name(name), s, syntax.For("", name, at.code))
	inner.variables = append(slices.Clip(at.variables), name)
	return inner
}

func (p *printer) checksOf(t *model.Type) *checks {
	c := &checks{attributes: map[string][]string{}}
	self := site{code: syntax.Self}
	if t.Schema.Type != model.Object {
		return c
	}
	c.combinators = t.Schema.Dialect == model.Kubernetes && p.addCombinators(c, t, self)
	p.addRules(c, t, t.Schema, self)
	p.addStoredValueChecks(c, t.Schema, self, !c.combinators)
	if t.Kind != nil {
		p.addGeneratedName(c, t, self)
	}
	for _, property := range t.Schema.Properties {
		p.addLeastSize(c, property, self)
		if p.needsChecks(property.Schema) {
			p.gather(c, t, property.Schema.Resolved(), self.field(property))
		}
	}
	p.addFieldLimits(c, t.Schema, self)
	return c
}

// gather adds the checks of a field or an item, and of the items inside it. A struct has its own.
func (p *printer) gather(c *checks, t *model.Type, s *model.Schema, at site) {
	p.addRules(c, t, s, at)
	if s.ListType == model.MapList && s.Dialect == model.Kubernetes && s.Items != nil {
		c.add(at, p.repeatsKey(s, at), "two items have the same "+strings.Join(s.ListMapKeys, " and "))
	}
	p.addStoredValueChecks(c, s, at, true)
	if step, item := items(s); p.needsChecks(item) {
		p.gather(c, t, item.Resolved(), at.each(step, item))
	}
}

// items gives the schema of all items of a list or all values of a map, with the step that leads to them.
func items(s *model.Schema) (string, *model.Schema) {
	switch form := s.Form(); {
	case form == model.ListForm:
		return "[]", s.Items
	case form == model.MapForm && len(s.PatternProperties) == 0:
		return "*", s.AdditionalProperties
	}
	return "", nil
}

// needsChecks reports whether [printer.gather] would find any.
func (p *printer) needsChecks(s *model.Schema) bool {
	if s == nil || s.Ref != nil && (s.Form() == model.StructForm || s.Ref.Recursive) {
		return false
	}
	s = s.Resolved()
	_, item := items(s)
	return len(s.Rules) > 0 || s.ListType == model.MapList || p.testsStoredValue(s) || p.needsChecks(item)
}

// repeatsKey tests whether two items of a map list have the same keys.
func (p *printer) repeatsKey(s *model.Schema, at site) *logic.Condition {
	item := syntax.Variable("item", at.variables)
	clauses := []syntax.Expr{syntax.For("", item, at.code)}
	keys := make([]syntax.Expr, len(s.ListMapKeys))
	for i, name := range s.ListMapKeys {
		keys[i] = p.defaults.Field(syntax.Name(item), s.Items, name)
		isSet := p.defaults.Has(syntax.Name(item), s.Items, name).Clauses()
		switch key := s.Items.Property(name); {
		case s.Items.AcceptsNull() || key == nil || key.Default == nil && !s.Items.Requires(name):
			keys[i] = syntax.List(syntax.Yield(isSet, keys[i]))
		case key.Default == nil:
			clauses = append(clauses, isSet...)
		}
	}
	key := syntax.List(keys...)
	if len(keys) == 1 {
		key = keys[0]
	}
	return logic.Not(logic.Holds(syntax.Call("list.UniqueItems", syntax.List(syntax.Yield(clauses, key)))))
}

// addRules adds a check for each rule of s that CUE can run, and an attribute for each other one.
func (p *printer) addRules(c *checks, t *model.Type, s *model.Schema, at site) {
	p.ruled[s] = true
	for _, rule := range s.Rules {
		err := c.addRule(rule, s, at, rules.Subject{Code: at.code, Variables: at.variables, Defaults: p.defaults, IsKind: t.Kind != nil && s == t.Schema})
		switch {
		case err == nil:
		case len(at.steps) == 0:
			c.own = append(c.own, p.notEnforced(rule, at.path(t.Path), "", err))
		default:
			within := site{steps: at.steps[1:]}.path("")
			c.attributes[at.steps[0]] = append(c.attributes[at.steps[0]], p.notEnforced(rule, at.path(t.Path), within, err))
		}
	}
}

var errUpdateOnly = errors.New("it compares with the stored object")

func (c *checks) addRule(rule model.Rule, s *model.Schema, at site, subject rules.Subject) error {
	if celcheck.UpdateOnly(rule) {
		return errUpdateOnly
	}
	analysed, err := celrule.Analyze(rule, s)
	if err != nil {
		return err
	}
	violation, err := rules.Translate(analysed, subject)
	if err != nil {
		return err
	}
	at.steps = slices.Concat(at.steps, analysed.FieldPath)
	c.add(at, violation.When, analysed.Message, violation.Culprits...)
	return nil
}

// add blames the culprits or, with none, the value at the site.
func (c *checks) add(at site, violation *logic.Condition, message string, culprits ...syntax.Expr) {
	if violation == logic.False {
		return
	}
	if path := at.path(""); path != "" {
		message = path + ": " + message
	}
	clauses := slices.Concat(at.clauses, violation.Search())
	if len(clauses) == 0 {
		clauses = append(clauses, syntax.If(violation.Expr()))
	}
	culprit := at.code
	if len(culprits) > 0 {
		culprit = syntax.Unify(culprits...)
	} else if culprit.Is(syntax.Self) {
		culprit = syntax.Text(culprit) // a struct cannot hold itself, but the failure to print it has its position too
	}
	c.list = append(c.list, check{clauses, strings.Join(strings.Fields(message), " "), culprit})
}

// notEnforced gives the attribute that keeps a rule in view, and warns unless only an update would run the rule.
// within is the path from the attribute to the rule.
func (p *printer) notEnforced(rule model.Rule, path, within string, reason error) string {
	name := "cel"
	if celcheck.UpdateOnly(rule) {
		name = "celOnUpdate"
	} else {
		p.warn(rule.Pos, "cel-not-enforced", path, "CUE cannot run this rule: %v; the API server still will", reason)
	}
	return syntax.Attribute(name, "path", within, "rule", rule.Rule, "message", cmp.Or(rule.Message, rule.MessageExpression))
}

// strayRules reports the rules in a type that no struct's checks can reach, and gives their attributes.
func (p *printer) strayRules(t *model.Type) []string {
	var attributes []string
	t.Schema.Walk("", func(within string, s *model.Schema) {
		for _, rule := range s.Rules {
			if !p.ruled[s] {
				reason := errors.New("it is not on a named object or one of its fields")
				attributes = append(attributes, p.notEnforced(rule, model.JoinPath(t.Path, within), within, reason))
			}
		}
	})
	return attributes
}

// prepare starts a struct that has checks. One with no regular field would otherwise unify with a scalar or a list.
func (c *checks) prepare(body *syntax.Struct, fields []syntax.Field) {
	for _, attribute := range c.own {
		body.Embed(syntax.Name(attribute))
	}
	if len(c.list) > 0 && !slices.ContainsFunc(fields, func(f syntax.Field) bool { return f.Marker == "" }) {
		body.Embed(new(syntax.Struct).Line())
	}
}

func (c *checks) write(body *syntax.Struct, s *model.Schema) {
	for _, check := range c.list {
		for s.Property(check.message) != nil {
			check.message += "."
		}
		// In a list's pattern, the culprits of several rounds of a loop do not conflict.
		culprits := syntax.Braces(syntax.Entry(syntax.Name("value"), syntax.List(syntax.Rest(check.culprit))))
		body.When(check.clauses, syntax.Field{Label: syntax.Quoted(check.message), Value: syntax.Unify(syntax.Helper("Refused"), culprits)})
	}
	for _, limit := range c.fieldLimits {
		body.Embed(limit)
	}
}
