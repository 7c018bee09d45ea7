// Package rules translates CEL rules into CUE conditions.
//
// A CEL expression has a value or fails, and a rule that fails refuses the object. So each translation comes with the
// condition under which it is defined. It may be defined where CEL fails, as when an integer overflows, since that
// can only let more objects through.
package rules

import (
	"errors"
	"fmt"
	"slices"

	"github.com/crdbind/crdbind/emitters/cue/internal/logic"
	"github.com/crdbind/crdbind/emitters/cue/internal/stored"
	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/internal/cel/celrule"
)

// maxSize bounds the text of a translation, which can double with each level of a rule's nesting.
const maxSize = 50_000

// A Subject is the value that a rule stands on, which is set and not null.
type Subject struct {
	Code syntax.Expr
	// Variables lists those that are in use around the value.
	Variables []string
	Defaults  *stored.Defaults
	// IsKind is set for a whole object, whose name the server may generate.
	IsKind bool
}

// A Violation is how a value breaks a rule.
type Violation struct {
	When *logic.Condition
	// Culprits lists the fields that the rule reads, and that are then sure to be written out.
	Culprits []syntax.Expr
}

// Translate gives the violation of a rule. The error says what CUE lacks.
func Translate(rule *celrule.Rule, subject Subject) (Violation, error) {
	t := &translator{
		self: subject.Code, taken: slices.Clone(subject.Variables), variables: map[string]syntax.Expr{},
		defaults: subject.Defaults, isKind: subject.IsKind,
	}
	result := t.operand(rule.Test)
	if t.err != nil {
		return Violation{}, t.err
	}
	broken := logic.Not(result.yes)
	if t.readsDeeper {
		return Violation{logic.Settled(broken), t.culprits(broken)}, nil
	}
	return Violation{logic.And(append(t.complete, broken)...), t.culprits(broken)}, nil
}

// A translator keeps its first error, after which its results mean nothing.
type translator struct {
	self      syntax.Expr
	variables map[string]syntax.Expr
	taken     []string
	defaults  *stored.Defaults
	isKind    bool
	// reads lists the fields that the rule reaches from self by selection alone.
	reads []read
	// A rule waits for the required fields that it reads, which leaves CUE to report a missing one with its path.
	// complete holds when those of self are set, and readsDeeper says that there are others.
	complete    []*logic.Condition
	readsDeeper bool
	// assumptions hold wherever the expression at hand is evaluated.
	assumptions []*assumption
	err         error
}

type assumption struct {
	condition *logic.Condition
	used      bool
}

// assuming translates an expression that is evaluated only where a condition holds, which spares it some guards.
func (t *translator) assuming(c *logic.Condition, e *celrule.Expr, translate func(*celrule.Expr) value) value {
	if c == logic.False {
		return undefined
	}
	a := &assumption{condition: c}
	t.assumptions = append(t.assumptions, a)
	v := translate(e)
	t.assumptions = t.assumptions[:len(t.assumptions)-1]
	for _, part := range []**logic.Condition{&v.defined, &v.yes, &v.no, &v.present} {
		if a.used && *part != nil {
			*part = logic.After(c, *part)
		}
	}
	return v
}

// unlessAssumed gives c, or true if the assumptions say so.
func (t *translator) unlessAssumed(c *logic.Condition) *logic.Condition {
	for _, a := range t.assumptions {
		if c != logic.True && a.condition.Implies(c) {
			a.used = true
			return logic.True
		}
	}
	return c
}

// A value is a translated expression.
type value struct {
	// code can be evaluated only where the value is defined. Durations and timestamps are nanoseconds, quantities
	// are numbers, addresses are their canonical text, and an optional is its content.
	code    syntax.Expr
	defined *logic.Condition
	// yes and no replace code for a boolean. They hold where it is defined and true, or defined and false.
	yes, no *logic.Condition
	// present holds where an optional has content.
	present *logic.Condition
	// counts is set for an integer that is the number of these conditions that hold.
	counts []*logic.Condition
	// rounds is set for a list that has an item for each time that these clauses yield.
	rounds []syntax.Expr
}

// undefined stands for a value of any type that is never there.
var undefined = value{code: syntax.Bottom, defined: logic.False, yes: logic.False, no: logic.False, present: logic.False}

func (v value) expr() syntax.Expr {
	if v.yes != nil {
		return v.yes.Expr()
	}
	return v.code
}

func (v value) size() int {
	size := len(v.code.String())
	for _, c := range []*logic.Condition{v.defined, v.yes, v.no, v.present} {
		if c != nil {
			size += c.Size()
		}
	}
	return size
}

// boolean gives the value of a test that can be evaluated where defined holds.
func boolean(test, defined *logic.Condition) value {
	return value{defined: defined, yes: logic.Guarded(defined, test), no: logic.Guarded(defined, logic.Not(test))}
}

