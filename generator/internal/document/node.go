package document

import (
	"iter"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/crdbind/crdbind/generator/diag"
)

// A Node is a value in a document, with its place. The zero Node is a value that is absent.
type Node struct {
	node *yaml.Node
	// at is where messages point: the key, for the value of a mapping.
	at   *yaml.Node
	file string
	// start is where at is in the file. offset turns the lines and columns inside node into those of the file.
	start, offset point
}

type point struct{ line, column int32 }

func rootNode(root *yaml.Node, file string, linesBefore int) Node {
	if root == nil {
		return Node{}
	}
	return Node{file: file, offset: point{line: int32(linesBefore)}}.child(root, root)
}

func (n Node) child(node, at *yaml.Node) Node {
	child := Node{node, at, n.file, point{n.offset.line + int32(at.Line), n.offset.column + int32(at.Column)}, n.offset}
	switch node.Kind {
	case yaml.AliasNode:
		child.node = node.Alias
	case graftKind:
		child.node, child.offset = node.Alias, point{child.start.line - 1, child.start.column - 1}
	}
	return child
}

// Pos gives the place of the value or, in a mapping, of its key.
func (n Node) Pos() diag.Position {
	return diag.Position{File: n.file, Line: int(n.start.line), Column: int(n.start.column)}
}

// ValuePos gives the place of the value itself, which for an alias is that of its anchor.
// A value that is absent, or an empty null, has the place of its key.
func (n Node) ValuePos() diag.Position {
	if n.node == nil || n.node.Kind == yaml.ScalarNode && n.node.Style == 0 && n.node.Value == "" {
		return n.Pos()
	}
	return diag.Position{File: n.file, Line: int(n.offset.line) + n.node.Line, Column: int(n.offset.column) + n.node.Column}
}

// Exists reports whether the value is present, if only as null.
func (n Node) Exists() bool { return n.node != nil }

// IsNull reports whether the value is absent or null.
func (n Node) IsNull() bool {
	return n.node == nil || n.node.Kind == yaml.ScalarNode && !isString(n.node) && scalar(n.node) == nil
}

// IsObject reports whether the value is a mapping.
func (n Node) IsObject() bool { return n.node != nil && n.node.Kind == yaml.MappingNode }

// IsList reports whether the value is a sequence.
func (n Node) IsList() bool { return n.node != nil && n.node.Kind == yaml.SequenceNode }

// Text gives the value if it is a string.
func (n Node) Text() (string, bool) {
	if n.node == nil || n.node.Kind != yaml.ScalarNode {
		return "", false
	}
	if isString(n.node) {
		return n.node.Value, true
	}
	text, ok := scalar(n.node).(string)
	return text, ok
}

// String gives the value if it is a string, and otherwise "".
func (n Node) String() string {
	text, _ := n.Text()
	return text
}

// Len gives the number of items or entries.
func (n Node) Len() int {
	switch {
	case n.IsList():
		return len(n.node.Content)
	case n.IsObject():
		return len(n.node.Content) / 2
	}
	return 0
}

// Items lists the items of a sequence.
func (n Node) Items() []Node {
	if !n.IsList() {
		return nil
	}
	items := make([]Node, len(n.node.Content))
	for i, item := range n.node.Content {
		items[i] = n.child(item, item)
	}
	return items
}

// Item gives one item of a sequence. Like [Node.Get], it gives an absent value at n's place where there is none.
func (n Node) Item(index int) Node {
	if !n.IsList() || index < 0 || index >= len(n.node.Content) {
		return n.absent()
	}
	return n.child(n.node.Content[index], n.node.Content[index])
}

func (n Node) absent() Node { return Node{at: n.at, file: n.file, start: n.start} }

// Entries yields the keys and values of a mapping, each key once.
func (n Node) Entries() iter.Seq2[string, Node] {
	return func(yield func(string, Node) bool) {
		if !n.IsObject() {
			return
		}
		for i, content := 0, n.node.Content; i < len(content); i += 2 {
			if !yield(content[i].Value, n.child(content[i+1], content[i])) {
				return
			}
		}
	}
}

// Get follows keys through mappings, scanning each. Where one is missing, it gives an absent value at the last
// place that it reached.
func (n Node) Get(keys ...string) Node {
	if len(keys) == 0 {
		return n
	}
	if n.IsObject() {
		for i, content := 0, n.node.Content; i < len(content); i += 2 {
			if content[i].Value == keys[0] {
				return n.child(content[i+1], content[i]).Get(keys[1:]...)
			}
		}
	}
	return n.absent()
}

// Value gives the JSON value, in the types that package model documents.
func (n Node) Value() any {
	switch {
	case n.node == nil:
		return nil
	case n.IsObject():
		object := make(map[string]any, n.Len())
		for key, value := range n.Entries() {
			object[key] = value.Value()
		}
		return object
	case n.IsList():
		list := make([]any, n.Len())
		for i := range list {
			list[i] = n.Item(i).Value()
		}
		return list
	}
	return scalar(n.node)
}

// Describe names the value's JSON type for a message, such as "a list".
func (n Node) Describe() string {
	switch {
	case n.IsObject():
		return "an object"
	case n.IsList():
		return "a list"
	}
	switch n.Value().(type) {
	case nil:
		return "null"
	case string:
		return "a string"
	case bool:
		if !slices.Contains([]string{"true", "false"}, strings.ToLower(n.node.Value)) {
			return "a boolean (kubectl reads an unquoted " + n.node.Value + " as one)"
		}
		return "a boolean"
	}
	return "a number"
}

// Label names the value for a message: by its key, or as a list item.
func (n Node) Label() string {
	if n.at == n.node || n.at == nil || n.at.Kind != yaml.ScalarNode {
		return "this item"
	}
	return n.at.Value
}
