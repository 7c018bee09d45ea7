package cue

import (
	"slices"

	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/generator/model"
)

// leadsBack reports whether a schema refers to the current type by a way that has no list on it. CUE takes such a way
// through matchN for a structural cycle, once a value follows it a few times. It follows a disjunction to any depth.
func (p *printer) leadsBack(s *model.Schema) bool {
	if s == nil || p.current == nil || !p.current.Recursive {
		return false
	}
	seen := map[*model.Type]bool{}
	var leads func(*model.Schema) bool
	leads = func(s *model.Schema) bool {
		if t := s.Ref; t != nil && t.Recursive && !seen[t] {
			seen[t] = true
			return t == p.current || leads(t.Schema)
		}
		for step, child := range s.Children() {
			if step != "[]" && leads(child) {
				return true
			}
		}
		return false
	}
	return leads(s)
}

func (p *printer) warnOfRecursion(s *model.Schema, at usage) {
	p.warn(s.Pos, "recursion-limited", at.path, "CUE refuses a value that nests this schema in itself more than once; make it a union whose variants each require a const property")
}

// mayNeedNoKey reports whether a variant takes objects without requiring a key of its own.
func (p *printer) mayNeedNoKey(variant *model.Schema) bool {
	r := variant.Resolved()
	return slices.Contains(p.typesOf(r), model.Object) && (r.Type != model.Object || len(r.Required) == 0)
}

// byRequiredKeys gives a disjunction that drops each variant whose required keys an object lacks.
func (p *printer) byRequiredKeys(s *model.Schema, variants []*model.Schema, at usage) []syntax.Expr {
	var objects, others []*model.Schema
	alternatives := p.values(variants, at)
	for i, variant := range variants {
		if r := variant.Resolved(); r.Type == model.Object {
			objects = append(objects, r)
			alternatives[i] = syntax.Unify(alternatives[i], matchN(syntax.Int(1), having(r.Required...)))
		} else {
			others = append(others, variant)
		}
	}
	if !p.areApart(others, len(s.OneOf) > 0) || !excludeEachOther(objects) {
		p.warn(s.Pos, "recursion-limited", at.path, "CUE may misjudge a value that fits two variants of this recursive union; make each require a const property")
	}
	return alternatives
}

// excludeEachOther reports whether, of any two objects, one requires a key that the other refuses.
func excludeEachOther(objects []*model.Schema) bool {
	refuses := func(a, b *model.Schema) bool {
		return a.Closed && len(a.PatternProperties) == 0 && slices.ContainsFunc(b.Required, func(key string) bool { return a.Property(key) == nil })
	}
	for i, a := range objects {
		if slices.ContainsFunc(objects[:i], func(b *model.Schema) bool { return !refuses(a, b) && !refuses(b, a) }) {
			return false
		}
	}
	return true
}
