// Package admit follows the API server's create pipeline: prune, fill in defaults, validate, check lists and run rules.
// Schemas of the JSON Schema dialect are only validated. Where it cannot be sure of the server's answer, it says so.
package admit

import (
	"github.com/crdbind/crdbind/generator/diff/internal/celrun"
	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
)

// A Checker validates values within a budget. Once that is spent, every answer is uncertain.
type Checker struct {
	// Budget is the work left, in units of about one value visited.
	Budget int
}

// Spent reports whether the budget ran out.
func (c *Checker) Spent() bool { return c.Budget < 0 }

func (c *Checker) spend(work int) bool {
	c.Budget -= work
	return !c.Spent()
}

// maxDepth ends the cycles of references that consume no part of a value.
const maxDepth = 1000

// A Problem is a constraint that a value fails, or may fail.
type Problem struct {
	// Schema holds the constraint.
	Schema *model.Schema
	// Rule is the text of the constraint, if it is a CEL rule.
	Rule    string
	Certain bool
}

// Problems is the result of a check. A value with none is valid.
type Problems []Problem

// Refused reports whether the value is certainly invalid.
func (ps Problems) Refused() bool {
	for _, p := range ps {
		if p.Certain {
			return true
		}
	}
	return false
}

// Admit stores a value and checks it under strict validation.
func (c *Checker) Admit(s *model.Schema, v any) (stored any, problems Problems) {
	stored, unknown := c.Store(s, v)
	problems = c.Check(s, stored)
	if unknown {
		problems = append(problems, Problem{Schema: s, Certain: true})
	}
	return stored, problems
}

// Check validates a stored value.
func (c *Checker) Check(s *model.Schema, stored any) Problems {
	run := check{Checker: c}
	if run.value(s, stored); c.Spent() {
		return Problems{{Schema: s}}
	}
	return run.problems
}

// Passes runs one rule on a stored value of s.
func (c *Checker) Passes(rule model.Rule, s *model.Schema, stored any) (passes, certain bool) {
	const costOfRule = 20
	if !c.spend(costOfRule + len(rule.Rule)/16) {
		return false, false
	}
	return celrun.Run(rule, s, stored)
}

type check struct {
	*Checker
	depth    int
	problems Problems
}

// require notes a problem unless ok.
func (c *check) require(s *model.Schema, ok bool) { c.expect(s, ok, true) }

func (c *check) expect(s *model.Schema, ok, certain bool) {
	if !ok || !certain {
		c.problems = append(c.problems, Problem{Schema: s, Certain: certain})
	}
}

func (c *check) doubt(s *model.Schema) { c.expect(s, false, false) }

func (c *check) value(s *model.Schema, v any) {
	if !c.spend(1) || c.depth > maxDepth {
		c.doubt(s)
		return
	}
	if v == nil {
		c.require(s, s.AcceptsNull())
		return
	}
	if s = s.Resolved(); !shape.Takes(s, jsonvalue.TypeOf(v)) {
		c.expect(s, false, certainMismatch(s, v))
		return
	}
	c.depth++
	c.enum(s, v)
	c.format(s, v)
	switch v := v.(type) {
	case string:
		c.text(s, v)
	case int64, float64:
		c.number(s, v)
	case []any:
		c.list(s, v)
	case map[string]any:
		c.object(s, v)
	}
	c.combinators(s, v)
	for _, rule := range s.Rules {
		if passes, certain := c.Passes(rule, s, v); !passes {
			c.problems = append(c.problems, Problem{s, rule.Rule, certain})
		}
	}
	c.depth--
}

// try checks a value apart from the problems so far.
func (c *check) try(s *model.Schema, v any) (valid, certain bool) {
	inner := check{Checker: c.Checker, depth: c.depth}
	inner.value(s, v)
	return len(inner.problems) == 0, len(inner.problems) == 0 || inner.problems.Refused()
}

// A tally counts the checks that pass, and those that may.
type tally struct{ sure, unsure int64 }

func (t *tally) add(valid, certain bool) {
	if !certain {
		t.unsure++
	} else if valid {
		t.sure++
	}
}

// between reports whether the count is within bounds, and whether that is certain.
func (t tally) between(least, most int64) (ok, certain bool) {
	ok = least <= t.sure && t.sure+t.unsure <= most
	return ok, ok || t.sure > most || t.sure+t.unsure < least
}

func (c *check) combinators(s *model.Schema, v any) {
	for _, part := range s.AllOf {
		c.value(part, v)
	}
	matching := func(branches []*model.Schema, least, most int) {
		var t tally
		for _, branch := range branches {
			t.add(c.try(branch, v))
		}
		ok, certain := t.between(int64(least), int64(most))
		c.expect(s, ok, certain)
	}
	if len(s.AnyOf) > 0 {
		matching(s.AnyOf, 1, len(s.AnyOf))
	}
	if len(s.OneOf) > 0 {
		matching(s.OneOf, 1, 1)
	}
	if s.Not != nil {
		matching([]*model.Schema{s.Not}, 0, 0)
	}
	if s.If == nil {
		return
	}
	switch holds, certain := c.try(s.If, v); {
	case !certain:
		c.doubt(s)
	case holds && s.Then != nil:
		c.value(s.Then, v)
	case !holds && s.Else != nil:
		c.value(s.Else, v)
	}
}
