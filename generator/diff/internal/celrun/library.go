package celrun

import (
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
	"cel.dev/cel-go/ext"

	"github.com/crdbind/crdbind/generator/diff/internal/formats"
	"github.com/crdbind/crdbind/generator/diff/internal/language"
)

// environment has Kubernetes' functions for strings, lists, sets, patterns, URLs, addresses, quantities and formats.
// Rules run unchecked in it, so each call picks its overload by the values that it meets.
var environment = sync.OnceValues(func() (*cel.Env, error) {
	return cel.NewEnv(slices.Concat([]cel.EnvOption{
		cel.OptionalTypes(), cel.DefaultUTCTimeZone(true),
		ext.Strings(ext.StringsVersion(2)), ext.Sets(), ext.TwoVarComprehensions(), ext.Network(),
		ext.Lists(ext.ListsVersion(3), ext.ListsMaxRangeSize(costLimit)),
	}, listFunctions(), patternFunctions(), urlFunctions(), formatFunctions(), quantityFunctions())...)
})

type implementation = func(args ...ref.Val) ref.Val

func function(name string, body implementation, parameters ...*cel.Type) cel.EnvOption {
	return cel.Function(name, cel.Overload(fmt.Sprint(name, parameters), parameters, cel.DynType, cel.FunctionBinding(body)))
}

func method(name string, body implementation, parameters ...*cel.Type) cel.EnvOption {
	return cel.Function(name, cel.MemberOverload(fmt.Sprint(name, parameters), parameters, cel.DynType, cel.FunctionBinding(body)))
}

func text(v ref.Val) string { return v.Value().(string) }

// An opaque is a value of one of Kubernetes' own types, which rules can only pass to its functions and compare.
type opaque struct {
	of      *types.Type
	content any
}

func (o opaque) Type() ref.Type                 { return o.of }
func (o opaque) Value() any                     { return o.content }
func (o opaque) ConvertToType(ref.Type) ref.Val { return undecided() }

func (o opaque) ConvertToNative(reflect.Type) (any, error) { return o.content, nil }

func (o opaque) Equal(other ref.Val) ref.Val {
	return types.Bool(fmt.Sprint(o.content) == fmt.Sprint(other.Value()))
}

func listFunctions() []cel.EnvOption {
	list := cel.ListType(cel.DynType)
	return []cel.EnvOption{
		method("isSorted", func(args ...ref.Val) ref.Val {
			return types.Bool(slices.IsSortedFunc(items(args[0]), order))
		}, list),
		method("min", extreme(slices.MinFunc), list),
		method("max", extreme(slices.MaxFunc), list),
		method("sum", sum, list),
		method("indexOf", func(args ...ref.Val) ref.Val { return types.Int(index(items(args[0]), args[1])) }, list, cel.DynType),
		method("lastIndexOf", func(args ...ref.Val) ref.Val {
			all := items(args[0])
			slices.Reverse(all)
			if i := index(all, args[1]); i >= 0 {
				return types.Int(len(all) - 1 - i)
			}
			return types.IntNegOne
		}, list, cel.DynType),
	}
}

func items(list ref.Val) []ref.Val {
	var all []ref.Val
	for it := list.(traits.Lister).Iterator(); it.HasNext() == types.True; {
		all = append(all, it.Next())
	}
	return all
}

func index(all []ref.Val, wanted ref.Val) int {
	return slices.IndexFunc(all, func(item ref.Val) bool { return item.Equal(wanted) == types.True })
}

// order panics for values that have none, which the interpreter turns into an error that decides nothing.
func order(a, b ref.Val) int { return int(a.(traits.Comparer).Compare(b).(types.Int)) }

func extreme(pick func([]ref.Val, func(a, b ref.Val) int) ref.Val) implementation {
	return func(args ...ref.Val) ref.Val {
		if all := items(args[0]); len(all) > 0 {
			return pick(all, order)
		}
		return types.NewErr("an empty list has no extreme: out of bounds")
	}
}

func sum(args ...ref.Val) ref.Val {
	all := items(args[0])
	if len(all) == 0 {
		return types.IntZero
	}
	total := all[0]
	for _, item := range all[1:] {
		adder, ok := total.(traits.Adder)
		if !ok {
			return undecided()
		}
		total = adder.Add(item)
	}
	return total
}

func patternFunctions() []cel.EnvOption {
	findAll := func(args ...ref.Val) ref.Val {
		re, limit := language.Compile(text(args[1])), -1
		if re == nil {
			return undecided()
		}
		if len(args) > 2 {
			limit = int(args[2].(types.Int))
		}
		return types.NewStringList(types.DefaultTypeAdapter, re.FindAllString(text(args[0]), limit))
	}
	return []cel.EnvOption{
		method("findAll", findAll, cel.StringType, cel.StringType),
		method("findAll", findAll, cel.StringType, cel.StringType, cel.IntType),
		method("find", func(args ...ref.Val) ref.Val {
			if re := language.Compile(text(args[1])); re != nil {
				return types.String(re.FindString(text(args[0])))
			}
			return undecided()
		}, cel.StringType, cel.StringType),
	}
}

func urlFunctions() []cel.EnvOption {
	urlType := cel.OpaqueType("kubernetes.URL")
	isURL := func(v ref.Val) bool {
		valid, _ := formats.Keyword("uri").Check(text(v))
		return valid
	}
	part := func(name string, get func(*url.URL) any) cel.EnvOption {
		return method(name, func(args ...ref.Val) ref.Val {
			return types.DefaultTypeAdapter.NativeToValue(get(args[0].Value().(*url.URL)))
		}, urlType)
	}
	return []cel.EnvOption{
		function("isURL", func(args ...ref.Val) ref.Val { return types.Bool(isURL(args[0])) }, cel.StringType),
		function("url", func(args ...ref.Val) ref.Val {
			u, err := url.Parse(text(args[0]))
			if err != nil || !isURL(args[0]) {
				return types.NewErr("URL parse error")
			}
			return opaque{urlType, u}
		}, cel.StringType),
		part("getScheme", func(u *url.URL) any { return u.Scheme }),
		part("getHost", func(u *url.URL) any { return u.Host }),
		part("getHostname", func(u *url.URL) any { return u.Hostname() }),
		part("getPort", func(u *url.URL) any { return u.Port() }),
		part("getEscapedPath", func(u *url.URL) any { return u.EscapedPath() }),
		part("getQuery", func(u *url.URL) any { return map[string][]string(u.Query()) }),
	}
}

func formatFunctions() []cel.EnvOption {
	formatType := cel.OpaqueType("kubernetes.NamedFormat")
	options := []cel.EnvOption{
		function("format.named", func(args ...ref.Val) ref.Val {
			if formats.Named(text(args[0])) == nil {
				return types.OptionalNone
			}
			return types.OptionalOf(opaque{formatType, text(args[0])})
		}, cel.StringType),
		method("validate", func(args ...ref.Val) ref.Val {
			switch valid, certain := formats.Named(text(args[0])).Check(text(args[1])); {
			case !certain:
				return undecided()
			case valid:
				return types.OptionalNone
			}
			// The server's messages are not known here, only that there are some.
			return types.OptionalOf(undecided())
		}, formatType, cel.StringType),
	}
	for _, name := range formats.Names() {
		options = append(options, function("format."+name, func(...ref.Val) ref.Val { return opaque{formatType, name} }))
	}
	return options
}
