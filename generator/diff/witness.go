package diff

import (
	"slices"

	"github.com/crdbind/crdbind/generator/diff/internal/prove"
	"github.com/crdbind/crdbind/generator/diff/internal/sample"
	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/diff/internal/trial"
	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/formats"
)

// The work that proofs and searches may take, in the units of [trial.Checker]. It is counted, not timed, so that the
// same input gives the same findings. Each has a limit of its own, so no change's severity suffers from the others.
// Only witnesses share one, which a kind with thousands of changes can reach.
const (
	workPerSearch    = 300_000
	workForWitnesses = 2_000_000
	workEarned       = 200
)

// searches holds what the proofs and searches of one job share.
type searches struct {
	checker   *trial.Checker
	generator *sample.Generator
	// witnessWork is what is left for witnesses. Each earns the cost of a plain one.
	witnessWork int
}

func newSearches() searches {
	checker := &trial.Checker{}
	return searches{checker, sample.New(checker), workForWitnesses}
}

// budgeted runs one proof or search, and gives the work that it took.
func (s *searches) budgeted(work func()) (spent int) {
	s.checker.Budget = workPerSearch
	work()
	return workPerSearch - s.checker.Budget
}

// implied reports whether every value that the old release took at a place provably passes a test, or passes the
// whole of a combinator that the test is part of.
func (c *comparer) implied(at *schemaPair, test *model.Schema) (proved bool) {
	holds := func(at *schemaPair, test *model.Schema) bool {
		before, after := at.oldValues(), at.newValues()
		return prove.Implied(c.checker, before, after, test) &&
			(!at.dropsStatus() || prove.Implied(c.checker, shape.Without(before, "status"), shape.Without(after, "status"), test))
	}
	c.budgeted(func() {
		proved = holds(at, test)
		for b := at.branch; b != nil && !proved && !c.checker.Spent() && !throughReference(at, b); b = b.parent.branch {
			proved = holds(b.parent, b.whole)
		}
	})
	return proved
}

// throughReference reports whether a place is inside a named schema that a branch uses. Proofs do not look into those.
func throughReference(at *schemaPair, b *branch) bool {
	for p := at; p != b.parent; p = p.parent {
		if p.old.Ref != nil || p.new.Ref != nil {
			return true
		}
	}
	return false
}

// narrow judges a finding about a new constraint, which test holds.
func (c *comparer) narrow(f *Finding, at *schemaPair, test *model.Schema) {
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
func (c *comparer) refute(f *Finding, at *schemaPair, test *model.Schema, starts ...any) {
	f.test = test
	c.demonstrate(f, at, claim{Target: sample.Target{Test: test, Starts: starts, Goal: c.fails(at, test)}, refused: true})
}

// fails gives the goal that a value, as the new release stores it at a place, is certainly refused by a test.
func (c *comparer) fails(at *schemaPair, test *model.Schema) func(any) bool {
	after, dropsStatus := at.newValues(), at.dropsStatus()
	refuses := func(stored any) bool {
		return c.checker.Keywords(test, stored).Refused() || slices.ContainsFunc(test.Rules, func(rule model.Rule) bool {
			passes, certain := c.checker.Passes(rule, after, nil, stored)
			return !passes && certain
		})
	}
	return func(v any) bool {
		stored := c.checker.Store(after, v)
		if object, isObject := stored.(map[string]any); isObject && dropsStatus {
			return refuses(stored) || refuses(value.Without(object, "status"))
		}
		return refuses(stored)
	}
}

// A claim says what a witness must show.
type claim struct {
	sample.Target
	// refused is set when the new release must refuse the witness, and storing it differently would not show the change.
	refused bool
	// watcher, unless nil, is a place on the way whose constraints must refuse it.
	watcher *schemaPair
}

// demonstrate makes a finding breaking if it finds a witness. Without one, a breaking finding stays so only if the
// search never got as far as the change; otherwise something else may have ruled the values out all along.
func (c *comparer) demonstrate(f *Finding, at *schemaPair, what claim) {
	var witness any
	var outcome sample.Outcome
	c.witnessWork += workEarned
	scarce := c.witnessWork < 0
	if scarce && f.Severity == Breaking && at.branch == nil {
		return
	}
	if scarce { // a value that shows the change where it is must do for a whole object
		what.Schema = at.oldValues()
		c.budgeted(func() { _, outcome = c.generator.Meeting(what.Target) })
		if f.Severity = Risky; outcome == sample.Found {
			f.Severity = Breaking
		}
		return
	}
	c.witnessWork -= c.budgeted(func() { witness, outcome = c.find(at, what) })
	switch {
	case outcome == sample.Found && c.confirmed(at.root(), witness, what.refused):
		f.Severity, f.Witness = Breaking, witness
	case outcome != sample.Stuck || at.branch != nil:
		f.Severity = Risky
	}
}

// find searches for a whole value that the old release takes, and that meets a claim at a place.
func (c *comparer) find(at *schemaPair, what claim) (any, sample.Outcome) {
	what.Schema = at.oldValues()
	v, outcome := c.generator.Meeting(what.Target)
	if outcome != sample.Found {
		return nil, outcome
	}
	return c.generator.Embed(c.route(at, what.watcher), what.Target, v)
}

func (c *comparer) route(at, watcher *schemaPair) []sample.Step {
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
func (c *comparer) confirmed(root *schemaPair, witness any, mustBeRefused bool) (shown bool) {
	if object, isObject := witness.(map[string]any); isObject && root.servers.old != nil {
		before, after := root.servers.old, root.servers.new
		return len(before.write(object)) == 0 &&
			(surelyRefused(object, after.write(object)) || !mustBeRefused && !value.Equal(before.store(object), after.store(object)))
	}
	c.budgeted(func() {
		shown = len(c.checker.Check(root.old, witness)) == 0 && c.checker.Check(root.new, witness).Refused()
	})
	return shown
}

// wholeObject gives the schema of the objects that kubectl could create for a kind.
func wholeObject(k *model.Kind) *model.Schema {
	only := func(text string) *model.Schema { return &model.Schema{Enum: []any{text}} }
	name := &model.Schema{Pattern: formats.Subdomain.Patterns[0], MaxLength: new(int64(formats.Subdomain.MaxLength)), Examples: []any{"witness"}}
	resource := shape.Resource(k)
	return shape.Both(resource, append(scaleTests(k, resource), &model.Schema{
		Required: shape.ResourceFields,
		Properties: shape.Properties(map[string]*model.Schema{
			"apiVersion": only(k.APIVersion()),
			"kind":       only(k.Name),
			"metadata":   {Required: []string{"name"}, Properties: []model.Property{{Name: "name", Schema: name}}},
		}),
	})...)
}

// anyObject gives an object that a version took, which is a witness once the version is not served. It may be nil.
func (c *comparer) anyObject(k *model.Kind, versions resource) (object any) {
	if k.Served {
		c.budgeted(func() { object = c.generator.Valid(wholeObject(k)) })
	}
	if whole, found := object.(map[string]any); found && isCustom(k) && len(newServer(k, versions).write(whole)) > 0 {
		return nil
	}
	return object
}
