package cellib

import (
	"fmt"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"

	"github.com/crdbind/crdbind/internal/kube/quantity"
)

var quantityClass = &class[quantity.Quantity]{
	Type:  cel.ObjectType("kubernetes.Quantity"),
	equal: func(a, b quantity.Quantity) bool { return a.Compare(b) == 0 },
	parse: func(text string) (quantity.Quantity, error) {
		q, err := quantity.Parse(text)
		if err != nil {
			err = fmt.Errorf("%q %w", text, err)
		}
		return q, err
	},
}

func quantities() []cel.EnvOption {
	t := quantityClass.Type
	add := arithmetic(quantity.Quantity.Add)
	subtract := arithmetic(func(a, b quantity.Quantity) quantity.Quantity { return a.Add(b.Negated()) })
	return append(quantityClass.ordering(quantity.Quantity.Compare),
		quantityClass.constructor("quantity"), quantityClass.predicate("isQuantity"),
		function("sign", cel.IntType, func(args ...ref.Val) ref.Val { return types.Int(held[quantity.Quantity](args[0]).Sign()) }, t),
		getter(quantityClass, "asApproximateFloat", cel.DoubleType, quantity.Quantity.Float),
		getter(quantityClass, "isInteger", cel.BoolType, func(q quantity.Quantity) bool { return !types.IsError(asInteger(q)) }),
		getter(quantityClass, "asInteger", cel.IntType, asInteger),
		method("add", t, add, t, t), method("add", t, add, t, cel.IntType),
		method("sub", t, subtract, t, t), method("sub", t, subtract, t, cel.IntType))
}

func asInteger(q quantity.Quantity) ref.Val {
	if n, whole := q.Int(); whole {
		return types.Int(n)
	}
	return types.NewErr("the quantity is no integer")
}

// arithmetic gives results that cannot stand on the right of ==, as the server's cannot.
func arithmetic(operate func(a, b quantity.Quantity) quantity.Quantity) implementation {
	return func(args ...ref.Val) ref.Val {
		other, isQuantity := args[1].Value().(quantity.Quantity)
		if !isQuantity {
			other = quantity.FromInt(held[int64](args[1]))
		}
		return instance[quantity.Quantity]{quantityClass, operate(held[quantity.Quantity](args[0]), other), true}
	}
}
