// Package prove shows that every value which an old schema took passes a new constraint. It evaluates CEL rules and
// combinators on an unknown value, splitting into cases on what the old schema leaves open. It is sound, not complete:
// false means that no proof was found.
package prove

import (
	"slices"

	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/diff/internal/syntax"
	"github.com/crdbind/crdbind/generator/diff/internal/trial"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
)

// maxWork bounds one attempt at a proof, in nodes evaluated.
const maxWork = 50_000

type prover struct {
	checker *trial.Checker
	work    int
	flats   map[*model.Schema]*model.Schema
	digests shape.Digests
}

func (p *prover) spend(work int) {
	p.work += work
	p.checker.Budget -= work
}

func (p *prover) spent() bool { return p.work > maxWork || p.checker.Spent() }

func (p *prover) flat(s *model.Schema) *model.Schema {
	if s == nil {
		return nil
	}
	if p.flats[s] == nil {
		p.flats[s] = shape.Flatten(s)
	}
	return p.flats[s]
}

// Implied reports whether each value of before, stored as after says, passes the keywords and rules of test.
// Null counts only where the server would test it, which is against an enum.
func Implied(checker *trial.Checker, before, after, test *model.Schema) bool {
	if before.Dialect == model.Kubernetes && before.AcceptsNull() && after.Nullable && len(test.Enum) > 0 {
		return false
	}
	p := &prover{checker: checker, flats: map[*model.Schema]*model.Schema{}, digests: shape.Digests{}}
	if members := p.flat(before).Enum; len(members) > 0 && !slices.ContainsFunc(test.Rules, isTransition) {
		return p.enumerated(members, before, after, test)
	}
	// The rules that were replaced come first, as they mostly give the proof, and what they say of a quantifier must be
	// in hand before the goal asks for it. But facts multiply the worlds, so a second attempt starts without them.
	facts := premises(before, test)
	return len(test.Rules) > 0 && p.attempt(before, after, test, facts, true) || p.attempt(before, after, test, facts, false)
}

func isTransition(rule model.Rule) bool { return celcheck.UsesOldSelf(rule.Rule) }

func (p *prover) enumerated(members []any, before, after, test *model.Schema) bool {
	for _, member := range members {
		stored := p.checker.Store(after, member)
		passes := len(p.checker.Keywords(test, stored)) == 0 && !slices.ContainsFunc(test.Rules, func(rule model.Rule) bool {
			passes, _ := p.checker.Passes(rule, after, nil, stored)
			return !passes
		})
		if !passes && !p.checker.Check(before, member).Refused() {
			return false
		}
	}
	return true
}

func (p *prover) attempt(before, after, test *model.Schema, facts []*model.Schema, replacedFirst bool) bool {
	p.work = 0
	var replaced, kept []model.Rule
	for _, fact := range facts {
		if fact.Rules == nil {
			continue
		}
		rule := fact.Rules[0]
		switch stays := func(r model.Rule) bool { return r.Rule == rule.Rule }; {
		case !appliesWhenever(rule, test.Rules):
		case replacedFirst && !slices.ContainsFunc(after.Resolved().Rules, stays):
			replaced = append(replaced, rule)
		default:
			kept = append(kept, rule)
		}
	}
	if replacedFirst && len(replaced) == 0 {
		return false
	}
	return (&world{prover: p}).always(func(w *world) bool {
		self := w.place("self", before, after)
		fails := func(rule model.Rule) bool { return !w.passes(rule, self, before, after) }
		return slices.ContainsFunc(replaced, fails) ||
			w.satisfies(self, test) && !slices.ContainsFunc(test.Rules, fails) ||
			slices.ContainsFunc(facts, func(fact *model.Schema) bool { return !w.combinators(self, fact) }) ||
			slices.ContainsFunc(kept, fails)
	})
}

// appliesWhenever reports whether the server ran an old rule in every case in which it runs the new ones.
func appliesWhenever(rule model.Rule, rules []model.Rule) bool {
	return !isTransition(rule) || len(rules) > 0 && !slices.ContainsFunc(rules, func(other model.Rule) bool {
		return !isTransition(other) || other.OptionalOldSelf != rule.OptionalOldSelf
	})
}

func (w *world) passes(rule model.Rule, self term, before, after *model.Schema) bool {
	e := syntax.Parse(rule.Rule)
	if e.Tree == nil {
		return w.holds(rule.Rule)
	}
	variables := &scope{name: "self", value: self}
	if isTransition(rule) {
		oldSelf := w.place("oldSelf", before, after)
		if rule.OptionalOldSelf {
			oldSelf = optional{w.holds("updated"), oldSelf}
		}
		variables = &scope{"oldSelf", oldSelf, variables}
	}
	return w.truth(w.evaluate(e.Tree, variables)) == true
}
