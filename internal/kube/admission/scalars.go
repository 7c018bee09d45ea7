package admission

import (
	"cmp"
	"math"
	"unicode/utf8"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
	"github.com/crdbind/crdbind/internal/kube/field"
	"github.com/crdbind/crdbind/internal/kube/formats"
	"github.com/crdbind/crdbind/internal/kube/quantity"
	"github.com/crdbind/crdbind/internal/pattern"
	"github.com/crdbind/crdbind/internal/words"
)

// text reports only the first of length and pattern that fails, as the server does.
func (v *keywordCheck) text(s *model.Schema, text string, at *field.Path) {
	v.score++
	switch length := int64(utf8.RuneCountInString(text)); {
	case s.MaxLength != nil && length > *s.MaxLength:
		v.fail(s, at, field.TooLong, "must have at most %s, not %d", words.Count(int(*s.MaxLength), "character"), length)
	case s.MinLength != nil && length < *s.MinLength && length == 0:
		v.fail(s, at, field.Invalid, "must not be empty")
	case s.MinLength != nil && length < *s.MinLength:
		v.fail(s, at, field.Invalid, "must have at least %s, not %d", words.Count(int(*s.MinLength), "character"), length)
	case s.Pattern == "" || matches(s.Pattern, text):
	case quantity.IsPattern(s.Pattern):
		v.fail(s, at, field.Invalid, "must be %s; %s is none", quantity.Words, field.Describe(text))
	default:
		v.fail(s, at, field.Invalid, "must match %s, which %s does not", s.Pattern, field.Describe(text))
	}
	if format := formats.Of(s); format != nil {
		if v.score++; !format.Takes(text) {
			v.fail(s, at, field.TypeInvalid, "must be %s such as %s, not %s", format.Words, format.Sample, field.Describe(text))
		}
	}
}

func matches(source, text string) bool {
	re := pattern.Compile(source)
	return re != nil && re.MatchString(text)
}

func (v *keywordCheck) number(s *model.Schema, value any, at *field.Path, rightType bool) {
	v.score += 2
	whole, isWhole := value.(int64)
	n, _ := value.(float64)
	if isWhole {
		n = float64(whole)
	}
	// Every int64 fits an integer with no format, even where the nearest float does not.
	if rightType && !s.Fits(n) && (!isWhole || s.Format == "int32") {
		v.fail(s, at, field.Invalid, "must fit in %s, which %s does not", typeName(s), jsonvalue.Text(value))
	}
	if limit, unfit := s.UnfitLimit(); unfit {
		v.fail(s, at, field.Invalid, "cannot be set: the CRD's limit %v does not fit in %s, so the server refuses every number", limit, typeName(s))
	}
	// The server computes in whole numbers if the value is one and the limit fits.
	cuts := func(limit *float64) bool { return isWhole && s.Fits(*limit) }
	stated, cut := s.Bounds(), s.WholeBounds()
	if s.Minimum != nil {
		if order := compare(value, stated.Low, cut.Low, cuts(s.Minimum)); order < 0 || order == 0 && stated.OpenLow {
			v.fail(s, at, field.Invalid, "%s", outOfBounds(value, stated.Low, stated.OpenLow, "at least", "more than"))
		}
	}
	if s.Maximum != nil {
		if order := compare(value, stated.High, cut.High, cuts(s.Maximum)); order > 0 && n <= stated.High && stated.High >= 1<<63 {
			v.fail(s, at, field.Invalid, "cannot be a whole number: the CRD's maximum %v overflows when the server compares it with one", stated.High)
		} else if order > 0 || order == 0 && stated.OpenHigh {
			v.fail(s, at, field.Invalid, "%s", outOfBounds(value, stated.High, stated.OpenHigh, "at most", "less than"))
		}
	}
	if s.MultipleOf != nil && !isMultiple(whole, n, *s.MultipleOf, cuts(s.MultipleOf)) {
		v.fail(s, at, field.Invalid, "must be a multiple of %s, and to the server %s is none", jsonvalue.Text(*s.MultipleOf), jsonvalue.Text(value))
	}
}

func isMultiple(whole int64, n, factor float64, inWholeNumbers bool) bool {
	switch {
	case inWholeNumbers:
		return factor >= 1 && factor < math.MaxInt64 && whole%int64(factor) == 0
	case factor <= 0:
		return false
	case factor < 1:
		return isNearlyWhole(1 / factor * n)
	}
	return isNearlyWhole(n / factor)
}

func compare(value any, stated, cut float64, inWholeNumbers bool) int {
	whole, isWhole := value.(int64)
	switch {
	case inWholeNumbers:
		return cmp.Compare(whole, int64(cut))
	case isWhole:
		return cmp.Compare(float64(whole), stated)
	}
	return cmp.Compare(value.(float64), stated)
}
