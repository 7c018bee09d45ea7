package document

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
)

// TemplateRemedy is the message for a Helm template that was given in place of its output.
const TemplateRemedy = "this is an unrendered Helm template; give the chart's folder as the source, or pipe in `helm template CHART --include-crds`"

// A problem is a reason to refuse a document.
type problem struct {
	line, column int
	id, message  string
}

func (p Part) parseProblem(err error) problem {
	parts := regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`).FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1])
	line = p.linesBefore + max(line, 1)
	if strings.HasPrefix(parts[2], "exceeded max depth") {
		return problem{line: line, id: "limit", message: fmt.Sprintf("the document is nested far deeper than the limit of %d levels; flatten it", model.MaxDepth)}
	}
	return problem{line: line, id: "syntax", message: parts[2] + "; correct the syntax at or after this line"}
}

// usualCauses are what most often lies behind a syntax error, whose own words do not say. The group marks the place.
var usualCauses = []struct{ pattern, id, message string }{
	{`^[ \t]*(?:- +)?(?:[\w./-]+: +)?(\{\{)`, "helm-template", TemplateRemedy},
	{`^(<<<<<<<|=======|>>>>>>>)`, "syntax", "this is a merge conflict; resolve it"},
	{"^(```)", "syntax", "this is a Markdown code fence; remove it"},
	{`^ *(\t)[ \t]*[\w"'-]`, "syntax", "this line is indented with a tab; YAML takes only spaces"},
	{`(?:^ *|:)(\x{A0})`, "syntax", "this is a no-break space, as text copied from a web page has; type a plain one"},
}

// refusal blames a usual cause near a syntax error. One further off may be mere text in a description.
func (p Part) refusal(found problem) error {
	const nearby = 3
	report := func(at problem) error {
		return diag.Errors{diag.Errorf(diag.Position{File: p.file, Line: at.line, Column: at.column}, at.id, "", "%s", at.message)}
	}
	if found.id != "syntax" {
		return report(found)
	}
	for _, cause := range usualCauses {
		pattern, line := regexp.MustCompile(cause.pattern), p.linesBefore
		for text := range bytes.Lines(p.data) {
			if line++; line < found.line-nearby || line > found.line+nearby {
				continue
			}
			if match := pattern.FindSubmatchIndex(text); match != nil {
				return report(problem{line, match[2] + 1, cause.id, cause.message})
			}
		}
	}
	return report(found)
}
