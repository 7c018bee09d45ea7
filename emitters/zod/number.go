package zod

import (
	"math"

	"github.com/crdbind/crdbind/emitters/internal/formats"
	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator/model"
)

// A bound is a minimum or a maximum.
type bound struct {
	value float64
	// check names the run-time helper that enforces it, and method Zod's own method.
	check, method string
	// truncated is set when the API server's cutting of the bound to a whole number changes a verdict.
	truncated bool
}

func lowerBound(s *model.Schema) bound {
	if s.ExclusiveMinimum {
		return bound{*s.Minimum, "exclusiveMinimum", "gt", isCut(s, *s.Minimum) && *s.Minimum < 0}
	}
	return bound{*s.Minimum, "minimum", "min", isCut(s, *s.Minimum) && *s.Minimum > 0}
}

func upperBound(s *model.Schema) bound {
	if s.ExclusiveMaximum {
		return bound{*s.Maximum, "exclusiveMaximum", "lt", isCut(s, *s.Maximum) && *s.Maximum > 0}
	}
	return bound{*s.Maximum, "maximum", "max", isCut(s, *s.Maximum) && *s.Maximum < 0}
}

func isCut(s *model.Schema, limit float64) bool {
	return s.Dialect == model.Kubernetes && limit != math.Trunc(limit)
}

// number gives the core of an integer or a number.
func (p *printer) number(s *model.Schema) string {
	if _, unusable := formats.UnusableLimit(s); unusable {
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
	if limit, unusable := formats.UnusableLimit(s); unusable {
		reason := "the limit " + typescript.Number(limit) + " does not fit this field's integer type"
		p.warn(s.Pos, "limit-refuses-all", path, "%s, so current API servers refuse every value, and so does the Zod schema; correct the limit", reason)
		return []string{p.k("refuse", `"type"`, typescript.String("cannot be set: "+reason))}
	}
	var checks []string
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
		return p.k("truncating", "k."+b.check, typescript.Number(b.value))
	}
	return p.k(b.check, typescript.Number(b.value))
}
