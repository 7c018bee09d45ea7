// Package syntax builds CUE source that is laid out as cue fmt would leave it, without parsing it again.
package syntax

import (
	"slices"
	"strings"
)

// An Expr is the text of an expression, with what its context needs to know about it.
type Expr struct {
	text       string
	precedence int
	// uses lists the packages and helpers that the text refers to. CUE refuses an import that is not used.
	uses []string
	// bracketed is set when the text has a struct or a list, which keeps a field out of the aligned column.
	bracketed bool
	// arithmetic is set when the text has an operator whose spacing depends on how deep it is nested.
	arithmetic bool
}

const (
	disjunction = iota + 1
	conjunction
	logicalOr
	logicalAnd
	comparison
	sum
	product
	unary
	primary
)

var precedences = map[string]int{
	"|": disjunction, "&": conjunction, "||": logicalOr, "&&": logicalAnd,
	"==": comparison, "!=": comparison, "<": comparison, "<=": comparison, ">": comparison, ">=": comparison,
	"=~": comparison, "!~": comparison, "+": sum, "-": sum, "*": product,
}

// The expressions that CUE spells with a keyword.
var (
	Top    = Name("_")
	Bottom = Name("_|_")
	Null   = Name("null")
)

// String gives the source text.
func (e Expr) String() string { return e.text }

// Uses lists the standard packages and the helpers that e refers to.
func (e Expr) Uses() []string { return e.uses }

// Bracketed reports whether the text has a struct or a list in it.
func (e Expr) Bracketed() bool { return e.bracketed }

// IsConjunction reports whether e unifies several operands.
func (e Expr) IsConjunction() bool { return e.precedence == conjunction }

// Is reports whether two expressions have the same text.
func (e Expr) Is(other Expr) bool { return e.text == other.text }

// Name refers to a variable, a definition or a predeclared identifier.
func Name(name string) Expr { return Expr{text: name, precedence: primary} }

// HelperPrefix starts the name of a helper, which makes it a definition that other packages cannot see.
const HelperPrefix = "_#"

// Helper refers to one of the definitions that are emitted beside the files that use them.
func Helper(name string) Expr {
	return Expr{text: HelperPrefix + name, precedence: primary, uses: []string{HelperPrefix + name}}
}

// Builtin refers to a function or a value of CUE's, such as "len" or "strings.MinRunes".
func Builtin(name string) Expr {
	e := Name(name)
	if pkg, _, qualified := strings.Cut(name, "."); qualified {
		e.uses = []string{pkg}
	}
	return e
}

// compose makes an expression whose text holds that of its parts.
func compose(text string, precedence int, parts ...Expr) Expr {
	e := Expr{text: text, precedence: precedence}
	for _, part := range parts {
		e.uses = merged(e.uses, part.uses)
		e.bracketed = e.bracketed || part.bracketed
		e.arithmetic = e.arithmetic || part.arithmetic
	}
	return e
}

func merged(uses, more []string) []string {
	for _, use := range more {
		if !slices.Contains(uses, use) {
			uses = append(slices.Clip(uses), use)
		}
	}
	return uses
}

// operand gives the text for a place that binds as tightly as precedence.
func (e Expr) operand(precedence int) string {
	if e.precedence < precedence {
		return "(" + e.text + ")"
	}
	return e.text
}

func join(parts []Expr, separator string, precedence int) string {
	texts := make([]string, len(parts))
	for i, part := range parts {
		texts[i] = part.operand(precedence)
	}
	return strings.Join(texts, separator)
}

// Binary applies an operator to two operands.
func Binary(left Expr, operator string, right Expr) Expr {
	precedence := precedences[operator]
	leftPrecedence := precedence
	if precedence == comparison {
		leftPrecedence++ // a == b == c is legal, and hard to read
	}
	e := compose(left.operand(leftPrecedence)+" "+operator+" "+right.operand(precedence+1), precedence, left, right)
	e.arithmetic = e.arithmetic || precedence > comparison
	return e
}

// Chain joins one or more operands with an associative operator.
func Chain(operator string, operands ...Expr) Expr {
	if len(operands) == 1 {
		return operands[0]
	}
	precedence := precedences[operator]
	return compose(join(operands, " "+operator+" ", precedence), precedence, operands...)
}

