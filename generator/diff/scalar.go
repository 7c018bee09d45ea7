package diff

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/crdbind/crdbind/generator/diff/internal/language"
	"github.com/crdbind/crdbind/generator/diff/internal/sample"
	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
)

func (c *comparer) enum(at *schemaPair, a, b *model.Schema) {
	switch {
	case len(a.Enum)+len(b.Enum) == 0:
	case len(b.Enum) == 0:
		c.report(at, enumRemoved, a.Enum, nil, "enum removed")
	case len(a.Enum) == 0:
		f := c.report(at, enumAdded, nil, b.Enum, "enum added, which takes only "+value.List(b.Enum))
		test := at.test(model.Schema{Enum: b.Enum})
		if c.narrow(f, at, test); f.Severity == Risky && at.oldValues().Nullable {
			c.refute(f, at, test, nil)
		}
	default:
		if added := value.Missing(b.Enum, a.Enum); len(added) > 0 {
			c.report(at, enumValueAdded, a.Enum, b.Enum, "enum gained "+value.List(added))
		}
		if removed := value.Missing(a.Enum, b.Enum); len(removed) > 0 {
			c.enumValuesRemoved(c.report(at, enumValueRemoved, a.Enum, b.Enum, "enum lost "+value.List(removed)), at, removed, b.Enum)
		}
	}
}

func (c *comparer) enumValuesRemoved(f *Finding, at *schemaPair, removed, left []any) {
	const enough = 8
	var valid []any
	c.budgeted(func() {
		for i := 0; i < len(removed) && len(valid) < enough; i++ {
			if !c.checker.Check(at.oldValues(), removed[i]).Refused() {
				valid = append(valid, removed[i])
			}
		}
	})
	test := at.test(model.Schema{Enum: left})
	if len(valid) == 0 || at.branch != nil && c.implied(at, test) {
		f.markImplied()
		return
	}
	c.refute(f, at, test, valid...)
}

func (c *comparer) limits(at *schemaPair, a, b *model.Schema) {
	c.size(at, "minLength", a.MinLength, b.MinLength, func(s *model.Schema) { s.MinLength = b.MinLength })
	c.size(at, "maxLength", a.MaxLength, b.MaxLength, func(s *model.Schema) { s.MaxLength = b.MaxLength })
	c.size(at, "minItems", a.MinItems, b.MinItems, func(s *model.Schema) { s.MinItems = b.MinItems })
	c.size(at, "maxItems", a.MaxItems, b.MaxItems, func(s *model.Schema) { s.MaxItems = b.MaxItems })
	c.size(at, "minProperties", a.MinProperties, b.MinProperties, func(s *model.Schema) { s.MinProperties = b.MinProperties })
	c.size(at, "maxProperties", a.MaxProperties, b.MaxProperties, func(s *model.Schema) { s.MaxProperties = b.MaxProperties })
	c.bound(at, "minimum", newBound(a.Minimum, a.ExclusiveMinimum), newBound(b.Minimum, b.ExclusiveMinimum))
	c.bound(at, "maximum", newBound(a.Maximum, a.ExclusiveMaximum), newBound(b.Maximum, b.ExclusiveMaximum))
	c.multipleOf(at, a.MultipleOf, b.MultipleOf)
	switch {
	case !a.UniqueItems && b.UniqueItems:
		c.narrow(c.report(at, limitTightened, false, true, "uniqueItems added"), at, at.test(model.Schema{UniqueItems: true}))
	case a.UniqueItems && !b.UniqueItems:
		c.report(at, limitLoosened, true, false, "uniqueItems removed")
	}
	_, wasUnfit := a.UnfitLimit()
	if _, unfit := b.UnfitLimit(); unfit && !wasUnfit {
		f := c.report(at, limitOutOfRange, nil, nil, "a bound does not fit the integer or format, so the server refuses every number")
		c.refute(f, at, at.test(model.Schema{Type: b.Type, Format: b.Format, Minimum: b.Minimum, Maximum: b.Maximum, MultipleOf: b.MultipleOf}))
	}
}

// size compares a bound on a length or a count, which set puts in a test.
func (c *comparer) size(at *schemaPair, keyword string, before, after *int64, set func(*model.Schema)) {
	if before == nil && after == nil {
		return
	}
	isUpper := keyword[:3] == "max"
	none := int64(0)
	if isUpper {
		none = math.MaxInt64
	}
	from, to := *cmp.Or(before, &none), *cmp.Or(after, &none)
	if from == to {
		return
	}
	message := transition(keyword, deref(before), deref(after))
	if to > from == isUpper {
		c.report(at, limitLoosened, deref(before), deref(after), message)
		return
	}
	f, test := c.report(at, limitTightened, deref(before), deref(after), message), at.test(model.Schema{})
	set(test)
	tooLargeToShow := isUpper && (to >= sample.MaxLength || to >= sample.MaxMembers && test.MaxLength == nil)
	if c.narrow(f, at, test); f.Severity == Risky && tooLargeToShow && at.branch == nil {
		f.Severity = Breaking
	}
}

