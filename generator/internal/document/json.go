package document

import (
	"bytes"
	"encoding/json"

	"go.yaml.in/yaml/v3"
)

// A jsonTree locates the values of text that is known to be valid JSON; encoding/json does not report their places.
type jsonTree struct {
	data            []byte
	offset          int
	line, lineStart int
}

func (p Part) readJSON(ends []int, visit func(Document)) {
	tree := jsonTree{data: p.data, line: p.linesBefore + 1}
	for _, end := range ends {
		start := tree.offset
		root := tree.value()
		visit(Document{Root: rootNode(root, p.file, 0), JSON: p.data[start:end]})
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
		node.Kind = yaml.SequenceNode
		for t.offset++; t.next() != '}' && t.next() != ']'; {
			node.Content = append(node.Content, t.value())
		}
		t.offset++
		if first == '{' {
			node.Kind = yaml.MappingNode
			node.Content = lastOfEachKey(node.Content)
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
	var text string
	_ = json.Unmarshal(t.data[start:t.offset], &text) // valid, as the whole is
	return text
}
