package celts

import (
	"strconv"
	"strings"

	"github.com/crdbind/crdbind/emitters/internal/typescript"
)

// A level says how loosely an expression's outermost operator binds.
type level int

const (
	primary level = iota // a name, a literal, a call or a member
	unary
	multiplicative
	additive
	relational // equality too, so that either gets parentheses inside the other
	logical    // &&, || and ??, likewise
	loosest
)

// A code is a TypeScript expression, with what the compiler knows of it.
type code struct {
	text    string
	level   level
	helpers helperSet
	// fails is set when evaluation can throw.
	fails bool
	// constant is a bool, a string, empty{} or doomed{}, when the outcome is always that.
	constant any

	// place names the part of a variable that the code reads, however the reading is spelt.
	place string
	// isReference is set for a chain of names, whose type TypeScript narrows by tests.
	isReference bool
	// narrowed is set when tests may have narrowed the type. If all they did was rule values out, excluded has those.
	narrowed bool
	excluded []string
	// whenTrue and whenFalse are what a boolean's outcome proves, or an optional's having a value or not.
	whenTrue, whenFalse facts
	// isHeld is set for an optional that is sure to have a value.
	isHeld bool

	// raw is the value as JSON has it, where this code decodes one.
	raw *code
	// items is set for a list literal.
	items []code
	// opposite is a plainer way to negate a boolean than with "!".
	opposite *code
}

type (
	// empty is the constant of an optional with no value.
	empty struct{}
	// doomed is the constant of code that always throws. Its type is never, on which TypeScript allows no operation.
	doomed struct{}
)

var none = code{text: "undefined", constant: empty{}}

func failure(reason string) code {
	c := throwing("cel.fail($0)", text(reason))
	c.constant = doomed{}
	return c
}

func boolean(value bool) code { return code{text: strconv.FormatBool(value), constant: value} }
func text(value string) code  { return code{text: typescript.String(value), constant: value} }

// fill gives a call or a member. The template, which is never text from an input, has $0 to $9 for the arguments and
// $* for all of them.
func fill(template string, args ...code) code {
	result := combine(primary, args...)
	result.helpers |= helpersIn(template)
	var b strings.Builder
	for {
		before, after, found := strings.Cut(template, "$")
		b.WriteString(before)
		if !found {
			result.text = b.String()
			return result
		}
		template = after[1:]
		switch {
		case after[0] == '*':
			b.WriteString(joined(args, ", ", loosest))
		case strings.IndexAny(template, ".[?!") == 0:
			b.WriteString(args[after[0]-'0'].within(primary))
		default:
			b.WriteString(args[after[0]-'0'].text)
		}
	}
}

// throwing is fill for a helper that can throw.
func throwing(template string, args ...code) code {
	c := fill(template, args...)
	c.fails = true
	return c
}

// combine gives code with no text yet, which is made of the parts.
func combine(l level, parts ...code) code {
	c := code{level: l}
	for _, part := range parts {
		c.helpers |= part.helpers
		c.fails = c.fails || part.fails
		c.narrowed = c.narrowed || part.narrowed
	}
	return c
}

// infix joins operands with an operator. Only arithmetic chains to the left without parentheses.
func infix(l level, operator string, operands ...code) code {
	c := combine(l, operands...)
	first := l - 1
	if l <= additive {
		first = l
	}
	operator = " " + operator + " "
	c.text = operands[0].within(first) + operator + joined(operands[1:], operator, l-1)
	// Arithmetic and comparison give a number, a string or a boolean, however narrow their operands.
	c.narrowed = c.narrowed && l == logical
	return c
}

func prefix(operator string, operand code) code {
	c := combine(unary, operand)
	c.text = operator + operand.within(primary)
	if strings.HasPrefix(c.text, "--") {
		c.text = "-(" + operand.text + ")"
	}
	return c
}

func ternary(condition, then, otherwise code) code {
	c := combine(loosest, condition, then, otherwise)
	c.text = condition.within(logical) + " ? " + then.within(logical) + " : " + otherwise.text
	return c
}

func joined(parts []code, separator string, most level) string {
	texts := make([]string, len(parts))
	for i, part := range parts {
		texts[i] = part.within(most)
	}
	return strings.Join(texts, separator)
}

// within gives the text for a place that takes operators up to the given level.
func (c code) within(most level) string {
	if c.level > most {
		return "(" + c.text + ")"
	}
	return c.text
}

// identity is the same for two codes that must have the same value.
func (c code) identity() string {
	if c.place != "" {
		return c.place
	}
	return c.text
}

// widened is for a result whose type does not depend on how narrow its arguments are.
func (c code) widened() code {
	c.narrowed = false
	return c
}

// undecoded gives the value as JSON has it, and reports whether that is another than c.
func (c code) undecoded() (code, bool) {
	if c.raw != nil {
		return *c.raw, true
	}
	return c, false
}

// not negates a boolean.
func not(operand code) code {
	switch constant := operand.constant.(type) {
	case bool:
		return boolean(!constant)
	case doomed:
		return operand
	}
	negated := prefix("!", operand)
	if operand.opposite != nil {
		negated = *operand.opposite
	}
	negated.whenTrue, negated.whenFalse, negated.opposite = operand.whenFalse, operand.whenTrue, &operand
	return negated
}

// identical compares with ===.
func identical(a, b code) code {
	same, different := infix(relational, "===", a, b), infix(relational, "!==", a, b)
	same.opposite = &different
	return same
}
