// Package trial tries values on schemas within a budget. It asks package admission about the Kubernetes dialect, and
// package instance about JSON Schema.
package trial

import (
	"github.com/crdbind/crdbind/generator/diff/internal/instance"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celrun"
	"github.com/crdbind/crdbind/internal/kube/admission"
	"github.com/crdbind/crdbind/internal/kube/field"
)

// A Checker validates values within a budget. Once that is spent, every answer is uncertain.
type Checker struct {
	// Budget is the work left, in units of about one value visited.
	Budget int
	core   admission.Checker
}

// A Problem is a constraint that a value fails, or may fail.
type Problem = instance.Problem

// Problems is the result of a check. A value with none is valid.
type Problems = instance.Problems

// Spent reports whether the budget ran out.
func (c *Checker) Spent() bool { return c.Budget < 0 }

// pay takes the work of one pass over a value from the budget, and reports whether any is left.
func (c *Checker) pay(s *model.Schema, v any) bool {
	c.Budget -= size(v) + (len(s.Enum)+len(s.Properties))/16 + len(s.Required)/4 + len(s.AllOf) + len(s.AnyOf) + len(s.OneOf)
	return !c.Spent()
}

func size(v any) int {
	total := 1
	switch v := v.(type) {
	case string:
		total += len(v) / 64
	case []any:
		for _, item := range v {
			total += size(item)
		}
	case map[string]any:
		for _, member := range v {
			total += size(member)
		}
	}
	return total
}

// Store gives a value as the server would keep it. The value is not changed.
func (c *Checker) Store(s *model.Schema, v any) any {
	if s.Dialect != model.Kubernetes || !c.pay(s, v) {
		return v
	}
	return s.FillDefaults(s.Prune(v, nil))
}

// Admit stores a value and checks it under strict validation.
func (c *Checker) Admit(s *model.Schema, v any) (stored any, problems Problems) {
	if s.Dialect != model.Kubernetes || !c.pay(s, v) {
		return v, c.Check(s, v)
	}
	stored, errs := c.core.Store(s, v)
	return stored, append(c.Check(s, stored), c.problems(s, errs)...)
}

// Check validates a stored value as on a create.
func (c *Checker) Check(s *model.Schema, stored any) Problems {
	if s.Dialect != model.Kubernetes {
		return instance.Check(s, stored, &c.Budget)
	}
	if !c.pay(s, stored) {
		return Problems{{Schema: s}}
	}
	errs := c.core.Check(s, stored)
	// After some errors the server runs no rule. A search must see those too, or mending one would look like a loss.
	if admission.StopsRules(errs) {
		errs = append(errs, c.core.Rules(s, nil, stored)...)
	}
	return c.problems(s, errs)
}

// Keywords is Check without the rules of s.
func (c *Checker) Keywords(s *model.Schema, stored any) Problems {
	if s.Dialect != model.Kubernetes || s.ListType != "" || s.EmbeddedResource {
		keywords := *s
		keywords.Rules = nil
		return c.Check(&keywords, stored)
	}
	if !c.pay(s, stored) {
		return Problems{{Schema: s}}
	}
	return c.problems(s, admission.Keywords(s, stored))
}

// Transitions runs the rules on and inside a stored value that replaces another.
func (c *Checker) Transitions(s *model.Schema, old, stored any) Problems {
	if !c.pay(s, stored) {
		return Problems{{Schema: s}}
	}
	return c.problems(s, c.core.Rules(s, old, stored))
}

func (c *Checker) problems(s *model.Schema, errs field.Errors) Problems {
	const costOfError = 4
	c.Budget -= int(c.core.RuleCost.Swap(0)) + costOfError*len(errs)
	problems := make(Problems, len(errs))
	for i, e := range errs {
		if problems[i] = (Problem{Schema: e.Schema, Rule: e.Rule, Certain: true}); e.Schema == nil {
			problems[i].Schema = s
		}
	}
	return problems
}

// Passes runs one rule on a stored value of s. On a create, old is nil. Nothing is certain of a rule that does not compile.
func (c *Checker) Passes(rule model.Rule, s *model.Schema, old, stored any) (passes, certain bool) {
	const costOfRun = 10
	program, err := c.core.Program(rule, s)
	subject := celrun.Subject{Schema: s, Value: stored, Old: old}
	switch {
	case err != nil || c.Spent():
		return false, false
	case !program.Applies(subject):
		return true, true
	}
	holds, cost, _ := program.Run(subject)
	c.Budget -= costOfRun + int(cost)
	return holds, true
}
