// Package celcheck parses a CRD's rules and checks their types against a schema, as the API server does, with cel-go's
// own checker. Whatever runs a rule, estimates its cost or prints it in another language starts from here.
package celcheck

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"cel.dev/cel-go/common"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/parser"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/cellib"
	"github.com/crdbind/crdbind/internal/memo"
)

// The variables that a rule starts with.
const (
	Self    = "self"
	OldSelf = "oldSelf"
)

// A Rule is a validation rule whose types are right.
type Rule struct {
	model.Rule
	// Test must be true. An error in it refuses the object too.
	Test *Expression
	// Wording is the messageExpression. It is nil if there is none, or if WordingError says why it cannot be used.
	Wording      *Expression
	WordingError error
	// Transition is set when the rule needs a stored value. Ratcheting never excuses such a rule.
	Transition bool
}

// An Expression is a checked tree, and the schema that it was checked on.
type Expression struct {
	*typedTree
	self *model.Schema
}

// Check reads a rule on the schema that carries it; for the root of a kind, pass it through [Resource].
// The error completes the sentence "the rule cannot be compiled: …".
func Check(rule model.Rule, self *model.Schema) (*Rule, error) {
	if !Visible(self) {
		return nil, errors.New("CEL has no type for this schema")
	}
	test, err := check(rule.Rule, types.BoolType, self, rule.OptionalOldSelf)
	if err != nil {
		return nil, err
	}
	checked := &Rule{Rule: rule, Test: test, Transition: UsesOldSelf(rule.Rule)}
	if rule.MessageExpression != "" {
		checked.Wording, checked.WordingError = check(rule.MessageExpression, types.StringType, self, rule.OptionalOldSelf)
	}
	return checked, nil
}

func check(text string, want *types.Type, self *model.Schema, optionalOld bool) (*Expression, error) {
	checked, err := typed(text, self, optionalOld)
	if err != nil {
		return nil, err
	}
	if got := checked.ast.GetType(checked.ast.Expr().ID()); !got.IsExactType(want) {
		return nil, fmt.Errorf("it gives a value of type %s where it needs a %s", got, want)
	}
	return &Expression{checked, self}, nil
}

// Message gives what the server says of a broken rule, unless its messageExpression gives a usable text.
func Message(rule model.Rule) string {
	if rule.Message == "" {
		return "failed rule: " + strings.TrimSpace(rule.Rule)
	}
	return strings.TrimSpace(rule.Message)
}

// UpdateOnly reports whether a rule compares with the stored object, so that a create does not run it.
func UpdateOnly(rule model.Rule) bool { return !rule.OptionalOldSelf && UsesOldSelf(rule.Rule) }

// UsesOldSelf reports whether an expression reads a variable of that name. The server counts a macro's variable too.
func UsesOldSelf(text string) bool { return strings.Contains(text, OldSelf) && mentionsOldSelf(text) }

var mentionsOldSelf = memo.Of(func(text string) (found bool) {
	if tree, _, err := parse(text); err == nil {
		ast.PreOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
			found = found || e.Kind() == ast.IdentKind && strings.TrimPrefix(e.AsIdent(), ".") == OldSelf
		}))
	}
	return found
})

// Syntax gives the tree of an expression with no types, and with its macros as the calls that they were written as.
func Syntax(text string) (ast.Expr, error) {
	tree, _, err := parse(text)
	if err != nil {
		return nil, err
	}
	return asWritten(tree), nil
}

// Syntax is the function of that name for a checked expression. A qualified function is one call, as ip.isCanonical.
func (e *Expression) Syntax() ast.Expr { return asWritten(e.ast) }

// The default parser takes longer to warm up than a whole run may.
var newParser = sync.OnceValues(func() (*parser.Parser, error) {
	return parser.NewParser(parser.EnablePrattParser(true), parser.EnableOptionalSyntax(true),
		parser.Macros(cellib.Env().Macros()...), parser.PopulateMacroCalls(true))
})

func parse(text string) (*ast.AST, common.Source, error) {
	p, err := newParser()
	if err != nil {
		return nil, nil, err
	}
	source := common.NewTextSource(text)
	tree, problems := p.Parse(source)
	if list := problems.GetErrors(); len(list) > 0 {
		return nil, nil, fmt.Errorf("it is not valid CEL: %s", strings.TrimPrefix(list[0].Message, "Syntax error: "))
	}
	return tree, source, nil
}
