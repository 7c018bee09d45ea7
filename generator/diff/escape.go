package diff

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/crdbind/crdbind/internal/words"
)

var quotedText = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\]|\\.)*"`) })

// markdownMessage sets what a message quotes as code, where GitHub makes no mentions or links.
func markdownMessage(message string) string {
	var b strings.Builder
	done := 0
	for _, span := range quotedText().FindAllStringIndex(message, -1) {
		b.WriteString(escapeMarkdown(message[done:span[0]]) + code(message[span[0]:span[1]]))
		done = span[1]
	}
	return b.String() + escapeMarkdown(message[done:])
}

// code gives a code span, or its HTML form for text that might end one or be taken for markup.
func code(text string) string {
	if strings.ContainsAny(text, "`<>") || strings.Contains(text, "](") || strings.TrimSpace(text) == "" {
		return "<code>" + escapeMarkdown(text) + "</code>"
	}
	return "`" + words.Printable(text) + "`"
}

func escapeMarkdown(text string) string {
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
