package admission

import (
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/field"
)

// combinators checks allOf, anyOf, oneOf and not. Nothing inside them is ratcheted on its own.
func (v *keywordCheck) combinators(s *model.Schema, value any, at *field.Path) {
	for _, part := range s.AllOf {
		v.value(part, value, at, nil)
	}
	if len(s.AnyOf) > 0 {
		v.alternatives(s, s.AnyOf, false, value, at)
	}
	if len(s.OneOf) > 0 {
		v.alternatives(s, s.OneOf, true, value, at)
	}
	if s.Not != nil && try(s.Not, value, at).errs == nil {
		v.fail(s, at, field.Invalid, "%s", forbiddenForm(s.Not))
	}
}

func try(s *model.Schema, value any, at *field.Path) *keywordCheck {
	var branch keywordCheck
	branch.value(s, value, at, nil)
	return &branch
}

// alternatives adds the errors of the nearest branch if none fits.
func (v *keywordCheck) alternatives(s *model.Schema, branches []*model.Schema, exclusive bool, value any, at *field.Path) {
	var nearest, first *keywordCheck
	fitting := 0
	for _, branch := range branches {
		outcome := try(branch, value, at)
		if outcome.errs != nil {
			if nearest == nil || outcome.score > nearest.score {
				nearest = outcome
			}
			continue
		}
		if fitting++; fitting == 1 {
			first = outcome
		}
		if !exclusive {
			break
		}
	}
	if fitting == 1 {
		v.score += first.score
		return
	}
	v.fail(s, at, field.Invalid, "%s", noAlternative(branches, exclusive, fitting))
	if fitting == 0 {
		for _, e := range nearest.errs {
			e.Message = inNearestAlternative(e.Message)
			v.errs = append(v.errs, e)
		}
		v.score += nearest.score
	}
}
