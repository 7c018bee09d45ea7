package document

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/textfile"
)

// TemplateRemedy is the message for a Helm template that was given in place of its output.
const TemplateRemedy = "this is an unrendered Helm template; give the chart's folder as the source, or pipe in `helm template CHART --include-crds`"

// NoBreakSpaceRemedy is the message for a no-break space that stands for a plain one.
const NoBreakSpaceRemedy = "this is a no-break space, as text copied from a web page has; type a plain one"

// A problem is a reason to refuse a document.
type problem struct {
	line, column int
	id, message  string
}

func (p Part) parseProblem(err error) problem {
	parts := regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`).FindStringSubmatch(err.Error())
	if found, ok := p.unplacedProblem(parts[2]); ok {
		return found
	}
	line, _ := strconv.Atoi(parts[1])
	line = p.linesBefore + max(line, 1)
	if strings.HasPrefix(parts[2], "exceeded max depth") {
		return problem{line: line, id: "limit", message: fmt.Sprintf("the document is nested far deeper than the limit of %d levels; flatten it", model.MaxDepth)}
	}
	return problem{line: line, id: "syntax", message: parts[2] + "; correct the syntax at or after this line"}
}

// unplacedProblem finds the place of an error for which the parser gives none.
func (p Part) unplacedProblem(message string) (problem, bool) {
	var match []int
	if anchor, ok := strings.CutPrefix(message, "unknown anchor '"); ok {
		alias := "*" + strings.TrimSuffix(anchor, "' referenced")
		match = regexp.MustCompile(`(?m)(?:^\s*|[-:?] +|[\[{,] *)(` + regexp.QuoteMeta(alias) + `)(?:[^\w-]|$)`).FindSubmatchIndex(p.data)
		message = "the alias " + alias + " has no anchor before it in this document; add one, or quote the value"
	} else if strings.HasPrefix(message, "control characters") {
		match = regexp.MustCompile(`([^\t\n\r -~\x{85}\x{A0}-\x{FFFD}\x{10000}-\x{10FFFF}])`).FindSubmatchIndex(p.data)
		message = "this is a control character, which YAML does not take; remove it"
	}
	if match == nil {
		return problem{}, false
	}
	pos := textfile.Position(p.file, p.data, match[2])
	return problem{p.linesBefore + pos.Line, pos.Column, "syntax", message}, true
}

// usualCauses are what most often lies behind a syntax error, whose own words do not say. The group marks the place.
var usualCauses = []struct{ pattern, id, message string }{
	{`^[ \t]*(?:- +)?(?:[\w./-]+: +)?(\{\{)`, "helm-template", TemplateRemedy},
	{`^(<<<<<<<|=======|>>>>>>>)`, "syntax", "this is a merge conflict; resolve it"},
	{"^(```)", "syntax", "this is a Markdown code fence; remove it"},
	{`^ *(\t)[ \t]*[\w"'-]`, "syntax", "this line is indented with a tab; YAML takes only spaces"},
	{`(?:^ *-?|:)(\x{A0})`, "syntax", NoBreakSpaceRemedy},
}

// UsualCause gives the slip that most likely lies behind a syntax error at a line of a YAML file, if there is one.
func UsualCause(file string, text []byte, line int) (diag.Diagnostic, bool) {
	p := Part{file: file, data: text}
	cause, ok := p.usualCause(line)
	return p.diagnostic(cause), ok
}

// usualCause looks only near the error. A match further off may be mere text in a description.
func (p Part) usualCause(errorLine int) (problem, bool) {
	const nearby = 3
	for _, cause := range usualCauses {
		pattern, line := regexp.MustCompile(cause.pattern), p.linesBefore
		for text := range bytes.Lines(p.data) {
			if line++; line < errorLine-nearby || line > errorLine+nearby {
				continue
			}
			if match := pattern.FindSubmatchIndex(text); match != nil {
				return problem{line, match[2] + 1, cause.id, cause.message}, true
			}
		}
	}
	return problem{}, false
}

func (p Part) refusal(found problem) error {
	if found.id == "syntax" {
		if cause, ok := p.usualCause(found.line); ok {
			found = cause
		}
	}
	return diag.Errors{p.diagnostic(found)}
}

func (p Part) diagnostic(found problem) diag.Diagnostic {
	return diag.Errorf(diag.Position{File: p.file, Line: found.line, Column: found.column}, found.id, "", "%s", found.message)
}
