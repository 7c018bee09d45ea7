package zod

import (
	"math"

	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator/model"
)

// A bound is a minimum or a maximum.
type bound struct {
	// value is what a number with a fraction must meet, and whole what the API server holds a whole number to.
	value, whole float64
	// check names the run-time helper that enforces it, and method Zod's own method.
	check, method string
	// truncated is set when some whole number meets only one of the two.
	truncated bool
}

func lowerBound(s *model.Schema) bound {
	b := bound{value: s.Bounds().Low, whole: s.WholeBounds().Low, check: "minimum", method: "min"}
	round := math.Ceil
	if s.ExclusiveMinimum {
		b.check, b.method, round = "exclusiveMinimum", "gt", math.Floor
	}
	b.truncated = round(b.value) != round(b.whole)
	return b
}

func upperBound(s *model.Schema) bound {
	b := bound{value: s.Bounds().High, whole: s.WholeBounds().High, check: "maximum", method: "max"}
	round := math.Floor
	if s.ExclusiveMaximum {
		b.check, b.method, round = "exclusiveMaximum", "lt", math.Ceil
	}
	b.truncated = round(b.value) != round(b.whole)
	return b
}

// number gives the core of an integer or a number.
func (p *printer) number(s *model.Schema) string {
	if _, unfit := s.UnfitLimit(); unfit {
		return p.z("number")
	}
	var expression string
	switch {
	case s.Type == model.Number:
		expression = p.z("number")
	case s.Dialect == model.JSONSchema:
		expression = p.k("integer")
	case s.Format == "int32":
		expression = p.k("int32")
	default:
		expression = p.k("int64")
	}
	apply := func(limit **float64, describe func(*model.Schema) bound) {
		if *limit != nil {
			if b := describe(s); !b.truncated {
				expression, *limit = expression+"."+b.method+"("+typescript.Number(b.value)+")", nil
			}
		}
	}
	apply(&s.Minimum, lowerBound)
	apply(&s.Maximum, upperBound)
	if s.Type == model.Integer {
		s.Format = ""
	}
	return expression
}

func (p *printer) numberChecks(s *model.Schema, path string) []string {
	if limit, unfit := s.UnfitLimit(); unfit {
		reason := "the limit " + typescript.Number(limit) + " does not fit this field's type"
		p.warn(s.Pos, "limit-refuses-all", path, "%s, so current API servers refuse every value, and so does the Zod schema; correct the limit", reason)
		return []string{p.k("refuse", `"type"`, typescript.String("cannot be set: "+reason))}
	}
	var checks []string
	switch {
	case s.Type == model.Integer && !s.Fits(math.MaxInt32+1):
		checks = append(checks, p.formatCheck("numberFormat", s, "Int32"))
	case s.Type == model.Number && !s.Fits(math.MaxFloat64):
		checks = append(checks, p.formatCheck("numberFormat", s, "Float32"))
	}
	if s.Minimum != nil {
		checks = append(checks, p.boundCheck(lowerBound(s)))
	}
	if s.Maximum != nil {
		checks = append(checks, p.boundCheck(upperBound(s)))
	}
	switch {
	case s.MultipleOf == nil:
	case *s.MultipleOf <= 0:
		p.warn(s.Pos, "keyword-not-enforced", path, "multipleOf is not above zero, so Zod does not enforce it; correct it")
	case s.Dialect == model.Kubernetes:
		checks = append(checks, p.k("serverMultipleOf", typescript.Number(*s.MultipleOf)))
	default:
		checks = append(checks, p.k("multipleOf", typescript.Number(*s.MultipleOf)))
	}
	return checks
}

func (p *printer) boundCheck(b bound) string {
	if b.truncated {
		return p.k("truncating", "k."+b.check, typescript.Number(b.value), typescript.Number(b.whole))
	}
	return p.k(b.check, typescript.Number(b.value))
}
