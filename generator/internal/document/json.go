package document

import (
	"bytes"
	"encoding/json"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// A jsonTree locates the values of text that is known to be valid JSON; encoding/json does not report their places.
type jsonTree struct {
	repeatFinder
	data            []byte
	offset          int
	line, lineStart int
}

func (p Part) readJSON(ends []int, visit func(Document)) {
	tree := jsonTree{repeatFinder: repeatFinder{file: p.file}, line: p.linesBefore + 1}
	for _, end := range ends {
		// In a stream, nothing need separate a number or a word from the next value.
		tree.data = p.data[:end]
		start := tree.offset
		root := tree.value()
		visit(Document{Root: rootNode(root, p.file, 0), JSON: p.data[start:end], Repeats: tree.take()})
	}
}

// next moves past separators and gives the byte that follows them.
func (t *jsonTree) next() byte {
	for ; ; t.offset++ {
		switch c := t.data[t.offset]; c {
		case '\n':
			t.line, t.lineStart = t.line+1, t.offset+1
		case ' ', '\t', '\r', ',', ':':
		default:
			return c
		}
	}
}

func (t *jsonTree) value() *yaml.Node {
	first := t.next()
	node := &yaml.Node{Kind: yaml.ScalarNode, Line: t.line, Column: t.offset - t.lineStart + 1}
	switch first {
	case '{', '[':
		if node.Kind = yaml.SequenceNode; first == '{' {
			node.Kind = yaml.MappingNode
		}
		for t.offset++; t.next() != '}' && t.next() != ']'; {
			t.enter(node, len(node.Content))
			node.Content = append(node.Content, t.value())
			t.leave()
		}
		t.offset++
		if first == '{' {
			node.Content = t.withoutRepeats(node.Content)
		}
	case '"':
		node.Style, node.Value = yaml.DoubleQuotedStyle, t.text()
	default:
		rest := t.data[t.offset:]
		if end := bytes.IndexAny(rest, ",]} \t\r\n"); end >= 0 {
			rest = rest[:end]
		}
		node.Value = string(rest)
		t.offset += len(rest)
	}
	return node
}

func (t *jsonTree) text() string {
	start, plain := t.offset, true
	for t.offset++; t.data[t.offset] != '"'; t.offset++ {
		plain = plain && t.data[t.offset] != '\\' && t.data[t.offset] < 0x80
		if t.data[t.offset] == '\\' {
			t.offset++
		}
	}
	t.offset++
	if plain {
		return string(t.data[start+1 : t.offset-1])
	}
	// A column counts characters.
	t.lineStart += t.offset - start - utf8.RuneCount(t.data[start:t.offset])
	var text string
	_ = json.Unmarshal(t.data[start:t.offset], &text) // valid, as the whole is
	return text
}
