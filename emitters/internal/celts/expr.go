package celts

import (
	"strconv"

	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/internal/cel/celrule"
)

// An operand is a compiled expression.
type operand struct {
	code
	*celrule.Expr
}

func (c *compiler) expr(s scope, e *celrule.Expr) code {
	switch {
	case e.Type.Contains(isNestedOptional):
		return c.refuse("it has an optional inside an optional")
	case e.Type.IsNothing():
		return failure("there is no such value")
	case e.Op == celrule.Literal:
		return literal(e.Value)
	case e.Op == celrule.TypeName:
		return text(e.Name)
	case e.Op == celrule.Variable:
		return c.variable(s, e)
	case e.Op == celrule.Macro:
		return c.macro(s, e)
	case e.Op == celrule.Call && (e.Name == "&&" || e.Name == "||"):
		return c.chain(s, e)
	case e.Op == celrule.Call && e.Name == "?:":
		return c.conditional(s, e)
	case e.Op == celrule.Call && (e.Name == "or" || e.Name == "orValue"):
		return c.fallback(s, e)
	case e.Op == celrule.Call && e.Name[0] == '[' && e.Args[0].Type.Kind == celrule.Optional:
		return c.optionalIndex(s, e)
	}
	return c.strict(s, e)
}

// strict compiles an expression that needs all of its arguments.
func (c *compiler) strict(s scope, e *celrule.Expr) code {
	args := make([]operand, len(e.Args))
	for i, arg := range e.Args {
		if args[i] = (operand{c.expr(s, arg), arg}); args[i].constant == (doomed{}) {
			return args[i].code
		}
	}
	switch e.Op {
	case celrule.Select:
		return c.member(s, args[0], text(e.Name), e.Optional)
	case celrule.Has:
		return c.has(s, args[0], text(e.Name))
	case celrule.ListLiteral:
		return listLiteral(args)
	case celrule.MapLiteral:
		return c.mapLiteral(s, e, args)
	}
	return c.call(s, e, args)
}

// typed compiles an expression that must be of a kind.
func (c *compiler) typed(s scope, e *celrule.Expr, kind celrule.Kind) code {
	return c.fit(s, c.expr(s, e), e.Type, &celrule.Type{Kind: kind})
}

func isNestedOptional(t *celrule.Type) bool {
	return t.Kind == celrule.Optional && t.Elem.Kind == celrule.Optional
}

func (c *compiler) variable(s scope, e *celrule.Expr) code {
	v := s.lookup(e.Name)
	read := s.narrow(v.value, e.Type)
	if v.isRaw {
		return c.decode(s, read, e.Type)
	}
	return read
}

func literal(value any) code {
	var number string
	switch value := value.(type) {
	case nil:
		return code{text: "null"}
	case bool:
		return boolean(value)
	case string:
		return text(value)
	case []byte:
		bytes := make([]code, len(value))
		for i, b := range value {
			bytes[i] = code{text: strconv.Itoa(int(b))}
		}
		return fill("celBytes.of($*)", bytes...)
	default:
		number = typescript.Value(value)
	}
	if number[0] == '-' {
		return code{text: number, level: unary}
	}
	return code{text: number}
}

func listLiteral(items []operand) code {
	parts := make([]code, len(items))
	for i, item := range items {
		if parts[i] = item.code; item.Omittable {
			parts[i] = fill("...cel.unwrap([$0])", item.code)
		}
	}
	list := fill("[$*]", parts...)
	list.items = parts
	return list
}

func (c *compiler) mapLiteral(s scope, e *celrule.Expr, args []operand) code {
	if !isKey(e.Type.Key) {
		return c.refuse("it has a map with keys of type %s", e.Type.Key)
	}
	var members []code
	written := map[string]bool{}
	for i := 0; i < len(args); i += 2 {
		key, value := args[i], args[i+1]
		if written[key.text] {
			return c.refuse("it has a map with the key %s twice", key.text)
		}
		written[key.text] = true
		if !value.Omittable {
			members = append(members, mapMember(key.code, key.Type, value.code))
			continue
		}
		members = append(members, fill("...cel.merge(cel.unwrap([$0]).map($1))", value.code, s.lambda("value", func(_ scope, value code) code {
			return mapOf(mapMember(key.code, key.Type, value))
		})))
	}
	return mapOf(members...)
}

// isKey reports whether keys of a type can be told apart as text.
func isKey(t *celrule.Type) bool {
	return t.IsNothing() || t.Kind != celrule.Dyn && t.Kind != celrule.Duration && primitives[t.Kind] != "" && !t.Nullable
}

func mapMember(key code, keyType *celrule.Type, value code) code {
	if name, ok := key.constant.(string); ok {
		return fill("$0: $1", code{text: typescript.ValueKey(name)}, value)
	}
	if keyType.Kind != celrule.String {
		key = fill("String($0)", key)
	}
	return fill("[$0]: $1", key, value)
}

func mapOf(members ...code) code {
	if len(members) == 0 {
		return fill("cel.map<never>({})")
	}
	return fill("cel.map({ $* })", members...)
}
