package cue

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/internal/kube/formats"
	"github.com/crdbind/crdbind/templates"
)

// never is the value that nothing fits. Unlike _|_, it is no error until it meets one.
var never = syntax.Helper("never")

// A helper is a hidden definition with its comment.
type helper struct {
	name string
	// source gives the text, and the helpers and standard packages that it refers to. Most runs need few, so it is lazy.
	source func() (text string, uses []string)
}

// helpers has each helper after those that it refers to.
var helpers = sync.OnceValue(func() []helper { return slices.Concat(formatHelpers(), nameHelpers(), templateHelpers()) })

func formatHelpers() (all []helper) {
	for _, format := range formats.All() {
		all = append(all, outlineHelper(format.Name, "Must be "+format.Words+", such as "+format.Sample+".", format.Outline))
	}
	return all
}

func nameHelpers() []helper {
	exactly := func(name string, rule *formats.Name) helper {
		return outlineHelper(name, "Must be "+rule.Words+".", rule.Outline)
	}
	// A disjunction with "" would add a false error to each true one.
	orEmpty := func(name string, rule *formats.Name) helper {
		return outlineHelper(name, "Must be empty, or "+rule.Words+".", rule.Outline().OrEmpty)
	}
	return []helper{
		exactly("DNS1035Label", formats.Label1035), exactly("QualifiedName", formats.LabelKey), exactly("LabelValue", formats.LabelValue),
		exactly("AnnotationKey", formats.AnnotationKey), exactly("PathSegment", formats.PathSegment),
		orEmpty("Namespace", formats.Label), orEmpty("GenerateName", formats.GeneratedSubdomain),
	}
}

func outlineHelper(name, comment string, outline func() formats.Outline) helper {
	name = syntax.HelperPrefix + name
	return helper{name, sync.OnceValues(func() (string, []string) {
		o := outline()
		var limits []syntax.Expr
		for _, source := range o.Match {
			limits = append(limits, syntax.Unary("=~", syntax.String(source)))
		}
		if o.Reject != "" {
			limits = append(limits, syntax.Unary("!~", syntax.String(o.Reject)))
		}
		if o.MaxLength > 0 {
			limits = append(limits, syntax.Call("strings.MaxRunes", syntax.Int(int64(o.MaxLength))))
		}
		value := syntax.Unify(limits...)
		return "// " + comment + "\n" + name + ": " + value.String(), value.Uses()
	})}
}

var helperReference = regexp.MustCompile(`(_#\w+)|\b(list|math|net|regexp|strconv|strings|time)\.[A-Z]`)

// templateHelpers cuts the template at each blank line that is outside a definition.
func templateHelpers() (all []helper) {
	const innerBreak = "\n\x00\t"
	template := strings.ReplaceAll(templates.CUEHelpers, "\r", "")
	for paragraph := range strings.SplitSeq(strings.ReplaceAll(template, "\n\n\t", innerBreak), "\n\n") {
		_, definition, found := strings.Cut("\n"+paragraph, "\n"+syntax.HelperPrefix)
		if !found {
			continue
		}
		name, body, _ := strings.Cut(definition, ": ")
		all = append(all, helper{syntax.HelperPrefix + name, sync.OnceValues(func() (_ string, uses []string) {
			for _, use := range helperReference.FindAllStringSubmatch(body, -1) {
				uses = append(uses, use[1]+use[2])
			}
			return strings.TrimSpace(strings.ReplaceAll(paragraph, innerBreak, "\n\n\t")), uses
		})})
	}
	return all
}

// errorCall is the only use of a builtin that a module's language version can rule out.
const errorCall = ` | error("refused by this check")`

// printHelpers adds a file with the helpers that the other files need.
func (p *printer) printHelpers() {
	var texts, uses []string
	for _, h := range slices.Backward(helpers()) {
		if slices.Contains(p.uses, h.name) || slices.Contains(uses, h.name) {
			text, more := h.source()
			texts, uses = append(texts, text), append(uses, more...)
		}
	}
	if len(texts) == 0 {
		return
	}
	slices.Reverse(texts)
	content := syntax.Preamble(p.name, uses) + "\n" + strings.Join(texts, "\n\n") + "\n"
	if p.lacksErrorBuiltin {
		content = strings.Replace(content, errorCall, "", 1)
	}
	p.addContent(helpersFile, nil, []byte(content))
}
