package pattern

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
)

// printTree writes a parsed Go pattern as the body and flags of a JavaScript literal.
func printTree(tree *syntax.Regexp) (body, flags string) {
	p := treePrinter{ignoreCase: contains(tree, foldsCase) && !contains(tree, mindsCase)}
	p.print(tree)
	if p.ignoreCase {
		return p.String(), "iu"
	}
	return p.String(), "u"
}

func contains(tree *syntax.Regexp, test func(*syntax.Regexp) bool) bool {
	return test(tree) || slices.ContainsFunc(tree.Sub, func(sub *syntax.Regexp) bool { return contains(sub, test) })
}

func foldsCase(node *syntax.Regexp) bool { return node.Flags&syntax.FoldCase != 0 }

// mindsCase reports whether the i flag, which covers a whole literal, would change what the node matches.
func mindsCase(node *syntax.Regexp) bool {
	switch node.Op {
	case syntax.OpLiteral:
		return !foldsCase(node) && slices.ContainsFunc(node.Rune, func(r rune) bool { return unicode.SimpleFold(r) != r })
	case syntax.OpCharClass:
		return !setOf(node.Rune...).ignoresCase()
	case syntax.OpWordBoundary, syntax.OpNoWordBoundary:
		return true // the flag adds the long s and the Kelvin sign to the characters of a word
	}
	return false
}

// fixedText has the nodes without operands. JavaScript's dot and its m flag know more line ends than Go's, and V8
// finds \B between the halves of a surrogate pair, where no character starts.
var fixedText = map[syntax.Op]string{
	syntax.OpNoMatch:        `[^\s\S]`,
	syntax.OpEmptyMatch:     ``,
	syntax.OpAnyCharNotNL:   `[^\n]`,
	syntax.OpAnyChar:        `[\s\S]`,
	syntax.OpBeginLine:      `(?<=^|\n)`,
	syntax.OpEndLine:        `(?=\n|$)`,
	syntax.OpBeginText:      `^`,
	syntax.OpEndText:        `$`,
	syntax.OpWordBoundary:   `\b`,
	syntax.OpNoWordBoundary: notWordBoundary,
}

const notWordBoundary = `\B(?=[\s\S]|$)`

type treePrinter struct {
	strings.Builder
	ignoreCase bool
}

func (p *treePrinter) print(node *syntax.Regexp) {
	switch node.Op {
	case syntax.OpLiteral:
		p.literal(node)
	case syntax.OpCharClass:
		p.WriteString(printClass(setOf(node.Rune...), p.ignoreCase))
	case syntax.OpCapture:
		p.group("(", node.Sub[0])
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		p.operand(node.Sub[0], isAtom(node.Sub[0]))
		p.WriteString(quantifier(node))
	case syntax.OpConcat:
		for _, sub := range node.Sub {
			p.operand(sub, sub.Op != syntax.OpAlternate)
		}
	case syntax.OpAlternate:
		for i, sub := range node.Sub {
			if i > 0 {
				p.WriteByte('|')
			}
			p.print(sub)
		}
	default:
		p.WriteString(fixedText[node.Op])
	}
}

func (p *treePrinter) literal(node *syntax.Regexp) {
	for _, r := range node.Rune {
		switch {
		case !foldsCase(node):
			p.WriteString(javaScriptNotation.character(r))
		case !p.ignoreCase:
			p.WriteString(printClass(cases(r), false))
		case cases(r).has(unicode.ToLower(r)):
			p.WriteString(javaScriptNotation.character(unicode.ToLower(r)))
		default:
			p.WriteString(javaScriptNotation.character(r))
		}
	}
}

func (p *treePrinter) operand(node *syntax.Regexp, bare bool) {
	if bare {
		p.print(node)
	} else {
		p.group("(?:", node)
	}
}

func (p *treePrinter) group(open string, node *syntax.Regexp) {
	p.WriteString(open)
	p.print(node)
	p.WriteByte(')')
}

func isAtom(node *syntax.Regexp) bool {
	switch node.Op {
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL, syntax.OpCapture:
		return true
	}
	return node.Op == syntax.OpLiteral && len(node.Rune) == 1
}

func quantifier(node *syntax.Regexp) string {
	var text string
	switch node.Op {
	case syntax.OpStar:
		text = "*"
	case syntax.OpPlus:
		text = "+"
	case syntax.OpQuest:
		text = "?"
	default:
		text = counts(node.Min, node.Max)
	}
	if node.Flags&syntax.NonGreedy != 0 {
		text += "?"
	}
	return text
}

// counts writes a quantifier in braces. A negative most sets no limit.
func counts(least, most int) string {
	switch {
	case most < 0:
		return fmt.Sprintf("{%d,}", least)
	case most == least:
		return fmt.Sprintf("{%d}", least)
	}
	return fmt.Sprintf("{%d,%d}", least, most)
}
