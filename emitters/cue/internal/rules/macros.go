package rules

import (
	"maps"

	"github.com/crdbind/crdbind/emitters/cue/internal/logic"
	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/internal/cel/celrule"
)

// bind makes a CEL variable stand for code, until the function that it gives is called.
func (t *translator) bind(name string, code syntax.Expr) (unbind func()) {
	outer := t.variables
	t.variables = maps.Clone(outer)
	t.variables[name] = code
	return func() { t.variables = outer }
}

// loop declares a macro's variables, and gives the clause that runs through its collection.
func (t *translator) loop(e *celrule.Expr, collection syntax.Expr) (clause syntax.Expr, end func()) {
	variables, taken := t.variables, t.taken
	var names []string
	for _, variable := range e.Variables {
		name := syntax.Variable(variable, t.taken)
		names, t.taken = append(names, name), append(t.taken, name)
		t.bind(variable, syntax.Name(name))
	}
	switch {
	case len(names) == 2:
		clause = syntax.For(names[0], names[1], collection)
	case e.Args[0].Type.Kind == celrule.Map:
		clause = syntax.For(names[0], "_", collection)
	default:
		clause = syntax.For("", names[0], collection)
	}
	return clause, func() { t.variables, t.taken = variables, taken }
}

func (t *translator) macro(e *celrule.Expr) value {
	if e.Name == "optMap" || e.Name == "optFlatMap" {
		return t.optionalMap(e)
	}
	collection := t.operand(e.Args[0])
	loop, end := t.loop(e, collection.code)
	defer end()
	return t.comprehension(e, loop).where(collection.defined)
}

func (t *translator) comprehension(e *celrule.Expr, loop syntax.Expr) value {
	switch e.Name {
	case "all":
		return every(loop, t.condition(e.Args[1]))
	case "exists":
		return negated(every(loop, negated(t.condition(e.Args[1]))))
	case "exists_one":
		test := t.condition(e.Args[1])
		count := logic.Count(append([]syntax.Expr{loop}, test.yes.Clauses()...))
		return boolean(logic.Compare(count, "==", syntax.Int(1)), always(loop, test.defined))
	case "filter":
		return collect(loop, t.condition(e.Args[1]), value{code: t.variables[e.Variables[0]], defined: logic.True})
	case "map", "transformList":
		test := boolean(logic.True, logic.True)
		if len(e.Args) == 3 {
			test = t.condition(e.Args[1])
		}
		return collect(loop, test, t.translate(e.Args[len(e.Args)-1]))
	}
	return t.lacks("%s", e.Name)
}

// always holds when a condition does in every round of a loop.
func always(loop syntax.Expr, c *logic.Condition) *logic.Condition {
	return logic.Not(logic.Some(loop, logic.Not(c)))
}

// every is false when the test is false in any round, even if it fails in another.
func every(loop syntax.Expr, test value) value {
	yes := always(loop, test.yes)
	if test.defined == logic.True {
		return outcomes(yes, logic.Not(yes), true)
	}
	return outcomes(yes, logic.Some(loop, test.no), false)
}

// collect gives the list of an item for each round in which the test holds.
func collect(loop syntax.Expr, test, item value) value {
	clauses := append([]syntax.Expr{loop}, test.yes.Clauses()...)
	defined := logic.And(test.defined, logic.Or(test.no, item.defined))
	return value{code: syntax.List(syntax.Yield(clauses, item.expr())), rounds: clauses, defined: always(loop, defined)}
}
