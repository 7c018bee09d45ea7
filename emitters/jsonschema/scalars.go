package jsonschema

import (
	"math"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/formats"
	"github.com/crdbind/crdbind/internal/kube/quantity"
	"github.com/crdbind/crdbind/internal/pattern"
)

func (c *converter) addScalarLimits(n *node, s *model.Schema) {
	setCount(n, "minLength", s.MinLength)
	setCount(n, "maxLength", s.MaxLength)
	if s.Pattern != "" {
		if source, ok := c.pattern(s.Pattern, s); ok {
			n.set("pattern", source)
		}
		if quantity.IsPattern(s.Pattern) {
			n.set("patternErrorMessage", "Must be "+quantity.Words+".")
		}
	}
	// Validators read the formats of JSON Schema more strictly than the server does, so a CRD's become patterns.
	if format := formats.Of(s); format != nil {
		outline := format.Outline()
		if outline.Unchecked != "" {
			c.omit(partialFormats, s.Pos)
		}
		requireOutline(n, outline, format.Words+", such as "+format.Sample)
	} else if s.Dialect == model.JSONSchema && s.Format != "" {
		n.set("format", s.Format)
	}
	if s.Type == model.Integer || s.Type == model.Number || s.Type == model.AnyType {
		addNumberLimits(n, s)
	}
}

// pattern gives a spelling for validators in both Go and JavaScript. A document's pattern may have only the latter.
func (c *converter) pattern(source string, s *model.Schema) (string, bool) {
	if portable, err := pattern.Portable(source, s.Dialect); err == nil {
		return portable, true
	}
	if literal, err := pattern.JavaScript(source, s.Dialect); err == nil && s.Dialect == model.JSONSchema && strings.HasSuffix(literal, "/u") {
		return literal[1 : len(literal)-len("/u")], true
	}
	c.omit(patterns, s.Pos)
	return "", false
}

// requireOutline narrows strings to a format or a rule for names. The words complete the sentence "must be …".
func requireOutline(n *node, outline formats.Outline, words string) {
	portable := func(source string) string {
		text, _ := pattern.Portable(source, model.Kubernetes) // a test holds every outline to having such a spelling
		return text
	}
	for _, source := range outline.Match {
		n.require(object("pattern", portable(source), "patternErrorMessage", "Must be "+words+"."))
	}
	if outline.MaxLength > 0 {
		n.require(object("maxLength", int64(outline.MaxLength)))
	}
	if outline.Reject != "" {
		n.require(object("not", object("type", literal(`"string"`), "pattern", portable(outline.Reject))))
	}
}

func addNumberLimits(n *node, s *model.Schema) {
	if _, unfit := s.UnfitLimit(); unfit {
		n.require(object("not", object("type", literal(`"number"`))))
		return
	}
	exact, whole := within(s.Bounds(), s), within(s.WholeBounds(), s)
	step, wholeStep := s.MultipleOf, s.MultipleOf
	if step != nil && s.Dialect == model.Kubernetes {
		wholeStep = new(math.Trunc(*step))
	}
	switch {
	case s.Type == model.Integer || s.IntOrString:
		n.require(numberLimits(whole, wholeStep))
	case exact == whole && (step == nil || *step == *wholeStep):
		n.require(numberLimits(exact, step))
	default:
		// The server cuts the fraction off a limit before it compares a whole number with it.
		n.require(object("if", object("type", literal(`"integer"`)), "then", numberLimits(whole, wholeStep), "else", numberLimits(exact, step)))
	}
}

// within narrows an interval to what the server's type for the schema can hold.
func within(i model.Interval, s *model.Schema) model.Interval {
	low, high := math.Inf(-1), math.Inf(1)
	switch {
	case s.Fits(math.MaxFloat64):
	case s.Type == model.Number:
		low, high = -(1<<128 - 1<<103), 1<<128-1<<103
	case s.Fits(math.MaxInt32 + 1):
		low, high = math.MinInt64, math.MaxInt64 // as rounded here, since most validators read numbers as floats
	default:
		low, high = math.MinInt32, math.MaxInt32
	}
	if i.Low < low {
		i.Low, i.OpenLow = low, false
	}
	if i.High > high {
		i.High, i.OpenHigh = high, false
	}
	return i
}

func numberLimits(i model.Interval, step *float64) *node {
	n := &node{}
	bound := func(limit float64, open bool, inclusive, exclusive string) {
		if open {
			inclusive = exclusive
		}
		if !math.IsInf(limit, 0) {
			n.set(inclusive, limit)
		}
	}
	bound(i.Low, i.OpenLow, "minimum", "exclusiveMinimum")
	bound(i.High, i.OpenHigh, "maximum", "exclusiveMaximum")
	if step != nil && *step > 0 {
		n.set("multipleOf", *step)
	} else if step != nil {
		n.set("not", object("type", literal(`"number"`)))
	}
	return n
}
