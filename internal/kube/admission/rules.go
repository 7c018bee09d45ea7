package admission

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
	"github.com/crdbind/crdbind/internal/cel/celfield"
	"github.com/crdbind/crdbind/internal/cel/celrun"
	"github.com/crdbind/crdbind/internal/kube/field"
)

// objectBudget is what all the rules of one object may cost together.
const objectBudget = 10_000_000

// A ruleRun runs the rules of one object, until they have cost too much.
type ruleRun struct {
	*Checker
	errs    field.Errors
	spent   uint64
	stopped bool
}

// A site is a value that rules run on.
type site struct {
	celrun.Subject
	// seenAs is the schema that types the rules. It differs from the subject's for the metadata of a resource.
	seenAs *model.Schema
	at     *field.Path
	// changes is the value's own correlation. Where it has none, that of the nearest value around it decides.
	changes, around *correlation
}

func (c *Checker) runRules(s *model.Schema, old, stored any, changes *correlation) field.Errors {
	run := ruleRun{Checker: c}
	run.visit(s, site{Subject: celrun.Subject{Schema: s, Value: stored, Old: old}, seenAs: s, changes: changes})
	return run.errs
}

func (s site) inner(subject celrun.Subject, seenAs *model.Schema, at *field.Path, changes *correlation) site {
	if s.changes != nil {
		s.around = s.changes
	}
	return site{subject, seenAs, at, changes, s.around}
}

// visit runs the rules of carrier, which is the site's schema or a part of its allOf.
func (r *ruleRun) visit(carrier *model.Schema, here site) {
	if carrier = carrier.Resolved(); here.Value == nil || r.stopped {
		return
	}
	for _, rule := range carrier.Rules {
		if !r.stopped {
			r.run(rule, carrier, here)
		}
	}
	for _, part := range carrier.AllOf {
		within := here
		within.changes = nil
		r.visit(part, within)
	}
	switch s := here.Schema.Resolved(); value := here.Value.(type) {
	case []any:
		if carrier.Items == nil || s.Items == nil || !r.featuresOf(carrier.Items).rules {
			return
		}
		oldItems := indexItems(s, here.Old)
		for i, item := range value {
			subject := celrun.Subject{Schema: s.Items, Value: item, Old: oldItems.partner(item)}
			r.visit(carrier.Items, here.inner(subject, s.Items, here.at.Index(i), here.changes.index(i)))
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if inner := carrier.Member(key); inner != nil && s.Member(key) != nil && r.featuresOf(inner).rules {
				r.member(inner, key, here)
			}
		}
	}
}

func (r *ruleRun) member(carrier *model.Schema, key string, here site) {
	old, _ := here.Old.(map[string]any)
	subject := celrun.Subject{Schema: here.Schema.Member(key), Value: here.Value.(map[string]any)[key], Old: old[key]}
	seenAs, at := subject.Schema, here.at.Child(key)
	if here.Schema.Property(key) == nil {
		at = here.at.Key(key)
	} else if celfield.Readable(key) {
		seenAs = celcheck.Field(here.seenAs, key)
	}
	if celcheck.Visible(seenAs) {
		r.visit(carrier, here.inner(subject, seenAs, at, here.changes.key(key)))
	}
}

func (r *ruleRun) run(rule model.Rule, carrier *model.Schema, here site) {
	report := func(at *field.Path, t field.Type, format string, args ...any) {
		e := failure(carrier, at, t, format, args...)
		e.Rule = rule.Rule
		r.errs = append(r.errs, e)
	}
	program, err := r.program(rule, carrier, here.seenAs)
	if err != nil {
		report(here.at, field.Invalid, "the server would refuse the CRD, whose rule %s cannot be compiled: %v", oneLine(rule.Rule), err)
		return
	}
	if !program.Applies(here.Subject) {
		return
	}
	holds, cost, err := program.Run(here.Subject)
	if err = r.pay(cost, err); err != nil {
		report(here.at, field.Invalid, "%s (the rule could not finish: %v)", celcheck.Message(rule), err)
		return
	}
	if holds {
		return
	}
	message, cost, err := program.Explain(here.Subject)
	t := reasons[rule.Reason]
	if err = r.pay(cost, err); err != nil || t == "" {
		t = field.Invalid
	}
	if err != nil {
		message = celcheck.Message(rule)
	}
	excused := here.changes.unchanged() || here.changes == nil && here.around.unchanged()
	if program.Transition || !excused {
		at, path := blamed(rule, here)
		report(at, t, "%s", message)
		r.errs[len(r.errs)-1].Path = path
	}
}

var errOverBudget = fmt.Errorf("the object's rules cost more than the limit of %d, so no more are run", objectBudget)

// pay stops the run when a rule or the whole object has cost too much.
func (r *ruleRun) pay(cost uint64, err error) error {
	r.RuleCost.Add(cost + 1)
	if r.spent += cost; r.spent > objectBudget {
		err = errOverBudget
	}
	r.stopped = errors.Is(err, errOverBudget) || errors.Is(err, celrun.ErrTooCostly)
	return err
}

var reasons = map[string]field.Type{
	string(field.Forbidden): field.Forbidden, string(field.Required): field.Required, string(field.Duplicate): field.Duplicate,
}

// blamed follows the rule's fieldPath. Like the server, it ignores a bad one, and spells a map's key as in a.[b].
func blamed(rule model.Rule, here site) (at *field.Path, spelt string) {
	steps, _, _ := celcheck.FieldPath(rule.FieldPath, here.Schema)
	var within *field.Path
	for _, step := range steps {
		if step.InMap {
			within = within.Key(step.Key)
		} else {
			within = within.Child(step.Key)
		}
	}
	if within == nil {
		return here.at, here.at.String()
	}
	return here.at.Follow(within.Steps()), here.at.Child(within.String()).String()
}

func oneLine(text string) string { return "`" + strings.Join(strings.Fields(text), " ") + "`" }
