package celts

import (
	"slices"

	"github.com/crdbind/crdbind/internal/cel/celrule"
)

// A loop is a macro's range, and the function that it calls on each part.
type loop struct {
	items code
	// inner has the macro's variables, which are the parameters.
	inner      scope
	parameters []code
	// takesPair is set when the parameters are the halves of one array.
	takesPair bool
}

func (c *compiler) macro(s scope, e *celrule.Expr) code {
	over := c.typed(s, e.Args[0], e.Args[0].Type.Kind)
	if over.constant == (doomed{}) || over.constant == (empty{}) {
		return over
	}
	l, body := c.loop(s, e, over), e.Args[len(e.Args)-1]
	switch e.Name {
	case "all", "exists":
		return l.quantify(e, c.typed(l.inner, body, celrule.Bool))
	case "exists_one":
		return identical(fill("$0.filter($1).length", l.items, l.function(c.typed(l.inner, body, celrule.Bool))).widened(), literal(1))
	case "filter":
		return fill("$0.filter($1)", l.items, l.predicate(e, c.typed(l.inner, body, celrule.Bool)))
	case "sortBy":
		return throwing("celLists.sortBy($0, $1)", l.items, l.function(c.expr(l.inner, body)))
	case "optMap", "optFlatMap":
		return fill("cel.optMap($0, $1)", l.items, l.function(c.expr(l.inner, body)))
	case "transformMap":
		key := l.inner.lookup(e.Variables[0]).value
		return fill("cel.merge($0)", c.transform(l, e, func(s scope) code {
			return mapOf(mapMember(key, e.Type.Key, c.expr(s, body)))
		}))
	case "transformMapEntry":
		return throwing("cel.merge($0)", c.transform(l, e, func(s scope) code { return c.typed(s, body, celrule.Map) }))
	}
	return c.transform(l, e, func(s scope) code { return c.expr(s, body) })
}

func (c *compiler) loop(s scope, e *celrule.Expr, over code) loop {
	// A macro that gives back the items themselves needs them decoded. The others decode only what they read.
	isRaw := false
	if e.Name != "filter" && e.Name != "sortBy" || e.Args[0].Type.Kind == celrule.Map {
		over, isRaw = over.undecoded()
	}
	l := loop{items: over, inner: s.enclosed()}
	isMap := e.Args[0].Type.Kind == celrule.Map
	for i, name := range e.Variables {
		var parameter code
		l.inner, parameter = l.inner.parameter(name)
		isKey := i == 0 && (isMap || len(e.Variables) == 2)
		parameter.narrowed = over.narrowed && !isKey
		l.inner = l.inner.with(name, parameter, isRaw && !isKey)
		l.parameters = append(l.parameters, parameter)
		if isKey {
			l.inner = l.inner.knowing(facts{{place: placeOf(over, parameter), claim: present, isHidden: true}})
		}
	}
	if isMap {
		l.takesPair = len(e.Variables) == 2
		l.items = mapItems(over, e.Args[0].Type.Key.Kind, l.takesPair)
	} else {
		slices.Reverse(l.parameters)
	}
	return l
}

// mapItems lists a map's keys or pairs. It turns a key back from text, unless it is a string.
func mapItems(m code, keys celrule.Kind, asPairs bool) code {
	key := map[string]string{"number": "Number(key)", "boolean": `key === "true"`}[primitives[keys]]
	switch {
	case key == "" && asPairs:
		return fill("cel.entries($0)", m)
	case key == "":
		return fill("cel.keys($0)", m)
	case asPairs:
		return fill("cel.entries($0).map(([key, value]) => ["+key+", value] as const)", m)
	}
	return fill("cel.keys($0).map((key) => "+key+")", m)
}

func (l loop) head(body code) string {
	list := parameterList(body, l.parameters...)
	if l.takesPair && list != "" {
		return "([" + list + "])"
	}
	return "(" + list + ")"
}

func (l loop) function(body code) code { return arrow(l.head(body), body) }

// predicate states the result of a test on the item itself, or TypeScript would narrow the whole list by it.
func (l loop) predicate(e *celrule.Expr, test code) code {
	narrowsItem := slices.ContainsFunc(test.whenTrue, func(f fact) bool { return f.place == l.parameters[0].place })
	if narrowsItem && e.VariableTypes()[len(e.Variables)-1].Kind != celrule.Bool {
		return arrow(l.head(test)+": boolean", test)
	}
	return l.function(test)
}

func (l loop) quantify(e *celrule.Expr, test code) code {
	switch {
	case test.fails:
		return fill("cel."+e.Name+"($0, $1)", l.items, l.function(test)).widened()
	case e.Name == "all":
		return fill("$0.every($1)", l.items, l.predicate(e, test)).widened()
	}
	return fill("$0.some($1)", l.items, l.function(test)).widened()
}

// transform lists a result for each item that passes the macro's filter, if it has one.
func (c *compiler) transform(l loop, e *celrule.Expr, result func(scope) code) code {
	if len(e.Args) == 2 {
		return fill("$0.map($1)", l.items, l.function(result(l.inner)))
	}
	kept := choose(l.inner, c.typed(l.inner, e.Args[1], celrule.Bool),
		func(s scope) code { return fill("[$0]", result(s)) },
		func(scope) code { return fill("[]") })
	return fill("$0.flatMap($1)", l.items, l.function(kept))
}
