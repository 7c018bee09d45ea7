package celts

import (
	"slices"

	"github.com/crdbind/crdbind/internal/cel/celrule"
)

// A junction is a chain of && or ||, as it is being compiled.
type junction struct {
	// decisive is the outcome of an operand that settles the chain.
	decisive bool
	operands []code
	// passed is what is known when no operand so far was decisive, and settled when one was.
	passed, settled facts
}

// outcomes gives what an operand proves by settling the chain, and by not doing so.
func (j *junction) outcomes(operand code) (settles, passes facts) {
	if j.decisive {
		return operand.whenTrue, operand.whenFalse
	}
	return operand.whenFalse, operand.whenTrue
}

func (j *junction) add(operand code) {
	if operand.constant == !j.decisive {
		return
	}
	settles, passes := j.outcomes(operand)
	if settles = slices.Concat(j.passed, settles); len(j.operands) > 0 {
		settles = either(j.settled, settles)
	}
	j.operands, j.settled, j.passed = append(j.operands, operand), settles, slices.Concat(j.passed, passes)
}

// chain compiles && or ||. In CEL their order does not matter, and a decisive operand wins over an error in any other.
// So the operands that cannot throw go first, and a helper is needed only when several can.
func (c *compiler) chain(s scope, e *celrule.Expr) code {
	j := &junction{decisive: e.Name == "||"}
	// Only compiling an operand shows whether it can throw. Remembering that keeps nested chains from doubling the work.
	failing, isKnown := c.failing[e]
	if !isKnown {
		failing = make([]bool, len(e.Args))
	}
	var risky []*celrule.Expr
	for i, arg := range e.Args {
		var operand code
		if !failing[i] {
			operand = c.typed(s.knowing(j.passed), arg, celrule.Bool)
			failing[i] = operand.fails
		}
		switch {
		case failing[i]:
			risky = append(risky, arg)
		case operand.constant == j.decisive:
			return operand
		default:
			j.add(operand)
		}
	}
	c.failing[e] = failing
	if len(risky) > 0 {
		last := c.absorbing(s.knowing(j.passed), risky, j.decisive)
		if last.constant == j.decisive {
			return last
		}
		j.add(last)
	}
	return j.code(e.Name)
}

func (j *junction) code(operator string) code {
	switch len(j.operands) {
	case 0:
		return boolean(!j.decisive)
	case 1:
		return j.operands[0]
	}
	result := infix(logical, operator, j.operands...)
	result.whenTrue, result.whenFalse = j.passed, j.settled
	if j.decisive {
		result.whenTrue, result.whenFalse = j.settled, j.passed
	}
	return result
}

// absorbing joins operands that can throw.
func (c *compiler) absorbing(s scope, operands []*celrule.Expr, decisive bool) code {
	if len(operands) == 1 {
		return c.typed(s, operands[0], celrule.Bool)
	}
	thunks := make([]code, len(operands))
	for i, operand := range operands {
		thunks[i] = arrow("()", c.typed(s.enclosed(), operand, celrule.Bool))
	}
	if decisive {
		return fill("cel.or($*)", thunks...)
	}
	return fill("cel.and($*)", thunks...)
}

func (c *compiler) conditional(s scope, e *celrule.Expr) code {
	return choose(s, c.typed(s, e.Args[0], celrule.Bool),
		func(s scope) code { return c.expr(s, e.Args[1]) },
		func(s scope) code { return c.expr(s, e.Args[2]) })
}

// choose leaves out a branch that is never taken, in which TypeScript would not narrow types.
func choose(s scope, condition code, then, otherwise func(scope) code) code {
	switch condition.constant {
	case true:
		return then(s)
	case false:
		return otherwise(s)
	case doomed{}:
		return condition
	}
	a, b := then(s.knowing(condition.whenTrue)), otherwise(s.knowing(condition.whenFalse))
	if a.constant != nil && a.constant == b.constant && (!condition.fails || a.constant == doomed{}) {
		return a
	}
	return ternary(condition, a, b)
}
