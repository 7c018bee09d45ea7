package celts

import (
	"slices"
	"strings"

	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/internal/cel/celrule"
)

// primitives gives the JavaScript type of each kind that === compares as CEL does.
var primitives = map[celrule.Kind]string{
	celrule.Bool: "boolean", celrule.Int: "number", celrule.Uint: "number", celrule.Double: "number",
	celrule.String: "string", celrule.TypeValue: "string", celrule.Duration: "bigint",
}

// primitivesOf lists the JavaScript types that a value may have, or nothing unless they are all primitive.
func primitivesOf(t *celrule.Type) []string {
	var names []string
	for _, alternative := range t.Alternatives() {
		if primitives[alternative.Kind] == "" {
			return nil
		}
		names = append(names, primitives[alternative.Kind])
	}
	return names
}

// valuesOf lists the literals that make up a type, or nothing when it takes any value.
func valuesOf(t *celrule.Type) []string {
	var literals []string
	for _, value := range t.Values {
		literals = append(literals, typescript.Value(value))
	}
	slices.Sort(literals)
	return slices.Compact(literals)
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(item string) bool { return slices.Contains(b, item) })
}

// narrow notes how the tests so far have narrowed the type of a reference.
func (s scope) narrow(read code, t *celrule.Type) code {
	if read.place == "" {
		return read
	}
	excluded := s.known.excluded(read.place)
	isPinned := s.known.has(read.place, pinned)
	read.narrowed = read.narrowed || isPinned || excluded != nil
	if !isPinned {
		read.excluded = excluded
	}
	if t.Kind == celrule.Bool && read.isReference {
		read.whenTrue, read.whenFalse = facts{{place: read.place, claim: pinned, value: "true"}}, facts{{place: read.place, claim: pinned, value: "false"}}
	}
	if t.Kind == celrule.String && excluded != nil && len(excluded) >= len(valuesOf(t)) {
		// With every member of its enum ruled out, the type is never, which has no methods.
		return fill("($0 as string)", read)
	}
	return read
}

func equal(a, b operand) code {
	if b.constant == nil && a.constant != nil {
		a, b = b, a
	}
	isNull := func(o, other operand) bool { return o.Op == celrule.Literal && o.Value == nil && !other.fails }
	switch {
	case a.constant != nil && a.Type.Kind == b.Type.Kind:
		return boolean(a.constant == b.constant)
	case isNull(a, b) && !mayBeNull(b.Type), isNull(b, a) && !mayBeNull(a.Type):
		return boolean(false)
	case a.Type.Kind == celrule.Bool && !a.Type.Nullable && b.constant == true:
		return a.code
	case a.Type.Kind == celrule.Bool && !a.Type.Nullable && b.constant == false:
		return not(a.code)
	case !overlap(primitivesOf(a.Type), primitivesOf(b.Type)) || !mayEqual(a, b) || !mayEqual(b, a):
		return fill("cel.equal($0, $1)", a.code, b.code)
	}
	same := identical(a.code, b.code)
	same.learn(a, b)
	same.learn(b, a)
	return same
}

// mayEqual reports whether TypeScript is sure to think that a can equal b.
func mayEqual(a, b operand) bool {
	ours, theirs := valuesOf(a.Type), valuesOf(b.Type)
	if a.narrowed && (a.excluded == nil || len(theirs) != 1 || slices.Contains(a.excluded, theirs[0])) {
		return false
	}
	return ours == nil || theirs == nil || overlap(ours, theirs)
}

// learn records how comparing a with b narrows a.
func (c *code) learn(a, b operand) {
	theirs := valuesOf(b.Type)
	if !a.isReference || theirs == nil && a.Type.Kind != celrule.Dyn {
		return
	}
	if len(theirs) != 1 {
		c.whenTrue = append(c.whenTrue, fact{place: a.place, claim: pinned})
		return
	}
	c.whenTrue = append(c.whenTrue, fact{place: a.place, claim: pinned, value: theirs[0]})
	if a.Type.Values != nil || a.Type.Kind == celrule.Bool {
		c.whenFalse = append(c.whenFalse, fact{place: a.place, claim: differs, value: theirs[0]})
	}
}

