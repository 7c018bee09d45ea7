package formats

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/internal/pattern"
)

// A Name is one of Kubernetes' rules for names, keys and label values. It is data, so that an emitter can print it.
type Name struct {
	// Patterns must all match. They mean the same in Go and in JavaScript.
	Patterns []string
	// MaxLength counts bytes, and is 0 where the patterns set the limit or there is none.
	MaxLength int
	// Words completes the sentence "must be …".
	Words string
	// caseless is set where the server lowers the text first.
	caseless bool
}

const (
	dnsLabel    = `[a-z0-9](?:[-a-z0-9]*[a-z0-9])?`
	anyCaseDNS  = `[A-Za-z0-9](?:[-A-Za-z0-9]*[A-Za-z0-9])?`
	keyName     = `[A-Za-z0-9](?:[-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?`
	shortPrefix = `^(?:[^/]{1,253}/)?[^/]*$`
	keyWords    = "up to 63 letters, digits, '-', '_' and '.', with a letter or digit at each end"
)

// The rules for names.
var (
	// Subdomain is the rule for the name of a custom resource, and of most built-in ones.
	Subdomain = &Name{Patterns: []string{`^` + dnsLabel + `(?:\.` + dnsLabel + `)*$`}, MaxLength: 253,
		Words: "lower-case letters, digits, '-' and '.', with a letter or digit at each end and around each '.'"}
	// GeneratedSubdomain is what a generateName must be for both it and the generated name to pass [Subdomain].
	GeneratedSubdomain = &Name{Patterns: []string{`^(?:` + dnsLabel + `\.)*[a-z0-9][-a-z0-9]*$`}, MaxLength: 254,
		Words: "lower-case letters, digits, '-' and '.', with a letter or digit at the start and around each '.'"}
	// Label is the rule for a namespace.
	Label = &Name{Patterns: []string{`^` + dnsLabel + `$`}, MaxLength: 63,
		Words: "lower-case letters, digits and '-', with a letter or digit at each end"}
	// Label1035 is a [Label] that starts with a letter.
	Label1035 = &Name{Patterns: []string{`^[a-z](?:[-a-z0-9]*[a-z0-9])?$`}, MaxLength: 63,
		Words: "lower-case letters, digits and '-', starting with a letter and ending with a letter or digit"}
	// PathSegment is the rule for the name of an embedded resource, or of a role.
	PathSegment = &Name{Patterns: []string{`^(?:[^/%.][^/%]*|\.[^/%.][^/%]*|\.\.[^/%]+)?$`},
		Words: "free of '/' and '%', and neither '.' nor '..'"}
	// LabelKey is also the rule for a finalizer.
	LabelKey = &Name{Patterns: []string{`^(?:` + dnsLabel + `(?:\.` + dnsLabel + `)*/)?` + keyName + `$`, shortPrefix},
		Words: keyWords + ", after an optional lower-case prefix such as example.com/"}
	// AnnotationKey is a [LabelKey] whose prefix may have capitals.
	AnnotationKey = &Name{Patterns: []string{`^(?:` + anyCaseDNS + `(?:\.` + anyCaseDNS + `)*/)?` + keyName + `$`, shortPrefix},
		Words: keyWords + ", after an optional prefix such as example.com/", caseless: true}
	// LabelValue is the rule for the value of a label.
	LabelValue = &Name{Patterns: []string{`^(?:[A-Za-z0-9](?:[-A-Za-z0-9_.]*[A-Za-z0-9])?)?$`}, MaxLength: 63,
		Words: "empty, or letters, digits, '-', '_' and '.' with a letter or digit at each end"}
)

// Problems says what is wrong with a text. Each starts with "must".
func (n *Name) Problems(text string) []string {
	var problems []string
	if n.MaxLength > 0 && len(text) > n.MaxLength {
		problems = append(problems, fmt.Sprintf("must have at most %d characters, not %d", n.MaxLength, len(text)))
	}
	if n.caseless {
		text = strings.ToLower(text)
	}
	if slices.ContainsFunc(n.Patterns, func(p string) bool { return !pattern.Compile(p).MatchString(text) }) {
		problems = append(problems, "must be "+n.Words)
	}
	return problems
}

// PrefixProblems is [Name.Problems] for a generateName, to which the server appends a few letters.
func (n *Name) PrefixProblems(text string) []string {
	switch {
	case n == PathSegment:
		text += "a"
	case len(text) > 1 && strings.HasSuffix(text, "-"):
		// The server hides the character before the dash too.
		text = text[:len(text)-2] + "a"
	}
	return n.Problems(text)
}

// Takes reports whether a text follows the rule.
func (n *Name) Takes(text string) bool { return n.Problems(text) == nil }
