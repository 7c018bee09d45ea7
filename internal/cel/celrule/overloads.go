package celrule

import (
	"slices"
	"strings"
	"sync"

	"cel.dev/cel-go/common/decls"
	"cel.dev/cel-go/common/types"

	"github.com/crdbind/crdbind/internal/cel/cellib"
)

// An Overload is one form of a function or an operator.
type Overload struct {
	// Signature is the form without its result: "string.indexOf(string, int)", "list<A>.sort()", "ip::isCanonical(string)".
	// A capital letter is any type.
	Signature string
	// Params has a method's receiver first.
	Params []*Type
	method bool
	result *Type
}

// overloads maps a function's name to its forms, as Kubernetes declares them.
var overloads = sync.OnceValue(func() map[string][]*Overload {
	byName := map[string][]*Overload{}
	for _, function := range cellib.Env().Functions() {
		name := writtenName(function.Name())
		for _, declared := range function.OverloadDecls() {
			overload := newOverload(name, declared)
			if !function.IsDeclarationDisabled() && !slices.ContainsFunc(byName[name], func(o *Overload) bool { return o.Signature == overload.Signature }) {
				byName[name] = append(byName[name], overload)
			}
		}
	}
	return byName
})

// onOrderedItems lists the functions that are declared once for each type with an order, and work alike for all.
var onOrderedItems = []string{"isSorted", "min", "max", "sort"}

func newOverload(name string, declared *decls.OverloadDecl) *Overload {
	letters := letters{}
	if slices.Contains(onOrderedItems, name) {
		letters[declared.ArgTypes()[0].Parameters()[0].TypeName()] = "A"
	}
	overload := &Overload{method: declared.IsMemberFunction()}
	var params []string
	for _, param := range declared.ArgTypes() {
		overload.Params = append(overload.Params, letters.convert(param, 'A'))
		params = append(params, overload.Params[len(params)].String())
	}
	overload.result = letters.convert(declared.ResultType(), 'A')
	head := strings.ReplaceAll(name, ".", "::")
	if overload.method {
		head, params = params[0]+"."+name, params[1:]
	}
	overload.Signature = head + "(" + strings.Join(params, ", ") + ")"
	return overload
}

// letters names the type parameters of one declaration. The dynamic type counts as one.
type letters map[string]Kind

func (l letters) convert(t *types.Type, letter rune) *Type {
	name, params := t.TypeName(), t.Parameters()
	switch {
	case l[name] != "":
		return &Type{Kind: l[name]}
	case t.Kind() == types.TypeParamKind || t.Kind() == types.DynKind:
		l[name] = Kind(letter)
		return &Type{Kind: l[name]}
	case t.Kind() == types.MapKind:
		return mapOf(l.convert(params[0], 'K'), l.convert(params[1], 'V'))
	case t.Kind() == types.TypeKind || len(params) == 0:
		return &Type{Kind: kindOf(t)}
	}
	return &Type{Kind: kindOf(t), Elem: l.convert(params[0], 'A')}
}

var shortNames = map[string]Kind{
	"google.protobuf.Duration": Duration, "google.protobuf.Timestamp": Timestamp, "optional_type": Optional, "null_type": Null,
	"net.IP": IP, "net.CIDR": CIDR, "kubernetes.URL": URL, "kubernetes.Quantity": Quantity, "kubernetes.Semver": Semver,
	"kubernetes.NamedFormat": Format,
}

func kindOf(t *types.Type) Kind {
	if short, ok := shortNames[t.TypeName()]; ok {
		return short
	}
	return Kind(t.TypeName())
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
