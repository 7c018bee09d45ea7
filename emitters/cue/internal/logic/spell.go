package logic

import (
	"slices"

	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
)

// Expr gives the condition as a boolean expression.
func (c *Condition) Expr() syntax.Expr {
	switch {
	case c.operator == constant:
		return syntax.Bool(c.positive)
	case c.operator == test && c.positive:
		return c.holds
	case c.operator == test:
		return c.fails
	case c.operator == choice:
		return c.choiceExpr()
	case c.isGuarded():
		return c.lazyExpr()
	}
	operands := make([]syntax.Expr, len(c.operands))
	for i, operand := range c.operands {
		operands[i] = operand.Expr()
	}
	if c.operator == and {
		return syntax.Chain("&&", operands...)
	}
	return syntax.Chain("||", operands...)
}

// isGuarded reports whether an operand may be evaluated only after an earlier one.
func (c *Condition) isGuarded() bool {
	earlier := map[string]bool{}
	guarded := false
	for _, operand := range c.operands {
		operand.eachTest(func(t *Condition) {
			guarded = guarded || slices.ContainsFunc(t.guards, func(key string) bool { return earlier[key] })
		})
		operand.eachTest(func(t *Condition) { earlier[t.key()] = true })
	}
	return guarded
}

// lazyExpr reaches the last operand of an and or an or through if clauses, which stop at the first that fails.
func (c *Condition) lazyExpr() syntax.Expr {
	last := len(c.operands) - 1
	var clauses []syntax.Expr
	for _, operand := range c.operands[:last] {
		if c.operator == or {
			operand = Not(operand)
		}
		clauses = append(clauses, operand.Clauses()...)
	}
	return syntax.Choose(clauses, c.operands[last].Expr(), syntax.Bool(c.operator == or))
}

func (c *Condition) choiceExpr() syntax.Expr {
	condition, then, otherwise := c.operands[0], c.operands[1], c.operands[2]
	if then.operator == test && otherwise.operator == test && then.key() == otherwise.key() && then.positive != otherwise.positive && !c.isGuarded() {
		return syntax.Binary(condition.Expr(), "==", then.Expr())
	}
	return syntax.Choose(condition.Clauses(), then.Expr(), otherwise.Expr())
}

// Clauses gives the clauses of a comprehension that yields once if the condition holds.
func (c *Condition) Clauses() []syntax.Expr {
	if c == True {
		return nil
	}
	var clauses []syntax.Expr
	for _, operand := range c.conjuncts() {
		clauses = append(clauses, syntax.If(operand.Expr()))
	}
	return clauses
}

// Search is like [Condition.Clauses], but the comprehension may yield more than once, which saves building a list.
func (c *Condition) Search() []syntax.Expr {
	clauses, conjuncts := c.Clauses(), c.conjuncts()
	if last := conjuncts[len(conjuncts)-1]; last.search != nil && last.positive {
		return append(clauses[:len(clauses)-1], last.search...)
	}
	return clauses
}

func (c *Condition) conjuncts() []*Condition {
	if c.operator == and {
		return c.operands
	}
	return []*Condition{c}
}
