package cue

import (
	"slices"
	"strings"

	"github.com/crdbind/crdbind/emitters/cue/internal/logic"
	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/generator/model"
)

// A formula turns the combinators of a CRD's struct into conditions. They mostly say which fields go together, and as
// checks they name those fields, wait for a value to be complete, and run faster than matchN.
type formula struct {
	*printer
	// failed is set by a branch that only matchN can test.
	failed bool
}

// A subject is the value that a branch tests, with the schema that describes it.
type subject struct {
	code  syntax.Expr
	shape *model.Schema
	path  string
}

// addCombinators adds a check for each combinator of a struct, and reports whether it could.
func (p *printer) addCombinators(c *checks, t *model.Type, self site) bool {
	f := &formula{printer: p}
	var added checks
	f.requirements(t.Schema, subject{self.code, t.Schema, t.Path}, func(holds *logic.Condition, message string) {
		added.add(self, logic.Not(holds), message)
	})
	if !f.failed {
		c.list = append(c.list, added.list...)
	}
	return !f.failed
}

// requirements calls require for each condition that the combinators of s set.
func (f *formula) requirements(s *model.Schema, v subject, require func(holds *logic.Condition, message string)) {
	f.failed = f.failed || s.If != nil
	for _, part := range s.AllOf {
		require(f.keywords(part, v), "must match every schema of its allOf")
		f.requirements(part, v, require)
	}
	if len(s.AnyOf) > 0 {
		require(logic.Or(f.matchEach(s.AnyOf, v)...), f.advice("set at least one of ", s.AnyOf, "must match a schema of its anyOf"))
	}
	if fields := f.exceptForNone(s.OneOf); fields != nil {
		require(logic.Compare(f.count(fields, v), "<=", syntax.Int(1)), f.advice("set at most one of ", fields, ""))
	} else if len(s.OneOf) > 0 {
		require(logic.Compare(f.count(s.OneOf, v), "==", syntax.Int(1)), f.advice("set exactly one of ", s.OneOf, "must match exactly one schema of its oneOf"))
	}
	if s.Not != nil {
		require(logic.Not(f.match(s.Not, v)), f.advice("do not set ", []*model.Schema{s.Not}, "must not match the schema of its not"))
	}
}

func (f *formula) count(branches []*model.Schema, v subject) syntax.Expr {
	var clauses [][]syntax.Expr
	for _, matches := range f.matchEach(branches, v) {
		clauses = append(clauses, matches.Clauses())
	}
	return logic.Count(clauses...)
}

func (f *formula) matchEach(branches []*model.Schema, v subject) []*logic.Condition {
	conditions := make([]*logic.Condition, len(branches))
	for i, branch := range branches {
		conditions[i] = f.match(branch, v)
	}
	return conditions
}

func (f *formula) match(branch *model.Schema, v subject) *logic.Condition {
	conditions := []*logic.Condition{f.keywords(branch, v)}
	f.requirements(branch, v, func(holds *logic.Condition, _ string) { conditions = append(conditions, holds) })
	return logic.And(conditions...)
}

// keywords tests what a branch says apart from its combinators.
func (f *formula) keywords(branch *model.Schema, v subject) *logic.Condition {
	rest := *branch
	rest.AllOf, rest.AnyOf, rest.OneOf, rest.Not = nil, nil, nil, nil
	var conditions []*logic.Condition
	if v.shape.Form() == model.StructForm {
		rest.Required, rest.Properties = nil, nil
		for _, name := range branch.Required {
			conditions = append(conditions, f.defaults.Has(v.code, v.shape, name))
		}
		for _, property := range branch.Properties {
			conditions = append(conditions, f.property(property, v))
		}
	}
	return logic.And(append(conditions, f.constraint(&rest, v))...)
}

func (f *formula) property(property model.Property, owner subject) *logic.Condition {
	v := subject{f.defaults.Field(owner.code, owner.shape, property.Name), owner.shape.Property(property.Name), model.JoinPath(owner.path, property.Name)}
	if v.shape == nil {
		v.shape = &model.Schema{}
	}
	matches := f.match(property.Schema, v)
	if v.shape.AcceptsNull() {
		isNull := logic.Compare(v.code, "==", syntax.Null)
		matches = logic.Or(logic.And(isNull, logic.Constant(property.Schema.AcceptsNull())), logic.Guarded(logic.Not(isNull), matches))
	}
	isSet := f.defaults.Has(owner.code, owner.shape, property.Name)
	return logic.Not(logic.Guarded(isSet, logic.Not(matches)))
}

// constraint tests a scalar by its own value, which no alternative to a default can stand in for.
func (f *formula) constraint(s *model.Schema, v subject) *logic.Condition {
	constraint := f.value(s, usage{path: v.path}.branch(f.typesOf(v.shape)...))
	switch t := v.shape.Resolved().Type; {
	case constraint.Is(syntax.Top):
		return logic.True
	case constraint.Is(never):
		return logic.False
	case len(s.Enum) == 1 && constraint.Is(syntax.Value(s.Enum[0])) && (t == model.String || t == model.Boolean):
		return logic.Compare(v.code, "==", constraint)
	case t == model.String:
		return logic.Fits(syntax.Text(v.code), constraint)
	case t == model.Integer || t == model.Number:
		return logic.Fits(syntax.Unary("+", v.code), constraint)
	}
	f.failed = true
	return logic.True
}

// onlyRequires reports whether a branch requires some keys, and says nothing else about them.
func (f *formula) onlyRequires(branch *model.Schema) bool {
	rest := *branch
	rest.Required = nil
	rest.Properties = slices.DeleteFunc(slices.Clone(rest.Properties), func(property model.Property) bool { return f.isBlank(property.Schema) })
	return len(branch.Required) > 0 && f.isBlank(&rest)
}

func (f *formula) isBlank(s *model.Schema) bool {
	return f.value(s, usage{}.branch(everyType...)).Is(syntax.Top)
}

// advice lists the keys of branches that only require some after the lead, and gives the fallback for other branches.
func (f *formula) advice(lead string, branches []*model.Schema, fallback string) string {
	keys := make([]string, len(branches))
	for i, branch := range branches {
		if !f.onlyRequires(branch) {
			return fallback
		}
		keys[i] = strings.Join(branch.Required, " with ")
	}
	return lead + strings.Join(keys, ", ")
}

// exceptForNone recognises a oneOf whose first branch is that none of the others match, as schemas made from protocol
// buffers have, and gives those others.
func (f *formula) exceptForNone(branches []*model.Schema) []*model.Schema {
	if len(branches) < 2 || branches[0].Not == nil {
		return nil
	}
	first, none := *branches[0], *branches[0].Not
	first.Not, none.AnyOf = nil, nil
	same := func(a, b *model.Schema) bool {
		return f.onlyRequires(a) && f.onlyRequires(b) && slices.Equal(a.Required, b.Required)
	}
	if f.isBlank(&first) && f.isBlank(&none) && slices.EqualFunc(branches[0].Not.AnyOf, branches[1:], same) {
		return branches[1:]
	}
	return nil
}
