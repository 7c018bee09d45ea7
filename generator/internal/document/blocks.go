package document

import (
	"bytes"
	"encoding/binary"
	"sync"
)

// Blocks parses each distinct `properties:` block of a run's CRDs once. A CRD cannot refer to a schema, so it
// repeats the text, and four fifths of a typical set of CRDs is such repeats. The zero value is ready, and safe
// for concurrent use.
type Blocks struct {
	mu    sync.Mutex
	known map[blockKey]*block
	// size is the length of the known texts, and count the number of blocks so far.
	size, count int
}

// mostKnownText bounds the memory of a large run. It holds several projects' blocks, and repeats lie close together.
const mostKnownText = 4 << 20

const blockHeader = "properties"

type blockKey struct{ text, holes string }

// Read gives what [Part.Read] gives. Only a CRD, or a list of them, takes the shortcut.
func (b *Blocks) Read(p Part, visit func(Document)) error {
	if p.isCRD() && hasPlainLines(p.data) {
		tree := b.cut(p.data).tree()
		if root := rootNode(tree, p.file, p.linesBefore); followsKubectl(root) {
			visit(Document{Root: root})
			return nil
		}
	}
	return p.Read(visit)
}

// isCRD looks for the kind at the margin, or at that of a list's item, where no manifest's embedded text can be.
func (p Part) isCRD() bool {
	const kind = "CustomResourceDefinition"
	for offset := 0; ; offset += len(kind) {
		next := bytes.Index(p.data[offset:], []byte(kind))
		if next < 0 {
			return false
		}
		offset += next
		const longestKey = len("\n  kind: '")
		before := p.data[max(0, offset-longestKey):offset]
		switch string(bytes.TrimRight(before[bytes.LastIndexByte(before, '\n')+1:], `"'`)) {
		case "kind: ":
			return true
		case "  kind: ", "- kind: ":
			return bytes.Contains(p.data[:offset], []byte("items:"))
		}
	}
}

// hasPlainLines rules out what else ends a line in YAML 1.1, and a stray BOM, whose effect on the parser depends on
// its offset.
func hasPlainLines(data []byte) bool {
	for _, other := range []string{"\u0085", "\u2028", "\u2029", "\uFEFF"} {
		if bytes.Contains(data, []byte(other)) {
			return false
		}
	}
	returns := bytes.Count(data, []byte("\r"))
	return returns == 0 || returns == bytes.Count(data, []byte("\r\n"))
}

// An openBlock is one whose end has not been reached. Its text and holes are the top of cut's stacks.
type openBlock struct {
	indent, lines        int
	textStart, holeStart int
}

// cut goes by indentation alone, and gives the block of the whole document.
func (b *Blocks) cut(data []byte) *block {
	var text []byte
	var holes []hole
	var outer []openBlock
	var open openBlock
	closeBlock := func() {
		inner := b.intern(text[open.textStart:], holes[open.holeStart:], open.lines)
		text, holes = text[:open.textStart], holes[:open.holeStart]
		open, outer = outer[len(outer)-1], outer[:len(outer)-1]
		holes = append(holes, hole{open.lines, inner})
	}
	for line := range bytes.Lines(data) {
		indent := indentation(line)
		content := bytes.TrimSpace(line[indent:])
		for len(outer) > 0 && indent <= open.indent && len(content) > 0 && content[0] != '#' {
			closeBlock()
		}
		text = append(text, line[min(indent, open.indent):]...)
		open.lines++
		if string(bytes.TrimRight(line[indent:], "\r\n")) == blockHeader+":" {
			outer = append(outer, open)
			open = openBlock{indent, 1, len(text), len(holes)}
			text = append(text, line[indent:]...)
		}
	}
	for len(outer) > 0 {
		closeBlock()
	}
	return newBlock(string(text), holes, open.lines)
}

// indentation counts eight spaces at a time, since they are most of a CRD's bytes.
func indentation(line []byte) int {
	const eight = "        "
	n := 0
	for len(line) >= n+len(eight) && string(line[n:n+len(eight)]) == eight {
		n += len(eight)
	}
	for n < len(line) && line[n] == ' ' {
		n++
	}
	return n
}

func (b *Blocks) intern(text []byte, holes []hole, lines int) *block {
	var contents []byte
	for _, h := range holes {
		contents = binary.AppendVarint(binary.AppendVarint(contents, int64(h.line)), int64(h.block.id))
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if known := b.known[blockKey{string(text), string(contents)}]; known != nil {
		return known
	}
	if b.known == nil || b.size > mostKnownText {
		b.known, b.size = map[blockKey]*block{}, 0
	}
	b.size, b.count = b.size+len(text), b.count+1
	fresh := newBlock(string(text), holes, lines)
	fresh.id = b.count
	b.known[blockKey{fresh.text, string(contents)}] = fresh
	return fresh
}
