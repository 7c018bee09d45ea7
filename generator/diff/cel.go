package diff

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/diff/internal/prove"
	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
)

// celRules pairs rules by their text, then by their syntax, then by their message. Only the changed ones are parsed.
func (c *comparer) celRules(at *schemaPair, before, after []model.Rule) {
	if len(before)+len(after) == 0 {
		return
	}
	_, removed, added := match(before, after, func(r model.Rule) string { return expression(r, r.Rule) + "\x00" + failure(r) })
	reworded, removed, added := match(removed, added, func(r model.Rule) string { return expression(r, r.Rule) })
	for _, r := range reworded {
		c.celMessage(at, r)
	}
	if len(removed) > 0 && len(added) > 0 {
		var reformatted, changed []pair[model.Rule]
		reformatted, removed, added = match(removed, added, func(r model.Rule) string { return expression(r, prove.Canonical(r.Rule)) })
		for _, r := range reformatted {
			c.reportRule(at, celRuleReformatted, r.old.Rule, r.new, "CEL rule reformatted")
			c.celMessage(at, r)
		}
		changed, removed, added = match(removed, added, func(r model.Rule) string { return r.Message + r.MessageExpression })
		if len(removed) == 1 && len(added) == 1 {
			changed, removed, added = append(changed, pair[model.Rule]{removed[0], added[0]}), nil, nil
		}
		for _, r := range changed {
			c.judgeRule(c.reportRule(at, celRuleChanged, r.old.Rule, r.new, "CEL rule changed"), at, r.new)
		}
	}
	for _, r := range removed {
		c.report(at, celRuleRemoved, r.Rule, nil, "CEL rule removed: "+briefRule(r))
	}
	for _, r := range added {
		c.judgeRule(c.reportRule(at, celRuleAdded, nil, r, "CEL rule added"), at, r)
	}
}

func expression(r model.Rule, text string) string {
	if r.OptionalOldSelf {
		return "?" + text
	}
	return "!" + text
}

// failure gives all that a rule says when it fails.
func failure(r model.Rule) string {
	return strings.Join([]string{r.Message, r.MessageExpression, cmp.Or(r.Reason, "FieldValueInvalid"), r.FieldPath}, "\x00")
}

func briefRule(r model.Rule) string { return value.Brief(strings.Join(strings.Fields(r.Rule), " ")) }

func (c *comparer) reportRule(at *schemaPair, rule Rule, before any, after model.Rule, what string) *Finding {
	f := c.report(at, rule, before, after.Rule, fmt.Sprintf("%s: %s", what, briefRule(after)))
	f.Pos = cmp.Or(after.Pos, f.Pos)
	return f
}

func (c *comparer) celMessage(at *schemaPair, r pair[model.Rule]) {
	if failure(r.old) == failure(r.new) {
		return
	}
	f := c.reportRule(at, celMessageChanged, nil, r.new, "message of a CEL rule changed")
	r.old.Pos, r.new.Pos = diag.Position{}, diag.Position{}
	f.Old, f.New = r.old, r.new
}

func (c *comparer) judgeRule(f *Finding, at *schemaPair, rule model.Rule) {
	test := at.test(model.Schema{Rules: []model.Rule{rule}})
	if c.implied(at, test) {
		f.markImplied()
		return
	}
	if f.test = test; !celcheck.UpdateOnly(rule) {
		c.refute(f, at, test)
	}
	if f.Severity == Breaking || !celcheck.UsesOldSelf(rule.Rule) {
		return
	}
	if c.refuteUpdate(f, at, test); f.Severity == Breaking {
		f.Message += "; it refuses updates"
	} else {
		f.Message += "; it may refuse updates"
	}
}
