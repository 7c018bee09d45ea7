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
	return spell(name, Pascal, func(r rune) bool { return r <= unicode.MaxASCII && isAlphanumeric(byte(r)) })
}

func spell(name string, pascal func(string) string, inWord func(rune) bool) string {
	if name == "" {
		return "Empty"
	}
	var b strings.Builder
	start := 0
	for i, r := range name {
		if inWord(r) {
			continue
		}
		b.WriteString(pascal(name[min(start, i):i]))
		if symbol, ok := symbolNames[r]; ok {
			b.WriteString(symbol)
		} else {
			fmt.Fprintf(&b, "U%04X", r)
		}
		start = i + len(string(r))
	}
	b.WriteString(pascal(name[min(start, len(name)):]))
	return b.String()
}
