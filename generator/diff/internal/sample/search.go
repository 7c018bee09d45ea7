package sample

import (
	"math/rand/v2"
	"slices"

	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
)

const (
	maxStarts = 200
	// maxOrigins bounds the starts that are edited.
	maxOrigins = 3
	// maxTries bounds the edited values that one search judges.
	maxTries = 600
	// maxWalk is the most random edits in a row.
	maxWalk = 4
	// missedGoal is the cost of a value that is not what the search is for, however valid.
	missedGoal = 1 << 20
)

// A searcher looks for a valid value that meets a goal. A value's cost is the number of its problems.
type searcher struct {
	editor
	schema *model.Schema
	goal   func(any) bool
	tries  int
	best   any
	cost   int
}

// search gives a valid value of s that meets the goal: one of the starts, or an edit of the best of them.
func (g *Generator) search(s *model.Schema, starts []any, h *hints, goal func(any) bool) (any, bool) {
	if len(starts) == 0 {
		return nil, false
	}
	r := searcher{editor: editor{Generator: g, hints: h}, schema: s, goal: goal, best: starts[0], cost: missedGoal}
	for _, start := range starts {
		if r.try(start); r.cost == 0 {
			return start, true
		}
	}
	r.tries, r.options, r.random = 0, map[*model.Schema][]any{}, rand.New(rand.NewPCG(1, 1))
	// The best start may be a dead end, one edit from which nothing is better.
	origins := []any{r.best}
	for _, start := range starts {
		if len(origins) < maxOrigins && !value.Equal(start, r.best) && goal(start) {
			origins = append(origins, start)
		}
	}
	for i := 0; i < len(origins) && !r.done(); i++ {
		r.best, r.cost = origins[i], missedGoal
		r.try(origins[i])
		r.descend()
	}
	for !r.done() {
		if r.try(r.invent(s, 0)) || r.random.IntN(2) == 0 && r.walk(pick(r.random, []any{r.best, pick(r.random, origins)})) {
			r.descend()
		}
	}
	if r.cost > 0 {
		return nil, false
	}
	r.shrink()
	return r.best, true
}

func (r *searcher) done() bool { return r.cost == 0 || r.tries > maxTries || r.checker.Spent() }

// try judges a value, and reports whether it is the best so far.
func (r *searcher) try(v any) bool {
	cost := r.costOf(v)
	if cost >= r.cost {
		return false
	}
	r.best, r.cost = v, cost
	return true
}

func (r *searcher) costOf(v any) int {
	r.tries++
	if !r.goal(v) {
		return missedGoal
	}
	if v == nil && r.schema.DropsNull() {
		return 0 // the object around it will tell
	}
	_, problems := r.checker.Admit(r.schema, v)
	if len(problems) <= r.cost && r.hints.learn(problems) {
		clear(r.options)
	}
	return len(problems)
}

func (r *searcher) near(v any) [][]edit {
	return r.edits(r.schema, v, func(v any) any { return v })
}

// descend takes the best single edit for as long as one is better.
func (r *searcher) descend() {
	for improved := true; improved && !r.done(); {
		improved = false
		for _, edit := range interleave(r.near(r.best)) {
			if improved = r.try(edit()) || improved; r.done() {
				return
			}
		}
	}
}

// interleave puts the first edit of each place ahead of the second of any.
func interleave(groups [][]edit) []edit {
	var all []edit
	for i := 0; len(groups) > 0; i++ {
		for _, group := range groups {
			all = append(all, group[i])
		}
		groups = slices.DeleteFunc(groups, func(group []edit) bool { return len(group) == i+1 })
	}
	return all
}

// walk makes a few random edits, which gets past values that no single edit improves.
func (r *searcher) walk(v any) bool {
	for range 1 + r.random.IntN(maxWalk) {
		groups := r.near(v)
		if len(groups) == 0 {
			break
		}
		if v = pick(r.random, pick(r.random, groups))(); r.try(v) {
			return true
		}
	}
	return false
}

// shrink drops whatever the best value can do without.
func (r *searcher) shrink() {
	r.removeOnly, r.tries = true, 0
	for smaller := true; smaller; {
		smaller = false
		for _, edit := range slices.Concat(r.near(r.best)...) {
			if r.tries > maxTries || r.checker.Spent() {
				return
			}
			if v := edit(); r.costOf(v) == 0 {
				r.best, smaller = v, true
				break
			}
		}
	}
}
