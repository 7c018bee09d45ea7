package golang

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celfield"
)

// A presenceRule says in CEL which of a struct's fields may be set together. No marker writes a combinator.
type presenceRule struct {
	model.Rule
	// cost is what the API server estimates for one evaluation.
	cost float64
}

// presenceRules gives a rule for each combinator that asks only which fields are set.
func (p *plan) presenceRules(d *declaration) []presenceRule {
	s := d.Schema
	var rules []presenceRule
	parts := append([]*model.Schema{{OneOf: s.OneOf}, {AnyOf: s.AnyOf}, {Not: s.Not}}, s.AllOf...)
	if s.OneOf != nil || s.AnyOf != nil || s.Not != nil || s.AllOf != nil {
		for _, part := range parts {
			test := presenceTest{plan: p, holder: d}
			if rule, claim := test.whole(part); rule != "true" && !test.failed {
				message := fmt.Sprintf(claim, strings.Join(test.keys, ", "))
				rules = append(rules, presenceRule{model.Rule{Rule: rule, Message: message}, float64(test.cost)})
			}
		}
	}
	// These have markers, but not on a struct with MarshalJSON.
	if (s.MinProperties != nil || s.MaxProperties != nil) && p.hasMarshalJSON(d) && !s.PreserveUnknownFields {
		rules = append(rules, p.countRules(d)...)
	}
	return rules
}

func (p *plan) countRules(d *declaration) []presenceRule {
	var branches []*model.Schema
	for _, property := range d.Schema.Properties {
		branches = append(branches, &model.Schema{Required: []string{property.Name}})
	}
	var rules []presenceRule
	add := func(limit *int64, operator, phrase string) {
		if test := (presenceTest{plan: p, holder: d}); limit != nil && len(branches) > 0 {
			rule := model.Rule{Rule: test.count(branches, fmt.Sprint(operator, " ", *limit)), Message: fmt.Sprintf("%s %d of the fields must be set", phrase, *limit)}
			if !test.failed {
				rules = append(rules, presenceRule{rule, float64(test.cost)})
			}
		}
	}
	add(d.Schema.MinProperties, ">=", "at least")
	add(d.Schema.MaxProperties, "<=", "at most")
	return rules
}

// A presenceTest translates one combinator to CEL, and adds up its cost.
type presenceTest struct {
	plan   *plan
	holder *declaration
	keys   []string
	cost   int
	// failed is set by a keyword that is about more than presence, and by a field that CEL cannot see.
	failed bool
}

// whole gives the rule, and its message with a verb for the keys.
func (t *presenceTest) whole(s *model.Schema) (rule, message string) {
	isKeys := func(branches []*model.Schema) bool {
		return branches != nil && !slices.ContainsFunc(branches, func(b *model.Schema) bool { return len(b.Required) != 1 })
	}
	// "None of the others" as one more branch is how "at most one" is written.
	if none := slices.IndexFunc(s.OneOf, func(b *model.Schema) bool { return b.Not != nil }); none >= 0 {
		others := slices.Delete(slices.Clone(s.OneOf), none, none+1)
		trial := presenceTest{plan: t.plan, holder: t.holder}
		if isKeys(others) && trial.all(s.OneOf[none]) == trial.all(&model.Schema{Not: &model.Schema{AnyOf: others}}) && !trial.failed {
			return t.count(others, "<= 1"), "at most one of %s may be set"
		}
	}
	switch rule = t.all(s); {
	case isKeys(s.OneOf):
		return rule, "exactly one of %s must be set"
	case isKeys(s.AnyOf):
		return rule, "at least one of %s must be set"
	}
	return rule, "this combination of %s is not allowed"
}

// all gives the test for every keyword of a schema.
func (t *presenceTest) all(s *model.Schema) string {
	t.failed = t.failed || !asksOnlyPresence(s)
	var terms []string
	for _, key := range s.Required {
		terms = append(terms, t.has(key))
	}
	for _, part := range s.AllOf {
		terms = append(terms, t.all(part))
	}
	if s.AnyOf != nil {
		var options []string
		for _, branch := range s.AnyOf {
			options = append(options, t.all(branch))
		}
		terms = append(terms, strings.Join(options, " || "))
	}
	if s.OneOf != nil {
		terms = append(terms, t.count(s.OneOf, "== 1"))
	}
	if s.Not != nil {
		t.cost++
		terms = append(terms, "!"+operand(t.all(s.Not)))
	}
	for i := 0; i < len(terms) && len(terms) > 1; i++ {
		terms[i] = operand(terms[i])
	}
	return cmp.Or(strings.Join(terms, " && "), "true")
}

// count compares the number of branches that hold.
func (t *presenceTest) count(branches []*model.Schema, comparison string) string {
	terms := make([]string, len(branches))
	for i, branch := range branches {
		terms[i] = "(" + t.all(branch) + " ? 1 : 0)"
	}
	t.cost += len(branches)
	return strings.Join(terms, " + ") + " " + comparison
}

func (t *presenceTest) has(key string) string {
	f := t.holder.field(key)
	isTyped := f != nil && f.schema.Form() != model.AnyForm && (!t.plan.isOpaque(f.typ) || f.schema.Form() != model.ListForm)
	// A null counts as present for required, and as absent for has.
	t.failed = t.failed || !isTyped || f.schema.Nullable || !celfield.Readable(key)
	if t.cost++; !slices.Contains(t.keys, key) {
		t.keys = append(t.keys, key)
	}
	return "has(self." + celfield.Escape(key) + ")"
}

func operand(expression string) string {
	if strings.Contains(expression, " ") {
		return "(" + expression + ")"
	}
	return expression
}

// asksOnlyPresence allows the empty properties with which some generators accompany required.
func asksOnlyPresence(s *model.Schema) bool {
	rest := *s
	rest.Required, rest.AllOf, rest.AnyOf, rest.OneOf, rest.Not, rest.Properties = nil, nil, nil, nil, nil, nil
	return isEmptySchema(&rest) && !slices.ContainsFunc(s.Properties, func(p model.Property) bool { return !isEmptySchema(p.Schema) })
}

func isEmptySchema(s *model.Schema) bool {
	return reflect.DeepEqual(*s, model.Schema{Pos: s.Pos, NoReuse: s.NoReuse})
}
