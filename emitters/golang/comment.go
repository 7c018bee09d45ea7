package golang

import (
	godoc "go/doc/comment"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/crdbind/crdbind/emitters/internal/describe"
	"github.com/crdbind/crdbind/internal/words"
)

// A comment is the lines of a comment, without their slashes. No line holds a control character but a leading tab.
type comment []string

// paragraph adds lines below a blank one.
func (c *comment) paragraph(lines ...string) {
	if len(*c) > 0 && len(lines) > 0 {
		*c = append(*c, "")
	}
	*c = append(*c, lines...)
}

// text adds a paragraph, or several, from an input.
func (c *comment) text(text string) {
	var lines []string
	for _, line := range describe.Lines(text) {
		// Go's tools see a deprecation only at the start of a paragraph.
		if strings.HasPrefix(line, "Deprecated: ") && len(lines) > 0 && lines[len(lines)-1] != "" {
			lines = append(lines, "")
		}
		lines = appendWrapped(lines, line)
	}
	for i, line := range lines {
		lines[i] = unmarked(line)
	}
	c.paragraph(lines...)
}

// code adds text that gofmt must leave as it is, below a sentence that introduces it.
func (c *comment) code(introduction, code string) {
	c.text(introduction)
	var lines []string
	for line := range strings.Lines(code) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, "\t"+unmarked(words.Printable(line)))
		}
	}
	c.paragraph(lines...)
}

// unmarked quotes the start of a line that controller-gen would take for a marker.
func unmarked(line string) string {
	if !strings.HasPrefix(strings.TrimSpace(line), "+") {
		return line
	}
	word := strings.Fields(line)[0]
	if word == "+" {
		return line
	}
	return strings.Replace(line, word, `"`+word+`"`, 1)
}

// appendWrapped breaks a line that its author did not, and leaves alone one that is only a little too long.
func appendWrapped(lines []string, line string) []string {
	const width, tolerated = 100, 120
	if len(line) <= tolerated {
		return append(lines, line)
	}
	indent := line[:len(line)-len(strings.TrimLeft(line, " "))]
	for line = line[len(indent):]; len(line) > width; {
		at := strings.LastIndexByte(line[:width], ' ')
		if at < 0 {
			if at = strings.IndexByte(line, ' '); at < 0 {
				break
			}
		}
		lines, line = append(lines, indent+strings.TrimRight(line[:at], " ")), strings.TrimLeft(line[at:], " ")
	}
	return append(lines, indent+line)
}

// settled gives a declaration's comment as gofmt leaves it. One pass of gofmt can give text that the next changes again.
func (c comment) settled() comment {
	const enoughPasses = 8
	if len(c) == 0 {
		return nil
	}
	text := strings.Join(c, "\n") + "\n"
	for previous, passes := "", 0; text != previous && passes < enoughPasses; passes++ {
		previous, text = text, string(new(godoc.Printer).Comment(new(godoc.Parser).Parse(text)))
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

// String gives the comment as source. The space after the slashes keeps a line from being a directive.
func (c comment) String() string {
	var b strings.Builder
	for i, line := range c {
		if i > 0 {
			b.WriteByte('\n')
		}
		b.WriteString("//")
		if line != "" && line[0] != '\t' {
			b.WriteByte(' ')
		}
		b.WriteString(defused(line))
	}
	return b.String()
}

// defused quotes the start of a line that gofmt or vet would take for a build constraint in spite of the space.
func defused(line string) string {
	text := strings.TrimSpace(line)
	for _, marker := range []string{"+build", "go:build"} {
		if strings.HasPrefix(text, marker) {
			return strings.Replace(line, marker, `"`+marker+`"`, 1)
		}
	}
	return line
}

func (c comment) above(code jen.Code) jen.Code {
	if len(c) == 0 {
		return code
	}
	return jen.Comment(c.String()).Line().Add(code)
}
