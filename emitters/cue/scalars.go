package cue

import (
	"math"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/emitters/internal/formats"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/pattern"
)

// approximateFormats says what the helpers leave unchecked.
var approximateFormats = map[string]string{
	"Email": "all but the @", "CreditCard": "the issuer and the check digit",
	"ISBN": "the check digit", "ISBN10": "the check digit", "ISBN13": "the check digit",
}

func (p *printer) text(s *model.Schema, at place) syntax.Expr {
	limits := sizes(s.MinLength, s.MaxLength, "strings.MinRunes", "strings.MaxRunes")
	if s.Pattern != "" {
		if source, ok := p.goPattern(s.Pattern, s, at); ok {
			limits = append(limits, syntax.Unary("=~", syntax.String(source)))
		}
	}
	limits = append(limits, p.textFormat(s, at)...)
	if len(limits) == 0 {
		return bare(model.String)
	}
	return syntax.Unify(limits...)
}

func (p *printer) textFormat(s *model.Schema, at place) []syntax.Expr {
	if p.nesting != nil && s.Format == "date-time" {
		return []syntax.Expr{syntax.Builtin("time.Time")}
	}
	name := formatOf(s)
	if name == "" || s.Type == model.Integer || s.Type == model.Number {
		return nil
	}
	if unchecked := approximateFormats[name]; unchecked != "" {
		p.warn(s.Pos, "format-approximated", at.path, "CUE leaves %s of format %s unchecked; the API server checks it all", unchecked, s.Format)
	}
	return []syntax.Expr{syntax.Helper(name)}
}

// formatOf names the format that is enforced, as its helper is named.
func formatOf(s *model.Schema) string { return strings.TrimPrefix(formats.Predicate(s), "is") }

func (p *printer) goPattern(source string, s *model.Schema, at place) (string, bool) {
	translated, err := pattern.Go(source, s.Dialect)
	if err != nil {
		p.warn(s.Pos, "pattern-not-enforced", at.path, "CUE cannot run this pattern: %v; check such values elsewhere", err)
	}
	return translated, err == nil
}

// sizes gives the validators for a least and a greatest size.
func sizes(least, most *int64, atLeast, atMost string) []syntax.Expr {
	var limits []syntax.Expr
	if least != nil && *least > 0 {
		limits = append(limits, syntax.Call(atLeast, syntax.Int(*least)))
	}
	if most != nil {
		limits = append(limits, syntax.Call(atMost, syntax.Int(*most)))
	}
	return limits
}

// An interval is the numbers between two bounds, which are infinite where there is none.
type interval struct {
	low, high         float64
	openLow, openHigh bool
}

func intervalOf(s *model.Schema) interval {
	i := interval{math.Inf(-1), math.Inf(1), s.ExclusiveMinimum, s.ExclusiveMaximum}
	if s.Minimum != nil {
		i.low = *s.Minimum
	}
	if s.Maximum != nil {
		i.high = *s.Maximum
	}
	return i
}

// forIntegers gives the bounds that a number without a fraction meets: the API server cuts off theirs.
func (i interval) forIntegers(dialect model.Dialect) interval {
	if dialect == model.Kubernetes {
		i.low, i.high = math.Trunc(i.low), math.Trunc(i.high)
	}
	return i
}

func (i interval) contains(n float64) bool {
	return (n > i.low || n == i.low && !i.openLow) && (n < i.high || n == i.high && !i.openHigh)
}

// isEmpty is asked first because CUE refuses a whole definition whose bounds contradict each other.
func (i interval) isEmpty(t model.JSONType) bool {
	if t == model.Integer && i.high-i.low <= 1 {
		return !i.contains(math.Ceil(i.low)) && !i.contains(math.Floor(i.high))
	}
	return i.low > i.high || i.low == i.high && !i.contains(i.low)
}

var boundOperators = map[bool][2]string{false: {">=", "<="}, true: {">", "<"}}

func (i interval) bounds() []syntax.Expr {
	var bounds []syntax.Expr
	if !math.IsInf(i.low, 0) {
		bounds = append(bounds, syntax.Unary(boundOperators[i.openLow][0], syntax.Number(i.low)))
	}
	if !math.IsInf(i.high, 0) {
		bounds = append(bounds, syntax.Unary(boundOperators[i.openHigh][1], syntax.Number(i.high)))
	}
	return bounds
}

func (p *printer) number(s *model.Schema, t model.JSONType, at place) []syntax.Expr {
	var alternatives []syntax.Expr
	limits := p.numberLimits(s, at)
	add := func(base syntax.Expr, t model.JSONType, i interval) {
		if !i.isEmpty(t) {
			alternatives = append(alternatives, syntax.Unify(slices.Concat([]syntax.Expr{base}, i.bounds(), limits)...))
		}
	}
	exact := intervalOf(s)
	whole := exact.forIntegers(s.Dialect)
	switch {
	case t == model.Integer:
		add(p.integer(s), t, whole)
	case whole != exact:
		add(bare(model.Integer), model.Integer, whole)
		add(syntax.Name("float"), t, exact)
	default:
		add(bare(t), t, exact)
	}
	return alternatives
}

func (p *printer) integer(s *model.Schema) syntax.Expr {
	switch {
	case s.Dialect == model.JSONSchema && p.nesting == nil:
		return syntax.Helper("Integer")
	case s.Dialect == model.Kubernetes && s.Type == model.Integer && (s.Format == "int32" || s.Format == "int64"):
		return syntax.Name(s.Format)
	}
	return bare(model.Integer)
}

func (p *printer) numberLimits(s *model.Schema, at place) []syntax.Expr {
	var limits []syntax.Expr
	if formatOf(s) == "Float32" {
		limits = append(limits, syntax.Helper("Float32"))
	}
	if step := s.MultipleOf; step != nil {
		limits = append(limits, syntax.Call("math.MultipleOf", syntax.Number(*step)))
		if inverse := 1 / *step; !isWhole(*step) && math.Abs(inverse-math.Round(inverse)) > 1e-9*inverse && s.Maximum == nil {
			p.warn(s.Pos, "keyword-approximated", at.path, "CUE divides to 34 digits, so any huge number passes multipleOf; add a maximum")
		}
	}
	return limits
}

func isWhole(n float64) bool { return n == math.Trunc(n) }
