package document

import (
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"
)

// A normalizer rewrites mappings as kubectl sees them: keys are strings, merges are done, and the last of a key wins.
type normalizer struct {
	repeatFinder
	// linesBefore turns the lines of a part into those of its file.
	linesBefore int
	// yaml12 is set for a document that kubectl would never read. OpenAPI and JSON Schema follow YAML 1.2,
	// where y, n, on and NO are strings.
	yaml12 bool
	budget *aliasBudget

	// expanded holds the size of each finished anchor, with the aliases inside it written out.
	expanded map[*yaml.Node]size
	// written is the size of the whole document. It is measured at the first anchor.
	written size
	root    *yaml.Node
	problem *problem
}

func (n *normalizer) normalize(root *yaml.Node) *problem {
	n.root = root
	if expanded := n.visit(root); n.expanded != nil && !n.budget.spend(n.written, expanded) {
		n.fail(root, "limit", overAliased)
	}
	return n.problem
}

func (n *normalizer) fail(at *yaml.Node, id, format string, args ...any) {
	if n.problem == nil {
		n.problem = &problem{at.Line, at.Column, id, fmt.Sprintf(format, args...)}
	}
}

// visit normalizes a node and gives its expanded size.
func (n *normalizer) visit(node *yaml.Node) size {
	node.Line += n.linesBefore
	if node.Anchor != "" && n.expanded == nil {
		n.expanded, n.written = map[*yaml.Node]size{}, writtenSize(n.root)
	}
	if node.Kind == yaml.AliasNode {
		expanded, finished := n.expanded[node.Alias]
		if !finished {
			n.fail(node, "alias", "the alias *%s is inside its own anchor; write the value out", node.Value)
		}
		return expanded
	}
	expanded := size{1, len(node.Value)}
	for i, child := range node.Content {
		n.enter(node, i)
		expanded = expanded.plus(n.visit(child))
		n.leave()
		if n.expanded != nil {
			n.checkExpansion(child, expanded)
		}
		if n.problem != nil {
			return size{}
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
		n.expanded[node] = expanded
	}
	return expanded
}

// checkExpansion stops the walk before a merge key can copy what is too large.
func (n *normalizer) checkExpansion(at *yaml.Node, expanded size) {
	switch {
	case expanded.total() > maxExpansion*n.written.total():
		n.fail(at, "limit", overExpansion)
	case expanded.values > 2*n.written.values+maxAliasedValues:
		n.fail(at, "limit", overAliased)
	}
}

func isMergeKey(key *yaml.Node) bool { return key.Tag == "!!merge" }

func (n *normalizer) mapping(node *yaml.Node) {
	merges := false
	for i := 0; i < len(node.Content); i += 2 {
		if isMergeKey(node.Content[i]) {
			merges = true
		} else {
			node.Content[i] = n.key(node.Content[i])
		}
	}
	if !merges {
		node.Content = n.withoutRepeats(node.Content)
		return
	}
	var own, all []*yaml.Node
	for entry := range slices.Chunk(node.Content, 2) {
		if isMergeKey(entry[0]) {
			all = append(all, n.merged(entry[1])...)
		} else {
			own, all = append(own, entry...), append(all, entry...)
		}
	}
	// Overriding a merged key is what merges are for, so only the mapping's own keys can be repeats.
	n.withoutRepeats(own)
	node.Content = lastOfEachKey(all)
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
