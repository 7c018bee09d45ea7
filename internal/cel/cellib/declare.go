package cellib

import (
	"fmt"
	"reflect"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
)

type implementation = func(args ...ref.Val) ref.Val

// function declares name(params...). cel-go checks the types of the arguments before it calls run.
func function(name string, result *cel.Type, run implementation, params ...*cel.Type) cel.EnvOption {
	return cel.Function(name, cel.Overload(overloadID(name, params), params, result, cel.FunctionBinding(run)))
}

// method declares params[0].name(params[1:]...).
func method(name string, result *cel.Type, run implementation, params ...*cel.Type) cel.EnvOption {
	return cel.Function(name, cel.MemberOverload(overloadID(name, params), params, result, cel.FunctionBinding(run)))
}

func overloadID(name string, params []*cel.Type) string { return fmt.Sprint(name, params) }

func text(v ref.Val) string { return string(v.(types.String)) }

// A class is a type that a library adds, whose values hold a T.
type class[T any] struct {
	*cel.Type
	equal func(a, b T) bool
	parse func(text string) (T, error)
}

func (c *class[T]) of(value T) ref.Val { return instance[T]{class: c, value: value} }

// parsed gives the value that a text spells, or an error.
func (c *class[T]) parsed(text string) ref.Val {
	value, err := c.parse(text)
	if err != nil {
		return types.WrapErr(err)
	}
	return c.of(value)
}

// constructor declares a function that parses a string.
func (c *class[T]) constructor(name string) cel.EnvOption {
	return function(name, c.Type, func(args ...ref.Val) ref.Val { return c.parsed(text(args[0])) }, cel.StringType)
}

// predicate declares a function that says whether a string parses.
func (c *class[T]) predicate(name string) cel.EnvOption {
	return function(name, cel.BoolType, func(args ...ref.Val) ref.Val { return types.Bool(!types.IsError(c.parsed(text(args[0])))) }, cel.StringType)
}

// getter declares a method with no arguments.
func getter[T, R any](c *class[T], name string, result *cel.Type, get func(T) R) cel.EnvOption {
	return method(name, result, func(args ...ref.Val) ref.Val {
		return types.DefaultTypeAdapter.NativeToValue(get(held[T](args[0])))
	}, c.Type)
}

// ordering declares the methods that compare two values.
func (c *class[T]) ordering(compare func(a, b T) int) []cel.EnvOption {
	declare := func(name string, result *cel.Type, answer func(order int) ref.Val) cel.EnvOption {
		return method(name, result, func(args ...ref.Val) ref.Val { return answer(compare(held[T](args[0]), held[T](args[1]))) }, c.Type, c.Type)
	}
	return []cel.EnvOption{
		declare("isGreaterThan", cel.BoolType, func(order int) ref.Val { return types.Bool(order > 0) }),
		declare("isLessThan", cel.BoolType, func(order int) ref.Val { return types.Bool(order < 0) }),
		declare("compareTo", cel.IntType, func(order int) ref.Val { return types.Int(order) }),
	}
}

func held[T any](v ref.Val) T { return v.Value().(T) }

// An instance is a value of a class.
type instance[T any] struct {
	class *class[T]
	value T
	// incomparable makes it an error to have this value on the right of ==.
	incomparable bool
}

func (i instance[T]) Type() ref.Type { return i.class.Type }
func (i instance[T]) Value() any     { return i.value }

func (i instance[T]) Equal(other ref.Val) ref.Val {
	if o, ok := other.(instance[T]); ok && !o.incomparable {
		return types.Bool(i.class.equal(i.value, o.value))
	}
	return types.MaybeNoSuchOverloadErr(other)
}

func (i instance[T]) ConvertToNative(to reflect.Type) (any, error) {
	return nil, fmt.Errorf("a %s cannot become a %v", i.class, to)
}

func (i instance[T]) ConvertToType(to ref.Type) ref.Val {
	if to == types.TypeType {
		return i.class.Type
	}
	return types.NewErr("a %s cannot become a %s", i.class, to.TypeName())
}
