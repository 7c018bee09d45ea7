// Package celrun runs a CRD's rules on stored values, as the API server does.
package celrun

import (
	"errors"
	"fmt"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/interpreter"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
	"github.com/crdbind/crdbind/internal/cel/cellib"
)

// A Program is a rule that is ready to run. It is safe for concurrent use.
type Program struct {
	*celcheck.Rule
	test, wording cel.Program
}

// Compile is [celcheck.Check], and also finds the constants that cannot be evaluated, such as int('x').
func Compile(rule model.Rule, self *model.Schema) (*Program, error) {
	checked, err := celcheck.Check(rule, self)
	if err != nil {
		return nil, err
	}
	p := &Program{Rule: checked}
	if p.test, err = checked.Test.Plan(); err != nil {
		return nil, err
	}
	if checked.Wording != nil {
		if p.wording, err = checked.Wording.Plan(); err != nil {
			p.wording, checked.Wording, checked.WordingError = nil, nil, err
		}
	}
	return p, nil
}

// A Subject is what a rule runs on.
type Subject struct {
	Schema *model.Schema
	// Old is nil on a create, and where the stored object has no value that corresponds.
	Value, Old any
}

// ErrTooCostly says that one run passed the server's limit.
var ErrTooCostly = fmt.Errorf("it costs more than the limit of %d for one rule", cellib.MaxCost)

// Applies reports whether the server runs the rule on a subject.
func (p *Program) Applies(s Subject) bool {
	return s.Value != nil && (s.Old != nil || !p.Transition || p.OptionalOldSelf)
}

// Run gives the verdict of a rule that [Program.Applies], and what finding it cost.
func (p *Program) Run(s Subject) (holds bool, cost uint64, err error) {
	result, cost, err := evaluate(p.test, s, p.OptionalOldSelf)
	return result == types.True, cost, err
}

// Explain words a failure. It falls back on the rule's message, and its only error is [ErrTooCostly].
func (p *Program) Explain(s Subject) (message string, cost uint64, err error) {
	const longest = 5 << 10
	if p.wording != nil {
		// The server gives a messageExpression the plain oldSelf, even where it is declared optional.
		var result ref.Val
		if result, cost, err = evaluate(p.wording, s, false); errors.Is(err, ErrTooCostly) {
			return "", cost, err
		}
		text, _ := result.(types.String)
		message = strings.TrimSpace(string(text))
	}
	if message == "" || len(message) > longest || strings.Contains(message, "\n") {
		message = celcheck.Message(p.Rule.Rule)
	}
	return message, cost, nil
}

func evaluate(program cel.Program, s Subject, optionalOld bool) (ref.Val, uint64, error) {
	vars := &variables{self: convert(s.Schema, s.Value)}
	switch {
	case s.Old != nil && optionalOld:
		vars.old = types.OptionalOf(convert(s.Schema, s.Old))
	case s.Old != nil:
		vars.old = convert(s.Schema, s.Old)
	case optionalOld:
		vars.old = types.OptionalNone
	}
	result, details, err := program.Eval(vars)
	if stopped, ok := errors.AsType[interpreter.EvalCancelledError](err); ok && stopped.Cause == interpreter.CostLimitExceeded {
		err = ErrTooCostly
	}
	if spent := details.ActualCost(); spent != nil {
		return result, *spent, err
	}
	return result, 0, err
}

type variables struct{ self, old ref.Val }

func (v *variables) Parent() interpreter.Activation { return nil }

func (v *variables) ResolveName(name string) (any, bool) {
	if name == celcheck.OldSelf {
		return v.old, v.old != nil
	}
	return v.self, name == celcheck.Self
}
