// Package language answers questions about the sets of strings that patterns match, by walking their automata.
package language

import (
	"encoding/json"
	"regexp/syntax"
	"slices"

	"github.com/crdbind/crdbind/internal/memo"
)

// A Query describes a set of strings. Patterns are Go's, and match anywhere in a string unless they are anchored.
type Query struct {
	// Match lists the patterns that a string must match.
	Match []string
	// Avoid, unless empty, is a pattern that it must not match.
	Avoid string
	// MinLength and MaxLength count code points.
	MinLength, MaxLength int64
}

// An Outcome says how a search ended.
type Outcome int

// The outcomes.
const (
	Undecided Outcome = iota // a pattern is not Go's, or the automaton is too large
	Found
	None
)

// budget bounds the instructions that one search visits, which takes some tens of milliseconds.
const budget = 2_000_000

type answer struct {
	text    string
	outcome Outcome
}

// Find gives a short, readable string of the set. It gives the empty string only if there is no other.
func Find(q Query) (string, Outcome) {
	key, _ := json.Marshal(q)
	a := answers(string(key))
	return a.text, a.outcome
}

var answers = memo.Of(func(key string) answer {
	var q Query
	_ = json.Unmarshal([]byte(key), &q) // Find wrote it
	m, ok := newMachine(q)
	if !ok {
		return answer{}
	}
	s := search{machine: m, min: max(q.MinLength, 1), max: q.MaxLength, seen: map[visit]bool{}, reached: map[*state]int64{}}
	switch {
	case s.min <= s.max && s.extend(m.start):
		return answer{string(s.text), Found}
	case q.MinLength <= 0 && q.MaxLength >= 0 && m.accepts(m.start):
		return answer{"", Found}
	case m.work > budget:
		return answer{}
	}
	return answer{"", None}
})

func program(pattern string) (*syntax.Prog, error) {
	re, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return nil, err
	}
	return syntax.Compile(re.Simplify())
}

// A search goes depth first to just below the least length, where any prefix will do, and breadth first from there.
type search struct {
	*machine
	min, max int64
	text     []rune
	seen     map[visit]bool
	// reached holds the shortest length, of at least min, at which a state was explored.
	reached map[*state]int64
}

type visit struct {
	state  *state
	length int
}

func (s *search) extend(from *state) bool {
	if int64(len(s.text)) == s.min-1 {
		return s.finish(from)
	}
	for i, r := range s.alphabet {
		if s.work > budget {
			return false
		}
		next := visit{s.step(from, i), len(s.text) + 1}
		if next.state.dead || s.seen[next] {
			continue
		}
		s.seen[next] = true
		s.work += 4 // a visit costs more than an instruction
		s.text = append(s.text, r)
		if s.extend(next.state) {
			return true
		}
		s.text = s.text[:len(s.text)-1]
	}
	return false
}

func (s *search) finish(from *state) bool {
	type trail struct {
		state    *state
		length   int64
		last     rune
		previous *trail
	}
	for queue := []*trail{{state: from, length: s.min - 1}}; len(queue) > 0 && s.work <= budget; queue = queue[1:] {
		t := queue[0]
		if t.previous != nil && s.accepts(t.state) {
			prefix := len(s.text)
			for ; t.previous != nil; t = t.previous {
				s.text = append(s.text, t.last)
			}
			slices.Reverse(s.text[prefix:])
			return true
		}
		for i := 0; i < len(s.alphabet) && t.length < s.max; i++ {
			next := s.step(t.state, i)
			if length, seen := s.reached[next]; !next.dead && (!seen || t.length+1 < length) {
				s.reached[next] = t.length + 1
				queue = append(queue, &trail{next, t.length + 1, s.alphabet[i], t})
			}
		}
	}
	return false
}
