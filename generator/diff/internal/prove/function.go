package prove

import (
	"slices"
	"time"

	"cel.dev/cel-go/common/operators"

	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celfield"
)

// apply gives the result of the functions whose meaning proofs need.
func (w *world) apply(function string, args []term) (result term, ok bool) {
	switch len(args) {
	case 1:
		return unary(function, args[0])
	case 2:
		return w.binary(function, args[0], args[1])
	}
	return nil, false
}

func unary(function string, arg term) (result term, ok bool) {
	switch arg := arg.(type) {
	case *symbol:
		return arg.size(), function == "size" && arg.old != nil && !arg.old.IntOrString
	case []term:
		return int64(len(arg)), function == "size"
	case string:
		if function == "duration" {
			d, err := time.ParseDuration(arg)
			return d.Seconds(), err == nil
		}
		return int64(len([]rune(arg))), function == "size"
	case optional:
		if function == "value" && arg.present {
			return arg.value, true
		}
		return arg.present, function == "hasValue"
	}
	return nil, false
}

func (w *world) binary(function string, a, b term) (result term, ok bool) {
	name, named := b.(string)
	switch function {
	case operators.Equals, operators.NotEquals:
		return w.equal(a, b) == (function == operators.Equals), true
	case operators.Less:
		return w.less(a, b), true
	case operators.Greater:
		return w.less(b, a), true
	case operators.LessEquals:
		return not(w.less(b, a)), true
	case operators.GreaterEquals:
		return not(w.less(a, b)), true
	case operators.OptSelect:
		return w.optionalField(a, celfield.Unescape(name)), true
	case operators.Index:
		if named {
			return w.field(a, name), true
		}
		return w.item(a, b)
	case operators.In:
		return w.contains(b, a)
	case "orValue":
		if o, ok := a.(optional); ok && o.present {
			return o.value, true
		} else if ok {
			return b, true
		}
	case operators.Add:
		const small = 1 << 31
		m, isWhole := a.(int64)
		n, alsoWhole := b.(int64)
		return m + n, isWhole && alsoWhole && max(m, n) < small && min(m, n) > -small
	}
	return nil, false
}

func (w *world) item(collection, index term) (result term, ok bool) {
	list, isSymbol := collection.(*symbol)
	i, isWhole := index.(int64)
	if !isSymbol || !isWhole || i < 0 || !list.is(model.Array) {
		return nil, false
	}
	if w.atMost(list.size(), float64(i)) {
		return failure{}, true
	}
	return w.element(list, call("item", list, i)), true
}

func (w *world) contains(collection, item term) (result term, ok bool) {
	if members, ok := collection.([]term); ok {
		return slices.ContainsFunc(members, func(member term) bool { return w.equal(item, member) }), true
	}
	object, isSymbol := collection.(*symbol)
	if key, named := item.(string); named && isSymbol && object.is(model.Object) {
		return w.has(object, key), true
	}
	return nil, false
}

// less gives a bool, or a failure.
func (w *world) less(a, b term) term {
	number := func(t term) (float64, bool) {
		n, ok := value.Float(t)
		return n, ok && exact(n)
	}
	m, leftKnown := number(a)
	n, rightKnown := number(b)
	left, leftSymbol := a.(*symbol)
	right, rightSymbol := b.(*symbol)
	switch {
	case leftKnown && rightKnown:
		return m < n
	case leftSymbol && rightKnown && w.ordered(left):
		return w.below(left, n)
	case leftKnown && rightSymbol && w.ordered(right):
		return !w.atMost(right, m)
	case leftSymbol && rightKnown, leftKnown && rightSymbol:
		return failure{}
	}
	return w.truth(w.unknown(call("<", a, b)))
}

// ordered reports whether a symbol can be compared with a number. One of unknown type may be a string.
func (w *world) ordered(s *symbol) bool {
	return s.is(model.Integer) || s.is(model.Number) || w.holds("number "+s.key)
}
