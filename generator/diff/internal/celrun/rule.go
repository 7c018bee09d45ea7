// Package celrun reads and runs validation rules as the API server does on a create.
package celrun

import (
	"slices"
	"strings"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/parser"

	"github.com/crdbind/crdbind/generator/diff/internal/memo"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celfield"
)

// An Expression is the text of a rule, parsed.
type Expression struct {
	// Tree has its macros unexpanded, as plain calls. It is nil if the text is not CEL.
	Tree ast.Expr
	// UsesOldSelf marks a transition rule.
	UsesOldSelf bool
	// Fields, Functions and Literals list what the rule mentions.
	Fields, Functions []string
	Literals          []any
	// Patterns lists the literals that it uses as regular expressions.
	Patterns []string

	// tested lists the fields in has(), once for each test.
	tested  []string
	program func() cel.Program
}

// Reads reports whether the rule uses a field's value, beyond testing that it is there.
func (e *Expression) Reads(field string) bool {
	count := func(names []string) int {
		return len(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name != field }))
	}
	return count(e.Fields) > count(e.tested)
}

var expressions memo.Map[*Expression]

// Parse reads a rule's text.
func Parse(text string) *Expression {
	return expressions.Get(text, func() *Expression {
		e := &Expression{program: sync.OnceValue(func() cel.Program { return plan(text) })}
		if tree := parse(text); tree != nil {
			e.Tree = tree.Expr()
			ast.PreOrderVisit(e.Tree, ast.NewExprVisitor(e.note))
		}
		return e
	})
}

func parse(text string, macros ...parser.Macro) *ast.AST {
	// The default parser takes longer to warm up than a whole diff may.
	p, err := parser.NewParser(parser.EnablePrattParser(true), parser.EnableOptionalSyntax(true), parser.Macros(macros...))
	if err != nil {
		return nil
	}
	tree, problems := p.Parse(common.NewTextSource(text))
	if len(problems.GetErrors()) > 0 {
		return nil
	}
	return tree
}

func (e *Expression) note(node ast.Expr) {
	switch node.Kind() {
	case ast.IdentKind:
		e.UsesOldSelf = e.UsesOldSelf || node.AsIdent() == "oldSelf"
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

// costLimit is a tenth of the server's, which counts a little differently.
const costLimit = 100_000

// plan gives nil for a rule that calls a function which the environment lacks.
func plan(text string) cel.Program {
	env, err := environment()
	if err != nil {
		return nil
	}
	tree := parse(text, env.Macros()...)
	if tree == nil {
		return nil
	}
	known := true
	ast.PreOrderVisit(tree.Expr(), ast.NewExprVisitor(func(node ast.Expr) {
		if call := node.AsCall(); node.Kind() == ast.CallKind {
			known = known && (env.HasFunction(call.FunctionName()) || env.HasFunction(call.Target().AsIdent()+"."+call.FunctionName()))
		}
	}))
	program, err := env.PlanProgram(tree, cel.CostLimit(costLimit))
	if err != nil || !known {
		return nil
	}
	return program
}

// OnCreate reports whether the server runs a rule when there is no old object.
func OnCreate(rule model.Rule) bool { return rule.OptionalOldSelf || !Parse(rule.Rule).UsesOldSelf }

// Run reports whether a stored value of s passes a rule, and whether that is certain.
func Run(rule model.Rule, s *model.Schema, self any) (passes, certain bool) {
	if !OnCreate(rule) {
		return true, true
	}
	program := Parse(rule.Rule).program()
	if program == nil {
		return false, false
	}
	result, _, err := program.Eval(map[string]any{"self": convert(s, self), "oldSelf": types.OptionalNone})
	if err != nil {
		return false, slices.ContainsFunc(serverErrors, func(text string) bool { return strings.Contains(err.Error(), text) })
	}
	verdict, certain := result.(types.Bool)
	return bool(verdict), certain
}

// serverErrors tells the errors that the server meets too, and refuses an object for. Any other may come from running
// the rule without types.
var serverErrors = []string{"no such key", "out of bounds", "by zero", "optional.none() dereference", "type conversion error from 'string'", "parse error"}
