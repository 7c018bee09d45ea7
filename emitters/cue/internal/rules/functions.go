package rules

import (
	"regexp"
	"slices"
	"time"

	"github.com/crdbind/crdbind/emitters/cue/internal/logic"
	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/internal/cel/celrule"
)

// A call is a use of a function whose arguments are all defined, and are of the types that it takes.
type call struct {
	*translator
	*celrule.Expr
	overload *celrule.Overload
	args     []syntax.Expr
}

// A translation gives the value of a call.
type translation func(call) value

// translations is keyed by an overload's signature, or by a function's name where that serves all of its forms.
var translations = map[string]translation{}

func init() {
	for _, library := range []map[string]translation{numberFunctions, stringFunctions, listFunctions, kubernetesFunctions} {
		for key, translate := range library {
			translations[key] = translate
		}
	}
}

// function translates a call that evaluates all of its arguments. An argument that is an integer or a string picks
// the overload when the rule runs.
func (t *translator) function(e *celrule.Expr, args []value) value {
	codes, defined := make([]syntax.Expr, len(args)), make([]*logic.Condition, len(args))
	for i, arg := range args {
		codes[i], defined[i] = arg.expr(), arg.defined
	}
	result := undefined
	for i, overload := range slices.Backward(e.Overloads) {
		translate := translations[overload.Signature]
		if translate == nil {
			translate = translations[e.Name]
		}
		if translate == nil {
			return t.lacks("%s", overload.Signature)
		}
		var fits []*logic.Condition
		for j, arg := range e.Args {
			if kind := overload.Params[j].Kind; arg.Type.Kind == celrule.Dyn && len(kind) > 1 {
				fits = append(fits, hasKind(codes[j], arg.Type, kind))
			}
		}
		applies := logic.And(fits...)
		v := translate(call{t, e, overload, codes}).where(applies)
		if i < len(e.Overloads)-1 {
			v = choose(applies, v, result)
		}
		result = v
	}
	return result.where(logic.And(defined...))
}

// gives is the value of code that cannot fail.
func (c call) gives(code syntax.Expr) value { return typed(code, logic.True, c.Type) }

// tries is the value of code that fails for the same arguments as the function does.
func (c call) tries(code syntax.Expr) value { return typed(code, logic.Exists(code), c.Type) }

func (c call) tests(test *logic.Condition) value { return boolean(test, logic.True) }

func (c call) unsupported() value { return c.lacks("%s", c.overload.Signature) }

// kind gives the kind that the overload takes for an argument.
func (c call) kind(i int) celrule.Kind { return c.overload.Params[i].Kind }

// text gives an argument that is a string literal.
func (c call) text(i int) (string, bool) {
	text, ok := c.Args[i].Value.(string)
	return text, ok
}

// builtin calls a function of CUE's with the same arguments, and then any extra ones.
func builtin(name string, extra ...syntax.Expr) translation {
	return func(c call) value { return c.gives(syntax.Call(name, slices.Concat(c.args, extra)...)) }
}

// failing is [builtin] for a function that may fail.
func failing(name string, extra ...syntax.Expr) translation {
	return func(c call) value { return c.tries(syntax.Call(name, slices.Concat(c.args, extra)...)) }
}

// parser applies a helper that has no result for a string that it cannot read.
func parser(helper string) translation {
	return func(c call) value { return c.tries(syntax.Apply(helper, c.args[0])) }
}

// parses tests whether a [parser] has a result.
func parses(helper string) translation {
	return func(c call) value { return c.tests(logic.Exists(syntax.Apply(helper, c.args[0]))) }
}

func identity(c call) value { return c.gives(c.args[0]) }

func comparison(operator string) translation {
	return func(c call) value {
		if kind := c.kind(0); kind == celrule.Bool || kind == celrule.Semver {
			return c.unsupported()
		}
		return c.tests(logic.Compare(c.args[0], operator, c.args[1]))
	}
}

// arithmetic leaves doubles out: CUE computes in decimal, and so rounds differently.
func arithmetic(operator string) translation {
	return func(c call) value {
		if c.kind(0) == celrule.Double {
			return c.unsupported()
		}
		return c.gives(syntax.Binary(c.args[0], operator, c.args[1]))
	}
}

func division(function string) translation {
	return func(c call) value {
		if c.kind(0) == celrule.Double {
			return c.unsupported()
		}
		defined := logic.Compare(c.args[1], "!=", syntax.Int(0))
		if divisor, fixed := c.Args[1].Value.(int64); fixed {
			defined = logic.Constant(divisor != 0)
		}
		return c.gives(syntax.Call(function, c.args...)).where(defined)
	}
}

func inUnits(unit time.Duration) translation {
	return func(c call) value { return c.gives(syntax.Call("quo", c.args[0], syntax.Int(int64(unit)))) }
}

