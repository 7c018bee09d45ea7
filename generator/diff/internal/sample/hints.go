package sample

import (
	"math"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diff/internal/instance"
	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/diff/internal/syntax"
	"github.com/crdbind/crdbind/generator/diff/internal/trial"
	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
)

// hints gathers what the constraints in a search's way mention.
type hints struct {
	fields, texts, patterns []string
	numbers                 []float64
	seen                    map[trial.Problem]bool
}

// hintsFrom starts with what a test mentions, if there is one.
func hintsFrom(test *model.Schema) *hints {
	h := &hints{}
	if test != nil {
		h.test(test)
	}
	return h
}

// textsFor lists strings that a CEL function takes, or that lie at the edges of what it compares.
var textsFor = map[string][]string{
	"duration": {"1h", "1s", "0s", "1000h"}, "timestamp": {"2024-01-01T00:00:00Z", "2034-01-01T00:00:00Z"},
	"url": {"https://example.com", "http://example.com:8080/a?b=c"}, "isURL": {"https://example.com"},
	"ip": {"192.0.2.1", "2001:db8::1"}, "isIP": {"192.0.2.1", "2001:db8::1"},
	"cidr": {"192.0.2.0/24", "2001:db8::/64", "192.0.2.1/32"}, "isCIDR": {"192.0.2.0/24", "2001:db8::/64"},
	"quantity": {"1", "0", "1Ti", "-1"}, "isQuantity": {"1"}, "int": {"1", "0"},
	"lowerAscii": {"A"}, "upperAscii": {"A"}, "validate": {"A", "-", "a"},
	"semver": {"1.0.0", "0.0.1", "100.0.0"}, "isSemver": {"1.0.0"},
}

// learn takes in the constraints that a value failed, and reports whether any was new.
func (h *hints) learn(problems trial.Problems) bool {
	known := len(h.seen)
	for _, p := range problems {
		p.Certain = true
		switch {
		case !h.first(p):
		case p.Rule != "":
			h.rule(p.Rule)
		default:
			h.constraints(p.Schema)
		}
	}
	return len(h.seen) > known
}

func (h *hints) first(p trial.Problem) bool {
	if h.seen == nil {
		h.seen = map[trial.Problem]bool{}
	}
	seen := h.seen[p]
	h.seen[p] = true
	return !seen
}

func (h *hints) rule(text string) {
	e := syntax.Parse(text)
	remember(&h.fields, e.Fields...)
	remember(&h.patterns, e.Patterns...)
	for _, literal := range e.Literals {
		if text, _ := literal.(string); !slices.Contains(e.Patterns, text) {
			h.literal(literal)
		}
	}
	for _, function := range e.Functions {
		remember(&h.texts, textsFor[function]...)
		if sample := instance.FormatSample(function); sample != "" { // as in format.uuid()
			remember(&h.texts, sample)
		}
	}
}

func (h *hints) literal(v any) {
	if n, ok := value.Float(v); ok {
		remember(&h.numbers, n)
	} else if text, ok := v.(string); ok {
		remember(&h.texts, text)
	}
}

// constraints notes what s asks of a value's members beside their own schemas.
func (h *hints) constraints(s *model.Schema) {
	h.names(s)
	for _, test := range append(branches(s), s.Contains, s.PropertyNames) {
		if test != nil {
			h.test(test)
		}
	}
}

func (h *hints) names(s *model.Schema) {
	remember(&h.fields, s.Required...)
	remember(&h.fields, s.ListMapKeys...)
	for _, name := range sortedKeys(s.DependentRequired) {
		remember(&h.fields, append([]string{name}, s.DependentRequired[name]...)...)
	}
	for _, p := range s.DependentSchemas {
		remember(&h.fields, p.Name)
	}
}

// test notes all that a schema mentions, down to its references.
func (h *hints) test(test *model.Schema) {
	test.Resolved().Walk("", func(_ string, s *model.Schema) {
		h.names(s)
		for _, p := range s.Properties {
			remember(&h.fields, p.Name)
		}
		for _, rule := range s.Rules {
			h.rule(rule.Rule)
		}
		for _, member := range s.Enum {
			h.literal(member)
		}
		for _, bound := range []*float64{s.Minimum, s.Maximum} {
			if bound != nil {
				remember(&h.numbers, *bound)
			}
		}
		if s.Pattern != "" {
			remember(&h.patterns, s.Pattern)
		}
		if sample := instance.FormatSample(s.Format); sample != "" {
			remember(&h.texts, sample)
		}
	})
}

func remember[T comparable](list *[]T, values ...T) {
	const most = 64
	for _, v := range values {
		if len(*list) < most && !slices.Contains(*list, v) {
			*list = append(*list, v)
		}
	}
}

// strings lists values for a string of s that the hints suggest.
func (h *hints) strings(s *model.Schema) []any {
	var texts []any
	for _, text := range h.texts {
		texts = append(texts, text)
	}
	for _, pattern := range h.patterns {
		matching, avoiding := shape.Strings(s), shape.Strings(s)
		matching.Match, avoiding.Avoid = append(matching.Match, pattern), pattern
		texts = slices.Concat(texts, find(matching), find(avoiding))
	}
	for _, size := range h.sizes(MaxLength) {
		texts = append(texts, sized(s, size, math.MaxInt64)...)
	}
	for _, text := range h.texts {
		texts = append(texts, text+"a", "a"+text, text+"/a", "a"+strings.Repeat(text, 2)+"a")
	}
	return append(texts, "b", "")
}

// sizes lists the sizes at and just above the hinted numbers.
func (h *hints) sizes(most int64) []int64 {
	var sizes []int64
	for _, n := range h.numbers {
		if n >= 1 && n < float64(most) {
			remember(&sizes, int64(n), int64(n)+1)
		}
	}
	return sizes
}
