package cue

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/templates"
)

// never is the value that nothing fits. Unlike _|_, it is no error until it meets one.
var never = syntax.Helper("never")

// A helper is a paragraph of the helpers' template.
type helper struct {
	name, text string
	// uses lists the helpers and the standard packages that it refers to. Most runs need few helpers, so it is lazy.
	uses func() []string
}

var helperReference = regexp.MustCompile(`(_#\w+)|\b(list|math|net|regexp|strconv|strings|time)\.[A-Z]`)

var helpers = sync.OnceValue(func() []helper {
	var all []helper
	for paragraph := range strings.SplitSeq(strings.ReplaceAll(templates.CUEHelpers, "\r", ""), "\n\n") {
		_, definition, found := strings.Cut("\n"+paragraph, "\n_#")
		if !found {
			continue
		}
		name, body, _ := strings.Cut(definition, ": ")
		all = append(all, helper{"_#" + name, strings.TrimSpace(paragraph), sync.OnceValue(func() (uses []string) {
			for _, use := range helperReference.FindAllStringSubmatch(body, -1) {
				uses = append(uses, use[1]+use[2])
			}
			return uses
		})})
	}
	return all
})

// printHelpers adds a file with the helpers that the other files need. Each comes after those that it refers to.
func (p *printer) printHelpers() {
	var texts, uses []string
	for _, h := range slices.Backward(helpers()) {
		if slices.Contains(p.uses, h.name) || slices.Contains(uses, h.name) {
			texts, uses = append(texts, h.text), append(uses, h.uses()...)
		}
	}
	if slices.Reverse(texts); len(texts) > 0 {
		p.addContent(helpersFile, nil, []byte(syntax.Preamble(p.name, uses)+"\n"+strings.Join(texts, "\n\n")+"\n"))
	}
}