// Unify gives the conjunction of its operands, without those that allow everything.
func Unify(operands ...Expr) Expr {
	operands = slices.DeleteFunc(slices.Clone(operands), Top.Is)
	if len(operands) == 0 {
		return Top
	}
	return Chain("&", operands...)
}

// Column is a disjunction with an operand on each line, for use as the value of a field that stands apart.
func Column(operands ...Expr) Expr {
	return compose(join(operands, " |\n\t", disjunction), disjunction, operands...)
}

// Unary gives a negation, a bound such as >=1, or a default.
func Unary(operator string, operand Expr) Expr {
	text := operand.operand(unary)
	if operand.precedence == unary && operator[0] == '<' || operator == "-" && text[0] == '-' {
		text = "(" + text + ")" // "<-" is a token
	}
	return compose(operator+text, unary, operand)
}

// Call calls a [Builtin].
func Call(function string, args ...Expr) Expr {
	callee := Builtin(function)
	return compose(function+"("+join(args, ", ", 0)+")", primary, append([]Expr{callee}, args...)...)
}

// Apply gives the out field of a helper whose #in is arg.
func Apply(helper string, arg Expr) Expr {
	var input Struct
	input.Field(Field{Label: Name("#in"), Value: arg})
	return Select(Unify(Helper(helper), input.Line()), "out")
}

// Select gives the regular field of a struct that has the given name.
func Select(e Expr, name string) Expr {
	if !isPlainLabel(name) {
		return Index(e, String(name))
	}
	return compose(e.operand(primary)+"."+name, primary, e)
}

// Index gives e[index].
func Index(e, index Expr) Expr {
	return compose(e.operand(primary)+"["+index.text+"]", primary, e, index)
}

// Text gives a string's own value. Unlike the string, it has no alternative to a default that unification could pick.
func Text(e Expr) Expr {
	return compose(`"\(`+e.text+`)"`, primary, e)
}

// List gives a list with the given items, which may be comprehensions and may end in a [Rest].
func List(items ...Expr) Expr {
	e := compose("["+join(items, ", ", 0)+"]", primary, items...)
	e.bracketed = true
	return e
}

// Entry is a field, for use in [Braces] or as the body of a [Yield].
func Entry(label, value Expr) Expr { return compose(label.text+": "+value.text, primary, value) }

// Braces gives a struct on one line.
func Braces(entries ...Expr) Expr {
	e := compose("{"+join(entries, ", ", 0)+"}", primary, entries...)
	e.bracketed = true
	return e
}

// Rows is a [List] that gives each item a line, if they are too long for one and are not blocks already.
func Rows(items ...Expr) Expr {
	e := List(items...)
	if len(e.text) > Width && len(items) > 1 && !strings.Contains(e.text, "\n") {
		e.text = "[\n\t" + join(items, ",\n\t", 0) + ",\n]"
	}
	return e
}

// Rest stands for any number of items at the end of a [List].
func Rest(item Expr) Expr {
	if item.Is(Top) {
		return Name("...")
	}
	return compose("..."+item.operand(conjunction), primary, item)
}

// If is a clause of a comprehension.
func If(condition Expr) Expr { return compose("if "+condition.text, primary, condition) }

// For is a clause of a comprehension. An empty key is left out.
func For(key, value string, source Expr) Expr {
	if key != "" {
		value = key + ", " + value
	}
	return compose("for "+value+" in "+source.text, primary, source)
}

// Yield is an item of a [List] that stands for body, once for each time that the clauses hold.
func Yield(clauses []Expr, body Expr) Expr {
	if len(clauses) == 0 {
		return body
	}
	return compose(join(clauses, " ", 0)+" {"+body.text+"}", primary, append([]Expr{body}, clauses...)...)
}

// First has a value if the clauses can be evaluated, and yield anything. It can only be the operand of a whole clause.
func First(clauses []Expr) Expr {
	item := Yield(clauses, Int(1))
	if len(item.text) <= Width {
		return Index(List(item), Int(0))
	}
	return compose("[\n\t"+join(clauses, "\n\t", 0)+" {1},\n][0]", primary, item)
}

// Choose gives then when the clauses hold, and otherwise the other. The one that is not chosen may be an error.
func Choose(clauses []Expr, then, otherwise Expr) Expr {
	return Index(List(Yield(clauses, then), otherwise), Int(0))
}
