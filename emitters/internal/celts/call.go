package celts

import (
	"slices"
	"strings"
	"time"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celrule"
	"github.com/crdbind/crdbind/internal/pattern"
)

// call compiles a function or an operator that needs all of its arguments.
func (c *compiler) call(s scope, e *celrule.Expr, args []operand) code {
	isDynamic := func(arg operand) bool {
		return arg.Type.Contains(func(t *celrule.Type) bool { return len(t.Members) > 0 })
	}
	if len(e.Overloads) > 1 && slices.ContainsFunc(args, isDynamic) {
		return c.dynamicCall(e, args)
	}
	overload := e.Overloads[0]
	for i, param := range overload.Params {
		// An index has rules of its own.
		if e.Name[0] != '[' {
			args[i].code = c.fit(s, args[i].code, args[i].Type, param)
		}
	}
	if c.err != nil {
		return failure("")
	}
	result, ok := c.operator(s, e, args)
	if !ok {
		result, ok = c.special(s, e, args)
	}
	if !ok {
		result = c.library(s, e, args)
	}
	if e.Type.Elem == nil && !slices.Contains(passingOn, e.Name) {
		return result.widened()
	}
	if len(args) == 1 && result.text == args[0].text && args[0].Type.Values != nil && e.Type.Values == nil {
		// A conversion that needs no code leaves TypeScript with the enum's type, which CEL has forgotten.
		result.narrowed, result.excluded = true, nil
	}
	return result
}

// passingOn lists the functions whose result may be an argument or a part of one, with its narrowed type.
var passingOn = []string{"!", "==", "!=", "dyn", "[]", "bool", "value", "min", "max", "int", "uint", "double", "string"}

func (c *compiler) operator(s scope, e *celrule.Expr, args []operand) (code, bool) {
	params := e.Overloads[0].Params
	switch e.Name {
	case "!":
		return not(args[0].code), true
	case "neg":
		return negate(e, args[0].code), true
	case "==":
		return equal(args[0], args[1]), true
	case "!=":
		return not(equal(args[0], args[1])), true
	case "<", "<=", ">", ">=":
		return order(e.Name, args[0], args[1], params[0].Kind), true
	case "in":
		if params[1].Kind == celrule.List {
			return inList(args[0], args[1]), true
		}
		return c.has(s, args[1], c.key(s, args[1].Type, args[0])), true
	case "[]", "[?]":
		return c.member(s, args[0], c.key(s, args[0].Type, args[1]), e.Name == "[?]"), true
	case "+", "-", "*", "/", "%":
		if primitives[params[0].Kind] == "number" {
			return arithmetic(e, args[0], args[1], params[0].Kind), true
		}
	}
	return code{}, false
}

// key makes an index fit the keys of a map. Numbers of different types can be the same key.
func (c *compiler) key(s scope, container *celrule.Type, index operand) code {
	switch {
	case container.Key == nil:
		return c.fit(s, index.code, index.Type, &celrule.Type{Kind: celrule.Int})
	case container.Key.IsNothing() && isKey(index.Type):
		return index.code
	case !slices.Contains(primitivesOf(index.Type), primitives[container.Key.Kind]):
		return c.refuse("it looks for a key of type %s in a %s", index.Type, container)
	}
	return c.fit(s, index.code, index.Type, container.Key)
}

// special compiles the functions whose code depends on more than their signature.
func (c *compiler) special(s scope, e *celrule.Expr, args []operand) (code, bool) {
	switch e.Name {
	case "optional.none":
		return none, true
	case "optional.ofNonZeroValue":
		// The server does not count a list, a map or an object from the resource as zero, even an empty one.
		t := args[0].Type
		return fill("cel.some($0)", args[0].code), t.Schema != nil && !t.Nullable && (t.Elem != nil || t.Kind == celrule.Object)
	case "hasValue":
		return hasValue(args[0].code), true
	case "value":
		return valueOf(args[0].code), true
	case "first":
		return c.member(s, args[0], literal(0), true), true
	case "type":
		return c.typeOf(args[0]), true
	case "size":
		return size(args[0], e.Overloads[0].Params[0].Kind), true
	case "matches":
		return fill("$0.test($1)", c.regexp(args[1], func(source string) (string, error) { return pattern.JavaScript(source, model.Kubernetes) }), args[0].code), true
	case "find", "findAll":
		args[1].code = c.regexp(args[1], pattern.JavaScriptFinder)
		return fill("celText."+e.Name+"($*)", codes(args)...), true
	case "format":
		return throwing("celPrint.format($0, $1)", args[0].code, c.formatArguments(s, args[1])), true
	case "flatten":
		return c.flatten(e, args), true
	case "+":
		if e.Type.Kind == celrule.String {
			return concatenate(args[0].code, args[1].code), true
		}
		if e.Type.Kind == celrule.List {
			return concatenateLists(args[0], args[1]), true
		}
	}
	return code{}, false
}

