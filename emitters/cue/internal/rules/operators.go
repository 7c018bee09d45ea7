package rules

import (
	"slices"

	"github.com/crdbind/crdbind/emitters/cue/internal/logic"
	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celrule"
)

// call translates the operators and functions that do not simply evaluate all of their arguments.
func (t *translator) call(e *celrule.Expr) value {
	switch e.Name {
	case "!":
		return negated(t.condition(e.Args[0]))
	case "&&":
		return t.conjunction(e.Args, func(v value) value { return v })
	case "||":
		return negated(t.conjunction(e.Args, negated))
	case "?:":
		return t.conditional(e)
	case "==":
		return t.equality(e.Args[0], e.Args[1])
	case "!=":
		return negated(t.equality(e.Args[0], e.Args[1]))
	case "in":
		return t.membership(e.Args[0], e.Args[1])
	case "[]", "[?]":
		return t.index(e)
	case "dyn":
		return t.translate(e.Args[0])
	case "+":
		return t.sum(e)
	case "size":
		return t.length(e)
	}
	if v, ok := t.optionalCall(e); ok {
		return v
	}
	return t.function(e, t.operands(e.Args))
}

func (t *translator) operands(list []*celrule.Expr) []value {
	values := make([]value, len(list))
	for i, e := range list {
		values[i] = t.operand(e)
	}
	return values
}

// condition translates an expression that must be a boolean.
func (t *translator) condition(e *celrule.Expr) value {
	if v := t.operand(e); v.yes != nil {
		return v
	}
	return undefined
}

func negated(v value) value { return value{defined: v.defined, yes: v.no, no: v.yes} }

// conjunction is false when any operand is, even if another one fails.
func (t *translator) conjunction(operands []*celrule.Expr, adapt func(value) value) value {
	var yes, no, passed []*logic.Condition
	for _, operand := range operands {
		v := adapt(t.assuming(logic.And(passed...), operand, t.condition))
		yes, no = append(yes, v.yes), append(no, v.no)
		if v.defined == logic.True {
			passed = append(passed, v.yes)
		}
	}
	return outcomes(logic.And(yes...), logic.Or(no...), len(passed) == len(operands))
}

// outcomes gives the boolean that is true and false where the two conditions hold. If it is total, one always does.
func outcomes(yes, no *logic.Condition, total bool) value {
	if total || yes.Expr().Is(logic.Not(no).Expr()) {
		return value{defined: logic.True, yes: yes, no: no}
	}
	return value{defined: logic.Or(yes, no), yes: yes, no: no}
}

func (t *translator) conditional(e *celrule.Expr) value {
	c := t.condition(e.Args[0])
	then, otherwise := t.assuming(c.yes, e.Args[1], t.translate), t.assuming(logic.Not(c.yes), e.Args[2], t.translate)
	v := choose(c.yes, then, otherwise).where(c.defined)
	if e.Args[1].Value == int64(1) && e.Args[2].Value == int64(0) {
		v.counts = []*logic.Condition{c.yes}
	}
	return v
}

// choose is a where c holds, and b elsewhere.
func choose(c *logic.Condition, a, b value) value {
	switch c {
	case logic.True:
		return a
	case logic.False:
		return b
	}
	v := value{defined: logic.Choose(c, a.defined, b.defined)}
	if a.yes != nil && b.yes != nil {
		v.yes, v.no = logic.Choose(c, a.yes, b.yes), logic.Choose(c, a.no, b.no)
	} else {
		v.code = syntax.Choose(c.Clauses(), a.expr(), b.expr())
	}
	if a.present != nil && b.present != nil {
		v.present = logic.Choose(c, a.present, b.present)
	}
	return v
}

// sum writes (a ? 1 : 0) + (b ? 1 : 0), by which rules count the fields that are set, as one list's length.
func (t *translator) sum(e *celrule.Expr) value {
	args := t.operands(e.Args)
	if args[0].counts == nil || args[1].counts == nil {
		return t.function(e, args)
	}
	v := value{defined: logic.And(args[0].defined, args[1].defined), counts: slices.Concat(args[0].counts, args[1].counts)}
	var clauses [][]syntax.Expr
	for _, c := range v.counts {
		clauses = append(clauses, c.Clauses())
	}
	v.code = logic.Count(clauses...)
	return v
}

// length counts what a filter finds without copying it.
func (t *translator) length(e *celrule.Expr) value {
	args := t.operands(e.Args)
	if args[0].rounds == nil {
		return t.function(e, args)
	}
	return value{code: logic.Count(args[0].rounds), defined: args[0].defined}
}

func (t *translator) equality(left, right *celrule.Expr) value {
	switch {
	case right.Op == celrule.TypeName:
		return t.typeTest(left, right.Name)
	case left.Op == celrule.TypeName:
		return t.typeTest(right, left.Name)
	case right.Op == celrule.Call && right.Name == "optional.none":
		return negated(t.hasValue(left))
	case right.Op == celrule.Literal && right.Value == nil && t.isSelf(left):
		return boolean(logic.False, logic.True)
	case right.Type.Kind == celrule.Null && left.Type.Kind == celrule.Optional:
		return boolean(logic.False, t.hasValue(left).defined) // even an empty optional is not null
	}
	a, b := t.translate(left), t.translate(right)
	defined := logic.And(a.defined, b.defined)
	if a.yes != nil && b.yes != nil {
		return boolean(logic.Choose(a.yes, b.yes, b.no), defined)
	}
	if right.Op == celrule.ListLiteral && len(right.Args) == 0 && left.Type.Kind == celrule.List && !left.Type.Nullable {
		return boolean(logic.Compare(syntax.Call("len", a.code), "==", syntax.Int(0)), defined)
	}
	return boolean(t.equal(a.expr(), b.expr(), left.Type, right.Type), defined)
}

