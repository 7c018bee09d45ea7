package openapi

import (
	"regexp"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/internal/words"
)

var (
	packageForm   = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*$`)
	notInPackages = regexp.MustCompile(`[^a-z0-9_]+`)
	// formatWord matches the words that say what sort of document a file is, and not what it is about.
	formatWord = regexp.MustCompile(`^(v?\d+((alpha|beta)\d*)?|(openapi|swagger|oas)v?\d*|api|apis|apidocs|docs?|documentation|reference|rest|restful|http|json|` +
		`spec|specification|schemas?|index|main|root|bundle|bundled|stdin|the|an?|for|of|and)$`)
)

// packageName reduces a file's name to a lower-case identifier. From edition 2 on, a name such as openapi.json gives
// way to the document's title. One such as v2.json stays after it, as other versions may have the same title.
func (n naming) packageName(stem, title string) string {
	if n.Edition >= 2 {
		const mostWords = 3
		stem = words.LowerASCII(stem)
		if about := subjectWords(title); len(subjectWords(stem)) == 0 && len(about) > 0 {
			stem = strings.Join(about[:min(len(about), mostWords)], "") + versionForm.FindString(stem)
		}
	}
	name := strings.TrimLeft(notInPackages.ReplaceAllString(strings.ToLower(stem), ""), "_")
	if !packageForm.MatchString(name) {
		return "api" + name
	}
	return name
}

func subjectWords(text string) []string {
	all := strings.FieldsFunc(words.LowerASCII(text), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	return slices.DeleteFunc(all, formatWord.MatchString)
}
