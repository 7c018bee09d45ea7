package celtest

import (
	"regexp"
	"slices"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celrule"
)

var mirrored = map[string]string{"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}

func (t *translator) comparison(left *celrule.Expr, operator string, right *celrule.Expr) outcome {
	n, isWhole := right.Value.(int64)
	switch kind := left.Type.Kind; {
	case left.Op == celrule.Literal && right.Op != celrule.Literal:
		return t.comparison(right, mirrored[operator], left)
	case operator == "!=":
		return t.comparison(left, "==", right).negated()
	case operator == "==" && kind == celrule.Bool:
		other := t.condition(right)
		return choose(t.condition(left), other, other.negated())
	case operator == "==" && kind == celrule.String && right.Op == celrule.Literal && right.Type.Kind == kind:
		return t.holds(left, &model.Schema{Enum: []any{right.Value}})
	case kind != celrule.Int || !isWhole || n > 1<<52 || n < -1<<52:
		return t.fail()
	}
	if conditions := counted(left); conditions != nil {
		return t.count(conditions, operator, n)
	}
	least, most := between(operator, n)
	if left.Op != celrule.Call || left.Name != "size" {
		return t.holds(left, &model.Schema{Minimum: asFloat(least), Maximum: asFloat(most)})
	}
	if least != nil && *least < 0 || most != nil && *most < 0 {
		return t.fail()
	}
	switch left.Args[0].Type.Kind {
	case celrule.String:
		return t.holds(left.Args[0], &model.Schema{MinLength: least, MaxLength: most})
	case celrule.List:
		return t.holds(left.Args[0], &model.Schema{MinItems: least, MaxItems: most})
	}
	return t.fail()
}

// between gives the least and the greatest whole number that compare so with n. Nil sets no limit.
func between(operator string, n int64) (least, most *int64) {
	switch operator {
	case "<":
		return nil, new(n - 1)
	case "<=":
		return nil, &n
	case ">":
		return new(n + 1), nil
	case ">=":
		return &n, nil
	}
	return &n, &n
}

func asFloat(n *int64) *float64 {
	if n == nil {
		return nil
	}
	return new(float64(*n))
}

func (t *translator) membership(item, list *celrule.Expr) outcome {
	kind := item.Type.Kind
	isOther := func(e *celrule.Expr) bool { return e.Op != celrule.Literal || e.Type.Kind != kind }
	if kind != celrule.String && kind != celrule.Int || list.Op != celrule.ListLiteral || len(list.Args) == 0 || slices.ContainsFunc(list.Args, isOther) {
		return t.fail()
	}
	var members []any
	for _, member := range list.Args {
		if !slices.Contains(members, member.Value) {
			members = append(members, member.Value)
		}
	}
	return t.holds(item, &model.Schema{Enum: members})
}

func (t *translator) textTest(e *celrule.Expr) outcome {
	if len(e.Args) != 2 || e.Args[0].Type.Kind != celrule.String {
		return t.fail()
	}
	text, isLiteral := e.Args[1].Value.(string)
	quoted := regexp.QuoteMeta(text)
	source, known := map[string]string{"matches": text, "contains": quoted, "startsWith": "^" + quoted, "endsWith": quoted + "$"}[e.Name]
	if !isLiteral || !known {
		return t.fail()
	}
	return t.holds(e.Args[0], &model.Schema{Pattern: source})
}

// counted gives the conditions of an integer that counts those which hold, or nil. Rules write it as
// (a ? 1 : 0) + (b ? 1 : 0), or as [a, b].filter(x, x).size().
func counted(e *celrule.Expr) []*celrule.Expr {
	switch {
	case e.Op != celrule.Call:
	case e.Name == "?:" && e.Args[1].Value == int64(1) && e.Args[2].Value == int64(0):
		return e.Args[:1]
	case e.Name == "+":
		if left, right := counted(e.Args[0]), counted(e.Args[1]); left != nil && right != nil {
			return slices.Concat(left, right)
		}
	case e.Name == "size" && e.Args[0].Op == celrule.Macro && e.Args[0].Name == "filter":
		return listedConditions(e.Args[0])
	}
	return nil
}

// listedConditions gives a and b for a macro of the form [a, b].macro(x, x) or [a, b].macro(x, x == true), or nil.
func listedConditions(e *celrule.Expr) []*celrule.Expr {
	list, test := e.Args[0], e.Args[1]
	if test.Op == celrule.Call && test.Name == "==" && test.Args[1].Value == true {
		test = test.Args[0]
	}
	if list.Op != celrule.ListLiteral || len(e.Variables) != 1 || test.Op != celrule.Variable || test.Name != e.Variables[0] {
		return nil
	}
	return list.Args
}

// count compares the number of conditions that hold with n. A schema tells only none, one and several apart.
func (t *translator) count(conditions []*celrule.Expr, operator string, n int64) outcome {
	tests := make([]*model.Schema, len(conditions))
	for i, condition := range conditions {
		o := t.condition(condition)
		if tests[i] = o.yes; !o.total {
			return t.fail()
		}
	}
	least, most := between(operator, n)
	passes := func(count int) bool {
		return (least == nil || int64(count) >= *least) && (most == nil || int64(count) <= *most)
	}
	for count := 3; count <= len(tests); count++ {
		if passes(count) != passes(2) {
			return t.fail()
		}
	}
	// test takes the counts whose verdict is not that of several.
	test := never
	if passes(0) != passes(2) {
		test = not(anyOf(tests...))
	}
	if passes(1) != passes(2) {
		test = anyOf(test, &model.Schema{OneOf: tests})
	}
	if passes(2) {
		test = not(test)
	}
	return outcome{test, not(test), true}
}
