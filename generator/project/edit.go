package project

import (
	"bytes"
	"slices"

	"github.com/crdbind/crdbind/generator/diag"
)

// withSources gives the config's text with each source as given. Its comments, quotes and line ends stay as they are.
func (p *Project) withSources(moved []input) ([]byte, error) {
	lines := bytes.SplitAfter(p.text, []byte("\n"))
	// From the end, so that an edit moves no source that is still to be found.
	for i, s := range slices.Backward(p.config.sources) {
		if text := moved[i].spec.Text(); text != s.spec.Text() {
			replaceFrom(lines, s.pos, s.written, text)
		}
	}
	text := bytes.Join(lines, nil)
	edited, err := parseConfig(p.path, text)
	for i, s := range p.config.sources {
		if err != nil || edited.sources[i].spec.Text() != moved[i].spec.Text() {
			return nil, diag.Errors{diag.Errorf(s.pos, "config", "",
				"cannot change this source to %s as it is written; put it on one line without escapes, in a UTF-8 file", moved[i].spec)}
		}
	}
	return text, nil
}

// replaceFrom replaces the value that starts at pos. That of a block scalar is on the next line.
func replaceFrom(lines [][]byte, pos diag.Position, old, text string) {
	// A column counts characters, so as an offset it is never past the value.
	skip := pos.Column - 1
	for i := pos.Line - 1; i < min(pos.Line+1, len(lines)); i, skip = i+1, 0 {
		skip = min(skip, len(lines[i]))
		if before, after, found := bytes.Cut(lines[i][skip:], []byte(old)); found {
			lines[i] = slices.Concat(lines[i][:skip], before, []byte(text), after)
			return
		}
	}
}
