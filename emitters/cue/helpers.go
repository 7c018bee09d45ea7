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
	// uses lists the helpers and the standard packages that it refers to.
	uses []string
}

var helpers = sync.OnceValue(func() []helper {
	definition := regexp.MustCompile(`(?ms)^(_#\w+): (.*)`)
	reference := regexp.MustCompile(`(_#\w+)|\b(list|math|net|regexp|strconv|strings|time)\.[A-Z]`)
	var all []helper
	for paragraph := range strings.SplitSeq(strings.ReplaceAll(templates.CUEHelpers, "\r", ""), "\n\n") {
		if parts := definition.FindStringSubmatch(paragraph); parts != nil {
			h := helper{name: parts[1], text: strings.TrimSpace(paragraph)}
			for _, use := range reference.FindAllStringSubmatch(parts[2], -1) {
				h.uses = append(h.uses, use[1]+use[2])
			}
			all = append(all, h)
		}
	}
	return all
})

// printHelpers adds a file with the helpers that the other files need. Each comes after those that it refers to.
func (p *printer) printHelpers() {
	var texts, uses []string
	for _, h := range slices.Backward(helpers()) {
		if slices.Contains(p.uses, h.name) || slices.Contains(uses, h.name) {
			texts, uses = append(texts, h.text), append(uses, h.uses...)
		}
	}
	if slices.Reverse(texts); len(texts) > 0 {
		p.addContent(helpersFile, nil, []byte(syntax.Preamble(p.name, uses)+"\n"+strings.Join(texts, "\n\n")+"\n"))
	}
}
