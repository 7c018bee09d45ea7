package prove

import (
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
)

// sumStaysBelow reports whether a comparison bounds a sum by more than its greatest value. It takes each operand's
// cases apart, where evaluating the whole would multiply them.
func (w *world) sumStaysBelow(comparison ast.CallExpr, variables *scope) bool {
	sum := comparison.Args()[0]
	if sum.AsCall().FunctionName() != operators.Add {
		return false
	}
	limit, isWhole := w.evaluate(comparison.Args()[1], variables).(int64)
	most, bounded := w.greatest(sum, variables)
	return isWhole && bounded && (most < float64(limit) || most == float64(limit) && comparison.FunctionName() == operators.LessEquals)
}

// greatest gives a bound on an expression that never fails, and is a whole number which is not negative.
func (w *world) greatest(e ast.Expr, variables *scope) (most float64, ok bool) {
	if c := e.AsCall(); c.FunctionName() == operators.Add {
		left, leftBounded := w.greatest(c.Args()[0], variables)
		right, rightBounded := w.greatest(c.Args()[1], variables)
		return left + right, leftBounded && rightBounded && exact(left+right)
	}
	ok = w.always(func(w *world) bool {
		r := interval{least: -1}
		switch t := w.evaluate(e, variables).(type) {
		case int64:
			r = interval{float64(t), float64(t)}
		case *symbol:
			if t.whole() {
				r = w.rangeOf(t)
			}
		}
		most = max(most, r.most)
		return r.least >= 0
	})
	return most, ok
}
