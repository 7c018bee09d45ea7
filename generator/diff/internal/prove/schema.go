package prove

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diff/internal/instance"
	"github.com/crdbind/crdbind/generator/diff/internal/language"
	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
	"github.com/crdbind/crdbind/internal/kube/formats"
)

// satisfies reports whether a value passes the keywords of a test. Its rules are not run.
func (w *world) satisfies(t term, test *model.Schema) bool {
	if w.spend(1); w.spent() {
		return false
	}
	s, isSymbol := t.(*symbol)
	if !isSymbol {
		problems := w.checker.Keywords(test, t)
		return len(problems) == 0 || !problems.Refused() && w.holds(keyOf(t)+w.digests.Of(test))
	}
	// A named schema is compared on its own, so here it is taken to be the same on both sides.
	if test.Ref != nil || s.old == nil {
		return w.holds(s.key + w.digests.Of(test))
	}
	types := shape.Types(s.old)
	if len(types) == 0 {
		return true
	}
	kind := types[w.ask("type "+s.key, len(types))]
	typed := *s.old
	typed.Type, typed.IntOrString = kind, false
	if kind == model.String {
		typed.Format = ""
	}
	self := &symbol{s.key, &typed, s.new}
	if len(types) > 1 || !s.is(kind) {
		self.key += " as " + string(kind) // rules see another value, or one of another range
	}
	return shape.Takes(test, kind) && w.inEnum(self, test.Enum) && w.ofType(self, test) && w.others(s, kind, test) && w.combinators(s, test)
}

func (w *world) inEnum(s *symbol, members []any) bool {
	const shortEnum = 64
	switch {
	case len(members) == 0:
		return true
	case len(s.old.Enum) > 0 && len(value.Missing(s.old.Enum, members)) == 0:
		return true
	case len(members) > shortEnum || !isScalar(members[0]):
		return w.holds(s.key + jsonvalue.Text(members))
	case s.is(model.String) && spellsOnly(w.strings(s), members):
		return true
	}
	return slices.ContainsFunc(members, func(member any) bool {
		if !isScalar(member) {
			return w.holds(s.key + jsonvalue.Text(member))
		}
		return shape.Takes(s.old, jsonvalue.TypeOf(member)) && w.equal(s, member)
	})
}

func (w *world) strings(s *symbol) language.Query {
	w.spend(len(s.old.AllOf))
	return shape.Strings(s.old)
}

// spellsOnly reports whether the old patterns match nothing but members of an enum.
func spellsOnly(q language.Query, members []any) bool {
	var choices []string
	for _, member := range members {
		if text, ok := member.(string); ok {
			choices = append(choices, regexp.QuoteMeta(text))
		}
	}
	q.Avoid = "^(?:" + strings.Join(choices, "|") + ")$"
	return len(q.Match) > 0 && len(choices) > 0 && isEmpty(q)
}

// ofType checks the keywords for the symbol's type that have a meaning here.
func (w *world) ofType(s *symbol, test *model.Schema) bool {
	switch s.old.Type {
	case model.Boolean:
		return true
	case model.Integer, model.Number:
		return w.inBounds(s, test)
	case model.String:
		if test.MinLength == nil && test.MaxLength == nil || impliedByPatterns(w.strings(s), test) {
			return true
		}
	case model.Object:
		if !w.hasMembers(s, test) {
			return false
		}
	}
	least, most := shape.Sizes(test, s.old.Type)
	return (least == 0 || !w.below(s.size(), float64(least))) && (!exact(float64(most)) || w.atMost(s.size(), float64(most)))
}

// impliedByPatterns reports whether no string that the old patterns match has a length that test refuses.
func impliedByPatterns(before language.Query, test *model.Schema) bool {
	least, most := shape.Sizes(test, model.String)
	shorter, longer := before, before
	shorter.MaxLength, longer.MinLength = min(shorter.MaxLength, least-1), max(longer.MinLength, most+1)
	return len(shorter.Match) > 0 && (least <= 0 || isEmpty(shorter)) && (test.MaxLength == nil || most+1 > 0 && isEmpty(longer))
}

func isEmpty(q language.Query) bool {
	_, outcome := language.Find(q)
	return outcome == language.None
}

func (w *world) inBounds(s *symbol, test *model.Schema) bool {
	// beyond tells a number that lies past a bound, or on an exclusive one.
	beyond := func(bound *float64, exclusive, upper bool) bool {
		if bound == nil {
			return false
		}
		if _, whole := value.Number(*bound).(int64); !exact(*bound) || !whole && test.Dialect == model.Kubernetes {
			return w.holds(call("beyond", s, *bound, exclusive, upper))
		}
		if upper == exclusive {
			return w.below(s, *bound) != upper
		}
		return w.atMost(s, *bound) != upper
	}
	return !beyond(test.Minimum, test.ExclusiveMinimum, false) && !beyond(test.Maximum, test.ExclusiveMaximum, true)
}

