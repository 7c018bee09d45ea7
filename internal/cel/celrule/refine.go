package celrule

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/internal/cel/celfield"
)

// A scope is a chain of variables, the innermost first.
type scope struct {
	name  string
	typ   *Type
	outer *scope
}

func (s *scope) with(name string, typ *Type) *scope { return &scope{name, typ, s} }

func (s *scope) lookup(name string) *Type {
	for ; s != nil; s = s.outer {
		if s.name == name {
			return s.typ
		}
	}
	return nil
}

// refine gives a copy of a syntax tree with its types. The checker has passed it, so this fails only where the rule
// uses a dynamic value as what none of its members is.
func (s *scope) refine(syntax *Expr) (*Expr, error) {
	e := *syntax
	if name := qualifiedName(&e); s.lookup(strings.Split(name, ".")[0]) == nil && name[0] != '?' {
		return &Expr{Op: TypeName, Name: name, Type: &Type{Kind: TypeValue}}, nil
	}
	e.Args = slices.Clone(e.Args)
	inner := s
	for i, arg := range e.Args {
		var err error
		if e.Args[i], err = inner.refine(arg); err != nil {
			return nil, err
		}
		if e.Op == Macro && i == 0 {
			if inner, err = s.declare(&e); err != nil {
				return nil, err
			}
		}
	}
	var err error
	if e.Type, err = s.infer(&e); err != nil {
		return nil, err
	}
	return &e, nil
}

// infer gives the type of an expression whose arguments have theirs.
func (s *scope) infer(e *Expr) (*Type, error) {
	switch e.Op {
	case Literal:
		return literalType(e.Value), nil
	case Variable:
		return s.lookup(e.Name), nil
	case Select, Has:
		return inferSelect(e)
	case ListLiteral:
		elem, err := joinItems(e.Args, 0, 1)
		return listOf(elem), err
	case MapLiteral:
		key, _ := joinItems(e.Args, 0, 2)
		elem, err := joinItems(e.Args, 1, 2)
		return mapOf(key, elem), err
	case Macro:
		return inferMacro(e)
	}
	return inferCall(e)
}

func literalType(value any) *Type {
	t := &Type{Values: []any{value}}
	switch value.(type) {
	case nil:
		return &Type{Kind: Null}
	case []byte:
		return &Type{Kind: Bytes}
	case bool:
		t.Kind = Bool
	case int64:
		t.Kind = Int
	case uint64:
		t.Kind = Uint
	case float64:
		t.Kind = Double
	case string:
		t.Kind = String
	}
	return t
}

func inferSelect(e *Expr) (*Type, error) {
	operand := e.Args[0].Type
	if operand.Kind == Optional {
		operand, e.Optional = operand.Elem, true
	}
	var field *Type
	switch operand.Kind {
	case Map:
		field = operand.Elem
	case Object:
		e.Name = celfield.Unescape(e.Name)
		field = operand.Field(e.Name)
	}
	switch {
	case field == nil:
		return nil, fmt.Errorf("the %s has no field %q that a rule can read", operand.Kind, e.Name)
	case e.Op == Has:
		return &Type{Kind: Bool}, nil
	case e.Optional:
		return optionalOf(field), nil
	}
	return field, nil
}

// joinItems gives the common type of every step-th item of a literal.
func joinItems(items []*Expr, first, step int) (*Type, error) {
	common := nothing()
	for i := first; i < len(items); i += step {
		t := items[i].Type
		if items[i].Omittable {
			if t.Kind != Optional {
				return nil, fmt.Errorf("an item that is marked with ? must be optional, not %s", t)
			}
			t = t.Elem
		}
		common = join(common, t)
	}
	return common, nil
}

func inferCall(e *Expr) (*Type, error) {
	switch e.Name {
	case "?:":
		return join(e.Args[1].Type, e.Args[2].Type), expectBool(e.Args[0])
	case "&&", "||":
		for _, operand := range e.Args {
			if err := expectBool(operand); err != nil {
				return nil, err
			}
		}
		return &Type{Kind: Bool}, nil
	}
	result := nothing()
	for _, overload := range overloads()[e.Name] {
		if t := overload.apply(e); t != nil {
			e.Overloads, result = append(e.Overloads, overload), join(result, t)
		}
	}
	if e.Overloads == nil {
		var given []string
		for _, arg := range e.Args {
			given = append(given, arg.Type.String())
		}
		return nil, fmt.Errorf("it calls %s(%s), which fails for every value", e.Name, strings.Join(given, ", "))
	}
	if e.Name == "flatten" && len(e.Args) == 2 {
		return flattened(e.Args[0].Type, e.Args[1])
	}
	return result, nil
}

func flattened(list *Type, depth *Expr) (*Type, error) {
	levels, ok := depth.Value.(int64)
	if !ok || list.Kind != List {
		return nil, errors.New("the type of flatten's result is not known until the rule runs")
	}
	for ; levels > 0 && list.Elem.Kind == List; levels-- {
		list = list.Elem
	}
	return listOf(list.Elem), nil
}

// expectBool fails unless e can be a boolean.
func expectBool(e *Expr) error {
	if (bindings{}).match(&Type{Kind: Bool}, e.Type) {
		return nil
	}
	return expectExactly(e, Bool)
}

// expectExactly takes no dynamic value.
func expectExactly(e *Expr, want Kind) error {
	if e.Type.Kind != want {
		return fmt.Errorf("it has a value of type %s where it needs a %s", e.Type, want)
	}
	return nil
}