// equal avoids == between values of different types and between structs, which older language versions refuse.
func (t *translator) equal(a, b syntax.Expr, aType, bType *celrule.Type) *logic.Condition {
	switch {
	case aType.Kind == celrule.Null || bType.Kind == celrule.Null,
		aType.Kind == bType.Kind && isScalar(aType),
		isNumber(aType) && isNumber(bType):
		if aType.Kind != celrule.Optional && bType.Kind != celrule.Optional {
			return logic.Compare(a, "==", b)
		}
	case isPlain(aType) && isPlain(bType):
		return logic.Not(logic.Holds(syntax.Call("list.UniqueItems", syntax.List(t.filled(a, aType), t.filled(b, bType)))))
	}
	t.lacks("equality between %s and %s", aType, bType)
	return logic.False
}

func isNumber(t *celrule.Type) bool {
	return t.Kind == celrule.Int || t.Kind == celrule.Uint || t.Kind == celrule.Double
}

func isScalar(t *celrule.Type) bool {
	return isNumber(t) || slices.Contains([]celrule.Kind{
		celrule.Bool, celrule.String, celrule.Duration, celrule.Timestamp, celrule.Quantity, celrule.IP, celrule.CIDR,
	}, t.Kind)
}

// isPlain reports whether two values of a type are equal in CEL exactly when they are written alike.
func isPlain(t *celrule.Type) bool {
	return !t.Contains(func(part *celrule.Type) bool {
		switch part.Kind {
		case celrule.Bool, celrule.Int, celrule.Uint, celrule.String, celrule.IP, celrule.CIDR, celrule.Dyn, celrule.Map:
			return false
		case celrule.List, celrule.Object:
			return part.Schema != nil && !isPlainSchema(part.Schema, map[*model.Schema]bool{})
		}
		return true
	})
}

// isPlainSchema rules out lists whose order does not count, nulls that stand for absent fields, and values such as
// 1.0 and "60s" that have other spellings.
func isPlainSchema(use *model.Schema, seen map[*model.Schema]bool) bool {
	s := use.Resolved()
	if use.Nullable || s.PreserveUnknownFields || isKeyed(s) || s.Type == model.Number || s.Type == model.String && s.Format != "" {
		return false
	}
	if seen[s] {
		return true
	}
	seen[s] = true
	for _, child := range s.Children() {
		if !isPlainSchema(child, seen) {
			return false
		}
	}
	return true
}

// isKeyed reports whether a list is a set or a map, which CEL compares and joins as such.
func isKeyed(s *model.Schema) bool {
	return s != nil && (s.ListType == model.SetList || s.ListType == model.MapList)
}

// typeTest translates type(x) == name.
func (t *translator) typeTest(call *celrule.Expr, name string) value {
	kind := celrule.Kind(name)
	if call.Op != celrule.Call || call.Name != "type" || call.Args[0].Type.Nullable || kind != celrule.Int && kind != celrule.String {
		return t.lacks("this comparison of types")
	}
	v := t.translate(call.Args[0])
	return boolean(hasKind(v.expr(), call.Args[0].Type, kind), v.defined)
}

// hasKind tests an integer or a string by an operator that fails on the other, since unifying it with a type could
// pick the alternative to a default.
func hasKind(code syntax.Expr, t *celrule.Type, kind celrule.Kind) *logic.Condition {
	if t.Kind != celrule.Dyn || kind != celrule.Int && kind != celrule.String {
		return logic.Constant(t.Kind == kind)
	}
	isString := logic.Exists(syntax.Binary(code, "=~", syntax.String("")))
	if kind == celrule.String {
		return isString
	}
	return logic.Not(isString)
}

func (t *translator) membership(item, collection *celrule.Expr) value {
	x, in := t.translate(item), t.operand(collection)
	defined := logic.And(x.defined, in.defined)
	if collection.Type.Kind == celrule.Map {
		return boolean(logic.Exists(syntax.Index(in.code, x.expr())), defined)
	}
	if collection.Type.Kind != celrule.List {
		return undefined
	}
	return boolean(t.contains(in.code, collection.Type.Elem, x.expr(), item.Type), defined)
}

func (t *translator) contains(list syntax.Expr, elem *celrule.Type, item syntax.Expr, itemType *celrule.Type) *logic.Condition {
	isSimple := func(t *celrule.Type) bool { return isPlain(t) && (isScalar(t) || t.Kind == celrule.Dyn) }
	if isSimple(elem) && isSimple(itemType) {
		return logic.Holds(syntax.Call("list.Contains", list, item))
	}
	each := syntax.Variable("item", t.taken)
	return logic.Some(syntax.For("", each, list), t.equal(syntax.Name(each), item, elem, itemType))
}

func (t *translator) index(e *celrule.Expr) value {
	from, key := t.operand(e.Args[0]), t.operand(e.Args[1])
	item := syntax.Index(from.code, key.expr())
	found, defined := logic.Exists(item), logic.And(from.defined, key.defined)
	if from.present != nil {
		found = logic.And(from.present, found)
	}
	if e.Type.Kind == celrule.Optional {
		return value{code: item, defined: defined, present: found}
	}
	return typed(item, logic.And(defined, found), e.Type)
}
