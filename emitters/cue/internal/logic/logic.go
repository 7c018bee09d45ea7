// Package logic builds conditions that are true or false for every value, and spells them in CUE.
//
// CUE's && and || evaluate both operands, and reading a field that is absent is an error. So a test names the
// conditions that guard it, and is put where CUE evaluates it only after them.
package logic

import (
	"slices"

	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
)

type operator int

const (
	constant operator = iota
	test
	and
	or
	choice
)

// A Condition is a boolean formula whose operands are evaluated in order, and only as far as needed.
type Condition struct {
	operator operator
	// positive is a constant's value. In a test it says which of the two spellings applies.
	positive     bool
	holds, fails syntax.Expr
	// search is set for a test that holds when these clauses yield anything.
	search []syntax.Expr
	// guards lists the tests, by key, that must be settled before this test can be evaluated.
	guards []string
	// operands of a choice are its condition and its two outcomes.
	operands []*Condition
	size     int
}

// The constant conditions.
var (
	True  = &Condition{positive: true}
	False = &Condition{}
)

// Constant gives [True] or [False].
func Constant(value bool) *Condition {
	if value {
		return True
	}
	return False
}

// Size is about the length of the condition's text.
func (c *Condition) Size() int { return c.size }

func (c *Condition) key() string { return c.holds.String() }

func newTest(holds, fails syntax.Expr) *Condition {
	return &Condition{operator: test, positive: true, holds: holds, fails: fails, size: len(holds.String())}
}

// Holds tests a boolean expression.
func Holds(e syntax.Expr) *Condition { return newTest(e, syntax.Unary("!", e)) }

var opposites = map[string]string{"==": "!=", "<": ">=", ">": "<=", "=~": "!~"}

// Compare tests two values with a comparison operator.
func Compare(left syntax.Expr, operator string, right syntax.Expr) *Condition {
	for positive, negative := range opposites {
		if operator == negative {
			return Not(Compare(left, positive, right))
		}
	}
	return newTest(syntax.Binary(left, operator, right), syntax.Binary(left, opposites[operator], right))
}

// Exists tests that an expression has a value: that a field is set, or that a call does not fail.
func Exists(e syntax.Expr) *Condition {
	exists := Compare(e, "!=", syntax.Bottom)
	if e.Bracketed() {
		// A struct repeats its comparisons with _|_ at the end, without evaluating the literals in them, and reports
		// the other outcome as a cycle. A list does not.
		return Holds(syntax.Index(syntax.List(exists.Expr()), syntax.Int(0)))
	}
	return exists
}

// Fits tests that a value satisfies a constraint. If the value has a default, the rest of its disjunction counts too.
func Fits(value, constraint syntax.Expr) *Condition { return Exists(syntax.Unify(value, constraint)) }

// Some tests that a condition holds in at least one round of a for clause.
func Some(loop syntax.Expr, c *Condition) *Condition {
	if c == False {
		return False
	}
	clauses := append([]syntax.Expr{loop}, c.Search()...)
	count := Count(clauses)
	some := newTest(syntax.Binary(count, ">", syntax.Int(0)), syntax.Binary(count, "==", syntax.Int(0)))
	some.search = clauses
	return some
}

// Settled holds when c can be evaluated, and holds.
func Settled(c *Condition) *Condition {
	if c.operator == constant {
		return c
	}
	return Compare(syntax.First(c.Search()), "!=", syntax.Bottom)
}

// Count gives the number of times that each list of clauses yields, in total.
func Count(clauses ...[]syntax.Expr) syntax.Expr {
	items := make([]syntax.Expr, len(clauses))
	for i, list := range clauses {
		items[i] = syntax.Yield(list, syntax.Int(1))
	}
	return syntax.Call("len", syntax.List(items...))
}

// Guarded holds when guard does and then c does, which cannot be evaluated without it.
func Guarded(guard, c *Condition) *Condition { return And(guard, After(guard, c)) }

