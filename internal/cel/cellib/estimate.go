package cellib

import (
	"math"
	"slices"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/cost"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
)

// An Estimator works out the most that an expression can cost, as the server does before it takes a CRD.
// It is given the greatest size of the value at a path such as [self rules @items], if that is known.
type Estimator func(path []string) (size uint64, known bool)

// EstimateSize implements [cost.Estimator].
func (e Estimator) EstimateSize(node cost.AstNode) *cost.SizeEstimate {
	path := node.Path()
	if len(path) == 0 && node.Expr() != nil && !node.Expr().AsSelect().IsTestOnly() {
		// Up to 1.37, the fields selected from a computed value such as oldSelf.value() count as a path of their own.
		// That most often gives a size of 0, and CRDs that were taken then must stay good.
		for expr := node.Expr(); expr.Kind() == ast.SelectKind; expr = expr.AsSelect().Operand() {
			path = slices.Insert(path, 0, expr.AsSelect().FieldName())
		}
	}
	return e.sizeAt(path)
}

func (e Estimator) sizeAt(path []string) *cost.SizeEstimate {
	if len(path) == 0 {
		return nil
	}
	if most, known := e(path); known {
		return &cost.SizeEstimate{Max: most}
	}
	return nil
}

func firstKnown(sizes ...*cost.SizeEstimate) cost.SizeEstimate {
	for _, size := range sizes {
		if size != nil {
			return cost.SizeEstimate{Min: size.Min, Max: size.Max}
		}
	}
	return cost.SizeEstimate{Max: math.MaxUint64}
}

func (e Estimator) size(node cost.AstNode) cost.SizeEstimate {
	return firstKnown(node.ComputedSize(), e.EstimateSize(node))
}

func (e Estimator) itemSize(list cost.AstNode) cost.SizeEstimate {
	if list.Path() == nil {
		return firstKnown()
	}
	return firstKnown(e.sizeAt(append(slices.Clip(list.Path()), "@items")))
}

var (
	oneUnit     = cost.Estimate{Min: 1, Max: 1}
	oneLong     = cost.SizeEstimate{Min: 1, Max: 1}
	addressSize = cost.SizeEstimate{Min: 4, Max: 16}
)

func reading(size cost.SizeEstimate) cost.Estimate { return size.MultiplyByCostFactor(perCharacter) }

// EstimateCallCost implements [cost.Estimator]. Where it gives nil cel-go decides, and counts 1 for a function of ours.
func (e Estimator) EstimateCallCost(function, overload string, receiver *cost.AstNode, args []cost.AstNode) *cost.CallEstimate {
	if receiver != nil {
		args = append([]cost.AstNode{*receiver}, args...)
	}
	if len(args) == 0 || function == "ip" && receiver != nil {
		return nil
	}
	estimate := &cost.CallEstimate{CostEstimate: oneUnit, ResultSize: e.resultSize(function, args)}
	switch {
	case visitsAll(function):
		estimate.CostEstimate = e.visiting(function, args[0])
	case scans[function] > 0:
		estimate.CostEstimate = e.size(args[0]).MultiplyByCostFactor(scans[function] * perCharacter)
	case function == "join":
		estimate.CostEstimate = reading(*estimate.ResultSize)
	case function == "find" || function == "findAll":
		estimate.CostEstimate = reading(e.size(args[0]).Add(oneLong)).Multiply(e.size(args[1]).MultiplyByCostFactor(perPatternCharacter))
	case function == "validate":
		const longestPattern = 128
		estimate.CostEstimate = reading(e.size(args[1])).MultiplyByCostFactor(longestPattern * perPatternCharacter)
	case function == "containsIP" || function == "containsCIDR":
		estimate.CostEstimate = reading(addressSize.Add(addressSize))
		if function == "containsCIDR" {
			estimate.CostEstimate = estimate.Add(reading(addressSize)).Add(oneUnit)
		}
		if overload == overloadID(function, []*types.Type{cidrClass.Type, types.StringType}) {
			estimate.CostEstimate = estimate.Add(reading(e.size(args[1])))
		}
	case function == operators.Equals && isClass(args[0].Type().TypeName()) && args[0].Type().IsExactType(args[1].Type()):
		if args[0].Type().IsExactType(formatClass.Type) {
			estimate.CostEstimate = reading(cost.SizeEstimate{Min: 1, Max: 64})
		} else if args[0].Type().IsExactType(urlClass.Type) {
			estimate.CostEstimate = reading(firstKnown(args[1].ComputedSize(), &oneLong))
		}
	case estimate.ResultSize == nil:
		return nil
	}
	return estimate
}

func (e Estimator) visiting(function string, receiver cost.AstNode) cost.Estimate {
	each, params := oneUnit, receiver.Type().Parameters()
	switch {
	case len(params) == 0 && function != "includes":
		return reading(e.size(receiver)) // a string's indexOf
	case len(params) > 0 && (params[0].Kind() == types.StringKind || params[0].Kind() == types.BytesKind):
		each = each.Add(reading(e.itemSize(receiver)))
	}
	return e.size(receiver).MultiplyByCost(each)
}

// resultSize is nil where the server knows none.
func (e Estimator) resultSize(function string, args []cost.AstNode) *cost.SizeEstimate {
	switch function {
	case "url", "lowerAscii", "upperAscii", "substring", "trim", "getScheme", "getHost", "getHostname", "getPort", "getQuery":
		return new(e.size(args[0]))
	case "getEscapedPath":
		return new(e.size(args[0]).Multiply(cost.SizeEstimate{Min: 1, Max: uint64(len("%20"))}))
	case "find":
		return &cost.SizeEstimate{Max: e.size(args[0]).Max}
	case "findAll", "split":
		longest := e.size(args[0]).Max
		pieces := cost.SizeEstimate{Max: longest, Elem: &cost.SizeEstimate{Max: longest}}
		if most, limited := args[len(args)-1].Expr().AsLiteral().(types.Int); limited && function == "split" {
			pieces.Max = uint64(most)
		}
		return &pieces
	case "replace":
		return new(replaced(e.size(args[0]), e.size(args[1]), e.size(args[2])))
	case "join":
		var joined cost.SizeEstimate
		items := e.size(args[0])
		if len(args[0].Type().Parameters()) > 0 {
			joined = items.Multiply(e.itemSize(args[0]))
		}
		if len(args) > 1 {
			joined = joined.Add(e.size(args[1]).Multiply(cost.SizeEstimate{Min: max(items.Min, 1) - 1, Max: max(items.Max, 1) - 1}))
		}
		return &joined
	}
	return nil
}

// replaced gives only the greatest size, since no limit depends on the least.
func replaced(text, old, replacement cost.SizeEstimate) cost.SizeEstimate {
	text, replacement = cost.SizeEstimate{Max: text.Max}, cost.SizeEstimate{Max: replacement.Max}
	switch {
	case old.Min == 0:
		// An empty text is found before each character, and at the end.
		return text.Add(oneLong).Multiply(replacement).Add(text)
	case replacement.Max <= old.Min:
		return text
	}
	return cost.SizeEstimate{Max: uint64(math.Ceil(float64(text.Max) / float64(old.Min)))}.Multiply(replacement)
}
