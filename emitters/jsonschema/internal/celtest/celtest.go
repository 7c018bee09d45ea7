// Package celtest restates a CEL rule as a schema that tests the stored value, where one can say exactly the same.
//
// That holds for presence, logic, counts of fields that are set, all and exists, and the comparison of a field or its
// size with a literal. It does not hold for the comparison of two fields.
package celtest

import (
	"slices"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celrule"
)

// mostSchemas bounds a test, which can double with each level of a rule's nesting.
const mostSchemas = 80

// Schema gives the test that takes the values of self which a rule takes, or nil.
func Schema(rule model.Rule, self *model.Schema) *model.Schema {
	analysed, err := celrule.Analyze(rule, self)
	if err != nil {
		return nil
	}
	t := &translator{variable: celrule.Self}
	test := t.condition(analysed.Test).yes
	if budget := mostSchemas; t.failed || !fits(test, &budget) {
		return nil
	}
	if t.readsName {
		// The name that the server makes from a generateName is not in the object.
		return anyOf(test, at([]string{"metadata", "generateName"}, always))
	}
	return test
}

func fits(s *model.Schema, budget *int) bool {
	*budget--
	for _, child := range s.Children() {
		if *budget < 0 || !fits(child, budget) {
			return false
		}
	}
	return *budget >= 0
}

// An outcome has the tests for where an expression is true and where it is false. Elsewhere it is an error.
type outcome struct {
	yes, no *model.Schema
	// total is set where there is no error.
	total bool
}

func (o outcome) negated() outcome { return outcome{o.no, o.yes, o.total} }

// A translator reads expressions of one variable, which is the value that the tests apply to.
type translator struct {
	variable  string
	readsName bool
	failed    bool
}

func (t *translator) fail() outcome {
	t.failed = true
	return outcome{always, never, true}
}

func (t *translator) condition(e *celrule.Expr) outcome {
	if t.failed || e.Type.Kind != celrule.Bool {
		return t.fail()
	}
	switch e.Op {
	case celrule.Literal:
		return constant(e.Value == true)
	case celrule.Has:
		if owner := e.Args[0].Type; owner.Kind == celrule.Object && !owner.Schema.Property(e.Name).AcceptsNull() {
			t.readsName = t.readsName || e.Name == "name" && e.Args[0].Name == "metadata"
			return t.holds(e.Args[0], &model.Schema{Required: []string{e.Name}})
		}
	case celrule.Variable, celrule.Select:
		return t.holds(e, &model.Schema{Enum: []any{true}})
	case celrule.Macro:
		return t.macro(e)
	case celrule.Call:
		return t.call(e)
	}
	return t.fail()
}

func constant(value bool) outcome {
	if value {
		return outcome{always, never, true}
	}
	return outcome{never, always, true}
}

func (t *translator) call(e *celrule.Expr) outcome {
	switch e.Name {
	case "!":
		return t.condition(e.Args[0]).negated()
	case "&&", "||":
		var yes, no []*model.Schema
		total := true
		for _, operand := range e.Args {
			o := t.condition(operand)
			yes, no, total = append(yes, o.yes), append(no, o.no), total && o.total
		}
		if e.Name == "||" {
			return outcome{anyOf(yes...), allOf(no...), total}
		}
		return outcome{allOf(yes...), anyOf(no...), total}
	case "?:":
		return choose(t.condition(e.Args[0]), t.condition(e.Args[1]), t.condition(e.Args[2]))
	case "==", "!=", "<", "<=", ">", ">=":
		return t.comparison(e.Args[0], e.Name, e.Args[1])
	case "in":
		return t.membership(e.Args[0], e.Args[1])
	}
	return t.textTest(e)
}

func choose(c, then, otherwise outcome) outcome {
	return outcome{
		anyOf(allOf(c.yes, then.yes), allOf(c.no, otherwise.yes)),
		anyOf(allOf(c.yes, then.no), allOf(c.no, otherwise.no)),
		c.total && then.total && otherwise.total,
	}
}

// holds applies a test to the variable, or to a field that is reached from it. Reading an absent field is an error.
func (t *translator) holds(e *celrule.Expr, test *model.Schema) outcome {
	return t.within(e, outcome{test, not(test), true})
}

func (t *translator) within(e *celrule.Expr, o outcome) outcome {
	var path []string
	for ; e.Op == celrule.Select; e = e.Args[0] {
		owner := e.Args[0].Type
		if e.Optional || owner.Kind != celrule.Object || owner.Schema.Property(e.Name).AcceptsNull() {
			return t.fail()
		}
		o.total = o.total && (owner.Schema.Requires(e.Name) || owner.Schema.Property(e.Name).Default != nil)
		path = slices.Insert(path, 0, e.Name)
	}
	if e.Op != celrule.Variable || e.Name != t.variable {
		return t.fail()
	}
	t.readsName = t.readsName || slices.Equal(path, []string{"metadata", "name"})
	return outcome{at(path, o.yes), at(path, o.no), o.total}
}

func (t *translator) macro(e *celrule.Expr) outcome {
	list := e.Args[0].Type
	if conditions := listedConditions(e); conditions != nil && e.Name == "exists_one" {
		return t.count(conditions, "==", 1)
	}
	if e.Name != "all" && e.Name != "exists" || len(e.Variables) != 1 || list.Kind != celrule.List || list.Elem.Nullable {
		return t.fail()
	}
	inner := &translator{variable: e.Variables[0]}
	item := inner.condition(e.Args[1])
	if inner.failed {
		return t.fail()
	}
	if e.Name == "exists" {
		item = item.negated()
	}
	every := outcome{&model.Schema{Items: item.yes}, not(&model.Schema{Items: not(item.no)}), item.total}
	if e.Name == "exists" {
		every = every.negated()
	}
	return t.within(e.Args[0], every)
}