// After is c, for use in a formula that settles guard first.
func After(guard, c *Condition) *Condition {
	var keys []string
	guard.eachTest(func(t *Condition) { keys = append(keys, t.key()) })
	return c.rewrite(func(t *Condition) *Condition {
		guarded := *t
		guarded.guards = slices.Concat(t.guards, keys)
		return &guarded
	})
}

// Implies reports whether it is plain from c that other holds too.
func (c *Condition) Implies(other *Condition) bool {
	return facts{}.learn(c, true).apply(other) == True
}

// Not gives the opposite condition.
func Not(c *Condition) *Condition {
	if c.operator == constant {
		return Constant(!c.positive)
	}
	opposite := *c
	opposite.operands = slices.Clone(c.operands)
	outcomes := opposite.operands
	switch c.operator {
	case and:
		opposite.operator = or
	case or:
		opposite.operator = and
	case choice:
		outcomes = outcomes[1:]
	default:
		opposite.positive = !c.positive
	}
	for i, operand := range outcomes {
		outcomes[i] = Not(operand)
	}
	return &opposite
}

// And holds when all of its operands do.
func And(operands ...*Condition) *Condition { return sequence(and, operands) }

// Or holds when any of its operands does.
func Or(operands ...*Condition) *Condition { return sequence(or, operands) }

// sequence simplifies each operand by what is known once evaluation has got past those before it.
func sequence(operator operator, operands []*Condition) *Condition {
	goesOn := operator == and
	known := facts{}
	var kept []*Condition
	for _, operand := range operands {
		operand = known.apply(operand)
		switch {
		case operand == Constant(!goesOn):
			return operand
		case operand.operator == operator:
			kept = append(kept, operand.operands...)
		case operand.operator != constant:
			kept = append(kept, operand)
		}
		known.learn(operand, goesOn)
	}
	switch len(kept) {
	case 0:
		return Constant(goesOn)
	case 1:
		return kept[0]
	}
	return compound(operator, kept...)
}

// Choose is then where c holds, and otherwise the other.
func Choose(c, then, otherwise *Condition) *Condition {
	then, otherwise = facts{}.learn(c, true).apply(then), facts{}.learn(c, false).apply(otherwise)
	switch {
	case c == True:
		return then
	case c == False:
		return otherwise
	case then == True:
		return Or(c, otherwise)
	case then == False:
		return And(Not(c), otherwise)
	case otherwise == True:
		return Or(Not(c), then)
	case otherwise == False:
		return And(c, then)
	}
	return compound(choice, c, then, otherwise)
}

func compound(operator operator, operands ...*Condition) *Condition {
	c := &Condition{operator: operator, operands: operands}
	for _, operand := range operands {
		c.size += operand.size
	}
	return c
}

func (c *Condition) eachTest(visit func(*Condition)) {
	if c.operator == test {
		visit(c)
	}
	for _, operand := range c.operands {
		operand.eachTest(visit)
	}
}

// rewrite replaces each test.
func (c *Condition) rewrite(replace func(*Condition) *Condition) *Condition {
	if c.operator == test {
		return replace(c)
	}
	operands := make([]*Condition, len(c.operands))
	for i, operand := range c.operands {
		operands[i] = operand.rewrite(replace)
	}
	switch {
	case slices.Equal(operands, c.operands):
		return c
	case c.operator == choice:
		return Choose(operands[0], operands[1], operands[2])
	}
	return sequence(c.operator, operands)
}

// facts gives the outcome of tests by their keys.
type facts map[string]bool

// learn records what follows from c having the given outcome.
func (f facts) learn(c *Condition, outcome bool) facts {
	if c.operator == test {
		f[c.key()] = outcome == c.positive
	} else if c.operator == and && outcome || c.operator == or && !outcome {
		for _, operand := range c.operands {
			f.learn(operand, outcome)
		}
	}
	return f
}

func (f facts) apply(c *Condition) *Condition {
	if len(f) == 0 {
		return c
	}
	return c.rewrite(func(t *Condition) *Condition {
		if outcome, known := f[t.key()]; known {
			return Constant(outcome == t.positive)
		}
		return t
	})
}
