package openapi

import (
	"regexp"
	"slices"
	"strings"
)

// Servers written in Java, .NET, Python, Go and Rust name a schema as their language prints its generic type:
// "Page«User»", "Page[app.User]", "App.Page`1[[App.User, App, Version=1.0.0.0]]".

const (
	openingBrackets = "[<«("
	closingBrackets = "]>»)"
)

var (
	assemblyName = regexp.MustCompile(`,\s*[^,\[\]]+(,\s*(Version|Culture|PublicKeyToken)=[^,\[\]]*)+`)
	arity        = regexp.MustCompile("`\\d+([\\[+])")
)

func isGeneric(name string) bool {
	return strings.ContainsAny(name, openingBrackets) && strings.ContainsAny(name, closingBrackets)
}

// genericNames gives the names of a generic type with its arguments, shortest first: PageUser, PageOfUser, and then
// with ever more of each part's namespace.
func (n naming) genericNames(name string) []string {
	name = arity.ReplaceAllString(assemblyName.ReplaceAllString(name, ""), "$1")
	name = strings.NewReplacer("[]", ",Array,", "::", ".", "/", ".").Replace(name)
	var parts [][]string
	longest := 0
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return strings.ContainsRune(openingBrackets+closingBrackets+",", r) }) {
		if n.Pascal(part) != "" {
			parts = append(parts, strings.Split(strings.TrimSpace(part), "."))
			longest = max(longest, len(parts[len(parts)-1]))
		}
	}
	spell := func(qualifiers int, link string) string {
		var b strings.Builder
		for i, part := range parts {
			if i == 1 {
				b.WriteString(link)
			}
			for _, step := range part[max(0, len(part)-1-qualifiers):] {
				if !n.isIdentifier(step) {
					step = n.Pascal(step)
				}
				b.WriteString(step)
			}
		}
		return startWithLetter(b.String())
	}
	names := []string{spell(0, "")}
	for qualifiers := range longest {
		names = append(names, spell(qualifiers, "Of"))
	}
	return slices.Compact(names)
}
