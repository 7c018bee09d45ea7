package admission

import (
	"math"
	"reflect"
	"slices"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
	"github.com/crdbind/crdbind/internal/kube/field"
	"github.com/crdbind/crdbind/internal/kube/formats"
	"github.com/crdbind/crdbind/internal/words"
)

// A keywordCheck holds a value to the keywords of OpenAPI. As on the server, a wrong type stops no other check.
type keywordCheck struct {
	errs field.Errors
	// score counts the checks that were made, as the server does. It shows the errors of the alternative with most.
	score int
}

func failure(s *model.Schema, at *field.Path, t field.Type, format string, args ...any) field.Error {
	e := field.Errorf(at, t, format, args...)
	e.Schema = s
	return e
}

func (v *keywordCheck) fail(s *model.Schema, at *field.Path, t field.Type, format string, args ...any) {
	v.errs = append(v.errs, failure(s, at, t, format, args...))
}

func (v *keywordCheck) value(place *model.Schema, value any, at *field.Path, changes *correlation) {
	before := len(v.errs)
	if s := place.Resolved(); value == nil {
		v.null(s, place.Nullable, at)
	} else {
		v.nonNull(s, value, at, changes)
	}
	if len(v.errs) > before && changes.unchanged() {
		v.errs = v.errs[:before]
	}
}

func (v *keywordCheck) null(s *model.Schema, nullable bool, at *field.Path) {
	if nullable || s.Type == model.AnyType && !s.IntOrString {
		v.score++
	} else {
		v.fail(s, at, field.TypeInvalid, "%s", wrongType(s, nil))
	}
	v.enum(s, nil, at)
}

func (v *keywordCheck) nonNull(s *model.Schema, value any, at *field.Path, changes *correlation) {
	v.score += 4
	rightType := hasType(s, value)
	if !rightType {
		v.fail(s, at, field.TypeInvalid, "%s", wrongType(s, value))
		v.score++
	} else if s.Type != model.AnyType || s.IntOrString || formats.Of(s) != nil {
		v.score += 2
	}
	v.combinators(s, value, at)
	v.enum(s, value, at)
	switch typed := value.(type) {
	case string:
		v.text(s, typed, at)
	case int64, float64:
		v.number(s, value, at, rightType)
	case []any:
		v.list(s, typed, at, changes)
	case map[string]any:
		v.object(s, typed, at, changes)
	}
}

func hasType(s *model.Schema, value any) bool {
	switch t := jsonvalue.TypeOf(value); {
	case s.IntOrString:
		return t == model.Integer || t == model.String
	case s.Type == model.AnyType:
		// A format implies a type, though the server forgets that for a list.
		return t == model.String || t == model.Array || formats.Of(s) == nil
	case s.Type == model.Integer && t == model.Number:
		return isNearlyWhole(value.(float64))
	default:
		return s.Type == t || s.Type == model.Number && t == model.Integer
	}
}

// isNearlyWhole is the server's test of a float, which forgives a rounding error.
func isNearlyWhole(n float64) bool {
	nearest := math.Round(n)
	return math.Abs(n) < 1<<53 && (n == nearest || math.Abs(n-nearest) < 1e-9*math.Abs(nearest))
}

func (v *keywordCheck) enum(s *model.Schema, value any, at *field.Path) {
	if (len(s.Enum) > 0 || s.Never) && !slices.ContainsFunc(s.Enum, func(member any) bool { return isMember(value, member) }) {
		v.fail(s, at, field.NotSupported, "%s", notInEnum(s, value))
	}
}

// isMember converts a number to the member's type first, as the server does: 1.5 is 1, and 65 is "A".
func isMember(value, member any) bool {
	switch member := member.(type) {
	case string:
		if n, isWhole := value.(int64); isWhole && n == int64(rune(n)) {
			return member == string(rune(n))
		}
		return value == any(member)
	case int64:
		if n, isFraction := value.(float64); isFraction {
			return member == int64(n)
		}
	}
	return reflect.DeepEqual(value, member)
}

func (v *keywordCheck) list(s *model.Schema, items []any, at *field.Path, changes *correlation) {
	v.score += 2
	if s.Items != nil {
		for i, item := range items {
			v.value(s.Items, item, at.Index(i), changes.index(i))
		}
	}
	v.count(s, len(items), s.MinItems, s.MaxItems, "item", at)
	if s.UniqueItems && repeatsIn(&model.Schema{ListType: model.SetList}, items, at) != nil {
		v.fail(s, at, field.Invalid, "must not repeat an item")
	}
}

func (v *keywordCheck) count(s *model.Schema, count int, least, most *int64, noun string, at *field.Path) {
	if least != nil && int64(count) < *least {
		v.fail(s, at, field.Invalid, "must have at least %s, not %d", words.Count(int(*least), noun), count)
	}
	if most != nil && int64(count) > *most {
		v.fail(s, at, field.TooMany, "must have at most %s, not %d", words.Count(int(*most), noun), count)
	}
}

func (v *keywordCheck) object(s *model.Schema, object map[string]any, at *field.Path, changes *correlation) {
	v.score++
	v.count(s, len(object), s.MinProperties, s.MaxProperties, "key", at)
	for key, member := range object {
		if schema := s.Member(key); schema != nil {
			v.value(schema, member, at.Child(key), changes.key(key))
		} else if s.Closed {
			v.fail(s, at, field.Invalid, "must not have the key %q", key)
			v.errs[len(v.errs)-1].At = at.Child(key)
		}
	}
	for _, key := range s.Required {
		if _, present := object[key]; !present {
			v.fail(s, at.Child(key), field.Required, "is required")
		}
	}
}