func codes(args []operand) []code {
	list := make([]code, len(args))
	for i, arg := range args {
		list[i] = arg.code
	}
	return list
}

func size(value operand, kind celrule.Kind) code {
	raw, _ := value.undecoded()
	switch kind {
	case celrule.Bytes:
		return fill("$0.length", value.code)
	case celrule.List:
		return fill("$0.length", raw)
	}
	return fill("cel.size($0)", raw)
}

func concatenate(a, b code) code {
	left, isLeftConstant := a.constant.(string)
	right, isRightConstant := b.constant.(string)
	if isLeftConstant && isRightConstant {
		return text(left + right)
	}
	return infix(additive, "+", a, b)
}

func concatenateLists(a, b operand) code {
	if a.Op == celrule.ListLiteral || a.Type.Schema != nil && a.raw == nil && a.isReference {
		return fill("[...$0, ...$1]", a.code, b.code)
	}
	joined := fill("cel.concat($0, $1)", a.code, b.code)
	joined.fails = joined.fails || primitivesOf(a.Type.Elem) == nil
	return joined
}

// regexp translates a pattern, or each of the few that an expression can give.
func (c *compiler) regexp(source operand, translate func(string) (string, error)) code {
	translated := func(source string) code {
		literal, err := translate(source)
		if err != nil {
			return c.refuse("%w", err)
		}
		return code{text: literal}
	}
	if constant, ok := source.constant.(string); ok {
		return translated(constant)
	}
	var members []code
	seen := map[string]bool{}
	for _, value := range source.Type.Values {
		if choice, ok := value.(string); ok && !seen[choice] {
			seen[choice] = true
			members = append(members, mapMember(text(choice), nil, translated(choice)))
		}
	}
	if members == nil {
		return c.refuse("its regular expression is not known until it runs, and JavaScript would read it differently")
	}
	return fill("cel.entry($0, $1)", mapOf(members...), source.code)
}

// formatArguments keeps the type of each item of a literal, as only here may they differ.
func (c *compiler) formatArguments(s scope, list operand) code {
	if list.Op != celrule.ListLiteral || slices.ContainsFunc(list.Args, func(e *celrule.Expr) bool { return e.Omittable }) {
		return c.printable(s, list.code, &celrule.Type{Kind: celrule.List, Elem: list.Type.Elem})
	}
	items := make([]code, len(list.Args))
	for i, item := range list.Args {
		items[i] = c.printable(s, list.items[i], item.Type)
	}
	return fill("[$*]", items...)
}

func (c *compiler) flatten(e *celrule.Expr, args []operand) code {
	if len(args) == 1 {
		return fill("$0.flat()", args[0].code)
	}
	depth, _ := args[1].Value.(int64)
	if depth < 0 {
		return failure("level must be non-negative")
	}
	if e.Type.Elem.Kind == celrule.Dyn && e.Type.Elem.Contains(func(t *celrule.Type) bool { return t.Kind == celrule.List }) {
		return c.refuse("it flattens a list of dynamic type")
	}
	// TypeScript types no greater depth.
	return fill("$0.flat($1)", args[0].code, literal(min(depth, 20)))
}

// dynamicCall compiles a call whose form depends on what an int-or-string, or a like value, turns out to be.
func (c *compiler) dynamicCall(e *celrule.Expr, args []operand) code {
	for _, arg := range args {
		isOther := func(t *celrule.Type) bool { return t.Kind != celrule.Int && t.Kind != celrule.String }
		if slices.ContainsFunc(arg.Type.Alternatives(), isOther) {
			return c.refuse("it applies %s to a value of dynamic type", e.Name)
		}
	}
	if strings.ContainsAny(e.Name, "<>") {
		return order(e.Name, args[0], args[1], celrule.Dyn)
	}
	for i, arg := range args {
		if arg.Type.Nullable {
			args[i].code = throwing("cel.notNull($0)", arg.code)
		}
	}
	if t, ok := intOrStringFunctions[e.Name]; ok {
		return t.apply(codes(args)...).widened()
	}
	return c.refuse("it applies %s to a value of dynamic type", e.Name)
}

// guards gives, for each test of a string, the conversion that cannot fail once it has passed.
var guards = map[string]string{"isIP": "ip", "isCIDR": "cidr", "isQuantity": "quantity"}

// library compiles a function by its signature.
func (c *compiler) library(s scope, e *celrule.Expr, args []operand) code {
	t, ok := translate(e)
	if !ok {
		return c.refuse("there is no translation of %s", e.Overloads[0].Signature)
	}
	result := t.apply(codes(args)...)
	if len(args) != 1 {
		return result
	}
	if conversion, ok := guards[e.Name]; ok {
		result.whenTrue = facts{{place: placeOf(text(conversion), args[0].code), claim: present}}
	}
	constant, _ := args[0].constant.(string)
	if _, err := time.ParseDuration(constant); e.Name == "duration" && err == nil || s.known.has(placeOf(text(e.Name), args[0].code), present) {
		result.fails = args[0].fails
	}
	return result
}
