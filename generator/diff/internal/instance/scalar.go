package instance

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/formats"
	"github.com/crdbind/crdbind/internal/pattern"
)

// certainMismatch is false for a whole number that is too large for an int64, which JSON Schema takes for an integer.
func certainMismatch(s *model.Schema, v any) bool {
	n, isFloat := v.(float64)
	return !isFloat || !shape.Takes(s, model.Integer) || n != math.Trunc(n)
}

func (c *check) enum(s *model.Schema, v any) {
	if len(s.Enum) > 0 {
		c.spend(len(s.Enum) / 16)
		c.require(s, slices.ContainsFunc(s.Enum, func(member any) bool { return value.Equal(member, v) }))
	}
}

// FormatSample gives a string that has a format, or "" if neither the API server nor JSON Schema knows the format.
func FormatSample(name string) string {
	if format := formats.Keyword(name); format != nil {
		return format.Sample
	}
	return formatSamples[name]
}

var formatSamples = map[string]string{
	"idn-email": "a@example.com", "idn-hostname": "example.com", "iri": "https://example.com", "iri-reference": "/a",
	"json-pointer": "/a", "regex": "a", "relative-json-pointer": "0/a", "time": "00:00:00Z", "uri-reference": "/a", "uri-template": "/a",
}

func (c *check) text(s *model.Schema, text string) {
	c.spend(len(text) / 64)
	c.size(s, model.String, utf8.RuneCountInString(text))
	if s.Pattern != "" {
		matches, certain := match(s.Pattern, text)
		c.expect(s, matches, certain)
	}
	// A validator may or may not assert a format, so only a value that surely has it is beyond doubt.
	if sample := FormatSample(s.Format); sample != "" && text != sample {
		c.doubt(s)
	}
}

// match is certain of an ECMAScript pattern only on printable ASCII, where Go reads it the same way.
func match(source, text string) (matches, certain bool) {
	re := pattern.Compile(source)
	if re == nil {
		return false, false
	}
	return re.MatchString(text), !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
}

func (c *check) size(s *model.Schema, t model.JSONType, size int) {
	least, most := shape.Sizes(s, t)
	c.require(s, least <= int64(size) && int64(size) <= most)
}

func (c *check) number(s *model.Schema, v any) {
	n, _ := value.Float(v)
	// A validator may or may not assert int32 and float, as the API server does.
	if s.Format != "" && !(&model.Schema{Type: s.Type, Format: s.Format}).Fits(n) {
		c.doubt(s)
	}
	if s.Minimum != nil {
		order := compare(v, *s.Minimum)
		c.require(s, order > 0 || order == 0 && !s.ExclusiveMinimum)
	}
	if s.Maximum != nil {
		order := compare(v, *s.Maximum)
		c.require(s, order < 0 || order == 0 && !s.ExclusiveMaximum)
	}
	if s.MultipleOf == nil {
		return
	}
	whole, isWhole := v.(int64)
	if factor, isWholeFactor := value.Number(*s.MultipleOf).(int64); isWhole && isWholeFactor {
		c.require(s, factor > 0 && whole%factor == 0)
		return
	}
	// Validators differ in how they round, so only a clear miss or a factor that is exact in binary is certain.
	quotient := n / *s.MultipleOf
	miss := math.Abs(quotient - math.Round(quotient))
	mantissa, _ := math.Frexp(*s.MultipleOf)
	c.expect(s, miss == 0, math.Abs(quotient) < 1e6 && (miss > 0.01 || miss == 0 && mantissa == 0.5))
}

// compare orders a number and a bound, exactly if both are whole.
func compare(v any, bound float64) int {
	whole, isWhole := v.(int64)
	if wholeBound, isWholeBound := value.Number(bound).(int64); isWhole && isWholeBound {
		return cmp.Compare(whole, wholeBound)
	}
	n, _ := value.Float(v)
	return cmp.Compare(n, bound)
}
