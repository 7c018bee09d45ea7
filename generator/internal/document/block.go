package document

import (
	"errors"
	"io"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// A block is a `properties:` line and the lines indented under it, moved to the left margin. Of each block inside it,
// the text has only the first line.
type block struct {
	id   int
	text string
	// holes is sorted by line, and cutBefore has the number of lines that were cut out before each, and in all.
	holes     []hole
	cutBefore []int
	// lines counts the block's lines, with those that were cut out.
	lines int
	// tree gives the normalized mapping, or nil if the text may not mean alone what it means in its place, or repeats a key.
	tree func() *yaml.Node
}

// A hole is where an inner block was cut out: below this line of the text.
type hole struct {
	line  int
	block *block
}

// graftKind marks a node that stands for the value of a block. Its Alias is that value.
const graftKind = yaml.AliasNode << 1

func newBlock(text string, holes []hole, linesOfText int) *block {
	b := &block{text: text, holes: slices.Clone(holes), cutBefore: make([]int, len(holes)+1)}
	for i, h := range holes {
		b.cutBefore[i+1] = b.cutBefore[i] + h.block.lines - 1
	}
	b.lines, b.tree = linesOfText+b.cutBefore[len(holes)], sync.OnceValue(b.parse)
	return b
}

func (b *block) parse() *yaml.Node {
	var document yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(b.text))
	if decoder.Decode(&document) != nil || !errors.Is(decoder.Decode(new(yaml.Node)), io.EOF) {
		return nil
	}
	root, values := document.Content[0], make([]*yaml.Node, len(b.holes))
	var n normalizer
	if !b.locate(root, values) || slices.Contains(values, nil) || n.normalize(root) != nil || n.repeats != nil {
		return nil
	}
	for i, value := range values {
		inner := b.holes[i].block.tree()
		if inner == nil || inner.Kind != yaml.MappingNode || len(inner.Content) != 2 {
			return nil
		}
		value.Kind, value.Alias = graftKind, inner.Content[1]
	}
	return root
}

// locate restores the line numbers, and finds the empty value at each hole. A hole has none if its line was only
// text in a description. Anchors and tags reach across blocks, so locate reports whether there are none.
func (b *block) locate(node *yaml.Node, values []*yaml.Node) bool {
	for i, child := range node.Content {
		next, atHole := slices.BinarySearchFunc(b.holes, child.Line, func(h hole, line int) int { return h.line - line })
		if atHole && node.Kind == yaml.MappingNode && node.Style&yaml.FlowStyle == 0 && i%2 == 0 && child.Value == blockHeader {
			if value := node.Content[i+1]; value.Kind == yaml.ScalarNode && value.Style == 0 && value.Value == "" {
				values[next] = value
			}
		}
		if !b.locate(child, values) {
			return false
		}
		child.Line += b.cutBefore[next]
	}
	return node.Anchor == "" && node.Style&yaml.TaggedStyle == 0
}
