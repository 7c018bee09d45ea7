package prove

import (
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"

	"github.com/crdbind/crdbind/internal/cel/celfield"
)

// A scope binds a variable, within an outer scope.
type scope struct {
	name  string
	value term
	outer *scope
}

func (s *scope) find(name string) (term, bool) {
	for ; s != nil; s = s.outer {
		if s.name == name {
			return s.value, true
		}
	}
	return nil, false
}

func (w *world) evaluate(e ast.Expr, variables *scope) term {
	if w.spend(1); w.spent() {
		return failure{}
	}
	switch e.Kind() {
	case ast.LiteralKind:
		if v := e.AsLiteral().Value(); isScalar(v) {
			return v
		}
		if e.AsLiteral() == types.NullValue {
			return nil
		}
		return &symbol{key: canonical(e, variables)}
	case ast.IdentKind:
		if v, bound := variables.find(e.AsIdent()); bound {
			return v
		}
		return &symbol{key: e.AsIdent()}
	case ast.SelectKind:
		return w.field(w.evaluate(e.AsSelect().Operand(), variables), celfield.Unescape(e.AsSelect().FieldName()))
	case ast.ListKind:
		if len(e.AsList().OptionalIndices()) == 0 {
			return w.list(e.AsList().Elements(), variables)
		}
	case ast.CallKind:
		return w.call(e, variables)
	}
	return w.unknown(canonical(e, variables))
}

// unknown gives the result of something that is not interpreted, and may fail.
func (w *world) unknown(key string) term {
	if w.holds(failing(key)) {
		return failure{}
	}
	return &symbol{key: key}
}

func failing(key string) string { return "fails " + key }

// truth gives true, false or a failure.
func (w *world) truth(t term) term {
	switch t := t.(type) {
	case bool:
		return t
	case *symbol:
		return w.holds(t.key)
	}
	return failure{}
}

func not(t term) term {
	if b, ok := t.(bool); ok {
		return !b
	}
	return t
}

func failed(t term) bool {
	_, ok := t.(failure)
	return ok
}

// list gives a []term, or a failure.
func (w *world) list(elements []ast.Expr, variables *scope) term {
	items := make([]term, len(elements))
	for i, element := range elements {
		if items[i] = w.evaluate(element, variables); failed(items[i]) {
			return failure{}
		}
	}
	return items
}

func (w *world) field(operand term, name string) term {
	found := w.optionalField(operand, name)
	if _, chained := operand.(optional); chained || failed(found) {
		return found
	}
	if found := found.(optional); found.present {
		return found.value
	}
	return failure{}
}

// optionalField gives an optional, or a failure.
func (w *world) optionalField(operand term, name string) term {
	switch operand := operand.(type) {
	case optional:
		if !operand.present {
			return optional{}
		}
		return w.optionalField(operand.value, name)
	case *symbol:
		state, member := w.member(operand, name)
		// A null counts as absent in an object with fields, and as a value in a map.
		isMap := operand.old != nil && len(operand.old.Properties) == 0
		if state == present || state == null && isMap {
			return optional{true, member}
		}
		return optional{}
	}
	return failure{}
}

func (w *world) call(e ast.Expr, variables *scope) term {
	c := e.AsCall()
	args := c.Args()
	operand := func(i int) term { return w.truth(w.evaluate(args[i], variables)) }
	switch function := c.FunctionName(); {
	case function == operators.LogicalAnd, function == operators.LogicalOr:
		return junction(function == operators.LogicalOr, len(args), operand)
	case function == operators.LogicalNot:
		return not(operand(0))
	case function == operators.Conditional:
		switch operand(0) {
		case true:
			return w.evaluate(args[1], variables)
		case false:
			return w.evaluate(args[2], variables)
		}
		return failure{}
	case function == operators.Has && len(args) == 1 && args[0].Kind() == ast.SelectKind:
		selection := args[0].AsSelect()
		return w.has(w.evaluate(selection.Operand(), variables), celfield.Unescape(selection.FieldName()))
	case (function == operators.Less || function == operators.LessEquals) && w.sumStaysBelow(c, variables):
		return true
	case boundVariables(c) > 0:
		return w.comprehension(e, variables)
	case c.IsMemberFunction():
		args = append([]ast.Expr{c.Target()}, args...)
	}
	values, ok := w.list(args, variables).([]term)
	switch {
	case !ok && (c.FunctionName() == "or" || c.FunctionName() == "orValue"): // these skip their argument when they can
		return w.unknown(canonical(e, variables))
	case !ok:
		return failure{}
	}
	if result, ok := w.apply(c.FunctionName(), values); ok {
		return result
	}
	return w.unknown(call(c.FunctionName(), values...))
}

func (w *world) has(operand term, name string) term {
	if found, ok := w.optionalField(operand, name).(optional); ok {
		return found.present
	}
	return failure{}
}

// junction is CEL's || or &&, in which a decisive operand wins over a failure on either side of it.
func junction(decisive bool, count int, operand func(int) term) term {
	var result term = !decisive
	for i := range count {
		switch t := operand(i); {
		case t == decisive:
			return decisive
		case failed(t):
			result = t
		}
	}
	return result
}
