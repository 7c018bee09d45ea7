package cue

import (
	"slices"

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
	if p.countsFields(s) {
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

// countsFields reports whether a struct has a limit on its size that counts defaults which CUE leaves out.
func (p *printer) countsFields(s *model.Schema) bool {
	return (s.MinProperties != nil || s.MaxProperties != nil) &&
		slices.ContainsFunc(s.Properties, func(field model.Property) bool { return p.defaults.LeftOut(field.Schema) })
}

// addFieldCount checks the size of such a struct by counting its declared fields.
func (p *printer) addFieldCount(c *checks, s *model.Schema, self site) {
	if !p.countsFields(s) {
		return
	}
	present := make([][]syntax.Expr, len(s.Properties))
	for i, field := range s.Properties {
		present[i] = p.defaults.Has(self.code, s, field.Name).Clauses()
	}
	count := logic.Count(present...)
	if s.MinProperties != nil && s.UnknownFields() != model.Keep {
		c.add(self, logic.Compare(count, "<", syntax.Int(*s.MinProperties)), "must have at least "+words.Count(int(*s.MinProperties), "field")+", with defaults")
	}
	if s.MaxProperties != nil {
		c.add(self, logic.Compare(count, ">", syntax.Int(*s.MaxProperties)), "must have at most "+words.Count(int(*s.MaxProperties), "field")+", with defaults")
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
