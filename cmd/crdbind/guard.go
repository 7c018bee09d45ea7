package main

import (
	"fmt"
	"io"
	"unicode/utf8"
)

// A commandGuard keeps text from an input from starting a command of the CI runner that reads our output:
// "##[" or "##name[" anywhere in a line, or "::" at its start. It spells the last character as a \u escape,
// which inside a JSON string still means the same.
type commandGuard struct {
	to io.Writer
	// hashes counts the "#" signs before the current run of letters, and inName is set within that run.
	hashes int
	inName bool
	line   lineState
}

// A lineState says what the current line has held so far, white space aside.
type lineState int

const (
	blankLine lineState = iota
	oneColon
	otherText
)

func (g *commandGuard) Write(p []byte) (int, error) {
	var escaped []byte
	copied := 0
	for i, c := range p {
		if g.completesCommand(c) {
			escaped = fmt.Appendf(append(escaped, p[copied:i]...), `\u%04x`, c)
			copied = i + 1
		}
	}
	if escaped == nil {
		return g.to.Write(p)
	}
	if _, err := g.to.Write(append(escaped, p[copied:]...)); err != nil {
		return 0, err
	}
	return len(p), nil
}

func (g *commandGuard) completesCommand(c byte) bool {
	completes := c == '[' && g.hashes >= 2 || c == ':' && g.line == oneColon
	switch {
	case c == '#' && !g.inName:
		g.hashes++
	case c == '#':
		g.hashes, g.inName = 1, false
	case 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z':
		g.inName = true
	default:
		g.hashes, g.inName = 0, false
	}
	switch {
	case c == '\n' || c == '\r':
		g.line = blankLine
	case g.line == blankLine && c == ':':
		g.line = oneColon
	// Runners trim any Unicode space, so all that is not ASCII counts as one.
	case g.line != blankLine || ' ' < c && c < utf8.RuneSelf:
		g.line = otherText
	}
	return completes
}
