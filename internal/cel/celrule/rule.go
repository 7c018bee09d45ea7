// Package celrule reads the CEL rules of x-kubernetes-validations for the emitters that compile them.
// A rule and the schema that it stands on go in, and a typed expression tree comes out.
package celrule

import (
	"errors"
	"regexp"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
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

// UpdateOnly reports whether a rule compares with the stored object, so that a create does not run it.
func UpdateOnly(rule model.Rule) bool {
	if rule.OptionalOldSelf || !strings.Contains(rule.Rule, OldSelf) {
		return false
	}
	syntax, err := parse(rule.Rule)
	return err == nil && syntax.Uses(OldSelf)
}

// Analyze types a rule against self, the schema that carries it; for a rule inside allOf, that is the schema which
// describes the value. The error completes the sentence "the rule cannot be compiled: ...".
func Analyze(rule model.Rule, self *model.Schema) (*Rule, error) {
	selfType := typeOf(self)
	if selfType == nil {
		return nil, errors.New("CEL has no type for this schema")
	}
	selfType.Nullable = false
	variables := &scope{name: Self, typ: selfType}

	oldType := selfType
	if rule.OptionalOldSelf {
		oldType = optionalOf(selfType)
	}
	variables = variables.with(OldSelf, oldType)
	test, err := analyze(rule.Rule, Bool, variables)
	if err != nil {
		return nil, err
	}
	result := &Rule{Test: test, Message: message(rule), FieldPath: fieldPath(rule.FieldPath)}
	if rule.MessageExpression != "" {
		result.MessageExpression, result.MessageError = analyze(rule.MessageExpression, String, variables)
	}
	return result, nil
}

func analyze(text string, want Kind, variables *scope) (*Expr, error) {
	syntax, err := parse(text)
	if err != nil {
		return nil, err
	}
	typed, err := variables.check(syntax)
	if err != nil {
		return nil, err
	}
	if err := expect(typed, want); err != nil {
		return nil, err
	}
	return typed, nil
}

func message(rule model.Rule) string {
	if rule.Message == "" {
		return "failed rule: " + strings.TrimSpace(rule.Rule)
	}
	return strings.TrimSpace(rule.Message)
}

var (
	fieldPathStep    = regexp.MustCompile(`^(?:\.([^.\[\]]+)|\['((?:[^'\\]|\\.)*)'\])`)
	fieldPathEscapes = strings.NewReplacer(`\a`, "\a", `\b`, "\b", `\f`, "\f", `\n`, "\n", `\r`, "\r", `\t`, "\t", `\v`, "\v", `\'`, "'", `\\`, `\`)
)

// fieldPath reads a path such as .ports['a.b']. Like the server, it ignores a malformed one.
func fieldPath(text string) []string {
	var keys []string
	for text != "" {
		step := fieldPathStep.FindStringSubmatch(text)
		if step == nil {
			return nil
		}
		keys = append(keys, step[1]+fieldPathEscapes.Replace(step[2]))
		text = text[len(step[0]):]
	}
	return keys
}