func deref[T any](p *T) any {
	if p == nil {
		return nil
	}
	return *p
}

// A bound is a minimum or a maximum. The zero bound is none.
type bound struct {
	set, exclusive bool
	limit          float64
}

func newBound(limit *float64, exclusive bool) bound {
	if limit == nil {
		return bound{}
	}
	return bound{true, exclusive, *limit}
}

func (b bound) number() any {
	if !b.set {
		return nil
	}
	return b.limit
}

func (c *comparer) bound(at *schemaPair, keyword string, before, after bound) {
	if before == after {
		return
	}
	message := transition(keyword, before.number(), after.number())
	switch {
	case before.number() == after.number():
		message = fmt.Sprintf("%s %s is %s exclusive", keyword, value.Brief(after.limit), now(after.exclusive))
	case after.set && before.exclusive != after.exclusive:
		message += ", and is " + now(after.exclusive) + " exclusive"
	}
	test, inwards := model.Schema{Minimum: &after.limit, ExclusiveMinimum: after.exclusive}, after.limit-before.limit
	if keyword == "maximum" {
		test, inwards = model.Schema{Maximum: &after.limit, ExclusiveMaximum: after.exclusive}, -inwards
	}
	if !after.set || before.set && (inwards < 0 || inwards == 0 && before.exclusive) {
		c.report(at, limitLoosened, before.number(), after.number(), message)
		return
	}
	c.narrow(c.report(at, limitTightened, before.number(), after.number(), message), at, at.test(test))
}

func (c *comparer) multipleOf(at *schemaPair, before, after *float64) {
	if deref(before) == deref(after) {
		return
	}
	message := transition("multipleOf", deref(before), deref(after))
	// The server refuses every whole number for a factor below 1, so only a whole factor is sure to take more.
	if after == nil || before != nil && math.Mod(*before, *after) == 0 && (*after == math.Trunc(*after) || at.new.Dialect == model.JSONSchema) {
		c.report(at, limitLoosened, deref(before), deref(after), message)
		return
	}
	c.narrow(c.report(at, limitTightened, deref(before), deref(after), message), at, at.test(model.Schema{MultipleOf: after}))
}

func (c *comparer) format(at *schemaPair, a, b *model.Schema) {
	if a.Format == b.Format {
		return
	}
	message := transition("format", orNil(a.Format), orNil(b.Format))
	if test := at.test(model.Schema{Type: b.Type, IntOrString: b.IntOrString, Format: b.Format}); b.Format != "" && !c.implied(at, test) {
		c.refute(c.report(at, formatTightened, orNil(a.Format), b.Format, message), at, test)
		return
	}
	c.report(at, formatLoosened, orNil(a.Format), orNil(b.Format), message)
	if a.Type == b.Type && celcheck.Scalar(a) != celcheck.Scalar(b) {
		c.affects(at, ruleReading(at, false), "a value of another CEL type", anyValue)
	}
}

func (c *comparer) pattern(at *schemaPair, a, b *model.Schema) {
	if a.Pattern == b.Pattern {
		return
	}
	message := "pattern " + verb(a.Pattern != "", b.Pattern != "")
	test := at.test(model.Schema{Pattern: b.Pattern})
	switch {
	case b.Pattern == "":
		c.report(at, patternLoosened, a.Pattern, nil, message)
		return
	case c.implied(at, test):
		c.report(at, patternLoosened, orNil(a.Pattern), b.Pattern, message+"; "+value.Brief(b.Pattern)+" takes every string that was valid")
		return
	}
	q := shape.Strings(at.oldValues())
	q.Avoid = b.Pattern
	example, outcome := language.Find(q)
	f := c.report(at, patternTightened, orNil(a.Pattern), b.Pattern, message+"; "+value.Brief(b.Pattern))
	if outcome != language.Found {
		f.Severity = Risky
	}
	c.refute(f, at, test)
	switch flat := at.flatOldValues(); {
	case outcome == language.Found && f.Severity == Breaking && flat.Format == "" && (len(flat.Enum) == 0 || slices.Contains(flat.Enum, any(example))):
		f.Message += " refuses " + value.Brief(example)
	case f.Severity == Breaking:
		f.Message += " refuses strings that were valid"
	default:
		f.Message += " may refuse strings that were valid"
	}
}
