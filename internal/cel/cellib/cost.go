package cellib

import (
	"math"
	"net/netip"

	"cel.dev/cel-go/common/cost"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
)

// What the server charges for each character of a text, and of a pattern.
const (
	perCharacter        = cost.StringTraversalCostFactor
	perPatternCharacter = cost.RegexStringLengthCostFactor
)

// scans says how often a function reads its first operand, where that is all that it costs.
var scans = map[string]float64{
	"url": 1, "ip": 1, "isIP": 1, "cidr": 1, "isCIDR": 1, "quantity": 1, "isQuantity": 1, "semver": 1, "isSemver": 1,
	"lowerAscii": 1, "upperAscii": 1, "substring": 1, "trim": 1, "replace": 2, "split": 2, "ip.isCanonical": 2,
}

// visitsAll reports whether a function is charged for all that its receiver holds.
func visitsAll(function string) bool {
	switch function {
	case "isSorted", "sum", "min", "max", "indexOf", "lastIndexOf", "includes":
		return true
	}
	return false
}

// callCosts says what a call did cost. Where it gives nil cel-go decides, and charges 1 for a function of ours.
type callCosts struct{}

func (callCosts) CallCost(function, _ string, args []ref.Val, result ref.Val) *uint64 {
	reading := func(size float64) uint64 { return uint64(math.Ceil(size * perCharacter)) }
	matching := func(text, patternLength float64) uint64 {
		return reading(1+text) * uint64(math.Ceil(patternLength*perPatternCharacter))
	}
	switch {
	case len(args) == 0:
	case visitsAll(function):
		return new(weight(args[0]))
	case function == "ip" && args[0].Type() == cidrClass.Type:
	case scans[function] > 0:
		return new(reading(sizeOf(args[0]) * scans[function]))
	case function == "join":
		return new(reading(sizeOf(result) * 2))
	case function == "find" || function == "findAll":
		return new(matching(sizeOf(args[0]), sizeOf(args[1])))
	case function == "validate" && args[0].Type() == formatClass.Type:
		return new(matching(sizeOf(args[1]), float64(held[*namedFormat](args[0]).patternLength)))
	case function == "containsIP" || function == "containsCIDR":
		total := reading(2 * sizeOf(args[0]))
		if function == "containsCIDR" {
			total += reading(sizeOf(args[0])) + 1
		}
		if args[1].Type() == types.StringType {
			total += reading(sizeOf(args[1]))
		}
		return &total
	case function == operators.Equals && isClass(args[0].Type().TypeName()):
		return new(uint64(1))
	}
	return nil
}

func isClass(name string) bool {
	switch name {
	case ipClass.TypeName(), cidrClass.TypeName(), quantityClass.TypeName(), versionClass.TypeName(), urlClass.TypeName(), formatClass.TypeName():
		return true
	}
	return false
}

func sizeOf(v ref.Val) float64 {
	if sized, ok := v.(traits.Sizer); ok {
		return float64(sized.Size().(types.Int))
	}
	if prefix, ok := v.Value().(netip.Prefix); ok {
		return math.Ceil(float64(prefix.Bits()) / 8)
	}
	return 1
}

// weight is the cost of visiting all that a value holds.
func weight(v ref.Val) (total uint64) {
	switch v := v.(type) {
	case types.String:
		return uint64(float64(len(v)) * perCharacter)
	case types.Bytes:
		return uint64(float64(len(v)) * perCharacter)
	case traits.Lister:
		for item := range Members(v) {
			total += weight(item)
		}
	case traits.Mapper:
		for key := range Members(v) {
			total += weight(key) + weight(v.Get(key))
		}
	default:
		return 1
	}
	return total
}
