package zod

import (
	"strings"
)

// lineWidth is the length past which a list is given a line for each element.
const lineWidth = 90

// call gives a function call. A sole argument hugs the parentheses, even if it has several lines.
func call(function string, args ...string) string {
	if len(args) == 1 {
		return function + "(" + args[0] + ")"
	}
	if last := len(args) - 1; last > 0 && strings.Contains(args[last], "\n") && fitsLine(args[:last]) {
		return function + "(" + strings.Join(args, ", ") + ")"
	}
	return enclose(function+"(", args, ")")
}

func array(elements []string) string { return enclose("[", elements, "]") }

func objectLiteral(members []string) string {
	if len(members) > 0 && fitsLine(members) {
		return "{ " + strings.Join(members, ", ") + " }"
	}
	return block("{", members, "}")
}

func enclose(opening string, elements []string, closing string) string {
	if fitsLine(elements) {
		return opening + strings.Join(elements, ", ") + closing
	}
	return block(opening, elements, closing)
}

// block puts each element on lines of its own. No literal holds a line break, so all of them can be indented.
func block(opening string, elements []string, closing string) string {
	if len(elements) == 0 {
		return opening + closing
	}
	var b strings.Builder
	b.WriteString(opening)
	for _, element := range elements {
		b.WriteString("\n  ")
		b.WriteString(strings.ReplaceAll(element, "\n", "\n  "))
		b.WriteByte(',')
	}
	b.WriteByte('\n')
	b.WriteString(closing)
	return b.String()
}

func fitsLine(elements []string) bool {
	length := 0
	for _, element := range elements {
		if length += len(element) + 2; length > lineWidth || strings.Contains(element, "\n") {
			return false
		}
	}
	return true
}

// thunk gives a function without parameters that returns the expression.
func thunk(expression string) string {
	if strings.HasPrefix(expression, "{") {
		return "() => (" + expression + ")"
	}
	return "() => " + expression
}

func mapped[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
