package celts

import (
	"math"

	"github.com/crdbind/crdbind/internal/cel/celrule"
)

var checkedOperations = map[string]string{"+": "add", "-": "subtract", "*": "multiply", "/": "divide", "%": "remainder"}

func operatorLevel(operator string) level {
	if operator == "+" || operator == "-" {
		return additive
	}
	return multiplicative
}

// arithmetic compiles an operator on two numbers of a kind.
func arithmetic(e *celrule.Expr, a, b operand, kind celrule.Kind) code {
	native := infix(operatorLevel(e.Name), e.Name, a.code, b.code)
	call := "cel." + checkedOperations[e.Name]
	divisor, _ := b.Value.(int64)
	switch {
	case kind == celrule.Double:
		return native
	case kind == celrule.Uint:
		return throwing(call+`($0, $1, "uint")`, a.code, b.code)
	case e.Name == "/" || e.Name == "%":
		quotient := fill(call+"($0, $1)", a.code, b.code)
		quotient.fails = quotient.fails || divisor <= 0
		if e.Name == "%" && divisor > 0 && isExact(a.Expr) {
			return native
		}
		return quotient
	case isExact(e):
		return native
	}
	return throwing(call+"($0, $1)", a.code, b.code)
}

func negate(e *celrule.Expr, value code) code {
	if e.Type.Kind == celrule.Double || isExact(e) {
		return prefix("-", value)
	}
	return throwing("cel.subtract(0, $0)", value)
}

// isExact reports whether an int is sure to be small enough for JavaScript's own arithmetic.
func isExact(e *celrule.Expr) bool { return magnitude(e) <= 1<<53 }

// largestCount is beyond the size of anything in a request, which the server limits to a few megabytes.
const largestCount = 1 << 26

// magnitude gives a bound on the absolute value of an int.
func magnitude(e *celrule.Expr) float64 {
	if e.Op == celrule.Call {
		switch e.Name {
		case "+", "-":
			return magnitude(e.Args[0]) + magnitude(e.Args[1])
		case "*":
			return magnitude(e.Args[0]) * magnitude(e.Args[1])
		case "neg", "/", "%":
			return magnitude(e.Args[0])
		case "?:":
			return max(magnitude(e.Args[1]), magnitude(e.Args[2]))
		case "size", "indexOf", "lastIndexOf", "prefixLength":
			return largestCount
		}
	}
	return typeMagnitude(e.Type)
}

func typeMagnitude(t *celrule.Type) float64 {
	bound := math.Inf(1)
	if t.Values != nil {
		bound = 0
		for _, value := range t.Values {
			number, _ := value.(int64)
			bound = max(bound, math.Abs(float64(number)))
		}
	}
	if s := t.Schema; s != nil && t.Kind == celrule.Int && s.Format == "int32" {
		bound = min(bound, 1<<31)
	}
	if s := t.Schema; s != nil && s.Minimum != nil && s.Maximum != nil {
		bound = min(bound, max(math.Abs(*s.Minimum), math.Abs(*s.Maximum)))
	}
	return bound
}
