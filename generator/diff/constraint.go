package diff

import (
	"cmp"

	"github.com/crdbind/crdbind/generator/diff/internal/language"
	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/pattern"
)

// wholeKeywords lists the keywords that are compared as a whole, each with a way to copy it out of a schema that has it.
var wholeKeywords = []struct {
	name    string
	present func(*model.Schema) bool
	extract func(*model.Schema) model.Schema
}{
	{"not", func(s *model.Schema) bool { return s.Not != nil }, func(s *model.Schema) model.Schema { return model.Schema{Not: s.Not} }},
	{"contains", func(s *model.Schema) bool { return s.Contains != nil }, func(s *model.Schema) model.Schema {
		return model.Schema{Contains: s.Contains, MinContains: s.MinContains, MaxContains: s.MaxContains}
	}},
	{"propertyNames", func(s *model.Schema) bool { return s.PropertyNames != nil }, func(s *model.Schema) model.Schema {
		return model.Schema{PropertyNames: s.PropertyNames}
	}},
	{"dependentRequired", func(s *model.Schema) bool { return len(s.DependentRequired) > 0 }, func(s *model.Schema) model.Schema {
		return model.Schema{DependentRequired: s.DependentRequired}
	}},
	{"dependentSchemas", func(s *model.Schema) bool { return len(s.DependentSchemas) > 0 }, func(s *model.Schema) model.Schema {
		return model.Schema{DependentSchemas: s.DependentSchemas}
	}},
	{"unevaluatedProperties", func(s *model.Schema) bool { return s.UnevaluatedProperties != nil }, func(s *model.Schema) model.Schema {
		return model.Schema{UnevaluatedProperties: s.UnevaluatedProperties}
	}},
	{"unevaluatedItems", func(s *model.Schema) bool { return s.UnevaluatedItems != nil }, func(s *model.Schema) model.Schema {
		return model.Schema{UnevaluatedItems: s.UnevaluatedItems}
	}},
}

// constraints compares the keywords that hold schemas, other than members and lists of branches.
func (c *comparer) constraints(at *schemaPair, a, b *model.Schema) {
	for _, keyword := range wholeKeywords {
		if had, has := keyword.present(a), keyword.present(b); had || has {
			c.constraint(at, keyword.name, had, has, at.test(keyword.extract(a)), at.test(keyword.extract(b)))
		}
	}
	if a.If != nil || b.If != nil {
		c.condition(at, a, b)
	}
	if len(a.PatternProperties)+len(b.PatternProperties) > 0 {
		c.patternProperties(at, a, b)
	}
}

// constraint compares two tests that hold the same keyword, or nothing on a side that lacks it.
func (c *comparer) constraint(at *schemaPair, keyword string, had, has bool, before, after *model.Schema) {
	render := func(test *model.Schema, present bool) any {
		keywords := shape.Keywords(test, shape.Render)
		if delete(keywords, "nullable"); !present {
			return nil
		}
		return keywords
	}
	switch {
	case !has:
		c.constraintRemoved(at, keyword, render(before, had))
		return
	case had && c.digests.Of(before) == c.digests.Of(after):
		// Here a named schema that takes more can make the whole take less.
		c.onceWidened(&model.Schema{Not: after.Not, If: after.If, Contains: limitedContains(after)}, func() {
			c.refute(c.report(at, constraintChanged, nil, nil, keyword+" uses a schema that takes more values"), at, after)
		})
		return
	}
	rule := constraintAdded
	if had {
		rule = constraintChanged
	}
	message := keyword + " " + verb(had, has) + " (" + schemaTopic(after) + ")"
	if value.IsShort(render(after, has)) {
		message = keyword + " " + verb(had, has) + ": " + value.Brief(render(after, has))
	}
	f := c.report(at, rule, render(before, had), render(after, has), message)
	if after.UnevaluatedProperties != nil || after.UnevaluatedItems != nil {
		after = at.new.Resolved() // what is left over depends on every keyword beside them
	}
	c.narrow(f, at, after)
}

func limitedContains(s *model.Schema) *model.Schema {
	if s.MaxContains == nil {
		return nil
	}
	return s.Contains
}

func (c *comparer) constraintRemoved(at *schemaPair, what string, before any) {
	f := c.report(at, constraintRemoved, before, nil, what+" removed")
	// What the constraint described now falls to the keywords for the rest.
	if s := at.new.Resolved(); s.UnevaluatedProperties != nil || s.UnevaluatedItems != nil {
		f.Severity = Risky
		c.refute(f, at, s)
	}
}

func (c *comparer) condition(at *schemaPair, a, b *model.Schema) {
	before, after := at.test(model.Schema{If: a.If, Then: a.Then, Else: a.Else}), at.test(model.Schema{If: b.If, Then: b.Then, Else: b.Else})
	if c.digests.Of(a.If) != c.digests.Of(b.If) {
		c.constraint(at, "if", a.If != nil, b.If != nil, before, after)
		return
	}
	c.constraint(at, "if", true, true, after, after)
	anything := shape.Anything(a.Dialect)
	for _, outcome := range []struct {
		keyword             string
		condition, old, new *model.Schema
	}{{"then", a.If, a.Then, b.Then}, {"else", at.test(model.Schema{Not: a.If}), a.Else, b.Else}} {
		if outcome.old != nil || outcome.new != nil {
			within := branch{keyword: outcome.keyword, whole: after, condition: outcome.condition}
			c.schema(at.inBranch(within, cmp.Or(outcome.old, anything), cmp.Or(outcome.new, anything)))
		}
	}
}

func (c *comparer) patternProperties(at *schemaPair, a, b *model.Schema) {
	name := func(p model.Property) string { return p.Name }
	for source, p := range paired(byName(a.PatternProperties, name), byName(b.PatternProperties, name)) {
		key, _ := language.Find(shape.Strings(&model.Schema{Pattern: source}))
		what := "pattern property " + value.Brief(source)
		switch rest := shape.Rest(b); {
		case p.old.Schema != nil && p.new.Schema != nil:
			c.schema(at.entry(key, p.old.Schema, p.new.Schema))
		case p.new.Schema != nil:
			f := c.report(at, constraintAdded, nil, shape.Render(p.new.Schema), what+" added")
			if a.Closed && len(a.PatternProperties) == 0 && !matchesAny(source, a.Properties) {
				f.markImplied()
			} else {
				c.refute(f, at, at.test(model.Schema{PatternProperties: []model.Property{p.new}}))
			}
		case rest == shape.Anything(b.Dialect):
			c.constraintRemoved(at, what, shape.Render(p.old.Schema))
		default:
			f := c.report(at, constraintChanged, shape.Render(p.old.Schema), nil, what+" removed, so its keys count as additional")
			c.demonstrate(f, at.entry(key, p.old.Schema, nil), claim{Target: anyValue, refused: true})
		}
	}
}

func matchesAny(source string, properties []model.Property) bool {
	re := pattern.Compile(source)
	for _, p := range properties {
		if re == nil || re.MatchString(p.Name) {
			return true
		}
	}
	return false
}
