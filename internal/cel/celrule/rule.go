// Package celrule prepares a CRD's rules for the emitters that print them in another language. It takes the tree that
// package celcheck has checked, and adds what a printer needs beyond CEL's own types: the schema that a value comes
// from, whether it can be null, and the members of an enum or of a dynamic type.
package celrule

import (
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
)

// A Rule is a validation rule, ready to be compiled. The server does not run it on a null.
type Rule struct {
	// Test must be true. An error in it refuses the object too.
	Test *Expr
	// Message is what the server says when Test is false and MessageExpression gives no usable text.
	Message string
	// MessageExpression is nil when there is none. On a create, reading oldSelf in it is an error, optional or not.
	MessageExpression *Expr
	// MessageError says why a messageExpression could not be read. The rule holds without it.
	MessageError error
	// FieldPath lists the keys that lead from self to the place where a failure is reported.
	FieldPath []string
}

// Analyze types a rule against self, the schema that carries it; for a rule inside allOf, that is the schema which
// describes the value. The error completes the sentence "the rule cannot be compiled: ...".
func Analyze(rule model.Rule, self *model.Schema) (*Rule, error) {
	checked, err := celcheck.Check(rule, self)
	if err != nil {
		return nil, err
	}
	selfType := typeOf(self)
	selfType.Nullable = false
	oldType := selfType
	if rule.OptionalOldSelf {
		oldType = optionalOf(selfType)
	}
	variables := (&scope{name: Self, typ: selfType}).with(OldSelf, oldType)

	result := &Rule{Message: celcheck.Message(rule), MessageError: checked.WordingError}
	if result.Test, err = variables.analyze(checked.Test); err != nil {
		return nil, err
	}
	if checked.Wording != nil {
		result.MessageExpression, result.MessageError = variables.analyze(checked.Wording)
	}
	// Like the server, this ignores a bad path.
	steps, _, _ := celcheck.FieldPath(rule.FieldPath, self)
	for _, step := range steps {
		result.FieldPath = append(result.FieldPath, step.Key)
	}
	return result, nil
}

func (s *scope) analyze(checked *celcheck.Expression) (*Expr, error) {
	var c converter
	syntax := c.expr(checked.Syntax())
	if c.err != nil {
		return nil, c.err
	}
	return s.refine(syntax)
}
