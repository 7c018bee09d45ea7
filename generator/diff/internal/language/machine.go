package language

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
)

// A machine is the deterministic automaton of a query, built as far as a search walks it.
type machine struct {
	programs []*syntax.Prog
	// avoided is the index of the program that must not match, or -1.
	avoided  int
	alphabet []rune
	states   map[string]*state
	start    *state
	work     int
}

type state struct {
	// previous stands for the last rune as assertions see it: the start, a newline, a word character or another.
	previous rune
	threads  []threads
	// dead is set when no continuation is accepted.
	dead bool
	next []*state
}

// threads is where one program stands: at some instructions, or past a match, which no further text undoes.
type threads struct {
	at      []uint32
	matched bool
}

const edgeOfText = -1

func newMachine(q Query) (*machine, bool) {
	m := &machine{avoided: -1, states: map[string]*state{}}
	patterns := q.Match
	if q.Avoid != "" {
		m.avoided, patterns = len(patterns), append(slices.Clone(patterns), q.Avoid)
	}
	for _, pattern := range patterns {
		p, err := program(pattern)
		if err != nil {
			return nil, false
		}
		m.programs = append(m.programs, p)
	}
	m.alphabet = alphabet(m.programs)
	m.start = m.intern(edgeOfText, make([]threads, len(m.programs)))
	return m, true
}

func (m *machine) intern(previous rune, all []threads) *state {
	key := []byte{byte(previous)}
	dead := false
	for i, t := range all {
		for _, pc := range t.at {
			key = binary.AppendUvarint(key, uint64(pc)+2)
		}
		if t.matched {
			key = append(key, 1)
		}
		key = append(key, 0)
		stuck := !t.matched && len(t.at) == 0 && previous != edgeOfText && m.programs[i].StartCond()&syntax.EmptyBeginText != 0
		dead = dead || i == m.avoided && t.matched || i != m.avoided && stuck
	}
	s := m.states[string(key)]
	if s == nil {
		s = &state{previous, all, dead, make([]*state, len(m.alphabet))}
		m.states[string(key)] = s
	}
	return s
}

// step follows the alphabet's rune at an index.
func (m *machine) step(from *state, index int) *state {
	m.work++
	if from.next[index] == nil {
		r := m.alphabet[index]
		all := make([]threads, len(m.programs))
		for i, p := range m.programs {
			all[i] = m.advance(p, from.threads[i], from.previous, r)
		}
		from.next[index] = m.intern(assertionClass(r), all)
	}
	return from.next[index]
}

func (m *machine) accepts(s *state) bool {
	for i, p := range m.programs {
		if m.advance(p, s.threads[i], s.previous, edgeOfText).matched == (i == m.avoided) {
			return false
		}
	}
	return true
}

// advance moves a program over the rune r. A match may start anywhere, so a new thread starts at each rune.
func (m *machine) advance(p *syntax.Prog, from threads, previous, r rune) threads {
	if from.matched {
		return from
	}
	context := syntax.EmptyOpContext(previous, r)
	pending := append([]uint32{uint32(p.Start)}, from.at...)
	seen := make([]bool, len(p.Inst))
	m.work += 16 + len(p.Inst)/64 // for the allocations
	var next []uint32
	for len(pending) > 0 {
		pc := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; seen[pc] {
			continue
		}
		seen[pc] = true
		m.work++
		switch inst := &p.Inst[pc]; inst.Op {
		case syntax.InstMatch:
			return threads{matched: true}
		case syntax.InstAlt, syntax.InstAltMatch:
			pending = append(pending, inst.Out, inst.Arg)
		case syntax.InstCapture, syntax.InstNop:
			pending = append(pending, inst.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^context == 0 {
				pending = append(pending, inst.Out)
			}
		default:
			if inst.MatchRune(r) {
				next = append(next, inst.Out)
			}
		}
	}
	slices.Sort(next)
	return threads{at: slices.Compact(next)}
}

func assertionClass(r rune) rune {
	switch {
	case r == '\n':
		return r
	case syntax.IsWordChar(r):
		return 'a'
	}
	return ' '
}
