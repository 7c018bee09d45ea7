package vet

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/internal/objects"
	"github.com/crdbind/crdbind/internal/words"
)

// An excerpt is a source line that is safe to print, and the number of characters before its caret.
type excerpt struct {
	line   string
	indent int
}

// A partText gives the source lines of a part. It gives none of a part that holds a Secret, since flow style, anchors
// and slips of indentation can put a value on any of them.
type partText struct {
	text      []byte
	firstLine int
	lines     func() [][]byte
}

func newPartText(part document.Part, found []objects.Object) *partText {
	t := new(partText)
	t.text, t.firstLine = part.Text()
	hasSecret := slices.ContainsFunc(found, func(o objects.Object) bool { return strings.EqualFold(o.Kind, "Secret") })
	t.lines = sync.OnceValue(func() [][]byte {
		if hasSecret || objects.MayHoldSecret(t.text) {
			return nil
		}
		return bytes.Split(t.text, []byte("\n"))
	})
	return t
}

func (t *partText) excerpt(pos diag.Position) excerpt {
	// A line longer than longestLine was written by a program, and finding a column in it for each error takes long.
	const longestLine, width, lead = 64 << 10, 110, 60
	lines, i := t.lines(), pos.Line-t.firstLine
	if i < 0 || i >= len(lines) || len(lines[i]) > longestLine {
		return excerpt{}
	}
	line := []rune(strings.ReplaceAll(strings.TrimRight(string(lines[i]), " \t\r"), "\t", " "))
	column := min(max(pos.Column-1, 0), len(line))
	if len(line) > width && column > lead {
		line, column = append([]rune("…"), line[column-lead+1:]...), lead
	}
	if len(line) > width {
		line = append(line[:width], '…')
	}
	return excerpt{words.Printable(string(line)), utf8.RuneCountInString(words.Printable(string(line[:column])))}
}

// template gives the name in the comment with which helm starts each document.
func (t *partText) template() string {
	rest, ok := bytes.CutPrefix(t.text, []byte("# Source: "))
	if !ok {
		return ""
	}
	name, _, _ := bytes.Cut(rest, []byte("\n"))
	return string(bytes.TrimSpace(name))
}
