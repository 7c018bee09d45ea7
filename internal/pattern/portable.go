package pattern

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
)

// Portable gives a pattern that means the same in Go and in JavaScript with the u flag, and needs no other flag.
// JSON Schema validators are written in both.
func Portable(source string, dialect model.Dialect) (string, error) {
	source, err := Go(source, dialect)
	if err != nil {
		return "", err
	}
	return portablePatterns(source)
}

var portablePatterns = remembered(portable)

func portable(source string) (string, error) {
	tree, err := parseGo(source)
	if err != nil {
		return "", err
	}
	var body, flags string
	if !disambiguate(tree) {
		body, flags = translate(source, tree)
	}
	if flags != "u" {
		var caseByCase treePrinter
		caseByCase.print(tree)
		body = caseByCase.String()
	}
	body = literalEscape().ReplaceAllStringFunc(body, spellOut)
	if _, err := parseGo(body); err != nil || len(body) > maxLength {
		return "", errors.New("it has no spelling that both Go and JavaScript read")
	}
	return body, nil
}

// literalEscape matches the escapes that only a JavaScript literal has. It also matches an escaped backslash, so that what
// follows one is left alone.
func literalEscape() *regexp.Regexp {
	return Compile(`\\[\\/]|\\u\{[[:xdigit:]]+\}|\\u[[:xdigit:]]{4}`)
}

func spellOut(escape string) string {
	code, err := strconv.ParseInt(strings.Trim(escape, `\u{}`), 16, 32)
	switch {
	case escape == `\/`:
		return "/"
	case err != nil:
		return escape
	case code <= 0xFF:
		return fmt.Sprintf(`\x%02X`, code)
	}
	return string(rune(code))
}
