package diff

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/words"
)

// asUnion gives the keywords of s. Beside a document's union, a schema that is none counts as a union of one.
func asUnion(s, other *model.Schema) *model.Schema {
	if s.Dialect != model.JSONSchema || other.Variants() == nil || s.Variants() != nil || s.Form() == model.AnyForm {
		return s.Resolved()
	}
	only := *s
	only.Title, only.Description, only.Examples, only.Extra = "", "", nil, nil
	union := &model.Schema{Dialect: s.Dialect, AnyOf: []*model.Schema{&only}}
	if len(other.OneOf) > 0 {
		union.AnyOf, union.OneOf = nil, union.AnyOf
	}
	if other.Type != model.AnyType {
		union.Type = s.Resolved().Type
	}
	return union
}

func (c *comparer) combinators(at *schemaPair, a, b *model.Schema) {
	if len(a.AllOf)+len(b.AllOf) > 0 {
		c.allOf(at, a.AllOf, b.AllOf)
	}
	if len(a.AnyOf)+len(b.AnyOf) > 0 {
		c.alternatives(at, "anyOf", a.AnyOf, b.AnyOf, at.test(model.Schema{AnyOf: b.AnyOf}))
	}
	if len(a.OneOf)+len(b.OneOf) > 0 {
		c.alternatives(at, "oneOf", a.OneOf, b.OneOf, at.test(model.Schema{OneOf: b.OneOf}))
	}
	c.discriminator(at, a, b)
}

func (c *comparer) allOf(at *schemaPair, before, after []*model.Schema) {
	pairs, removed, added := c.pairBranches(before, after)
	for _, p := range pairs {
		c.schema(at.inBranch(branch{keyword: "allOf", whole: at.test(model.Schema{AllOf: []*model.Schema{p.new}})}, p.old, p.new))
	}
	for _, s := range removed {
		c.constraintRemoved(at, "allOf branch "+briefSchema(s), shape.Render(s))
	}
	for _, s := range added {
		f := c.report(at, constraintAdded, nil, shape.Render(s), "allOf branch "+briefSchema(s)+" added")
		f.Pos = cmp.Or(s.Pos, f.Pos)
		c.narrow(f, at, at.test(model.Schema{AllOf: []*model.Schema{s}}))
	}
}

// alternatives compares an anyOf or a oneOf, of which whole holds the new one.
func (c *comparer) alternatives(at *schemaPair, keyword string, before, after []*model.Schema, whole *model.Schema) {
	switch {
	case len(after) == 0:
		c.constraintRemoved(at, keyword, renderAll(before))
		return
	case len(before) == 0:
		c.narrow(c.report(at, constraintAdded, nil, renderAll(after), keyword+" "+briefBranches(after)+" added"), at, whole)
		return
	}
	// A value that comes to match a second branch of a oneOf is refused.
	mayOverlap := func(s *model.Schema) bool {
		return keyword == "oneOf" && selector(at.new) == nil &&
			slices.ContainsFunc(after, func(other *model.Schema) bool { return other != s && !shape.Disjoint(s, other) })
	}
	pairs, removed, added := c.pairBranches(before, after)
	for _, p := range pairs {
		first := len(c.findings)
		c.schema(at.inBranch(branch{keyword: keyword, whole: whole}, p.old, p.new))
		if widened := slices.ContainsFunc(c.findings[first:], Finding.widens); widened && mayOverlap(p.new) && !c.implied(at, whole) {
			c.overlap(at, p.new, whole)
		} else if !widened && keyword == "oneOf" {
			c.onceWidened(p.new, func() {
				if mayOverlap(p.new) {
					c.overlap(at, p.new, whole)
				}
			})
		}
	}
	for _, s := range removed {
		f := c.report(at, alternativeRemoved, shape.Render(s), nil, keyword+" branch "+briefSchema(s)+" removed")
		// The values that passed this branch are the ones to look among.
		if within := at.inBranch(branch{keyword: keyword, whole: whole}, s, at.new); c.implied(within, whole) {
			f.markImplied()
		} else {
			c.refute(f, within, whole)
		}
	}
	for _, s := range added {
		f := c.report(at, alternativeAdded, nil, shape.Render(s), keyword+" branch "+briefSchema(s)+" added")
		if f.Pos = cmp.Or(s.Pos, f.Pos); mayOverlap(s) && !c.implied(at, whole) {
			f.Message += "; a value that matches it and another is refused"
			f.Severity = Risky
			c.refute(f, at, whole)
		}
	}
}

func (c *comparer) overlap(at *schemaPair, widened, whole *model.Schema) {
	message := "oneOf branch " + briefSchema(widened) + " takes more values; one that matches another too is refused"
	c.refute(c.report(at, alternativesOverlap, nil, shape.Render(widened), message), at, whole)
}

// widens reports whether the change may let more values pass.
func (f Finding) widens() bool {
	neutral := []string{fieldAdded.ID, deprecationChanged.ID, accessChanged.ID, defaultAdded.ID, limitTightened.ID, requiredAdded.ID, enumAdded.ID}
	return f.Severity == Safe && !slices.Contains(neutral, f.Rule)
}

func renderAll(branches []*model.Schema) any {
	return shape.Keywords(&model.Schema{AllOf: branches}, shape.Render)["allOf"]
}

// briefSchema gives a schema for a message: as JSON if that is short, and otherwise by the fields that it is about.
func briefSchema(s *model.Schema) string {
	if rendered := shape.Render(s); value.IsShort(rendered) {
		return value.Brief(rendered)
	}
	return "(" + schemaTopic(s) + ")"
}

func briefBranches(branches []*model.Schema) string {
	if rendered := renderAll(branches); value.IsShort(rendered) {
		return value.Brief(rendered)
	}
	return "(" + words.Count(len(branches), "schema") + " " + schemaTopic(&model.Schema{AllOf: branches}) + ")"
}

