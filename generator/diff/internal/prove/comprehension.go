package prove

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"

	"github.com/crdbind/crdbind/generator/diff/internal/syntax"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celfield"
)

// A universal is something known to be true of every element of a list or key of a map.
type universal struct {
	over  string
	holds func(w *world, element term) bool
}

// boundVariables gives the number of leading arguments that a macro binds, which is 0 for a function.
func boundVariables(c ast.CallExpr) int {
	switch name, count := c.FunctionName(), len(c.Args()); {
	case !c.IsMemberFunction() || count < 2 || c.Args()[0].Kind() != ast.IdentKind:
		return 0
	case strings.HasPrefix(name, "transform"), count == 3 && slices.Contains([]string{"all", "exists", "exists_one", "existsOne"}, name):
		return 2
	case slices.Contains([]string{"all", "exists", "exists_one", "filter", "map", "optMap", "optFlatMap", "sortBy"}, name):
		return 1
	}
	return 0
}

func (w *world) comprehension(e ast.Expr, variables *scope) term {
	c := e.AsCall()
	macro := c.FunctionName()
	if len(c.Args()) != 2 || !slices.Contains([]string{operators.All, operators.Exists, operators.ExistsOne, operators.Filter}, macro) {
		return w.unknown(canonical(e, variables))
	}
	body := func(w *world, element term) term {
		return w.truth(w.evaluate(c.Args()[1], &scope{c.Args()[0].AsIdent(), element, variables}))
	}
	switch target := w.evaluate(c.Target(), variables).(type) {
	case []term:
		return w.unroll(macro, target, body)
	case *symbol:
		// Every macro here has a plain result if its body has the same truth throughout: all if true, the others if false.
		usual := macro == operators.All
		throughout := func(w *world, element term) bool { return body(w, element) == usual }
		key := canonical(e, variables)
		if !w.asked(failing(key)) && w.forEach(target, throughout) {
			return w.unroll(macro, nil, body)
		}
		result := w.unknown(key)
		if (usual || macro == operators.Exists) && w.truth(result) == usual {
			w.universals = append(w.universals, universal{target.key, throughout})
		}
		if s, ok := result.(*symbol); ok && macro == operators.Filter {
			s.old = &model.Schema{Type: model.Array, PreserveUnknownFields: true}
		}
		return result
	}
	return failure{}
}

func (w *world) unroll(macro string, elements []term, body func(*world, term) term) term {
	if macro == operators.All || macro == operators.Exists {
		return junction(macro == operators.Exists, len(elements), func(i int) term { return body(w, elements[i]) })
	}
	chosen := []term{}
	for _, element := range elements {
		switch result := body(w, element); {
		case failed(result):
			return result
		case result == true:
			chosen = append(chosen, element)
		}
	}
	if macro == operators.ExistsOne {
		return len(chosen) == 1
	}
	return chosen
}

// forEach proves a claim of an arbitrary element, from its schema and from what is known of all elements.
func (w *world) forEach(collection *symbol, claim func(*world, term) bool) bool {
	var known []universal
	for outer := w; outer != nil; outer = outer.parent {
		known = append(known, outer.universals...)
	}
	return w.always(func(w *world) bool {
		element := w.element(collection, call("any", collection, w.depth))
		refutes := func(u universal) bool { return u.over == collection.key && !u.holds(w, element) }
		return slices.ContainsFunc(known, refutes) || claim(w, element)
	})
}

// Canonical gives a text that is equal for rules which differ only in spacing, quotes, brackets and variable names.
func Canonical(rule string) string {
	if tree := syntax.Parse(rule).Tree; tree != nil {
		return canonical(tree, nil)
	}
	return rule
}

// canonical prints an expression with each variable replaced by its value, or by the depth at which it is bound.
func canonical(e ast.Expr, variables *scope) string {
	var b strings.Builder
	write(&b, e, variables, 0)
	return b.String()
}

func write(b *strings.Builder, e ast.Expr, variables *scope, depth int) {
	group := func(head string, variables *scope, parts ...ast.Expr) {
		b.WriteString(head + "(")
		for _, part := range parts {
			write(b, part, variables, depth+1)
			b.WriteByte(',')
		}
		b.WriteByte(')')
	}
	switch e.Kind() {
	case ast.LiteralKind:
		fmt.Fprintf(b, "%T(%#[1]v)", e.AsLiteral())
	case ast.IdentKind:
		if v, bound := variables.find(e.AsIdent()); bound {
			b.WriteString(keyOf(v))
		} else {
			b.WriteString(e.AsIdent())
		}
	case ast.SelectKind:
		group("."+strconv.Quote(celfield.Unescape(e.AsSelect().FieldName())), variables, e.AsSelect().Operand())
	case ast.ListKind:
		group(fmt.Sprint(e.AsList().OptionalIndices()), variables, e.AsList().Elements()...)
	case ast.MapKind:
		b.WriteByte('{')
		for _, entry := range e.AsMap().Entries() {
			group(strconv.FormatBool(entry.AsMapEntry().IsOptional()), variables, entry.AsMapEntry().Key(), entry.AsMapEntry().Value())
		}
		b.WriteByte('}')
	case ast.StructKind:
		b.WriteString(e.AsStruct().TypeName())
		for _, field := range e.AsStruct().Fields() {
			group("{"+field.AsStructField().Name(), variables, field.AsStructField().Value())
		}
	case ast.CallKind:
		c := e.AsCall()
		if c.IsMemberFunction() {
			group("on", variables, c.Target())
		}
		for i, name := range c.Args()[:boundVariables(c)] {
			variables = &scope{name.AsIdent(), &symbol{key: fmt.Sprintf("#%d.%d", depth, i)}, variables}
		}
		group(c.FunctionName(), variables, c.Args()...)
	}
}
