// Package instance validates values against schemas of the JSON Schema dialect. Where validators may differ, it says
// that it is not certain.
package instance

import (
	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
)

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

// Check validates a value, and takes the work from a budget. If that runs out, the answer is uncertain.
func Check(s *model.Schema, v any, budget *int) Problems {
	run := check{budget: budget}
	if run.value(s, v); *budget < 0 {
		return Problems{{Schema: s}}
	}
	return run.problems
}

type check struct {
	budget   *int
	depth    int
	problems Problems
}

func (c *check) spend(work int) bool {
	*c.budget -= work
	return *c.budget >= 0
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
	// Only the API server runs rules, and a document may describe another server.
	if len(s.Rules) > 0 {
		c.doubt(s)
	}
	c.depth--
}

// try checks a value apart from the problems so far.
func (c *check) try(s *model.Schema, v any) (valid, certain bool) {
	inner := check{budget: c.budget, depth: c.depth}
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
