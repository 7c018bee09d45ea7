package celrule

import (
	"errors"
	"slices"
	"strings"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
)

// A converter turns cel-go's tree into ours, with no types and with its field names still escaped. It keeps the last
// problem that it met.
type converter struct{ err error }

func (c *converter) expr(e ast.Expr) *Expr {
	switch e.Kind() {
	case ast.LiteralKind:
		if e.AsLiteral() == types.NullValue {
			return &Expr{Op: Literal}
		}
		return &Expr{Op: Literal, Value: e.AsLiteral().Value()}
	case ast.IdentKind:
		return &Expr{Op: Variable, Name: strings.TrimPrefix(e.AsIdent(), ".")}
	case ast.SelectKind:
		return &Expr{Op: Select, Name: e.AsSelect().FieldName(), Args: c.all(e.AsSelect().Operand())}
	case ast.CallKind:
		return c.call(e.AsCall())
	case ast.ListKind:
		items := c.all(e.AsList().Elements()...)
		for _, i := range e.AsList().OptionalIndices() {
			items[i].Omittable = true
		}
		return &Expr{Op: ListLiteral, Args: items}
	case ast.MapKind:
		literal := &Expr{Op: MapLiteral}
		for _, entry := range e.AsMap().Entries() {
			pair := c.all(entry.AsMapEntry().Key(), entry.AsMapEntry().Value())
			pair[1].Omittable = entry.AsMapEntry().IsOptional()
			literal.Args = append(literal.Args, pair...)
		}
		return literal
	}
	c.err = errors.New("it builds a protocol buffer message")
	return &Expr{}
}

func (c *converter) all(list ...ast.Expr) []*Expr {
	converted := make([]*Expr, len(list))
	for i, e := range list {
		converted[i] = c.expr(e)
	}
	return converted
}

var operatorNames = map[string]string{
	operators.Conditional: "?:", operators.Index: "[]", operators.OptIndex: "[?]", operators.Negate: "neg", operators.In: "in",
}

// writtenName turns cel-go's name for a function or an operator into that of a [Call].
func writtenName(name string) string {
	switch {
	case operatorNames[name] != "":
		return operatorNames[name]
	case strings.ContainsAny(name, "!%&*+-/<=>|"):
		return strings.Trim(name, "_")
	}
	return strings.TrimPrefix(name, ".")
}

func (c *converter) call(call ast.CallExpr) *Expr {
	name, args := call.FunctionName(), c.all(call.Args()...)
	switch {
	case call.IsMemberFunction():
		return c.method(c.expr(call.Target()), name, args)
	case name == operators.OptSelect:
		field, _ := args[1].Value.(string)
		return &Expr{Op: Select, Name: field, Args: args[:1], Optional: true}
	case name == operators.Has && len(args) == 1 && args[0].Op == Select && !args[0].Optional:
		return &Expr{Op: Has, Name: args[0].Name, Args: args[0].Args}
	}
	name = writtenName(name)
	if name == "&&" || name == "||" {
		args = slices.Concat(operands(name, args[0]), operands(name, args[1]))
	}
	return &Expr{Op: Call, Name: name, Args: args}
}

func operands(operator string, e *Expr) []*Expr {
	if e.Op == Call && e.Name == operator {
		return e.Args
	}
	return []*Expr{e}
}

// macroVariables gives, by a macro's name and number of arguments, how many of them are variables.
var macroVariables = map[string]map[int]int{
	"all": {2: 1, 3: 2}, "exists": {2: 1, 3: 2}, "exists_one": {2: 1, 3: 2}, "existsOne": {2: 1, 3: 2},
	"filter": {2: 1}, "map": {2: 1, 3: 1}, "sortBy": {2: 1}, "optMap": {2: 1}, "optFlatMap": {2: 1},
	"transformList": {3: 2, 4: 2}, "transformMap": {3: 2, 4: 2}, "transformMapEntry": {3: 2, 4: 2},
}

func (c *converter) method(receiver *Expr, name string, args []*Expr) *Expr {
	// A qualified function wins over a variable's method: ip.isCanonical(ip).
	if qualified := qualifiedName(receiver) + "." + name; overloads()[qualified] != nil {
		return &Expr{Op: Call, Name: qualified, Args: args}
	}
	count := macroVariables[name][len(args)]
	if count == 0 {
		return &Expr{Op: Call, Name: name, Args: append([]*Expr{receiver}, args...), Method: true}
	}
	macro := &Expr{Op: Macro, Name: strings.Replace(name, "existsOne", "exists_one", 1), Args: append([]*Expr{receiver}, args[count:]...)}
	for _, variable := range args[:count] {
		macro.Variables = append(macro.Variables, variable.Name)
	}
	return macro
}

// qualifiedName gives "a.b.c" for an expression of that form, and otherwise text that names nothing.
func qualifiedName(e *Expr) string {
	switch {
	case e.Op == Variable:
		return e.Name
	case e.Op == Select && !e.Optional:
		return qualifiedName(e.Args[0]) + "." + e.Name
	}
	return "?"
}
