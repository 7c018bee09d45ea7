package rules

import (
	"github.com/crdbind/crdbind/emitters/cue/internal/logic"
	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/internal/cel/celrule"
)

var ascending = syntax.Builtin("list.Ascending")

var listFunctions = map[string]translation{
	"size": builtin("len"), "slice": slice, "reverse": builtin("list.Reverse"), "distinct": distinct,
	"list<int>.sum()": ordered(builtin("list.Sum")),
	"isSorted":        ordered(builtin("list.IsSorted", ascending)),
	"sort":            ordered(builtin("list.Sort", ascending)),
	"min":             ordered(least(ascending)),
	"max":             ordered(least(syntax.Builtin("list.Descending"))),
	"+(list<A>, list<A>)": func(c call) value {
		if isKeyed(c.Args[0].Type.Schema) {
			return c.lacks("joining a list that is a set or a map")
		}
		return c.gives(syntax.Call("list.Concat", syntax.List(c.args...)))
	},
	"lists.range": func(c call) value {
		return c.gives(syntax.Call("list.Range", syntax.Int(0), c.args[0], syntax.Int(1)))
	},
	"sets.contains":   func(c call) value { return c.tests(always(c.eachIn(1, 0))) },
	"sets.intersects": func(c call) value { return c.tests(logic.Some(c.eachIn(1, 0))) },
	"sets.equivalent": func(c call) value { return c.tests(logic.And(always(c.eachIn(1, 0)), always(c.eachIn(0, 1)))) },
}

// ordered is for the functions of a list whose items CUE must be able to compare.
func ordered(translate translation) translation {
	return func(c call) value {
		if elem := c.Args[0].Type.Elem; elem == nil || elem.Nullable || !isNumber(elem) && elem.Kind != celrule.String {
			return c.lacks("%s on a %s", c.Name, c.Args[0].Type)
		}
		return translate(c)
	}
}

func least(order syntax.Expr) translation {
	return func(c call) value {
		filled := logic.Compare(syntax.Call("len", c.args[0]), ">", syntax.Int(0))
		return c.gives(syntax.Index(syntax.Call("list.Sort", c.args[0], order), syntax.Int(0))).where(filled)
	}
}

func slice(c call) value {
	within := logic.Compare(c.args[2], "<=", syntax.Call("len", c.args[0]))
	return failing("list.Slice")(c).where(within)
}

func distinct(c call) value {
	list, elem := c.args[0], c.Args[0].Type.Elem
	index, item := syntax.Variable("i", c.taken), syntax.Variable("member", c.taken)
	repeats := c.contains(syntax.Call("list.Take", list, syntax.Name(index)), elem, syntax.Name(item), elem)
	clauses := append([]syntax.Expr{syntax.For(index, item, list)}, logic.Not(repeats).Clauses()...)
	return c.gives(syntax.List(syntax.Yield(clauses, syntax.Name(item))))
}

// eachIn gives a loop through one list, and the test that its item is in another.
func (c call) eachIn(from, in int) (syntax.Expr, *logic.Condition) {
	item := syntax.Variable("member", c.taken)
	found := c.contains(c.args[in], c.Args[in].Type.Elem, syntax.Name(item), c.Args[from].Type.Elem)
	return syntax.For("", item, c.args[from]), found
}

var kubernetesFunctions = map[string]translation{
	"url":       parser("toURL"),
	"isURL":     func(c call) value { return c.tests(hasFormat(c.args[0], "URI")) },
	"getScheme": member("scheme"), "getHost": member("host"), "getHostname": member("hostname"),
	"getPort": member("port"), "getQuery": member("query"),

	"ip(string)": parser("toIP"), "isIP": parses("toIP"),
	"ip.isCanonical": func(c call) value {
		canonical := syntax.Apply("toIP", c.args[0])
		return boolean(logic.Compare(canonical, "==", c.args[0]), logic.Exists(canonical))
	},
	"family": func(c call) value {
		return c.gives(syntax.Choose(logic.Compare(c.args[0], "=~", syntax.String(":")).Clauses(), syntax.Int(6), syntax.Int(4)))
	},
	"isUnspecified": builtin("net.UnspecifiedIP"), "isLoopback": builtin("net.LoopbackIP"),
	"isLinkLocalMulticast": builtin("net.LinkLocalMulticastIP"), "isLinkLocalUnicast": builtin("net.LinkLocalUnicastIP"),
	"isGlobalUnicast": builtin("net.GlobalUnicastIP"),

	"cidr": parser("toCIDR"), "isCIDR": parses("toCIDR"),
	"cidr.ip()":    func(c call) value { return c.gives(address(c.args[0])) },
	"prefixLength": func(c call) value { return c.gives(prefixLength(c.args[0])) },
	"masked":       func(c call) value { return c.gives(syntax.Apply("toMasked", c.args[0])) },
	"isMask": func(c call) value {
		return c.tests(logic.Compare(syntax.Apply("toMasked", c.args[0]), "==", c.args[0]))
	},
	"containsIP": contained("toIP", func(outer, ip syntax.Expr) *logic.Condition {
		return logic.Holds(syntax.Call("net.InCIDR", ip, outer))
	}),
	"containsCIDR": contained("toCIDR", func(outer, inner syntax.Expr) *logic.Condition {
		return logic.And(logic.Holds(syntax.Call("net.InCIDR", address(inner), outer)), logic.Compare(prefixLength(outer), "<=", prefixLength(inner)))
	}),

	"quantity": parser("toQuantity"), "isQuantity": parses("toQuantity"),
	"isGreaterThan": comparison(">"), "isLessThan": comparison("<"), "add": arithmetic("+"), "sub": arithmetic("-"),
	"quantity.compareTo(quantity)": func(c call) value { return c.gives(order(c.args[0], c.args[1])) },
	"sign":                         func(c call) value { return c.gives(order(c.args[0], syntax.Int(0))) },
}

func member(name string) translation {
	return func(c call) value { return c.gives(syntax.Select(c.args[0], name)) }
}

func address(cidr syntax.Expr) syntax.Expr {
	return syntax.Index(syntax.Call("strings.Split", cidr, syntax.String("/")), syntax.Int(0))
}

func prefixLength(cidr syntax.Expr) syntax.Expr {
	return syntax.Select(syntax.Call("net.ParseCIDR", cidr), "prefix_len")
}

// contained is for the methods of a CIDR whose argument may be a string, which the helper then reads.
func contained(helper string, test func(outer, inner syntax.Expr) *logic.Condition) translation {
	return func(c call) value {
		if c.kind(1) != celrule.String {
			return c.tests(test(c.args[0], c.args[1]))
		}
		inner := syntax.Apply(helper, c.args[1])
		return boolean(test(c.args[0], inner), logic.Exists(inner))
	}
}

// order gives -1, 0 or 1.
func order(a, b syntax.Expr) syntax.Expr {
	notLess := syntax.Choose(logic.Compare(a, ">", b).Clauses(), syntax.Int(1), syntax.Int(0))
	return syntax.Choose(logic.Compare(a, "<", b).Clauses(), syntax.Int(-1), notLess)
}
