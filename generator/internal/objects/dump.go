package objects

import (
	"bytes"
	"slices"

	"github.com/crdbind/crdbind/generator/internal/document"
)

// smallestDump is the size from which a List is worth cutting. A tree takes some thirty times the memory of its text.
const smallestDump = 1 << 20

// cutDump gives a part for each item of a large List in block style, as `kubectl get -o yaml` writes one, so that they
// are never all parsed at once. It leaves any other part whole, as it does one whose items may share an anchor.
func cutDump(part document.Part) []document.Part {
	const header = "\nitems:\n"
	whole := []document.Part{part}
	text, line := part.Text()
	if len(text) < smallestDump {
		return whole
	}
	start := bytes.Index(text, []byte(header)) + len(header)
	if start < len(header) || !bytes.HasPrefix(text[start:], []byte("- ")) || bytes.Contains(text, []byte(": &")) || bytes.Contains(text, []byte("- &")) {
		return whole
	}
	head := text[:start]
	line += bytes.Count(head, []byte("\n"))
	var items []document.Part
	for bytes.HasPrefix(text[start:], []byte("- ")) {
		item := firstItem(text[start:])
		items = append(items, part.WithText(item, line))
		start, line = start+len(item), line+bytes.Count(item, []byte("\n"))
	}
	// What is left must be an empty List and no more.
	var rest []document.Document
	err := part.WithText(slices.Concat(head, text[start:]), 1).Read(func(d document.Document) { rest = append(rest, d) })
	if err != nil || len(rest) != 1 || rest[0].Repeats != nil || rest[0].Root.Get("apiVersion").String() != "v1" ||
		rest[0].Root.Get("kind").String() != "List" || !rest[0].Root.Get("items").IsNull() {
		return whole
	}
	return items
}

// firstItem gives the lines before the next one that starts at the margin.
func firstItem(text []byte) []byte {
	end := 0
	for line := range bytes.Lines(text) {
		if end > 0 && line[0] != ' ' && line[0] != '\n' && line[0] != '#' {
			break
		}
		end += len(line)
	}
	return text[:end]
}
