package cue

import (
	"github.com/crdbind/crdbind/emitters/cue/internal/logic"
	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/generator/model"
)

// testsStoredValue reports whether s has a keyword that looks at a whole value, which may lack defaults. A validator
// would see the value as it is written, so the keyword becomes a check on a copy with the defaults filled in.
func (p *printer) testsStoredValue(s *model.Schema) bool {
	if len(s.Enum) > 0 && s.Dialect == model.Kubernetes && s.Form() == model.StructForm && s.UnknownFields() == model.Prune {
		return true // the enum's closed members would conflict with the field that a failed check adds
	}
	return (hasCombinators(s) || len(s.Enum) > 0 || s.ListType == model.SetList) && p.defaults.LeftOutWithin(s)
}

// addStoredValueChecks adds those checks, without the combinators if other checks cover them.
func (p *printer) addStoredValueChecks(c *checks, s *model.Schema, at site, withCombinators bool) {
	if !p.testsStoredValue(s) {
		return
	}
	filled := p.defaults.Filled(at.code, s, at.variables)
	require := func(test *model.Schema, message string) {
		test.Dialect = s.Dialect
		c.add(at, logic.Not(logic.Fits(filled, matchN(syntax.Int(1), p.value(test, usage{}.branch(s.Type))))), message)
	}
	if s.ListType == model.SetList {
		c.add(at, logic.Not(logic.Holds(syntax.Call("list.UniqueItems", filled))), "two items are the same")
	}
	if len(s.Enum) > 0 {
		require(&model.Schema{Enum: s.Enum}, "must be a member of its enum")
	}
	if withCombinators && hasCombinators(s) {
		require(&model.Schema{AllOf: s.AllOf, AnyOf: s.AnyOf, OneOf: s.OneOf, Not: s.Not}, "must match its allOf, anyOf, oneOf and not")
	}
	p.testedByCheck[s] = true
}
