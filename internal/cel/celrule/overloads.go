package celrule

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

// An Overload is one form of a function or an operator.
type Overload struct {
	// Signature is the form as functions.txt has it, without its result: "string.indexOf(string, int)".
	Signature string
	// Params has a method's receiver first.
	Params []*Type
	method bool
	result *Type
}

//go:embed functions.txt
var functions string

// overloads maps a function's name to its forms.
var overloads = sync.OnceValue(func() map[string][]*Overload {
	byName := map[string][]*Overload{}
	for line := range strings.Lines(functions) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		form, kinds, _ := strings.Cut(line, " for ")
		for kind := range strings.SplitSeq(kinds, " ") {
			name, overload := parseOverload(strings.ReplaceAll(form, "$", kind))
			byName[name] = append(byName[name], overload)
		}
	}
	return byName
})

func parseOverload(form string) (string, *Overload) {
	head, rest, _ := strings.Cut(form, "(")
	params, result, _ := strings.Cut(rest, ") ")
	overload := &Overload{Signature: head + "(" + params + ")", result: parseType(result)}
	if receiver, method, ok := strings.Cut(head, "."); ok {
		head, overload.method, overload.Params = method, true, []*Type{parseType(receiver)}
	}
	for param := range strings.FieldsSeq(params) {
		overload.Params = append(overload.Params, parseType(strings.TrimSuffix(param, ",")))
	}
	return strings.ReplaceAll(head, "::", "."), overload
}

func parseType(text string) *Type {
	kind, params, generic := strings.Cut(text, "<")
	t := &Type{Kind: Kind(kind)}
	if params = strings.TrimSuffix(params, ">"); t.Kind == Map {
		key, elem, _ := strings.Cut(params, ",")
		t.Key, t.Elem = parseType(key), parseType(elem)
	} else if generic {
		t.Elem = parseType(params)
	}
	return t
}

// IsVariable reports whether a parameter takes any type.
func (t *Type) IsVariable() bool { return len(t.Kind) == 1 }

// bindings maps the letters of a signature to the types that they stand for in one call.
type bindings map[Kind]*Type

// apply gives the type of the result, or nil when the arguments do not fit.
func (o *Overload) apply(call *Expr) *Type {
	if o.method != call.Method || len(o.Params) != len(call.Args) {
		return nil
	}
	bound := bindings{}
	for i, param := range o.Params {
		if !bound.match(param, call.Args[i].Type) {
			return nil
		}
	}
	return bound.substitute(o.result)
}

func (b bindings) match(param, arg *Type) bool {
	switch {
	case param == nil || arg.IsNothing():
		return true
	case param.IsVariable():
		b[param.Kind] = join(b.substitute(param), arg)
		return true
	}
	return slices.ContainsFunc(arg.Alternatives(), func(t *Type) bool {
		return t.Kind == param.Kind && b.match(param.Key, t.Key) && b.match(param.Elem, t.Elem)
	})
}

func (b bindings) substitute(t *Type) *Type {
	switch {
	case t == nil:
		return nil
	case b[t.Kind] != nil:
		return b[t.Kind]
	case t.IsVariable():
		return nothing()
	}
	return &Type{Kind: t.Kind, Key: b.substitute(t.Key), Elem: b.substitute(t.Elem)}
}
