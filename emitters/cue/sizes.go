package cue

import (
	"github.com/crdbind/crdbind/emitters/cue/internal/logic"
	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/words"
)

// sizes gives the validators for a least and a greatest size.
func sizes(least, most *int64, atLeast, atMost string) []syntax.Expr {
	var limits []syntax.Expr
	if least != nil && *least > 0 {
		limits = append(limits, syntax.Call(atLeast, syntax.Int(*least)))
	}
	if most != nil {
		limits = append(limits, syntax.Call(atMost, syntax.Int(*most)))
	}
	return limits
}

// collectionSizes gives the validators for the size of a list or an object, without those that are checks.
func (p *printer) collectionSizes(s *model.Schema, least, most *int64, atLeast, atMost string) []syntax.Expr {
	if c := p.checks[s]; c != nil && c.fieldLimits != nil {
		return nil
	}
	if p.sizedByCheck[s] {
		least = nil
	}
	return sizes(least, most, atLeast, atMost)
}

// addLeastSize checks the least size of a list or map that has a default or may be null. Inside a disjunction,
// a validator would refuse a template such as [...{a: 1}] for being empty.
func (p *printer) addLeastSize(c *checks, field model.Property, self site) {
	s := field.Schema
	isDisjunction := s.Default != nil && !p.defaults.LeftOut(s) || s.AcceptsNull()
	if s.Ref != nil || s.Dialect != model.Kubernetes || !isDisjunction {
		return
	}
	least, noun := s.MinItems, "item"
	if s.Form() == model.MapForm {
		least, noun = s.MinProperties, "key"
	} else if s.Form() != model.ListForm {
		return
	}
	if least != nil && *least > 0 {
		at := self.field(field)
		c.add(at, logic.Compare(syntax.Call("len", at.code), "<", syntax.Int(*least)), "must have at least "+words.Count(int(*least), noun))
		p.sizedByCheck[s] = true
	}
}

// addFieldLimits moves a struct's limits on its size inside it, where CUE does not have the fields that the server
// counts. They allow for each default that is left out, and for the field that each broken check adds.
func (p *printer) addFieldLimits(c *checks, s *model.Schema, self site) {
	var absent, broken [][]syntax.Expr
	for _, field := range s.Properties {
		if p.defaults.LeftOut(field.Schema) {
			absent = append(absent, logic.Not(logic.Exists(syntax.Select(self.code, field.Name))).Clauses())
		}
	}
	for _, check := range c.list {
		broken = append(broken, check.clauses)
	}
	if absent == nil && (broken == nil || s.MaxProperties == nil) {
		return
	}
	moved := func(limit syntax.Expr, operator string, cases [][]syntax.Expr) syntax.Expr {
		if cases == nil {
			return limit
		}
		return syntax.Binary(limit, operator, logic.Count(cases...))
	}
	if least := s.MinProperties; least != nil && *least > 0 {
		c.fieldLimits = append(c.fieldLimits, syntax.Call("struct.MinFields", moved(syntax.Int(*least), "-", absent)))
	}
	if most := s.MaxProperties; most != nil {
		c.fieldLimits = append(c.fieldLimits, syntax.Call("struct.MaxFields", moved(moved(syntax.Int(*most), "-", absent), "+", broken)))
	}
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
