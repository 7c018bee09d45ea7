package document

import (
	"fmt"
	"math"
	"slices"

	"go.yaml.in/yaml/v3"
)

// maxExpansion is how many times larger aliases may make a document.
const maxExpansion = 100

// A normalizer rewrites mappings as kubectl sees them: keys are strings, merges are done, and the last of a key wins.
type normalizer struct {
	// linesBefore turns the lines of a part into those of its file.
	linesBefore int
	// expanded holds the size of each finished anchor, with the aliases inside it written out.
	expanded map[*yaml.Node]int
	// limit is the largest size allowed, which is worked out from root once there is an alias.
	limit int
	root  *yaml.Node
	// yaml12 is set for a document that kubectl would never read. OpenAPI and JSON Schema follow YAML 1.2,
	// where y, n, on and NO are strings.
	yaml12  bool
	problem *problem
}

func normalize(root *yaml.Node, linesBefore int, yaml12 bool) *problem {
	n := normalizer{linesBefore: linesBefore, expanded: map[*yaml.Node]int{}, limit: math.MaxInt, root: root, yaml12: yaml12}
	n.visit(root)
	return n.problem
}

func writtenSize(node *yaml.Node) int {
	size := 1 + len(node.Value)
	for _, child := range node.Content {
		size += writtenSize(child)
	}
	return size
}

func (n *normalizer) fail(at *yaml.Node, id, format string, args ...any) {
	if n.problem == nil {
		n.problem = &problem{at.Line, at.Column, id, fmt.Sprintf(format, args...)}
	}
}

// visit normalizes a node and gives its expanded size.
func (n *normalizer) visit(node *yaml.Node) int {
	node.Line += n.linesBefore
	if node.Kind == yaml.AliasNode {
		if n.limit == math.MaxInt {
			n.limit = maxExpansion * writtenSize(n.root)
		}
		size, finished := n.expanded[node.Alias]
		if !finished {
			n.fail(node, "alias", "the alias *%s is inside its own anchor; write the value out", node.Value)
		}
		return size
	}
	size := 1 + len(node.Value)
	for _, child := range node.Content {
		if size += n.visit(child); size > n.limit {
			n.fail(child, "limit", "aliases expand this document more than a hundredfold, which is the limit; use fewer of them")
		}
		if n.problem != nil {
			return 0
		}
	}
	if node.Kind == yaml.MappingNode {
		n.mapping(node)
	} else if n.yaml12 && isOldBoolean(node) {
		node.Style = yaml.DoubleQuotedStyle
	} else if node.Kind == yaml.ScalarNode && !isString(node) {
		if _, err := resolve(node); err != nil {
			n.fail(node, "value", "%q has no JSON value; put it in quotes", node.Value)
		}
	}
	if node.Anchor != "" {
		n.expanded[node] = size
	}
	return size
}

func (n *normalizer) mapping(node *yaml.Node) {
	isMerge := func(key *yaml.Node) bool { return key.Tag == "!!merge" }
	entries := node.Content[:0]
	if slices.ContainsFunc(node.Content, isMerge) {
		entries = nil
	}
	for i := 0; i < len(node.Content); i += 2 {
		key, value := node.Content[i], node.Content[i+1]
		if isMerge(key) {
			entries = append(entries, n.merged(value)...)
		} else {
			entries = append(entries, n.key(key), value)
		}
	}
	node.Content = lastOfEachKey(entries)
}

// merged gives the entries that a merge key brings. Of a list of mappings the first wins, so it comes last.
func (n *normalizer) merged(value *yaml.Node) []*yaml.Node {
	sources := []*yaml.Node{value}
	if value.Kind == yaml.SequenceNode {
		sources = value.Content
	}
	var entries []*yaml.Node
	for _, source := range slices.Backward(sources) {
		if source.Kind == yaml.AliasNode {
			source = source.Alias
		}
		if source.Kind != yaml.MappingNode {
			n.fail(value, "syntax", "a merge key (<<) takes a mapping or a list of mappings")
			return nil
		}
		entries = append(entries, source.Content...)
	}
	return entries
}

func (n *normalizer) key(key *yaml.Node) *yaml.Node {
	target := key
	if key.Kind == yaml.AliasNode {
		target = key.Alias
	}
	if target.Kind != yaml.ScalarNode {
		n.fail(key, "syntax", "a key must be a string, not a list or a mapping")
		return key
	}
	if target == key && isString(key) {
		return key
	}
	text := target.Value
	if value := scalar(target); value != nil {
		text = fmt.Sprint(value)
	}
	// The comment keeps the key as it was written, for Node.WrittenKey.
	return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: text, LineComment: target.Value, Tag: rewrittenKey, Line: key.Line, Column: key.Column}
}

// rewrittenKey tags a key that YAML did not read as a string.
const rewrittenKey = "!rewritten"

// WrittenKey gives the key of a mapping's value as the file spells it. That differs from what [Node.Entries] yields
// where kubectl reads the key as a boolean or a number: "on" becomes "true".
func (n Node) WrittenKey() string {
	if n.at.Tag == rewrittenKey {
		return n.at.LineComment
	}
	return n.at.Value
}

// lastOfEachKey drops the entries whose key comes again.
func lastOfEachKey(entries []*yaml.Node) []*yaml.Node {
	if !mayRepeat(entries) {
		return entries
	}
	last := make(map[string]int, len(entries)/2)
	for i := 0; i < len(entries); i += 2 {
		last[entries[i].Value] = i
	}
	kept := entries[:0]
	for i := 0; i < len(entries); i += 2 {
		if last[entries[i].Value] == i {
			kept = append(kept, entries[i], entries[i+1])
		}
	}
	return kept
}

// mayRepeat spares the small mappings, which are nearly all, a map.
func mayRepeat(entries []*yaml.Node) bool {
	const small = 32
	if len(entries) > small {
		return true
	}
	for i := 0; i < len(entries); i += 2 {
		for j := 0; j < i; j += 2 {
			if entries[i].Value == entries[j].Value {
				return true
			}
		}
	}
	return false
}
