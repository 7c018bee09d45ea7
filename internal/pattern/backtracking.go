package pattern

import (
	"regexp/syntax"
	"slices"
)

// Go matches in linear time, so CRDs are free to hold loops such as ([a-z]+-?)*, which can match one text in very many
// ways. JavaScript tries them all before it gives up, and would hang on an invalid value of forty characters.

// maxNodes bounds the size of a rewritten loop.
const maxNodes = 400

// disambiguate replaces each such loop inside a node by one that matches the same texts in one way only.
// It reports whether it changed anything.
func disambiguate(node *syntax.Regexp) (changed bool) {
	if isLoop(node) && contains(node.Sub[0], hasChoice) && !contains(node, isAssertion) {
		machine := determinize(node)
		if machine != nil && !machine.ambiguous {
			return false
		}
		if rewritten := machine.expression(); rewritten != nil {
			*node = *rewritten
			return true
		}
	}
	for _, sub := range node.Sub {
		changed = disambiguate(sub) || changed
	}
	return changed
}

func isLoop(node *syntax.Regexp) bool {
	const harmlessRepeats = 5
	return node.Op == syntax.OpStar || node.Op == syntax.OpPlus || node.Op == syntax.OpRepeat && (node.Max < 0 || node.Max > harmlessRepeats)
}

func hasChoice(node *syntax.Regexp) bool {
	return slices.Contains([]syntax.Op{syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpAlternate}, node.Op) ||
		node.Op == syntax.OpRepeat && node.Min != node.Max
}

func isAssertion(node *syntax.Regexp) bool {
	return syntax.OpBeginLine <= node.Op && node.Op <= syntax.OpNoWordBoundary
}

// A term is an expression and the number of nodes that it prints. The zero term matches nothing.
type term struct {
	node *syntax.Regexp
	size int
}

var emptyTerm = term{&syntax.Regexp{Op: syntax.OpEmptyMatch}, 0}

func combine(op syntax.Op, terms ...term) term {
	combined := term{&syntax.Regexp{Op: op}, 1}
	for _, t := range terms {
		combined.node.Sub, combined.size = append(combined.node.Sub, t.node), combined.size+t.size
	}
	return combined
}

func (t term) or(other term) term {
	switch {
	case t.node == nil:
		return other
	case t == emptyTerm:
		return combine(syntax.OpQuest, other)
	case other == emptyTerm:
		return combine(syntax.OpQuest, t)
	}
	return combine(syntax.OpAlternate, t, other)
}

// through gives t, then any number of loop, then exit.
func (t term) through(loop, exit term) term {
	terms := []term{t, exit}
	if loop.node != nil {
		terms = []term{t, combine(syntax.OpStar, loop), exit}
	}
	terms = slices.DeleteFunc(terms, func(t term) bool { return t == emptyTerm })
	switch len(terms) {
	case 0:
		return emptyTerm
	case 1:
		return terms[0]
	}
	return combine(syntax.OpConcat, terms...)
}

// expression removes the states one by one, until a single edge says it all. It gives nil if that grows too large.
func (a *automaton) expression() *syntax.Regexp {
	if a == nil {
		return nil
	}
	edges := a.edges()
	start, end := len(a.next), len(a.next)+1
	for state := len(a.next) - 1; state >= 0; state-- {
		exits := edges[state]
		edges[state] = nil
		for _, row := range edges {
			if row == nil || row[state].node == nil {
				continue
			}
			for to, exit := range exits {
				if to == state || exit.node == nil {
					continue
				}
				if row[to] = row[to].or(row[state].through(exits[state], exit)); row[to].size > maxNodes {
					return nil
				}
			}
			row[state] = term{}
		}
	}
	return edges[start][end].node
}

// edges gives the terms that lead between the states of the smallest equal machine, and two more: a start and an end.
func (a *automaton) edges() [][]term {
	class, start, end := a.classes(), len(a.next), len(a.next)+1
	edges := make([][]term, start+1)
	for state := range edges {
		edges[state] = make([]term, end+1)
	}
	edges[start][0] = emptyTerm
	for state, row := range a.next {
		if class[state] != state {
			continue
		}
		if a.accepts[state] {
			edges[state][end] = emptyTerm
		}
		for letter, target := range row {
			if target == noState {
				continue
			}
			edge := &edges[state][class[target]]
			if edge.node == nil {
				*edge = term{&syntax.Regexp{Op: syntax.OpCharClass}, 1}
			}
			for _, s := range a.letters[letter] {
				edge.node.Rune = append(edge.node.Rune, s.lo, s.hi)
			}
		}
	}
	return edges
}
