package words

import (
	"fmt"
	"strings"
	"unicode"
)

var symbolNames = map[rune]string{
	' ': "Space", '!': "Not", '"': "Quote", '#': "Hash", '$': "Dollar", '%': "Percent", '&': "And", '\'': "Apostrophe",
	'(': "OpenParen", ')': "CloseParen", '*': "Star", '+': "Plus", ',': "Comma", '-': "Dash", '.': "Dot", '/': "Slash",
	':': "Colon", ';': "Semicolon", '<': "Less", '=': "Equal", '>': "Greater", '?': "Question", '@': "At",
	'[': "OpenBracket", '\\': "Backslash", ']': "CloseBracket", '^': "Caret", '_': "Underscore", '`': "Backtick",
	'{': "OpenBrace", '|': "Or", '}': "CloseBrace", '~': "Tilde",
}

// Spell is [Pascal] for names that it would leave empty or alike: it writes out what Pascal drops.
// "drop_off" gives "DropUnderscoreOff", "!=" gives "NotEqual", and "" gives "Empty".
func Spell(name string) string {
	if name == "" {
		return "Empty"
	}
	var b strings.Builder
	start := 0
	for i, r := range name {
		if r <= unicode.MaxASCII && isAlphanumeric(byte(r)) {
			continue
		}
		b.WriteString(Pascal(name[min(start, i):i]))
		if symbol, ok := symbolNames[r]; ok {
			b.WriteString(symbol)
		} else {
			fmt.Fprintf(&b, "U%04X", r)
		}
		start = i + len(string(r))
	}
	b.WriteString(Pascal(name[min(start, len(name)):]))
	return b.String()
}
