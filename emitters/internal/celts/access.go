package celts

import (
	"slices"
	"strings"

	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/internal/cel/celrule"
)

// An access is the reading of a field, a map's value or a list's item.
type access struct {
	// from is the container, which may be an optional or null, and key is a string constant for a field.
	from, key code
	container *celrule.Type
	result    *celrule.Type
	place     string
	// isRaw is set when the result is as JSON has it.
	isRaw bool
	// mayLackContainer is set when from may be undefined or null.
	mayLackContainer bool
}

func newAccess(from operand, key code) access {
	a := access{key: key, container: from.Type}
	a.from, a.isRaw = from.undecoded()
	if a.container.Kind == celrule.Optional {
		a.container, a.mayLackContainer = a.container.Elem, true
	}
	a.mayLackContainer = a.mayLackContainer || a.container.Nullable
	a.result = a.container.Elem
	if a.container.Kind == celrule.Object {
		a.result, a.isRaw = a.container.Field(a.field()), true
	}
	a.place = placeOf(a.from, key)
	return a
}

func placeOf(container, key code) string { return container.identity() + "[" + key.identity() + "]" }

func (a access) field() string {
	name, _ := a.key.constant.(string)
	return name
}

// isAssured reports whether validation has already seen to it that an object has the field.
func (a access) isAssured() bool {
	if a.container.Kind != celrule.Object {
		return false
	}
	property := a.container.Schema.Property(a.field())
	return !property.Nullable && (a.container.Schema.Requires(a.field()) || typescript.HasDefault(property))
}

// isPlain reports whether a field is undefined just when CEL finds it absent.
func (a access) isPlain() bool {
	inherited := strings.HasPrefix(a.field(), "__") || slices.Contains(typescript.InheritedKeys, a.field())
	return a.container.Kind == celrule.Object && !inherited && !a.container.Schema.Property(a.field()).Nullable
}

// direct reads a field or an item with JavaScript's own syntax.
func (a access) direct() code {
	dot, bracket, key := "$0.$1", "$0[$1]", a.key
	if a.mayLackContainer {
		dot, bracket = "$0?.$1", "$0?.[$1]"
	}
	template := bracket
	if typescript.IsIdentifier(a.field()) {
		template, key = dot, code{text: a.field()}
	}
	read := fill(template, a.from, key)
	read.isReference = a.from.isReference && a.container.Kind == celrule.Object
	return read
}

// member compiles a selection or an index.
func (c *compiler) member(s scope, from operand, key code, isOptional bool) code {
	a := newAccess(from, key)
	if a.result == nil {
		return c.refuse("it takes an item from a value of dynamic type")
	}
	if isOptional {
		read := a.optional(s)
		if a.isRaw && read.constant == nil {
			return c.decode(s, read, &celrule.Type{Kind: celrule.Optional, Elem: a.result})
		}
		return read
	}
	read := s.narrow(a.required(s), a.result)
	if a.isRaw {
		return c.decode(s, read, a.result)
	}
	return read
}

// optionalIndex compiles an index into an optional, whose key is not evaluated when the optional is empty.
func (c *compiler) optionalIndex(s scope, e *celrule.Expr) code {
	from := operand{c.expr(s, e.Args[0]), e.Args[0]}
	if from.constant != nil {
		return from.code
	}
	inner, content := s.enclosed().parameter("map")
	key := c.key(inner, from.Type.Elem, operand{c.expr(inner, e.Args[1]), e.Args[1]})
	if !key.fails || from.Type.Elem.Kind == celrule.List {
		return c.member(s, from, key, true)
	}
	read := c.member(inner, operand{content, &celrule.Expr{Type: from.Type.Elem}}, key, true)
	return fill("cel.optMap($0, $1)", from.code, arrow("("+content.text+")", read))
}

