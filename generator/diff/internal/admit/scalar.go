package admit

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crdbind/crdbind/generator/diff/internal/formats"
	"github.com/crdbind/crdbind/generator/diff/internal/language"
	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
)

// certainMismatch is false where the server is lax about types: it takes a list for a string that has a format,
// and JSON Schema takes any whole number for an integer, however large.
func certainMismatch(s *model.Schema, v any) bool {
	switch v := v.(type) {
	case []any:
		return s.Type != model.String || s.Format == ""
	case float64:
		return !shape.Takes(s, model.Integer) || s.Dialect == model.Kubernetes || v != math.Trunc(v)
	}
	return true
}

func (c *check) enum(s *model.Schema, v any) {
	if len(s.Enum) == 0 {
		return
	}
	c.spend(len(s.Enum) / 16)
	if slices.ContainsFunc(s.Enum, func(member any) bool { return value.Equal(member, v) }) {
		return
	}
	// The server converts a number to each member's type before it compares them.
	n, isNumber := value.Float(v)
	converts := isNumber && s.Dialect == model.Kubernetes && (slices.Contains(s.Enum, any(int64(n))) || slices.Contains(s.Enum, any(string(rune(n)))))
	c.expect(s, false, !converts)
}

// format checks strings, and doubts what the two dialects leave open.
func (c *check) format(s *model.Schema, v any) {
	if s.Format == "" {
		return
	}
	format := formats.Keyword(s.Format)
	text, isText := v.(string)
	switch {
	case s.Dialect == model.JSONSchema:
		// A validator may or may not assert a format, so only a value that surely has it is beyond doubt.
		if isText && text != formats.Sample(s.Format) && formats.Sample(s.Format) != "" {
			c.doubt(s)
		}
	case format != nil && isText:
		valid, certain := format.Check(text)
		c.expect(s, valid, certain)
	case format != nil && s.Type == model.AnyType && !s.IntOrString:
		c.doubt(s)
	}
}

func (c *check) text(s *model.Schema, text string) {
	c.spend(len(text) / 64)
	c.size(s, model.String, utf8.RuneCountInString(text))
	if s.Pattern != "" {
		matches, certain := match(s.Dialect, s.Pattern, text)
		c.expect(s, matches, certain)
	}
}

// match is certain of an ECMAScript pattern only on printable ASCII, where Go reads it the same way.
func match(dialect model.Dialect, pattern, text string) (matches, certain bool) {
	re := language.Compile(pattern)
	if re == nil {
		return false, false
	}
	return re.MatchString(text), dialect == model.Kubernetes || !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
}

func (c *check) size(s *model.Schema, t model.JSONType, size int) {
	least, most := shape.Sizes(s, t)
	c.require(s, least <= int64(size) && int64(size) <= most)
}

func (c *check) number(s *model.Schema, v any) {
	n, _ := value.Float(v)
	// A validator of JSON Schema may or may not assert a format.
	c.expect(s, inRange(s, v), s.Dialect == model.Kubernetes || inRange(s, v))
	c.require(s, !HasUnfitBound(s))
	if s.Minimum != nil {
		order := compare(s, v, *s.Minimum)
		c.require(s, order > 0 || order == 0 && !s.ExclusiveMinimum)
	}
	if s.Maximum != nil {
		order := compare(s, v, *s.Maximum)
		c.require(s, order < 0 || order == 0 && !s.ExclusiveMaximum)
	}
	if s.MultipleOf == nil {
		return
	}
	whole, isWhole := v.(int64)
	factor, isWholeFactor := value.Number(*s.MultipleOf).(int64)
	switch quotient := n / *s.MultipleOf; {
	case isWhole && (isWholeFactor || s.Dialect == model.Kubernetes):
		// The server cuts a factor to a whole number for a whole value.
		factor = cmp.Or(factor, int64(*s.MultipleOf))
		c.require(s, factor > 0 && whole%factor == 0)
	default:
		// Validators differ in how they round, so only a clear miss or a factor that is exact in binary is certain.
		miss := math.Abs(quotient - math.Round(quotient))
		mantissa, _ := math.Frexp(*s.MultipleOf)
		c.expect(s, miss == 0, math.Abs(quotient) < 1e6 && (miss > 0.01 || miss == 0 && mantissa == 0.5))
	}
}

// compare orders a number and a bound. The server cuts a bound to a whole number for a whole value.
func compare(s *model.Schema, v any, bound float64) int {
	whole, isWhole := v.(int64)
	if isWhole && math.Abs(bound) < 1<<63 && (s.Dialect == model.Kubernetes || bound == math.Trunc(bound)) {
		return cmp.Compare(whole, int64(bound))
	}
	n, _ := value.Float(v)
	return cmp.Compare(n, bound)
}

// inRange reports whether a number fits the type and format of s.
func inRange(s *model.Schema, v any) bool {
	n, _ := value.Float(v)
	_, isWhole := v.(int64)
	switch {
	case s.Type == model.Integer:
		return isWhole && (s.Format != "int32" || math.MinInt32 <= n && n <= math.MaxInt32)
	case s.Type == model.Number && s.Format == "float":
		return math.Abs(n) <= math.MaxFloat32
	}
	return true
}

// HasUnfitBound reports whether a bound of s does not fit its type and format, for which the server refuses every number.
func HasUnfitBound(s *model.Schema) bool {
	unfit := func(bound *float64) bool { return bound != nil && !inRange(s, value.Number(*bound)) }
	return s.Dialect == model.Kubernetes && (unfit(s.Minimum) || unfit(s.Maximum) || unfit(s.MultipleOf))
}
