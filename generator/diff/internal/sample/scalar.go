package sample

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/crdbind/crdbind/generator/diff/internal/instance"
	"github.com/crdbind/crdbind/generator/diff/internal/language"
	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
)

func plainStrings(s *model.Schema) []any {
	var texts []any
	for _, example := range slices.Concat(s.Examples, []any{instance.FormatSample(s.Format), s.Default}) {
		if text, _ := example.(string); text != "" && len(text) < 100 {
			texts = append(texts, text)
		}
	}
	return append(texts, find(shape.Strings(s))...)
}

// find gives a string of the set, or none.
func find(q language.Query) []any {
	switch {
	case q.MinLength > min(q.MaxLength, MaxLength):
		return nil
	case len(q.Match) == 0 && q.Avoid == "":
		return []any{strings.Repeat("a", int(min(max(q.MinLength, 1), q.MaxLength)))}
	}
	if text, outcome := language.Find(q); outcome == language.Found {
		return []any{text}
	}
	return nil
}

// avoiding gives a string of s that does not match a pattern, or none.
func avoiding(s *model.Schema, pattern string) []any {
	q := shape.Strings(s)
	q.Avoid = pattern
	return find(q)
}

// sized gives a string of s whose length is within bounds, or none.
func sized(s *model.Schema, least, most int64) []any {
	q := shape.Strings(s)
	q.MinLength, q.MaxLength = max(q.MinLength, least), min(q.MaxLength, most)
	texts := find(q)
	if sample := instance.FormatSample(s.Format); sample != "" && int64(len(sample)) < least && least <= MaxLength {
		// Most formats that can grow do so at one end.
		padding := int(least) - len(sample)
		texts = append(texts, sample+"/"+strings.Repeat("a", padding-1), strings.Repeat("a", padding+(4-padding%4)%4)+sample)
	}
	return texts
}

// otherStrings varies a string by a counter, in ways of which one is likely to keep its pattern or format.
func otherStrings(s *model.Schema, first string, n int) []any {
	digits := strconv.Itoa(n)
	texts := []any{counted(first, n), first + digits, digits + first}
	for _, tail := range []string{digits, counted("", n)} {
		if runes := []rune(first); len(tail) <= len(runes) {
			texts = append(texts, string(runes[:len(runes)-len(tail)])+tail, tail+string(runes[len(tail):]))
		}
	}
	if s.Pattern != "" && n < maxOptions {
		texts = append(texts, sized(s, int64(len(first)+n), math.MaxInt64)...)
	}
	return texts
}

// counted appends letters that differ for each n, and none for 0.
func counted(text string, n int) string {
	if n == 0 {
		return text
	}
	return counted(text, n/26) + string(rune('a'+n%26))
}

// numbers lists values of s around 1 and around the bounds of another schema, or the same.
func numbers(s, bounded *model.Schema) []any {
	var marks []float64
	for _, bound := range []*float64{bounded.Minimum, bounded.Maximum, s.Minimum, s.Maximum} {
		if bound != nil {
			marks = append(marks, *bound)
		}
	}
	switch {
	case s == bounded:
		marks = slices.Insert(marks, 0, 1)
	case bounded.Format == "int32":
		marks = append(marks, math.MaxInt32, math.MinInt32)
	case bounded.Format == "float":
		marks = append(marks, 1e39, -1e39)
	default:
		marks = append(marks, 1)
	}
	var values []any
	for _, mark := range marks {
		values = append(values, around(s, mark)...)
	}
	if len(marks) > 2 && shape.Takes(s, model.Number) {
		for i := range len(marks) - 1 {
			values = append(values, value.Number((marks[i]+marks[i+1])/2))
		}
	}
	return values
}

func around(s *model.Schema, mark float64) []any {
	var values []any
	if whole, fits := value.Number(math.Floor(mark)).(int64); fits {
		whole -= whole % step(s)
		values = append(values, whole, whole+step(s), whole-step(s))
	}
	if shape.Takes(s, model.Number) {
		fraction := 0.5
		if s.MultipleOf != nil {
			fraction = *s.MultipleOf
		}
		values = append(values, value.Number(mark), value.Number(mark+fraction), value.Number(mark-fraction))
	}
	return values
}

// step gives the distance between whole values of s.
func step(s *model.Schema) int64 {
	if s.MultipleOf != nil && *s.MultipleOf >= 1 && *s.MultipleOf < 1<<53 {
		return int64(*s.MultipleOf)
	}
	return 1
}