func (a access) required(s scope) code {
	if a.mayLackContainer {
		a.from, a.mayLackContainer = throwing("cel.notNull($0)", a.from), false
	}
	proof, isProved := s.known.find(a.place, present)
	var read code
	switch {
	case a.container.Kind == celrule.List:
		read = fill("cel.item($0, $1)", a.from, a.key)
	case a.container.Kind == celrule.Map:
		read = fill("cel.entry($0, $1)", a.from, a.key)
	case a.isAssured():
		read = a.direct()
	case isProved && a.isPlain():
		if read = a.direct(); proof.isHidden || !read.isReference {
			read.text += "!"
		}
	default:
		read = fill("cel.field($0, $1)", a.from, a.key)
	}
	read.place, read.fails = a.place, read.fails || !isProved && !a.isAssured()
	return read
}

func (a access) optional(s scope) code {
	var read code
	switch {
	case a.from.constant == empty{} || s.known.has(a.place, absent) && !a.from.fails && !a.key.fails:
		return none
	case a.container.Kind == celrule.List || a.isPlain():
		read = a.direct()
	case a.container.Kind == celrule.Map:
		read = fill("cel.optionalEntry($0, $1)", a.from, a.key)
	default:
		read = fill("cel.optionalField($0, $1)", a.from, a.key)
	}
	read.place = a.place
	read.isHeld = s.known.has(a.place, present) || a.isAssured() && !a.mayLackContainer
	earlier := a.from.whenTrue
	if !read.isReference {
		earlier = earlier.hidden()
	}
	read.whenTrue = append(slices.Clip(earlier), fact{place: a.place, claim: present, isHidden: !read.isReference})
	read.whenFalse = facts{{place: a.place, claim: absent}, {place: a.place, claim: pinned, value: none.text}}
	read.narrowed = read.narrowed || s.known.has(a.place, pinned) || s.known.has(a.place, differs)
	return read
}

// has tests for a field or a key. The server decodes the value to do so, which can fail.
func (c *compiler) has(s scope, from operand, key code) code {
	read := c.member(s, from, key, true)
	raw, _ := read.undecoded()
	a := newAccess(from, key)
	if a.result != nil && a.result.Elem == nil && read.fails && !raw.fails {
		return hasValue(read)
	}
	test := hasValue(raw)
	if test.constant != nil || a.container.Kind != celrule.Map {
		return test
	}
	plain := fill("cel.has($0, $1)", a.from, a.key)
	plain.whenTrue, plain.whenFalse = test.whenTrue, test.whenFalse
	return plain
}

func hasValue(optional code) code {
	switch {
	case optional.constant == empty{}:
		return boolean(false)
	case optional.isHeld && !optional.fails:
		return boolean(true)
	}
	lacksValue := identical(optional, none)
	lacksValue.whenTrue, lacksValue.whenFalse = optional.whenFalse, optional.whenTrue
	return not(lacksValue)
}

// valueOf compiles an optional's value().
func valueOf(optional code) code {
	if optional.constant == (empty{}) {
		return failure("optional.none() dereference")
	}
	content := fill("cel.value($0)", optional)
	content.place, content.fails = optional.place, content.fails || !optional.isHeld
	return content
}

// fallback compiles or and orValue, which evaluate their argument only for an empty optional.
func (c *compiler) fallback(s scope, e *celrule.Expr) code {
	optional := c.typed(s, e.Args[0], celrule.Optional)
	s = s.knowing(optional.whenFalse)
	switch {
	case optional.constant == doomed{}:
		return optional
	case optional.constant == empty{}:
		return c.expr(s, e.Args[1])
	case e.Args[0].Type.Contains(mayBeNull):
		return fill("cel.orValue($0, $1)", optional, arrow("()", c.expr(s.enclosed(), e.Args[1])))
	}
	other := c.expr(s, e.Args[1])
	if other.constant == (empty{}) {
		return optional
	}
	return infix(logical, "??", optional, other)
}

func mayBeNull(t *celrule.Type) bool { return t.Nullable || t.Kind == celrule.Null }
