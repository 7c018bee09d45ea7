package cue

import (
	"math"
	"slices"

	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/formats"
	"github.com/crdbind/crdbind/internal/pattern"
)

func (p *printer) text(s *model.Schema, at usage) syntax.Expr {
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

func (p *printer) textFormat(s *model.Schema, at usage) []syntax.Expr {
	if p.nesting != nil && s.Format == "date-time" {
		return []syntax.Expr{syntax.Builtin("time.Time")}
	}
	format := formats.Of(s)
	if format == nil {
		return nil
	}
	if unchecked := format.Outline().Unchecked; unchecked != "" {
		p.warn(s.Pos, "format-approximated", at.path, "CUE leaves %s of format %s unchecked; the API server checks it all", unchecked, s.Format)
	}
	return []syntax.Expr{syntax.Helper(format.Name)}
}

func (p *printer) goPattern(source string, s *model.Schema, at usage) (string, bool) {
	translated, err := pattern.Go(source, s.Dialect)
	if err != nil {
		p.warn(s.Pos, "pattern-not-enforced", at.path, "CUE cannot run this pattern: %v; check such values elsewhere", err)
	}
	return translated, err == nil
}

// isEmpty is asked first because CUE refuses a whole definition whose bounds contradict each other.
func isEmpty(i model.Interval, t model.JSONType) bool {
	if t == model.Integer && i.High-i.Low <= 1 {
		return !i.Contains(math.Ceil(i.Low)) && !i.Contains(math.Floor(i.High))
	}
	return i.Low > i.High || i.Low == i.High && !i.Contains(i.Low)
}

var boundOperators = map[bool][2]string{false: {">=", "<="}, true: {">", "<"}}

func bounds(i model.Interval) []syntax.Expr {
	var limits []syntax.Expr
	if !math.IsInf(i.Low, 0) {
		limits = append(limits, syntax.Unary(boundOperators[i.OpenLow][0], syntax.Number(i.Low)))
	}
	if !math.IsInf(i.High, 0) {
		limits = append(limits, syntax.Unary(boundOperators[i.OpenHigh][1], syntax.Number(i.High)))
	}
	return limits
}

func (p *printer) number(s *model.Schema, t model.JSONType, at usage) []syntax.Expr {
	var alternatives []syntax.Expr
	limits := p.numberLimits(s, at)
	add := func(base syntax.Expr, t model.JSONType, i model.Interval) {
		if !isEmpty(i, t) {
			alternatives = append(alternatives, syntax.Unify(slices.Concat([]syntax.Expr{base}, bounds(i), limits)...))
		}
	}
	exact, whole := s.Bounds(), s.WholeBounds()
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

func (p *printer) numberLimits(s *model.Schema, at usage) []syntax.Expr {
	var limits []syntax.Expr
	if s.Type == model.Number && !s.Fits(math.MaxFloat64) {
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
