// Package markdown keeps text from an input as text in GitHub's Markdown.
package markdown

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/crdbind/crdbind/internal/words"
)

var quotedText = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\]|\\.)*"`) })

// Message sets what a message quotes as code, where GitHub makes no mentions or links.
func Message(message string) string {
	var b strings.Builder
	done := 0
	for _, span := range quotedText().FindAllStringIndex(message, -1) {
		b.WriteString(Escape(message[done:span[0]]) + Code(message[span[0]:span[1]]))
		done = span[1]
	}
	return b.String() + Escape(message[done:])
}

// Code gives a code span, or its HTML form for text that might end one or be taken for markup.
func Code(text string) string {
	if strings.ContainsAny(text, "`<>") || strings.Contains(text, "](") || strings.TrimSpace(text) == "" {
		return "<code>" + Escape(text) + "</code>"
	}
	return "`" + words.Printable(text) + "`"
}

// Escape gives text in which nothing is markup or a mention.
func Escape(text string) string {
	var b strings.Builder
	for _, r := range words.Printable(text) {
		if r > unicode.MaxASCII || !strings.ContainsRune("\\`*_[]<>&|~#!$@", r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "&#%d;", r)
		}
	}
	return b.String()
}