func schemaTopic(s *model.Schema) string {
	if names := topics(s); len(names) > 0 {
		return "about " + value.List(names)
	}
	var keywords []string
	s.Walk("", func(_ string, inner *model.Schema) {
		keywords = append(keywords, slices.Sorted(maps.Keys(shape.Keywords(inner, func(*model.Schema) any { return nil })))...)
	})
	return "with " + value.List(value.Missing(keywords, []string{"nullable", "allOf"}))
}

// topics lists the fields and the named schemas that a schema and its branches mention.
func topics(s *model.Schema) []string {
	var names []string
	s.Walk("", func(path string, inner *model.Schema) {
		if path != "" {
			return
		}
		for _, p := range inner.Properties {
			names = append(names, p.Name)
		}
		names = append(append(names, inner.Required...), referenceName(inner))
	})
	return value.Missing(names, []string{""})
}

// pairBranches pairs the branches that are equal, then those that name the same schema, then the most alike.
func (c *comparer) pairBranches(before, after []*model.Schema) (pairs []pair[*model.Schema], removed, added []*model.Schema) {
	if len(before) == 1 && len(after) == 1 && c.likeness(before[0], after[0]) > 0 {
		return []pair[*model.Schema]{{before[0], after[0]}}, nil, nil
	}
	removed, added = before, after
	described := func(s *model.Schema) string { return c.digests.Of(s) + s.Title + s.Description }
	for _, key := range []func(*model.Schema) string{described, c.digests.Of, referenceName, unionTopic} {
		var matched []pair[*model.Schema]
		matched, removed, added = match(removed, added, key)
		pairs = append(pairs, matched...)
	}
	byDigest := func(a, b *model.Schema) int { return cmp.Compare(c.digests.Of(a), c.digests.Of(b)) }
	slices.SortFunc(removed, byDigest)
	slices.SortFunc(added, byDigest)
	const mostComparisons = 400
	for len(removed)*len(added) <= mostComparisons {
		best, from, to := 0, 0, 0
		for i, a := range removed {
			for j, b := range added {
				if likeness := c.likeness(a, b); likeness > best {
					best, from, to = likeness, i, j
				}
			}
		}
		if best == 0 {
			break
		}
		pairs = append(pairs, pair[*model.Schema]{removed[from], added[to]})
		removed, added = slices.Delete(removed, from, from+1), slices.Delete(added, to, to+1)
	}
	return pairs, removed, added
}

func referenceName(s *model.Schema) string {
	if s.Ref == nil {
		return ""
	}
	return shape.Name(s.Ref)
}

// unionTopic tells apart the branches that hold nothing but a union, by the fields that it is about.
func unionTopic(s *model.Schema) string {
	if len(s.AnyOf)+len(s.OneOf) == 0 || len(s.Properties)+len(s.Required) > 0 {
		return ""
	}
	return strings.Join(slices.Sorted(slices.Values(topics(s))), "\x00")
}

// likeness counts what two branches share. It is 0 for those that are not one branch in two releases.
func (c *comparer) likeness(a, b *model.Schema) (shared int) {
	if name := referenceName(a); name != "" && name == referenceName(b) || c.digests.Of(a) == c.digests.Of(b) {
		return 1
	}
	renamed := a.Ref != nil && b.Ref != nil
	a, b = a.Resolved(), b.Resolved()
	if renamed && c.digests.Of(a) != c.digests.Of(b) || len(value.Missing(shape.Types(a), shape.Types(b))) == len(shape.Types(a)) {
		return 0
	}
	for _, p := range a.Properties {
		if other := b.Property(p.Name); other != nil && c.digests.Of(other) == c.digests.Of(p.Schema) {
			shared += 2
		} else if other != nil {
			shared++
		}
	}
	shared += len(a.Required) - len(value.Missing(a.Required, b.Required))
	if shared == 0 && len(a.Properties)+len(a.Required) > 0 {
		return 0
	}
	ignore := func(*model.Schema) any { return nil }
	theirs := shape.Keywords(b, ignore)
	for keyword := range shape.Keywords(a, ignore) {
		if _, both := theirs[keyword]; both && keyword != "nullable" {
			shared++
		}
	}
	return shared
}

func (c *comparer) discriminator(at *schemaPair, a, b *model.Schema) {
	if selector(a) == nil && selector(b) == nil {
		return
	}
	property := func(s *model.Schema) any {
		if selector(s) == nil {
			return nil
		}
		return selector(s).Property
	}
	if property(a) != property(b) {
		f := c.report(at, discriminatorChanged, property(a), property(b), transition("discriminator", property(a), property(b)))
		if a.Hint == nil && b.Hint == nil { // it only restates what the variants say, and they are compared themselves
			f.Severity = Safe
		}
		return
	}
	remaining := byName(b.Variants(), referenceName)
	for tag, variant := range paired(picks(a), picks(b)) {
		if variant.old != "" && variant.old != variant.new && remaining[variant.old] != nil {
			message := "discriminator value " + value.Brief(tag) + " no longer picks " + value.Brief(variant.old)
			c.report(at, discriminatorChanged, variant.old, orNil(variant.new), message)
		}
	}
}

// selector gives a union's discriminator, whether or not its variants enforce it.
func selector(s *model.Schema) *model.Discriminator {
	return cmp.Or(s.Resolved().Discriminator, s.Resolved().Hint)
}

// picks maps each value of a discriminator to the name of its variant.
func picks(s *model.Schema) map[string]string {
	names := map[string]string{}
	for i, variant := range s.Variants() {
		for _, tag := range selector(s).Values[i] {
			names[tag] = referenceName(variant)
		}
	}
	return names
}
