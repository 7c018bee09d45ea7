package diff

import (
	"slices"

	"github.com/crdbind/crdbind/generator/diff/internal/sample"
	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
)

// refuteUpdate looks for a stored object and an update of it that the old release took, and a new rule refuses.
func (c *comparer) refuteUpdate(f *Finding, at *schemaPair, test *model.Schema) {
	servers := at.root().servers
	if servers.old == nil {
		return
	}
	var created, update map[string]any
	c.budgeted(func() {
		old, next, found := c.generator.Pair(at.oldValues(), test, c.failsUpdate(at, test.Rules[0]))
		if !found {
			return
		}
		route := c.route(at, nil)
		whole, _ := c.generator.Embed(route, sample.Target{Schema: at.oldValues(), Goal: func(v any) bool { return value.Equal(v, next) }}, next)
		update, _ = whole.(map[string]any)
		created, _ = sample.Replace(route, whole, next, old).(map[string]any)
	})
	if update != nil && refusesUpdate(servers, created, update, !convertsByWebhook(servers)) {
		f.Severity, f.Witness, f.WitnessOld = Breaking, update, created
	}
}

// failsUpdate gives the goal that the old rules let one value replace another at a place, and a new rule does not.
func (c *comparer) failsUpdate(at *schemaPair, rule model.Rule) func(old, next any) bool {
	var identity [][]any // what must stay for the server to pair the two
	switch {
	case at.parent == nil:
		identity = [][]any{{"metadata"}}
	case at.move == sample.ToItem:
		for _, key := range at.parent.new.Resolved().ListMapKeys {
			identity = append(identity, []any{key})
		}
	}
	before, after := at.oldValues(), at.newValues()
	return func(old, next any) bool {
		for _, steps := range identity {
			was, _ := value.At(old, steps)
			if is, _ := value.At(next, steps); !value.Equal(was, is) {
				return false
			}
		}
		old = c.checker.Store(before, old)
		passes, certain := c.checker.Passes(rule, after, c.checker.Store(after, old), c.checker.Store(after, next))
		return !passes && certain && len(c.checker.Transitions(before, old, c.checker.Store(before, next))) == 0
	}
}

func refusesUpdate(servers pair[*server], created, update map[string]any, throughStorage bool) bool {
	if len(servers.old.write(created))+len(servers.old.write(update)) > 0 {
		return false
	}
	errs := updateErrors(servers, created, update, throughStorage)
	return len(errs.old) == 0 && surelyRefused(update, errs.new)
}

// defaultMeetsTransitions judges a new field under a rule that compares with the stored object. An update gets the
// field's default from its own version, and the stored object from the storage version, so the two may now differ.
func (c *comparer) defaultMeetsTransitions(f *Finding, at *schemaPair) {
	servers := at.root().servers
	if servers.old == nil || c.acrossVersions || !at.meetsTransitions() || at.new.Default == nil && !at.defaultedIn(c.releases.new[servers.old.storedIn().Version]) {
		return
	}
	var witness any
	c.budgeted(func() { witness, _ = c.find(at.parent, claim{Target: lacking(at.key)}) })
	created, found := witness.(map[string]any)
	switch {
	case !found:
		f.Severity, f.Message = Risky, f.Message+"; a rule that compares it with the stored object may refuse updates"
	case !refusesUpdate(servers, created, relabelled(created), true):
	case convertsByWebhook(servers):
		f.Severity, f.Message = Risky, f.Message+"; unless the webhook fills it in alike, a rule refuses updates of stored objects"
	default:
		f.Message += "; a rule that compares it with the stored object now refuses updates"
		f.Severity, f.Witness, f.WitnessOld = Breaking, relabelled(created), created
	}
}

// meetsTransitions reports whether a rule on, inside or around the new schema compares with the stored object.
func (at *schemaPair) meetsTransitions() (found bool) {
	note := func(_ string, s *model.Schema) {
		found = found || slices.ContainsFunc(s.Resolved().Rules, func(rule model.Rule) bool { return celcheck.UsesOldSelf(rule.Rule) })
	}
	at.new.Walk("", note)
	for p := range at.parent.outwards() {
		note("", p.new)
	}
	return found
}

// defaultedIn reports whether a version, which may be nil, has a default at the same path.
func (at *schemaPair) defaultedIn(k *model.Kind) bool {
	if k == nil {
		return false
	}
	s := shape.Resource(k)
	for _, p := range slices.Backward(slices.Collect(at.outwards())) {
		if s != nil && p.parent != nil && p.move != sample.ToSame {
			s = p.inside(s)
		}
	}
	return s != nil && s.Default != nil
}
