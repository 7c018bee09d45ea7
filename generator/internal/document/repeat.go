package document

import (
	"cmp"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/crdbind/crdbind/generator/diag"
)

// A Repeat is a key that one mapping has twice. The document holds the later value, as kubectl's does.
type Repeat struct {
	// Steps lists the keys (strings) and indexes (ints) that lead to the key, and then the key.
	Steps []any
	// Dropped is the earlier value and Kept the later. The Pos of each is that of its key.
	Dropped, Kept Node
}

// IsTopLevel reports whether the key is one of the document's own, which means that a `---` is missing.
func (r Repeat) IsTopLevel() bool { return len(r.Steps) == 1 }

// Diagnostic says what was repeated, at the later key, and names the line of the earlier.
func (r Repeat) Diagnostic(severity diag.Severity) diag.Diagnostic {
	remedy := "only the later value counts, so remove one"
	if r.IsTopLevel() {
		remedy = "if a new document starts here, put a line of --- before it"
	}
	d := diag.Warnf(r.Kept.Pos(), "duplicate-key", "", "the key %q is on line %d and again on line %d; %s",
		r.Steps[len(r.Steps)-1], r.Dropped.Pos().Line, r.Kept.Pos().Line, remedy)
	d.Severity = severity
	return d
}

// A repeatFinder gathers repeats while a tree is walked.
type repeatFinder struct {
	file string
	// trail leads from the root to the node that the walk is at.
	trail   []childOf
	repeats []Repeat
}

// childOf is an index into a node's Content.
type childOf struct {
	parent *yaml.Node
	index  int
}

// mostNestedRepeats bounds the memory of the steps in a deep document.
const mostNestedRepeats = 100

func (f *repeatFinder) enter(parent *yaml.Node, index int) {
	f.trail = append(f.trail, childOf{parent, index})
}

func (f *repeatFinder) leave() { f.trail = f.trail[:len(f.trail)-1] }

// withoutRepeats notes the repeats among the entries of the current mapping, and keeps the last of each key.
func (f *repeatFinder) withoutRepeats(entries []*yaml.Node) []*yaml.Node {
	if !mayRepeat(entries) {
		return entries
	}
	root, last := Node{file: f.file}, make(map[string]int, len(entries)/2)
	for i := 0; i < len(entries); i += 2 {
		key := entries[i].Value
		if j, repeated := last[key]; repeated && (len(f.trail) == 0 || len(f.repeats) < mostNestedRepeats) {
			f.repeats = append(f.repeats, Repeat{append(f.steps(), key), root.child(entries[j+1], entries[j]), root.child(entries[i+1], entries[i])})
		}
		last[key] = i
	}
	if len(last) == len(entries)/2 {
		return entries
	}
	return lastOfEachKey(entries)
}

func (f *repeatFinder) steps() []any {
	steps := make([]any, len(f.trail), len(f.trail)+1)
	for i, step := range f.trail {
		if steps[i] = step.index; step.parent.Kind == yaml.MappingNode {
			steps[i] = step.parent.Content[max(step.index-1, 0)].Value
		}
	}
	return steps
}

// take gives the repeats so far in the order of the file, and forgets them.
func (f *repeatFinder) take() []Repeat {
	repeats := f.repeats
	f.repeats = nil
	slices.SortFunc(repeats, func(a, b Repeat) int {
		return cmp.Or(cmp.Compare(a.Kept.start.line, b.Kept.start.line), cmp.Compare(a.Kept.start.column, b.Kept.start.column))
	})
	return repeats
}

// lastOfEachKey drops the entries whose key comes again.
func lastOfEachKey(entries []*yaml.Node) []*yaml.Node {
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
