package diff

import (
	"slices"

	"github.com/crdbind/crdbind/generator/diff/internal/admit"
	"github.com/crdbind/crdbind/generator/diff/internal/formats"
	"github.com/crdbind/crdbind/generator/diff/internal/prove"
	"github.com/crdbind/crdbind/generator/diff/internal/sample"
	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
)

// The work that proofs and searches may take, in the units of [admit.Checker]. It is counted, not timed, so that the
// same input gives the same findings. A job earns the cost of a plain search with each one, so only hard ones run dry.
const (
	workPerJob    = 3_000_000
	workPerSearch = 300_000
	workEarned    = 200
)

// searches holds what the proofs and searches of one job share.
type searches struct {
	checker   *admit.Checker
	generator *sample.Generator
	workLeft  int
}

func newSearches() searches {
	checker := &admit.Checker{}
	return searches{checker, sample.New(checker), workPerJob}
}

// budgeted runs one proof or search.
func (s *searches) budgeted(work func()) {
	s.workLeft += workEarned
	allowed := min(s.workLeft, workPerSearch)
	s.checker.Budget = allowed
	work()
	s.workLeft -= allowed - max(s.checker.Budget, 0)
}

// implied reports whether every value that the old release took at a place provably passes a test, or passes the
// whole of a combinator that the test is part of.
func (c *comparer) implied(at *place, test *model.Schema) (proved bool) {
	c.budgeted(func() {
		proved = prove.Implied(c.checker, at.oldValues(), at.newValues(), test)
		for b := at.branch; b != nil && !proved && !c.checker.Spent() && !throughReference(at, b); b = b.parent.branch {
			proved = prove.Implied(c.checker, b.parent.oldValues(), b.parent.newValues(), b.whole)
		}
	})
	return proved
}

// throughReference reports whether a place is inside a named schema that a branch uses. Proofs do not look into those.
func throughReference(at *place, b *branch) bool {
	for p := at; p != b.parent; p = p.parent {
		if p.old.Ref != nil || p.new.Ref != nil {
			return true
		}
	}
	return false
}

// narrow judges a finding about a new constraint, which test holds.
func (c *comparer) narrow(f *Finding, at *place, test *model.Schema) {
	if c.implied(at, test) {
		f.markImplied()
		return
	}
	c.refute(f, at, test)
}

func (f *Finding) markImplied() {
	f.Severity, f.Message = Safe, f.Message+"; every valid object already meets it"
}

// refute looks for a witness whose value at a place fails a test.
func (c *comparer) refute(f *Finding, at *place, test *model.Schema, starts ...any) {
	c.demonstrate(f, at, claim{Target: sample.Target{Test: test, Starts: starts, Goal: c.fails(at, test)}, refused: true})
}

// fails gives the goal that a value, as the new release stores it at a place, is certainly refused by a test.
func (c *comparer) fails(at *place, test *model.Schema) func(any) bool {
	keywords, after := *test, at.newValues()
	keywords.Rules = nil
	return func(v any) bool {
		stored, _ := c.checker.Store(after, v)
		return c.checker.Check(&keywords, stored).Refused() || stored != nil && slices.ContainsFunc(test.Rules, func(rule model.Rule) bool {
			passes, certain := c.checker.Passes(rule, after, stored)
			return !passes && certain
		})
	}
}

// A claim says what a witness must show.
type claim struct {
	sample.Target
	// refused is set when the new release must refuse the witness, and storing it differently would not show the change.
	refused bool
	// watcher, unless nil, is a place on the way whose constraints must refuse it.
	watcher *place
}

// demonstrate makes a finding breaking if it finds a witness. Without one, a breaking finding stays so only if the
// search never got as far as the change; otherwise something else may have ruled the values out all along.
func (c *comparer) demonstrate(f *Finding, at *place, what claim) {
	var witness any
	var outcome sample.Outcome
	what.Schema = at.oldValues()
	c.budgeted(func() { witness, outcome = c.generator.Witness(c.route(at, what.watcher), what.Target) })
	switch {
	case outcome == sample.Found && confirmed(at.root(), witness, what.refused):
		f.Severity, f.Witness = Breaking, witness
	case outcome != sample.Stuck || at.branch != nil:
		f.Severity = Risky
	}
}

func (c *comparer) route(at, watcher *place) []sample.Step {
	var route []sample.Step
	for p := range at.outwards() {
		if p == watcher {
			test := constraintsOf(p)
			route = append(route, sample.Step{Schema: p.oldValues(), Move: sample.ToSame, Test: test, Goal: c.fails(p, test)})
		}
		if p.parent == nil {
			break
		}
		step := sample.Step{Schema: p.parent.oldValues(), Move: p.move, Key: p.key, Index: p.index}
		if p.move == sample.ToSame {
			step.Test, step.Goal = p.branch.whole, c.fails(p.parent, p.branch.whole)
		}
		route = append(route, step)
	}
	slices.Reverse(route)
	return route
}

// confirmed puts a whole witness to both releases, apart from the search that made it.
func confirmed(root *place, witness any, mustBeRefused bool) bool {
	checker := &admit.Checker{Budget: workPerSearch}
	before, problems := checker.Admit(root.old, witness)
	if len(problems) > 0 {
		return false
	}
	after, problems := checker.Admit(root.new, witness)
	return !checker.Spent() && (problems.Refused() || !mustBeRefused && !value.Equal(before, after))
}

// wholeObject gives the schema of the objects that kubectl could create for a kind.
func wholeObject(k *model.Kind) *model.Schema {
	only := func(text string) *model.Schema { return &model.Schema{Enum: []any{text}} }
	name := &model.Schema{Pattern: formats.ObjectName, MaxLength: new(int64(253)), Examples: []any{"witness"}}
	return shape.Both(shape.Resource(k), &model.Schema{
		Required: shape.ResourceFields,
		Properties: shape.Properties(map[string]*model.Schema{
			"apiVersion": only(k.APIVersion()),
			"kind":       only(k.Name),
			"metadata":   {Required: []string{"name"}, Properties: []model.Property{{Name: "name", Schema: name}}},
		}),
	})
}

// anyObject gives an object that a version took, which is a witness once the version is not served. It may be nil.
func (c *comparer) anyObject(k *model.Kind) (object any) {
	if k.Served {
		c.budgeted(func() { object = c.generator.Valid(wholeObject(k)) })
	}
	return object
}