var numberFunctions = map[string]translation{
	"<": comparison("<"), "<=": comparison("<="), ">": comparison(">"), ">=": comparison(">="),
	"+": arithmetic("+"), "-": arithmetic("-"), "*": arithmetic("*"), "/": division("quo"), "%": division("rem"),
	"neg": func(c call) value { return c.gives(syntax.Unary("-", c.args[0])) },

	"bool(bool)": identity, "int(int)": identity, "int(uint)": identity, "uint(uint)": identity, "uint(int)": identity,
	"double(double)": identity, "double(int)": identity, "double(uint)": identity,
	"int(double)": builtin("math.Trunc"), "int(string)": failing("strconv.Atoi"),

	"duration(duration)": identity, "timestamp(timestamp)": identity, "timestamp(string)": parser("toTimestamp"),
	"duration.getHours()": inUnits(time.Hour), "duration.getMinutes()": inUnits(time.Minute),
	"duration.getSeconds()": inUnits(time.Second), "duration.getMilliseconds()": inUnits(time.Millisecond),
	"duration(string)": func(c call) value {
		text, _ := c.text(0)
		if _, err := time.ParseDuration(text); err == nil {
			return builtin("time.ParseDuration")(c)
		}
		return failing("time.ParseDuration")(c)
	},
}

var stringFunctions = map[string]translation{
	"string(string)": identity, "string(ip)": identity, "string(cidr)": identity,
	"string(int)": interpolate, "string(uint)": interpolate, "string(bool)": interpolate,

	"size(string)": runeCount, "string.size()": runeCount,
	"contains": builtin("strings.Contains"), "startsWith": builtin("strings.HasPrefix"), "endsWith": builtin("strings.HasSuffix"),
	"trim":                 builtin("strings.TrimSpace"),
	"lowerAscii":           func(c call) value { return c.gives(syntax.Apply("toLowerASCII", c.args[0])) },
	"upperAscii":           func(c call) value { return c.gives(syntax.Apply("toUpperASCII", c.args[0])) },
	"string.split(string)": builtin("strings.Split"), "string.split(string, int)": builtin("strings.SplitN"),
	"list<string>.join()": builtin("strings.Join", syntax.String("")), "list<string>.join(string)": builtin("strings.Join"),
	"string.replace(string, string)":      builtin("strings.Replace", syntax.Int(-1)),
	"string.replace(string, string, int)": builtin("strings.Replace"),
	"substring":                           substring, "charAt": charAt,
	"string.indexOf(string)": position(`(?s)^(.*?)`), "string.lastIndexOf(string)": position(`(?s)^(.*)`),

	"matches": withPattern(func(c call, matches *logic.Condition) value { return c.tests(matches) }),
	"find": withPattern(func(c call, matches *logic.Condition) value {
		return c.gives(syntax.Choose(matches.Clauses(), syntax.Call("regexp.Find", c.args[1], c.args[0]), syntax.String("")))
	}),
	"string.findAll(string)": withPattern(func(c call, matches *logic.Condition) value {
		found := syntax.Call("regexp.FindAll", c.args[1], c.args[0], syntax.Int(-1))
		return c.gives(syntax.Choose(matches.Clauses(), found, syntax.List()))
	}),
}

func interpolate(c call) value { return c.gives(syntax.Text(c.args[0])) }

func runes(text syntax.Expr) syntax.Expr {
	return syntax.Call("len", syntax.Call("strings.Runes", text))
}

func runeCount(c call) value { return c.gives(runes(c.args[0])) }

func substring(c call) value {
	end := runes(c.args[0])
	if len(c.args) == 3 {
		end = c.args[2]
	}
	return c.tries(syntax.Call("strings.SliceRunes", c.args[0], c.args[1], end))
}

// charAt gives "" for the place just past the end.
func charAt(c call) value {
	text, index := c.args[0], c.args[1]
	character := c.tries(syntax.Call("strings.SliceRunes", text, index, syntax.Binary(index, "+", syntax.Int(1))))
	return choose(logic.Compare(index, "==", runes(text)), c.gives(syntax.String("")), character)
}

// position counts the characters before a substring, which the pattern takes as its group.
func position(before string) translation {
	return func(c call) value {
		pattern := syntax.Binary(syntax.String(before), "+", syntax.Call("regexp.QuoteMeta", c.args[1]))
		prefix := syntax.Index(syntax.Call("regexp.FindSubmatch", pattern, c.args[0]), syntax.Int(1))
		found := logic.Holds(syntax.Call("strings.Contains", c.args...))
		return c.gives(syntax.Choose(found.Clauses(), runes(prefix), syntax.Int(-1)))
	}
}

// withPattern is for the functions whose second argument is a pattern, and which fail if it is malformed.
func withPattern(translate func(c call, matches *logic.Condition) value) translation {
	return func(c call) value {
		valid := logic.Exists(syntax.Binary(syntax.String(""), "=~", c.args[1]))
		if pattern, fixed := c.text(1); fixed {
			_, err := regexp.Compile(pattern)
			valid = logic.Constant(err == nil)
		}
		return translate(c, logic.Compare(c.args[0], "=~", c.args[1])).where(valid)
	}
}
