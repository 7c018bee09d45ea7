package objects

import (
	"bytes"
	"regexp"
	"strings"
	"sync"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/document"
)

// withoutValue rewords the parser's messages that repeat a value, as for a password that starts with * or !.
func withoutValue(d diag.Diagnostic, part document.Part) diag.Diagnostic {
	quotesValue := d.ID == "value" || d.ID == "alias" || strings.HasPrefix(d.Message, "the alias") || strings.Contains(d.Message, "anchor '")
	if text, _ := part.Text(); quotesValue && MayHoldSecret(text) {
		d.Message = "YAML does not read this value as text; put it in quotes"
	}
	return d
}

// secretKind allows for a slip at the end of the word, but not for a longer kind such as SecretStore.
var secretKind = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`kind\W*se[cr]\w{1,4}\b`) })

// MayHoldSecret reports whether text, which need not parse, looks like a Secret or like something that holds one.
// A mere reference to a Secret has no data beside it.
func MayHoldSecret(text []byte) bool {
	text = bytes.ToLower(text)
	hasData := bytes.Count(text, []byte("data")) > bytes.Count(text, []byte("metadata"))
	return bytes.Contains(text, []byte("stringdata")) || hasData && secretKind().Match(text)
}
