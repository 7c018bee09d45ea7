package diff

import (
	"slices"

	"github.com/crdbind/crdbind/generator/diff/internal/sample"
	"github.com/crdbind/crdbind/generator/diff/internal/syntax"
	"github.com/crdbind/crdbind/generator/model"
)

// affects reports that a watcher's constraints, unchanged themselves, now see something else at a place.
// It does nothing without a watcher.
func (c *comparer) affects(at, watcher *schemaPair, what string, target sample.Target) {
	if watcher != nil {
		f := c.report(at, constraintAffected, nil, nil, "a rule, a combinator or a limit here or above now sees "+what)
		c.demonstrate(f, at, claim{Target: target, refused: true, watcher: watcher})
	}
}

// constraintsOf gives the keywords of a place's new schema that look at its value as a whole.
func constraintsOf(at *schemaPair) *model.Schema {
	s := at.new.Resolved()
	return at.test(model.Schema{Enum: s.Enum, MaxProperties: s.MaxProperties, AllOf: s.AllOf, AnyOf: s.AnyOf, OneOf: s.OneOf, Not: s.Not, Rules: s.Rules})
}

// testCounting gives the nearest place whose keywords can tell whether an object has a key, or nil.
func testCounting(object *schemaPair, key string) *schemaPair {
	if object.new.Resolved().MaxProperties != nil {
		return object
	}
	for p := range object.outwards() {
		s := p.old.Resolved()
		notices := len(s.Enum) > 0
		(&model.Schema{AllOf: s.AllOf, AnyOf: s.AnyOf, OneOf: s.OneOf, Not: s.Not}).Walk("", func(_ string, test *model.Schema) {
			notices = notices || test.Requires(key) || test.Property(key) != nil || test.MinProperties != nil || test.MaxProperties != nil
		})
		if notices {
			return p
		}
	}
	return nil
}

// ruleReading gives the nearest place with a rule that uses the value at a place, or nil.
// With presence, a test that the value is there counts too.
func ruleReading(at *schemaPair, presence bool) *schemaPair {
	var fields []string
	for p := range at.outwards() {
		reads := func(rule model.Rule) bool {
			e := syntax.Parse(rule.Rule)
			return !slices.ContainsFunc(fields, func(field string) bool {
				return !e.Reads(field) && (!presence || !slices.Contains(e.Fields, field))
			})
		}
		if slices.ContainsFunc(p.new.Resolved().Rules, reads) {
			return p
		}
		if p.parent != nil && p.move == sample.ToField {
			fields = append(fields, p.key)
		}
	}
	return nil
}
