// Package syntax lists what a CEL rule mentions, which is where proofs and searches start.
package syntax

import (
	"slices"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"

	"github.com/crdbind/crdbind/internal/cel/celcheck"
	"github.com/crdbind/crdbind/internal/cel/celfield"
	"github.com/crdbind/crdbind/internal/memo"
)

// An Expression is the text of a rule, parsed.
type Expression struct {
	// Tree has its macros unexpanded, as plain calls. It is nil if the text is not CEL.
	Tree ast.Expr
	// Fields, Functions and Literals list what the rule mentions.
	Fields, Functions []string
	Literals          []any
	// Patterns lists the literals that it uses as regular expressions.
	Patterns []string

	// tested lists the fields in has(), once for each test.
	tested []string
}

// Reads reports whether the rule uses a field's value, beyond testing that it is there.
func (e *Expression) Reads(field string) bool {
	count := func(names []string) int {
		return len(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name != field }))
	}
	return count(e.Fields) > count(e.tested)
}

// Parse reads a rule's text. Callers share the result.
func Parse(text string) *Expression { return parse(text) }

var parse = memo.Of(func(text string) *Expression {
	e := &Expression{}
	if tree, err := celcheck.Syntax(text); err == nil {
		e.Tree = tree
		ast.PreOrderVisit(tree, ast.NewExprVisitor(e.note))
	}
	return e
})

func (e *Expression) note(node ast.Expr) {
	switch node.Kind() {
	case ast.SelectKind:
		e.Fields = append(e.Fields, celfield.Unescape(node.AsSelect().FieldName()))
	case ast.LiteralKind:
		e.Literals = append(e.Literals, node.AsLiteral().Value())
	case ast.CallKind:
		call := node.AsCall()
		e.Functions = append(e.Functions, call.FunctionName())
		for _, arg := range call.Args() {
			if call.FunctionName() == operators.Has {
				e.tested = append(e.tested, celfield.Unescape(arg.AsSelect().FieldName()))
			}
			if text, ok := arg.AsLiteral().(types.String); ok {
				e.noteArgument(call.FunctionName(), string(text))
			}
		}
	}
}

func (e *Expression) noteArgument(function, text string) {
	switch function {
	case operators.OptSelect:
		e.Fields = append(e.Fields, celfield.Unescape(text))
	case operators.In, operators.Index, operators.OptIndex:
		e.Fields = append(e.Fields, text)
	case "matches", "find", "findAll":
		e.Patterns = append(e.Patterns, text)
	}
}
