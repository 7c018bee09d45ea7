package celrun

import (
	"math/big"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"

	"github.com/crdbind/crdbind/generator/diff/internal/language"
)

func quantityFunctions() []cel.EnvOption {
	quantityType := cel.OpaqueType("kubernetes.Quantity")
	comparison := func(name string, result func(order int) ref.Val) cel.EnvOption {
		return method(name, func(args ...ref.Val) ref.Val { return result(amount(args[0]).Cmp(amount(args[1]))) }, quantityType, quantityType)
	}
	arithmetic := func(name string, operation func(z, x, y *big.Rat) *big.Rat, operand *cel.Type) cel.EnvOption {
		return method(name, func(args ...ref.Val) ref.Val {
			return opaque{quantityType, operation(new(big.Rat), amount(args[0]), amount(args[1]))}
		}, quantityType, operand)
	}
	reading := func(result func(*big.Rat) ref.Val) implementation {
		return func(args ...ref.Val) ref.Val {
			if q, certain := parseQuantity(text(args[0])); certain {
				return result(q)
			}
			return undecided()
		}
	}
	return []cel.EnvOption{
		function("isQuantity", reading(func(q *big.Rat) ref.Val { return types.Bool(q != nil) }), cel.StringType),
		function("quantity", reading(func(q *big.Rat) ref.Val {
			if q == nil {
				return types.NewErr("quantity parse error")
			}
			return opaque{quantityType, q}
		}), cel.StringType),
		function("sign", func(args ...ref.Val) ref.Val { return types.Int(amount(args[0]).Sign()) }, quantityType),
		method("asApproximateFloat", func(args ...ref.Val) ref.Val {
			if n, exact := amount(args[0]).Float64(); exact {
				return types.Double(n)
			}
			return undecided()
		}, quantityType),
		comparison("compareTo", func(order int) ref.Val { return types.Int(order) }),
		comparison("isGreaterThan", func(order int) ref.Val { return types.Bool(order > 0) }),
		comparison("isLessThan", func(order int) ref.Val { return types.Bool(order < 0) }),
		arithmetic("add", (*big.Rat).Add, quantityType), arithmetic("add", (*big.Rat).Add, cel.IntType),
		arithmetic("sub", (*big.Rat).Sub, quantityType), arithmetic("sub", (*big.Rat).Sub, cel.IntType),
	}
}

func amount(v ref.Val) *big.Rat {
	if n, ok := v.(types.Int); ok {
		return big.NewRat(int64(n), 1)
	}
	return v.Value().(*big.Rat)
}

// parseQuantity gives nil for text that is no quantity. It is not certain of the forms that the server rounds, caps
// or takes without a digit.
func parseQuantity(text string) (q *big.Rat, certain bool) {
	parts := language.Compile(`^([+-]?\d{1,12}(?:\.\d{1,6})?)(m|[kMGT]|[KMGT]i|)$`).FindStringSubmatch(text)
	if parts == nil {
		return nil, text == "" || !language.Compile(`^[+-]?[\d.]*[eEinumkKMGTP]*[+-]?\d*$`).MatchString(text)
	}
	q, _ = new(big.Rat).SetString(parts[1])
	switch suffix := parts[2]; {
	case suffix == "m":
		q.Quo(q, big.NewRat(1000, 1))
	case suffix != "":
		base := big.NewRat(1000, 1)
		if len(suffix) > 1 {
			base = big.NewRat(1024, 1)
		}
		for range strings.Index("KMGT", strings.ToUpper(suffix[:1])) + 1 {
			q.Mul(q, base)
		}
	}
	return q, q.Cmp(big.NewRat(1<<62, 1)) < 0 && q.Cmp(big.NewRat(-1<<62, 1)) > 0
}
