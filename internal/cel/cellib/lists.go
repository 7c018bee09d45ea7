package cellib

import (
	"iter"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
)

func lists() []cel.EnvOption {
	item := cel.TypeParamType("A")
	options := []cel.EnvOption{
		method("indexOf", cel.IntType, func(args ...ref.Val) ref.Val { return position(args[0], args[1], true) }, cel.ListType(item), item),
		method("lastIndexOf", cel.IntType, func(args ...ref.Val) ref.Val { return position(args[0], args[1], false) }, cel.ListType(item), item),
		method("includes", cel.BoolType, includes, cel.DynType, cel.DynType),
	}
	for _, t := range []*cel.Type{cel.IntType, cel.UintType, cel.DoubleType, cel.BoolType, cel.DurationType, cel.TimestampType, cel.StringType, cel.BytesType} {
		options = append(options, method("isSorted", cel.BoolType, isSorted, cel.ListType(t)),
			method("min", t, extreme(types.IntOne), cel.ListType(t)), method("max", t, extreme(types.IntNegOne), cel.ListType(t)))
	}
	for _, zero := range []ref.Val{types.IntZero, types.Uint(0), types.Double(0), types.Duration{}} {
		t := zero.Type().(*cel.Type)
		options = append(options, method("sum", t, sum(zero), cel.ListType(t)))
	}
	return options
}

// Members yields the items of a list, or the keys of a map.
func Members(collection ref.Val) iter.Seq[ref.Val] {
	return func(yield func(ref.Val) bool) {
		for it := collection.(traits.Iterable).Iterator(); it.HasNext() == types.True; {
			if !yield(it.Next()) {
				return
			}
		}
	}
}

func position(list, sought ref.Val, first bool) ref.Val {
	found, i := types.IntNegOne, types.IntZero
	for item := range Members(list) {
		if item.Equal(sought) == types.True {
			if found = i; first {
				break
			}
		}
		i++
	}
	return found
}

// includes takes any value but a list for a list of one.
func includes(args ...ref.Val) ref.Val {
	if _, isList := args[0].(traits.Lister); isList {
		return types.Bool(position(args[0], args[1], true) != types.IntNegOne)
	}
	return types.Bool(args[0].Equal(args[1]) == types.True)
}

func isSorted(args ...ref.Val) ref.Val {
	var previous traits.Comparer
	for item := range Members(args[0]) {
		next, ordered := item.(traits.Comparer)
		switch {
		case !ordered:
			return types.MaybeNoSuchOverloadErr(item)
		case previous != nil && previous.Compare(item) == types.IntOne:
			return types.False
		}
		previous = next
	}
	return types.True
}

// extreme replaces its candidate with each item to which the candidate has the given order.
func extreme(worse ref.Val) implementation {
	return func(args ...ref.Val) ref.Val {
		var best ref.Val
		for item := range Members(args[0]) {
			if _, ordered := item.(traits.Comparer); !ordered {
				return types.MaybeNoSuchOverloadErr(item)
			}
			if best == nil || best.(traits.Comparer).Compare(item) == worse {
				best = item
			}
		}
		if best == nil {
			return types.NewErr("an empty list has no least or greatest item")
		}
		return best
	}
}

func sum(zero ref.Val) implementation {
	return func(args ...ref.Val) ref.Val {
		total := zero
		for item := range Members(args[0]) {
			if total = total.(traits.Adder).Add(item); types.IsError(total) {
				break
			}
		}
		return total
	}
}
