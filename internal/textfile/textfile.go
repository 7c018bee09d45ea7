// Package textfile turns a file, as editors and shells save it, into UTF-8 text.
package textfile

import (
	"bytes"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/crdbind/crdbind/generator/diag"
)

// Read gives the text of a file. One in another encoding than UTF-8 or UTF-16 gives a [diag.Errors].
func Read(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text := Decode(data)
	return text, Check(path, text, 0)
}

// Decode follows a byte order mark. It also drops the marks that joining files leaves at the start of later lines.
func Decode(data []byte) []byte {
	// Nop would copy the whole file for nothing.
	if len(data) > 0 && data[0] >= utf8.RuneSelf {
		data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // bad input is replaced, never refused
	}
	if mark := []byte("\uFEFF"); bytes.Contains(data, mark) {
		data = bytes.ReplaceAll(data, append([]byte("\n"), mark...), []byte("\n"))
	}
	return data
}

// Check refuses text that is not UTF-8, at its first bad byte. linesBefore is how many lines of the file precede it.
func Check(file string, text []byte, linesBefore int) error {
	if utf8.Valid(text) && bytes.IndexByte(text, 0) < 0 {
		return nil
	}
	offset := 0
	for r, size := utf8.DecodeRune(text); r != 0 && (r != utf8.RuneError || size > 1); r, size = utf8.DecodeRune(text[offset:]) {
		offset += size
	}
	pos := Position(file, text, offset)
	pos.Line += linesBefore
	return diag.Errors{diag.Errorf(pos, "syntax", "", "the byte 0x%02X is not UTF-8 text; save the file as UTF-8", text[offset])}
}

// Position gives the line and column of an offset in text.
func Position(file string, text []byte, offset int) diag.Position {
	before := text[:offset]
	return diag.Position{
		File:   file,
		Line:   1 + bytes.Count(before, []byte("\n")),
		Column: 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]),
	}
}
