package pattern

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"unicode"
)

// maxStates and maxInstructions bound the work spent on one loop.
const (
	maxStates       = 200
	maxInstructions = 500
)

// An automaton is a deterministic machine that starts in state 0.
type automaton struct {
	// letters are the sets of characters that the pattern tells apart.
	letters []runeSet
	// next gives, by state and letter, a state or noState.
	next    [][]int
	accepts []bool
	// ambiguous is set when the pattern can match some text in more than one way.
	ambiguous bool
}

const noState = -1

// determinize gives the machine for a pattern that has no assertions, or nil if that is too large.
func determinize(tree *syntax.Regexp) *automaton {
	program, err := syntax.Compile(tree.Simplify())
	if err != nil || len(program.Inst) > maxInstructions {
		return nil
	}
	a := &automaton{letters: alphabet(program)}
	states := [][]uint32{a.closure(program, []uint32{uint32(program.Start)})}
	numbers := map[string]int{fmt.Sprint(states[0]): 0, "[]": noState}
	for i := 0; i < len(states); i++ {
		if len(states) > maxStates {
			return nil
		}
		row := make([]int, len(a.letters))
		for j, letter := range a.letters {
			target := a.closure(program, step(program, states[i], letter[0].lo))
			key := fmt.Sprint(target)
			if _, known := numbers[key]; !known {
				numbers[key], states = len(states), append(states, target)
			}
			row[j] = numbers[key]
		}
		a.next = append(a.next, row)
		a.accepts = append(a.accepts, slices.ContainsFunc(states[i], func(pc uint32) bool { return program.Inst[pc].Op == syntax.InstMatch }))
	}
	return a
}

func alphabet(program *syntax.Prog) []runeSet {
	letters := []runeSet{setOf(0, unicode.MaxRune)}
	// The copies of a repeated class share one slice.
	seen := map[*rune]bool{}
	for _, inst := range program.Inst {
		if len(inst.Rune) == 0 || seen[&inst.Rune[0]] {
			continue
		}
		seen[&inst.Rune[0]] = true
		var set runeSet
		switch {
		case len(inst.Rune) > 1:
			set = setOf(inst.Rune...)
		case syntax.Flags(inst.Arg)&syntax.FoldCase != 0:
			set = cases(inst.Rune[0])
		default:
			set = setOf(inst.Rune[0], inst.Rune[0])
		}
		var finer []runeSet
		for _, letter := range letters {
			finer = append(finer, letter.without(set), letter.without(set.complement()))
		}
		letters = slices.DeleteFunc(finer, func(letter runeSet) bool { return len(letter) == 0 })
	}
	return letters
}

func step(program *syntax.Prog, state []uint32, r rune) []uint32 {
	var after []uint32
	for _, pc := range state {
		if inst := &program.Inst[pc]; inst.MatchRune(r) {
			after = append(after, inst.Out)
		}
	}
	return after
}

// closure gives the instructions that read a character or end the match, and that follow those pending without reading.
func (a *automaton) closure(program *syntax.Prog, pending []uint32) []uint32 {
	var state []uint32
	seen := map[uint32]bool{}
	for len(pending) > 0 {
		pc := pending[0]
		pending = pending[1:]
		if seen[pc] {
			a.ambiguous = true
			continue
		}
		seen[pc] = true
		switch inst := program.Inst[pc]; inst.Op {
		case syntax.InstAlt, syntax.InstAltMatch:
			pending = append(pending, inst.Out, inst.Arg)
		case syntax.InstCapture, syntax.InstNop:
			pending = append(pending, inst.Out)
		default:
			state = append(state, pc)
		}
	}
	slices.Sort(state)
	return state
}

// classes gives, for each state, the first state that accepts the same texts.
func (a *automaton) classes() []int {
	class := make([]int, len(a.next))
	for {
		finer, first := make([]int, len(class)), map[string]int{}
		for state, row := range a.next {
			targets := slices.Clone(row)
			for i, target := range row {
				if target != noState {
					targets[i] = class[target]
				}
			}
			key := fmt.Sprint(a.accepts[state], targets)
			if _, known := first[key]; !known {
				first[key] = state
			}
			finer[state] = first[key]
		}
		if slices.Equal(class, finer) {
			return class
		}
		class = finer
	}
}
