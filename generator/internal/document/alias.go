package document

import (
	"sync/atomic"

	"go.yaml.in/yaml/v3"
)

const (
	// maxExpansion is how many times larger aliases may make a document.
	maxExpansion = 100
	// maxAliasedValues and maxAliasedText bound what aliases add to a whole file, however it is padded.
	maxAliasedValues = 1_000_000
	maxAliasedText   = 64 << 20

	overExpansion = "aliases expand this document more than a hundredfold, which is the limit; use fewer of them"
	overAliased   = "aliases add more than the limit of a million values or 64 MiB of text to this file; use fewer of them"
)

// A size counts the keys and values of a tree, and the bytes of their text.
type size struct{ values, text int }

func (s size) plus(other size) size { return size{s.values + other.values, s.text + other.text} }

func (s size) total() int { return s.values + s.text }

func writtenSize(node *yaml.Node) size {
	written := size{1, len(node.Value)}
	for _, child := range node.Content {
		written = written.plus(writtenSize(child))
	}
	return written
}

// An aliasBudget counts what aliases have added to the documents of one file.
type aliasBudget struct{ values, text atomic.Int64 }

// spend reports whether the file is still within the limits. A document may double for free, so that a large bundle
// can use a few aliases in each of its documents.
func (b *aliasBudget) spend(written, expanded size) bool {
	values, text := int64(expanded.values-2*written.values), int64(expanded.text-2*written.text)
	return (values <= 0 || b.values.Add(values) <= maxAliasedValues) && (text <= 0 || b.text.Add(text) <= maxAliasedText)
}