// typed gives the value of code that has the given type.
func typed(code syntax.Expr, defined *logic.Condition, t *celrule.Type) value {
	if t.Kind == celrule.Bool && !t.Nullable {
		return boolean(logic.Holds(code), defined)
	}
	return value{code: code, defined: defined}
}

// where narrows the cases in which v is defined. The guard is evaluated first.
func (v value) where(guard *logic.Condition) value {
	v.defined, v.counts = logic.Guarded(guard, v.defined), nil
	if v.yes != nil {
		v.yes, v.no = logic.Guarded(guard, v.yes), logic.Guarded(guard, v.no)
	}
	return v
}

func (t *translator) lacks(format string, args ...any) value {
	if t.err == nil {
		t.err = fmt.Errorf("it has no exact equivalent of "+format, args...)
	}
	return undefined
}

// operand translates an expression whose value must not be null.
func (t *translator) operand(e *celrule.Expr) value {
	v := t.translate(e)
	switch {
	case t.err != nil || !e.Type.Nullable:
		return v
	case e.Type.Kind == celrule.Optional:
		return t.lacks("an optional that may be null")
	}
	plain := *e.Type
	plain.Nullable = false
	return typed(v.expr(), logic.Guarded(v.defined, logic.Compare(v.expr(), "!=", syntax.Null)), &plain)
}

func (t *translator) translate(e *celrule.Expr) value {
	if t.err != nil {
		return undefined
	}
	if !representable(e.Type) {
		return t.lacks("this %s", e.Type)
	}
	v := t.dispatch(e)
	if t.err == nil && v.size() > maxSize {
		t.err = errors.New("its translation is too large")
	}
	if t.err != nil {
		return undefined
	}
	return v
}

// representable reports whether values of a type have a form in CUE. The times in a list or map stay text there,
// so those cannot be told from computed ones.
func representable(t *celrule.Type) bool {
	if t.Kind == celrule.Optional {
		return t.Elem.Kind != celrule.Optional && representable(t.Elem)
	}
	if t.Kind == celrule.Dyn {
		return !slices.ContainsFunc(t.Members, func(m *celrule.Type) bool { return m.Kind != celrule.Int && m.Kind != celrule.String })
	}
	return !t.Contains(func(part *celrule.Type) bool {
		isTime := part.Kind == celrule.Duration || part.Kind == celrule.Timestamp
		return part.Kind == celrule.Bytes || isTime && (part != t || t.Nullable) || part.Kind == celrule.Optional
	})
}

func (t *translator) dispatch(e *celrule.Expr) value {
	switch e.Op {
	case celrule.Literal:
		return t.literal(e.Value)
	case celrule.Variable:
		return t.variable(e)
	case celrule.Select, celrule.Has:
		return t.selection(e)
	case celrule.ListLiteral:
		return t.listLiteral(e)
	case celrule.MapLiteral:
		return t.mapLiteral(e)
	case celrule.Macro:
		return t.macro(e)
	case celrule.Call:
		return t.call(e)
	}
	return t.lacks("the type %s as a value", e.Name)
}

func (t *translator) literal(literal any) value {
	switch literal := literal.(type) {
	case bool:
		return boolean(logic.Constant(literal), logic.True)
	case uint64:
		return value{code: syntax.Name(fmt.Sprint(literal)), defined: logic.True}
	}
	return value{code: syntax.Value(literal), defined: logic.True}
}

// all translates expressions that are all evaluated, and gives the condition under which all are defined.
func all(list []*celrule.Expr, translate func(*celrule.Expr) value) ([]syntax.Expr, *logic.Condition) {
	codes, defined := make([]syntax.Expr, len(list)), make([]*logic.Condition, len(list))
	for i, e := range list {
		v := translate(e)
		codes[i], defined[i] = v.expr(), v.defined
	}
	return codes, logic.And(defined...)
}

func isOmittable(e *celrule.Expr) bool { return e.Omittable }

func (t *translator) listLiteral(e *celrule.Expr) value {
	if slices.ContainsFunc(e.Args, isOmittable) {
		return t.lacks("an optional item")
	}
	items, defined := all(e.Args, t.translate)
	return value{code: syntax.List(items...), defined: defined}
}

func (t *translator) mapLiteral(e *celrule.Expr) value {
	codes, defined := all(e.Args, t.translate)
	var entries syntax.Struct
	seen := map[string]bool{}
	for i := 0; i < len(codes); i += 2 {
		key, isText := e.Args[i].Value.(string)
		if !isText || seen[key] || e.Args[i+1].Omittable {
			return t.lacks("a map whose keys are not distinct, fixed strings")
		}
		seen[key] = true
		entries.Field(syntax.Field{Label: syntax.Quoted(key), Value: codes[i+1]})
	}
	return value{code: entries.Line(), defined: defined}
}