func (w *world) hasMembers(object *symbol, test *model.Schema) bool {
	for _, name := range test.Required {
		if state, _ := w.member(object, name); state == absent {
			return false
		}
	}
	return !slices.ContainsFunc(test.Properties, func(p model.Property) bool {
		if len(shape.Keywords(p.Schema, func(*model.Schema) any { return nil })) == 0 {
			return false
		}
		state, member := w.member(object, p.Name)
		return state != absent && !w.satisfies(member, p.Schema)
	})
}

// interpreted lists the keywords that are checked by their meaning, or have none for validity.
var interpreted = []string{
	"type", "never", "intOrString", "nullable", "default", "deprecated", "readOnly", "writeOnly", "discriminator", "hint", "rules", "enum",
	"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength", "maxLength", "minItems", "maxItems", "minProperties",
	"maxProperties", "required", "properties", "allOf", "anyOf", "oneOf", "not", "if", "then", "else",
	"pattern", "format", "multipleOf", "uniqueItems", "listType", "listMapKeys",
}

// others checks the remaining keywords. Each is an open question, unless the old schema settles it.
func (w *world) others(s *symbol, kind model.JSONType, test *model.Schema) bool {
	open := func(question ...any) bool { return w.holds(s.key + jsonvalue.Text(question)) }
	switch kind {
	case model.String:
		if test.Pattern == "" {
			break
		}
		q := w.strings(s)
		if q.Avoid = test.Pattern; !slices.Contains(q.Match, test.Pattern) && !isEmpty(q) && !open("pattern", test.Pattern) {
			return false
		}
	case model.Integer, model.Number:
		if test.MultipleOf != nil && !value.Equal(test.MultipleOf, s.old.MultipleOf) && !open("multipleOf", test.MultipleOf) {
			return false
		}
	case model.Array:
		if !isUnique(s.old, test) && !w.atMost(s.size(), 1) && !open("unique", test.ListType, test.ListMapKeys) {
			return false
		}
	}
	if !w.hasFormat(s, kind, test) && !open("format", test.Format) {
		return false
	}
	if kind != model.Array && kind != model.Object {
		return true
	}
	// What is left concerns the members of lists and objects, and may depend on the keywords beside it.
	rest := shape.Keywords(test, func(*model.Schema) any { return nil })
	maps.DeleteFunc(rest, func(name string, _ any) bool { return slices.Contains(interpreted, name) })
	return len(rest) == 0 || open(w.digests.Of(test))
}

// isUnique reports whether lists of before have no items that test counts as the same.
func isUnique(before, test *model.Schema) bool {
	switch {
	case test.ListType == model.MapList:
		return before.ListType == model.MapList && len(value.Missing(before.ListMapKeys, test.ListMapKeys)) == 0
	case test.ListType == model.SetList || test.UniqueItems:
		return before.ListType == model.SetList || before.ListType == model.MapList || before.UniqueItems
	}
	return true
}

func (w *world) hasFormat(s *symbol, kind model.JSONType, test *model.Schema) bool {
	switch {
	case test.Format == s.old.Format:
		return true
	case kind == model.String:
		before, after := formats.Keyword(s.old.Format), formats.Keyword(test.Format)
		ignored := after == nil && (test.Dialect == model.Kubernetes || instance.FormatSample(test.Format) == "")
		return ignored || before != nil && after != nil && before.Within(after)
	case test.Format == "int32" && test.Type == model.Integer:
		r := (&symbol{old: s.old}).bounds()
		return r.least >= -1<<31 && r.most < 1<<31
	case test.Format == "float" && test.Type == model.Number:
		r := s.bounds()
		return exact(r.least) && exact(r.most)
	}
	return test.Type != model.AnyType || test.IntOrString || formats.Keyword(test.Format) == nil
}

func (w *world) combinators(t term, s *model.Schema) bool {
	passes := func(branch *model.Schema) bool { return w.satisfies(t, branch) }
	if len(s.AnyOf) > 0 && !slices.ContainsFunc(s.AnyOf, passes) || s.Not != nil && passes(s.Not) {
		return false
	}
	if len(s.OneOf) > 0 {
		if first := slices.IndexFunc(s.OneOf, passes); first < 0 || slices.ContainsFunc(s.OneOf[first+1:], passes) {
			return false
		}
	}
	if s.If != nil {
		branch := s.Else
		if passes(s.If) {
			branch = s.Then
		}
		if branch != nil && !passes(branch) {
			return false
		}
	}
	return !slices.ContainsFunc(s.AllOf, func(part *model.Schema) bool { return !passes(part) })
}
