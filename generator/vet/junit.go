package vet

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/crdbind/crdbind/generator/validate"
	"github.com/crdbind/crdbind/internal/words"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Suites []*junitSuite `xml:"testsuite"`

	byFile map[string]*junitSuite
}

// A junitSuite is one file.
type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	File    string        `xml:"classname,attr"`
	Failure *junitOutcome `xml:"failure"`
	Error   *junitOutcome `xml:"error"`
	Skipped *junitOutcome `xml:"skipped"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

func (r *Report) writeJUnit(w io.Writer) error {
	report := junitReport{Name: "crdbind validate", byFile: map[string]*junitSuite{}}
	for i := range r.Results {
		report.add(r.Results[i].junit())
	}
	for _, d := range r.Diagnostics {
		if !isWarning(d) {
			report.add(junitCase{Name: d.Pos.String(), File: d.Pos.File, Error: &junitOutcome{words.Printable(d.Message), d.ID, d.String()}})
		}
	}
	fmt.Fprint(w, xml.Header)
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	err := encoder.Encode(report)
	fmt.Fprintln(w)
	return err
}

func (r *Result) junit() junitCase {
	c := junitCase{Name: r.subject(), File: r.Position.File}
	switch {
	case len(r.Errors) > 0:
		var lines []string
		for _, e := range r.Errors {
			lines = append(lines, e.diagnostic().String())
		}
		first := r.Errors[0]
		c.Failure = &junitOutcome{words.Printable(strings.TrimPrefix(first.Path+": "+first.Message, ": ")), first.Type, strings.Join(lines, "\n")}
	case r.Verdict == validate.Skipped:
		c.Skipped = &junitOutcome{Message: "skipped " + string(r.unjudged)}
	}
	return c
}

func (r *junitReport) add(c junitCase) {
	c.Name, c.File = words.Printable(c.Name), words.Printable(c.File)
	suite := r.byFile[c.File]
	if suite == nil {
		suite = &junitSuite{Name: c.File}
		r.byFile[c.File], r.Suites = suite, append(r.Suites, suite)
	}
	suite.Cases = append(suite.Cases, c)
	for _, counts := range []*junitCounts{&r.junitCounts, &suite.junitCounts} {
		switch counts.Tests++; {
		case c.Failure != nil:
			counts.Failures++
		case c.Error != nil:
			counts.Errors++
		case c.Skipped != nil:
			counts.Skipped++
		}
	}
}
