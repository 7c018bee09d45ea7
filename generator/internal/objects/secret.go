package objects

import (
	"regexp"
	"strings"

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

// MayHoldSecret reports whether text, which need not parse, looks like a Secret or like something that holds one.
// A mere reference to a Secret has no data beside it.
func MayHoldSecret(text []byte) bool {
	return regexp.MustCompile(`(?i)stringData|(?m:^)kind\W*secre`).Match(text) ||
		regexp.MustCompile(`(?i)kind\W*secre`).Match(text) && regexp.MustCompile(`(?i)\bdata\W*:`).Match(text)
}