// inList compiles "item in list".
func inList(item, list operand) code {
	elem := list.Type.Elem
	allowed := valuesOf(elem)
	// The literals of a list widen to their type, and the members of an enum do not.
	isWidened := list.Op == celrule.ListLiteral && !slices.ContainsFunc(list.Args, func(e *celrule.Expr) bool { return e.Op != celrule.Literal })
	isMember := elem.Schema != nil && item.Op == celrule.Literal && slices.Contains(allowed, item.text)
	sameType := primitives[elem.Kind] != "" && primitives[elem.Kind] == primitives[item.Type.Kind] && !item.Type.Nullable
	if sameType && !list.narrowed && !mayBeNaN(item) && (allowed == nil || isWidened || isMember) {
		return fill("$0.includes($1)", list.code, item.code).widened()
	}
	if list.Type.Schema == nil {
		return fill("cel.isIn($0, $1)", item.code, list.code).widened()
	}
	return fill("cel.includes($0, $1)", list.code, item.code).widened()
}

// order compiles <, <=, > and >=.
func order(operator string, a, b operand, kind celrule.Kind) code {
	if isOrderedNatively(a, b, kind) {
		// After an earlier "<", TypeScript would read "> (" as the end of a call's type arguments.
		if operator == ">" && strings.HasPrefix(b.within(additive), "(") {
			return infix(relational, "<", b.code, a.code)
		}
		return infix(relational, operator, a.code, b.code)
	}
	comparison := fill("cel.compare($0, $1)", a.code, b.code)
	comparison.fails = comparison.fails || kind == celrule.Dyn || mayBeNaN(a) || mayBeNaN(b)
	return infix(relational, operator, comparison, literal(0))
}

func isOrderedNatively(a, b operand, kind celrule.Kind) bool {
	switch kind {
	case celrule.String:
		// JavaScript orders by UTF-16 units, which differs only between two characters from U+D800 up.
		isLow := func(o operand) bool {
			constant, ok := o.constant.(string)
			return ok && !strings.ContainsFunc(constant, func(r rune) bool { return r >= 0xD800 })
		}
		return isLow(a) || isLow(b)
	case celrule.Bool, celrule.Bytes, celrule.Dyn:
		return false
	}
	return !mayBeNaN(a) && !mayBeNaN(b)
}

// mayBeNaN reports whether a value is a computed double. JSON has no NaN, and nor has a literal.
func mayBeNaN(o operand) bool {
	isConverted := o.Op == celrule.Call && o.Name == "double" && o.Args[0].Type.Kind == celrule.Int
	return o.Type.Kind == celrule.Double && o.Type.Schema == nil && o.Type.Values == nil && !isConverted
}

// typeOf compiles type(), whose result is the type's name.
func (c *compiler) typeOf(value operand) code {
	numbers, ok := numberKind(value.Type)
	switch {
	case !ok:
		return c.refuse("it asks for the type of a value that may be a number of several types")
	case value.Type.Kind == celrule.TypeValue && !value.fails:
		return text("type")
	case value.Type.Kind == celrule.TypeValue:
		return fill(`cel.item([$0, "type"], 1)`, value.code)
	case value.Type.Kind == celrule.Optional && !value.fails:
		return text("optional_type")
	case value.Type.Kind == celrule.Optional:
		return fill(`cel.typeOf(cel.optMap($0, () => undefined))`, value.code)
	case numbers == celrule.Int:
		return fill("cel.typeOf($0)", value.code).widened()
	}
	return fill("cel.typeOf($0, $1)", value.code, text(string(numbers))).widened()
}

// numberKind gives the kind that a value has if it is a number, unless that may be one of several.
func numberKind(t *celrule.Type) (celrule.Kind, bool) {
	kind, count := celrule.Int, 0
	for _, alternative := range t.Alternatives() {
		if primitives[alternative.Kind] == "number" {
			kind, count = alternative.Kind, count+1
		}
	}
	return kind, count <= 1
}
