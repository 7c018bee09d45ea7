// Package pattern carries regular expressions between Go's syntax, which the API server and CUE read, and
// ECMAScript's, which JSON Schema and JavaScript read. A pattern keeps its meaning or gives an error that says why not.
//
// Unicode classes keep their names, so each engine answers by its own edition of Unicode.
// Results are cached, and every function is safe for concurrent use.
package pattern

import (
	"errors"
	"fmt"
	"regexp/syntax"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/memo"
)

// maxLength keeps a literal below the size at which JavaScript engines refuse to compile it.
const maxLength = 32_000

// JavaScript gives a literal, such as /^a+$/u, whose test method tells whether a string matches the pattern.
func JavaScript(source string, dialect model.Dialect) (string, error) {
	if dialect == model.JSONSchema {
		return ecmaScriptLiterals(source)
	}
	return goLiterals(source)
}

// JavaScriptFinder gives a literal with the g flag that finds the same text as a Go pattern.
func JavaScriptFinder(source string) (string, error) { return finders(source) }

func finder(source string) (string, error) {
	tree, err := parseGo(source)
	if err != nil {
		return "", err
	}
	body, flags := translate(source, tree)
	return literal(body, "g"+flags)
}

// Go gives the pattern in Go's syntax.
func Go(source string, dialect model.Dialect) (string, error) {
	if dialect == model.JSONSchema {
		return ecmaScriptAsGo(source)
	}
	return checkedGo(source)
}

func goLiteral(source string) (string, error) {
	tree, err := parseGo(source)
	if err != nil {
		return "", err
	}
	if disambiguate(tree) {
		return literal(printTree(tree))
	}
	return literal(translate(source, tree))
}

// translate gives the body and flags of a literal. Go's parser regroups what the author wrote, so the author's own
// spelling is kept when reading it as ECMAScript leads to the very same tree.
func translate(source string, tree *syntax.Regexp) (body, flags string) {
	if read, err := readECMAScript(source); err == nil {
		if same, err := read.tree(); err == nil && same.Equal(tree) {
			return read.javaScript, "u"
		}
	}
	return printTree(tree)
}

// Documents made from Go, Java or Python code hold patterns such as (?i)\Aabc\z. These have no meaning in ECMAScript,
// so the two functions below read them as Go does.

func ecmaScriptLiteral(source string) (string, error) {
	read, err := readECMAScript(source)
	if err == nil {
		return literal(read.javaScript, "u")
	}
	if literal, goErr := goLiteral(source); goErr == nil {
		return literal, nil
	}
	return "", err
}

func ecmaScriptToGo(source string) (string, error) {
	read, err := readECMAScript(source)
	if err == nil {
		_, err := read.tree()
		return read.goSyntax, err
	}
	if _, goErr := parseGo(source); goErr == nil {
		return source, nil
	}
	return "", err
}

func parseGo(source string) (*syntax.Regexp, error) {
	tree, err := syntax.Parse(source, syntax.Perl)
	if problem, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, fmt.Errorf("the pattern is not valid in Go's syntax: %s: %.40q", problem.Code, problem.Expr)
	}
	return tree, err
}

func literal(body, flags string) (string, error) {
	if len(body) > maxLength {
		return "", fmt.Errorf("the pattern is longer than the %d characters that JavaScript is sure to compile", maxLength)
	}
	if body == "" {
		body = "(?:)"
	}
	return "/" + body + "/" + flags, nil
}

var (
	goLiterals         = remembered(goLiteral)
	ecmaScriptLiterals = remembered(ecmaScriptLiteral)
	finders            = remembered(finder)
	ecmaScriptAsGo     = remembered(ecmaScriptToGo)
	checkedGo          = remembered(func(source string) (string, error) {
		_, err := parseGo(source)
		return source, err
	})
)

func remembered(convert func(source string) (string, error)) func(string) (string, error) {
	type result struct {
		text string
		err  error
	}
	get := memo.Of(func(source string) result {
		text, err := convert(source)
		if err != nil {
			return result{err: err}
		}
		return result{text: text}
	})
	return func(source string) (string, error) {
		r := get(source)
		return r.text, r.err
	}
}
