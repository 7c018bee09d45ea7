package jsonschema

import (
	"bytes"
	"slices"

	"github.com/crdbind/crdbind/internal/jsonvalue"
)

// A literal is a value in JSON.
type literal string

func encode(value any) literal { return literal(jsonvalue.Text(value)) }

// A node is a JSON object that keeps the order of its keys.
type node struct{ members []member }

type member struct {
	key string
	// value is a literal, a *node or a []*node.
	value any
}

// object makes a node from keys and values in turn.
func object(pairs ...any) *node {
	n := &node{}
	for pair := range slices.Chunk(pairs, 2) {
		n.set(pair[0].(string), pair[1])
	}
	return n
}

func (n *node) index(key string) int {
	return slices.IndexFunc(n.members, func(m member) bool { return m.key == key })
}

func (n *node) has(key string) bool { return n.index(key) >= 0 }

func (n *node) isEmpty() bool { return len(n.members) == 0 }

// child follows keys through nodes. It gives nil where there is none.
func (n *node) child(keys ...string) *node {
	for _, key := range keys {
		if n == nil || !n.has(key) {
			return nil
		}
		n, _ = n.members[n.index(key)].value.(*node)
	}
	return n
}

// set adds or replaces a member, whose value is nodes, a literal, or what [encode] takes.
func (n *node) set(key string, value any) *node {
	switch value.(type) {
	case literal, *node, []*node:
	default:
		value = encode(value)
	}
	if i := n.index(key); i >= 0 {
		n.members[i].value = value
	} else {
		n.add(key, value)
	}
	return n
}

// add appends a member whose key is new.
func (n *node) add(key string, value any) { n.members = append(n.members, member{key, value}) }

// dependsOnSiblings holds the keywords whose meaning changes with the others in their schema.
var dependsOnSiblings = map[string]bool{"$ref": true, "additionalProperties": true}

// require narrows a schema by another. Where it can, it takes over the other's keywords, because validators word an
// error less plainly from inside an allOf.
func (n *node) require(other *node) *node {
	clashes := func(m member) bool {
		return n.has(m.key) || dependsOnSiblings[m.key] || m.key == "properties" && n.has("additionalProperties")
	}
	if n.has("$ref") {
		i := n.index("$ref") // draft 7 ignores the siblings of a reference
		n.members[i] = member{"allOf", []*node{object("$ref", n.members[i].value)}}
	}
	if n.isEmpty() || !slices.ContainsFunc(other.members, clashes) {
		n.members = append(n.members, other.members...)
		return n
	}
	var parts []*node
	if i := n.index("allOf"); i >= 0 {
		parts = n.members[i].value.([]*node)
	}
	return n.set("allOf", append(parts, other))
}

// file gives the text of a whole schema.
func (n *node) file() []byte {
	var b bytes.Buffer
	n.writeBlock(&b, 0)
	b.WriteByte('\n')
	return b.Bytes()
}

// write gives a line to each field and each definition, and keeps the rest of a schema on its first line.
func (n *node) write(b *bytes.Buffer, depth int, inTest bool) {
	b.WriteByte('{')
	for i, m := range n.members {
		if i > 0 {
			b.WriteString(", ")
		}
		m.write(b, depth, inTest)
	}
	b.WriteByte('}')
}

func (n *node) writeBlock(b *bytes.Buffer, depth int) {
	b.WriteByte('{')
	for i, m := range n.members {
		if i > 0 {
			b.WriteByte(',')
		}
		newLine(b, depth+1)
		if schema, isSchema := m.value.(*node); isSchema && depth > 0 {
			writeKey(b, m.key) // a field's name is no keyword
			schema.write(b, depth+1, false)
		} else {
			m.write(b, depth+1, false)
		}
	}
	newLine(b, depth)
	b.WriteByte('}')
}

func (m member) write(b *bytes.Buffer, depth int, inTest bool) {
	writeKey(b, m.key)
	switch value := m.value.(type) {
	case literal:
		b.WriteString(string(value))
	case *node:
		if isList := m.key == "properties" || m.key == "definitions" || m.key == "$defs"; isList && !inTest && !value.isEmpty() {
			value.writeBlock(b, depth)
		} else {
			value.write(b, depth, inTest || m.key != "items" && m.key != "additionalProperties")
		}
	case []*node:
		b.WriteByte('[')
		for i, item := range value {
			if i > 0 {
				b.WriteString(", ")
			}
			item.write(b, depth, true)
		}
		b.WriteByte(']')
	}
}

func writeKey(b *bytes.Buffer, key string) {
	needsEscape := func(c byte) bool { return c < ' ' || c > '~' || c == '"' || c == '\\' }
	if slices.ContainsFunc([]byte(key), needsEscape) {
		b.WriteString(string(encode(key)))
	} else {
		b.WriteByte('"')
		b.WriteString(key)
		b.WriteByte('"')
	}
	b.WriteString(": ")
}

func newLine(b *bytes.Buffer, depth int) {
	b.WriteByte('\n')
	for range depth {
		b.WriteString("  ")
	}
}
