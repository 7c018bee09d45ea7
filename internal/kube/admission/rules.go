package admission

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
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
	value, old any
	at         *field.Path
	// changes is the value's own correlation. Where it has none, that of the nearest value around it decides.
	changes, around *correlation
}

func (s site) inner(value, old any, at *field.Path, changes *correlation) site {
	return site{value, old, at, changes, cmp.Or(s.changes, s.around)}
}

func (c *Checker) runRules(s *model.Schema, old, stored any, changes *correlation) field.Errors {
	run := ruleRun{Checker: c}
	run.visit(c.ruleTree(s), site{value: stored, old: old, changes: changes})
	return run.errs
}

func (r *ruleRun) visit(node *ruleNode, here site) {
	if node == nil || here.value == nil || r.stopped {
		return
	}
	node.expand.Do(func() { r.expand(node) })
	for i := 0; i < len(node.programs) && !r.stopped; i++ {
		r.run(node, i, here)
	}
	for _, part := range node.allOf {
		r.visit(part, site{here.value, here.old, here.at, nil, here.around})
	}
	if items, isList := here.value.([]any); isList && node.items != nil {
		oldItems := indexItems(node.schema.Resolved(), here.old)
		for i, item := range items {
			r.visit(node.items, here.inner(item, oldItems.partner(item), here.at.Index(i), here.changes.index(i)))
		}
	}
	object, _ := here.value.(map[string]any)
	old, _ := here.old.(map[string]any)
	for _, p := range node.properties {
		if member := object[p.name]; member != nil {
			r.visit(p.node, here.inner(member, old[p.name], here.at.Child(p.name), here.changes.key(p.name)))
		}
	}
	if node.values != nil {
		for _, key := range slices.Sorted(maps.Keys(object)) {
			r.visit(node.values, here.inner(object[key], old[key], here.at.Key(key), here.changes.key(key)))
		}
	}
}

func (r *ruleRun) run(node *ruleNode, index int, here site) {
	rule, subject := &node.carrier.Rules[index], celrun.Subject{Schema: node.schema, Value: here.value, Old: here.old}
	report := func(at *field.Path, t field.Type, format string, args ...any) {
		e := failure(node.carrier, at, t, format, args...)
		e.Rule = rule.Rule
		r.errs = append(r.errs, e)
	}
	program, err := node.programs[index]()
	if err != nil {
		report(here.at, field.Invalid, "the server would refuse the CRD, whose rule %s cannot be compiled: %v", oneLine(rule.Rule), err)
		return
	}
	if !program.Applies(subject) {
		return
	}
	holds, cost, err := program.Run(subject)
	if err = r.pay(cost, err); err != nil {
		report(here.at, field.Invalid, "%s (the rule could not finish: %v)", celcheck.Message(*rule), err)
		return
	}
	if holds {
		return
	}
	message, cost, err := program.Explain(subject)
	t := cmp.Or(reasons[rule.Reason], field.Invalid)
	if r.pay(cost, err) != nil {
		message, t = celcheck.Message(*rule), field.Invalid
	}
	if program.Transition || !cmp.Or(here.changes, here.around).unchanged() {
		at, path := blamed(rule.FieldPath, node.schema, here.at)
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
func blamed(fieldPath string, s *model.Schema, from *field.Path) (at *field.Path, spelt string) {
	steps, _, _ := celcheck.FieldPath(fieldPath, s)
	var within *field.Path
	for _, step := range steps {
		if step.InMap {
			within = within.Key(step.Key)
		} else {
			within = within.Child(step.Key)
		}
	}
	if within == nil {
		return from, from.String()
	}
	return from.Follow(within.Steps()), from.Child(within.String()).String()
}

func oneLine(text string) string { return "`" + strings.Join(strings.Fields(text), " ") + "`" }
