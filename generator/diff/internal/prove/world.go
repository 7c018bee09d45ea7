package prove

import (
	"math"
	"strconv"
)

// A world is one set of answers to the open questions about a value: is this field there, is that number above 3.
// Questions are answered as they come up, so only those that matter multiply the worlds. Some worlds are impossible,
// which can cost a proof but never make a wrong one.
type world struct {
	*prover
	parent *world
	depth  int
	// trail holds the answers in the order asked. The next world replays it with its last answer changed.
	trail  *[]decision
	cursor int

	answers    map[string]int
	ranges     map[string]interval
	known      map[string]term
	universals []universal
}

type decision struct{ answer, choices int }

type interval struct{ least, most float64 }

// always reports whether a claim holds in every world that extends w.
func (w *world) always(claim func(*world) bool) bool {
	var trail []decision
	for {
		next := &world{prover: w.prover, parent: w, depth: w.depth + 1, trail: &trail}
		if w.spend(1); !claim(next) || w.spent() {
			return false
		}
		for len(trail) > 0 && trail[len(trail)-1].answer == trail[len(trail)-1].choices-1 {
			trail = trail[:len(trail)-1]
		}
		if len(trail) == 0 {
			return true
		}
		trail[len(trail)-1].answer++
	}
}

// ask gives this world's answer to a question, from 0 up to the number of choices.
func (w *world) ask(question string, choices int) int {
	if answer, ok := lookup(w, question, answers); ok || choices < 2 {
		return answer
	}
	if w.cursor == len(*w.trail) {
		*w.trail = append(*w.trail, decision{0, choices})
	}
	answer := (*w.trail)[w.cursor].answer
	w.cursor++
	set(&w.answers, question, answer)
	return answer
}

func answers(w *world) map[string]int { return w.answers }

func (w *world) asked(question string) bool {
	_, ok := lookup(w, question, answers)
	return ok
}

func (w *world) holds(question string) bool { return w.ask(question, 2) == 1 }

func (w *world) rangeOf(s *symbol) interval {
	if r, narrowed := lookup(w, s.key, func(w *world) map[string]interval { return w.ranges }); narrowed {
		return r
	}
	return s.bounds()
}

// atMost reports whether a numeric symbol is at most limit, and narrows its range to match.
func (w *world) atMost(s *symbol, limit float64) bool {
	r := w.rangeOf(s)
	above := math.Nextafter(limit, math.Inf(1))
	if s.whole() {
		limit = math.Floor(limit)
		above = limit + 1
	}
	if r.most < above || r.least > limit {
		return r.most < above
	}
	result := w.holds(s.key + "<=" + strconv.FormatFloat(limit, 'g', -1, 64))
	if result {
		r.most = limit
	} else {
		r.least = above
	}
	set(&w.ranges, s.key, r)
	return result
}

func (w *world) below(s *symbol, limit float64) bool {
	return w.atMost(s, math.Nextafter(limit, math.Inf(-1)))
}

// exact reports whether a number is small enough for its neighbours to be told apart as floats.
func exact(n float64) bool { return math.Abs(n) < 1<<53 }

func lookup[V any](w *world, key string, table func(*world) map[string]V) (v V, ok bool) {
	for ; w != nil && !ok; w = w.parent {
		v, ok = table(w)[key]
	}
	return v, ok
}

func set[V any](table *map[string]V, key string, v V) {
	if *table == nil {
		*table = map[string]V{}
	}
	(*table)[key] = v
}
