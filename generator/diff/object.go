package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diff/internal/sample"
	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
)

func (c *comparer) object(at *schemaPair, a, b *model.Schema) {
	for _, name := range fieldNames(a, b) {
		c.field(at, name, a, b)
	}
	c.required(at, a, b)
	c.unknownFields(at, a, b)
	switch {
	case !a.EmbeddedResource && b.EmbeddedResource:
		f := c.report(at, embeddedAdded, false, true, "now an embedded resource, which needs a valid apiVersion, kind and metadata")
		c.refute(f, at, at.test(model.Schema{EmbeddedResource: true}))
	case a.EmbeddedResource && !b.EmbeddedResource:
		c.report(at, embeddedRemoved, true, false, "no longer an embedded resource")
	}
	if before, after := mapType(a.MapType), mapType(b.MapType); before != after {
		c.report(at, mapTypeChanged, before, after, transition("map type", before, after)+mergesDifferently)
	}
}

func mapType(stated string) string { return cmp.Or(stated, "granular") }

const (
	atomic            = string(model.AtomicList)
	mergesDifferently = ", so server-side apply merges it differently"
	mayBeIgnored      = "; values with it stay valid, but may be ignored"
)

func fieldNames(a, b *model.Schema) []string {
	names := make([]string, 0, len(a.Properties))
	for _, p := range a.Properties {
		names = append(names, p.Name)
	}
	for _, p := range b.Properties {
		if a.Property(p.Name) == nil {
			names = append(names, p.Name)
		}
	}
	if a.EmbeddedResource && !b.EmbeddedResource {
		names = append(names, value.Missing(shape.ResourceFields, names)...)
	}
	return names
}

func declares(s *model.Schema, name string) bool {
	return s.Property(name) != nil || s.EmbeddedResource && slices.Contains(shape.ResourceFields, name)
}

// unconstrained is what a branch in a CRD says of a member that it does not mention.
var unconstrained = &model.Schema{}

func (c *comparer) field(at *schemaPair, name string, a, b *model.Schema) {
	if at.onlyTests() {
		c.schema(at.field(name, cmp.Or(a.Property(name), unconstrained), cmp.Or(b.Property(name), unconstrained)))
		return
	}
	child := at.field(name, shape.Member(a, name), shape.Member(b, name))
	anything := shape.Anything(a.Dialect)
	switch had, has := declares(a, name), declares(b, name); {
	case at.parent == nil && name == "apiVersion" && c.acrossVersions:
	case had && has:
		c.schema(child)
	case child.new == nil:
		c.fieldRemoved(child)
	case child.old == nil, child.old == anything && a.Dialect == model.JSONSchema && at.flatOldValues().Property(name) == nil:
		c.fieldAdded(child)
	case child.old == anything && a.Dialect == model.Kubernetes:
		c.fieldTyped(child)
	case child.new == shape.Anything(b.Dialect):
		c.fieldUntyped(child)
	default: // one side describes it among other keys, or outside the branch
		c.schema(child)
	}
}

// fieldRemoved does not let a failed search cast doubt: a declared field could be set, unless that is disproved.
func (c *comparer) fieldRemoved(at *schemaPair) {
	f := c.report(at, fieldRemoved, typeName(at.old.Resolved()), nil, "field "+value.Brief(at.key)+" removed")
	if c.demonstrate(f, at, claim{Target: anyValue, refused: true}); f.Witness != nil || at.branch != nil {
		return
	}
	f.Severity = Breaking
	if c.implied(at.parent, at.parent.test(model.Schema{Not: &model.Schema{Required: []string{at.key}}})) && !at.old.Nullable {
		f.Severity, f.Message = Safe, f.Message+"; no valid object had it"
	}
}

// fieldAdded counts a key that an open object did not describe as unused, as a document's readers do.
func (c *comparer) fieldAdded(at *schemaPair) {
	fallback := at.new.AppliedDefault()
	if fallback == nil && at.parent.new.Requires(at.key) && !at.parent.old.Requires(at.key) {
		return // it is reported as required
	}
	f := c.report(at, fieldAdded, nil, typeName(at.new.Resolved()), "field "+value.Brief(at.key)+" added")
	if fallback != nil {
		f.Message += ", with the default " + value.Brief(at.new.Default)
	}
	if c.defaultMeetsTransitions(f, at); fallback == nil {
		return
	}
	target := lacking(at.key)
	if most := at.parent.new.Resolved().MaxProperties; most != nil {
		target.Test.MaxProperties = new(*most - 1)
	}
	c.affects(at.parent, testCounting(at.parent, at.key), "the default of "+value.Brief(at.key), target)
}

func (c *comparer) fieldTyped(at *schemaPair) {
	message := "field " + value.Brief(at.key) + " was kept as unknown data, and now has a schema"
	f := c.report(at, fieldTyped, nil, typeName(at.new.Resolved()), message)
	if c.digests.Of(at.new) == c.digests.Of(at.old) {
		f.markImplied()
		return
	}
	starts := []any{"a", int64(1), map[string]any{"key": "a"}, nil}
	c.demonstrate(f, at, claim{Target: sample.Target{Starts: starts, Test: at.new, Goal: func(v any) bool {
		stored, problems := c.checker.Admit(at.new, v)
		return problems.Refused() || !value.Equal(stored, v) || v == nil && at.new.DropsNull()
	}}})
	if f.Witness == nil && at.new.Default != nil {
		c.demonstrate(f, at.parent, claim{Target: lacking(at.key)})
	}
}

func (c *comparer) fieldUntyped(at *schemaPair) {
	name, before := value.Brief(at.key), typeName(at.old.Resolved())
	if at.old.Dialect == model.JSONSchema {
		if at.branch != nil && at.branch.parent.new.Property(at.key) != nil {
			c.schema(at)
			return
		}
		c.report(at, fieldRemoved, before, nil, "field "+name+" removed"+mayBeIgnored).Severity = Risky
		return
	}
	c.report(at, fieldUntyped, before, nil, "field "+name+" lost its schema, and is kept as unknown data")
	// Of all that its schema said, only defaults and the like are missed.
	first := len(c.findings)
	c.schema(at)
	c.findings = append(c.findings[:first], slices.DeleteFunc(c.findings[first:], func(f Finding) bool {
		return !f.Severity.atLeast(Risky) || f.Rule == constraintAffected.ID
	})...)
	c.affects(at, cmp.Or(ruleReading(at, true), testCounting(at.parent, at.key)), "unknown data in place of "+name, anyValue)
}

func (c *comparer) required(at *schemaPair, a, b *model.Schema) {
	if slices.Equal(a.Required, b.Required) {
		return
	}
	child := func(name string) *schemaPair { return at.field(name, a.Property(name), b.Property(name)) }
	for _, name := range value.Missing(a.Required, b.Required) {
		if declares(b, name) || !declares(a, name) {
			c.report(child(name), requiredRemoved, true, false, "field "+value.Brief(name)+" is no longer required")
		}
	}
	for _, name := range value.Missing(b.Required, a.Required) {
		message := "field " + value.Brief(name) + " is now required"
		if !declares(a, name) && declares(b, name) && !at.onlyTests() {
			message = "required field " + value.Brief(name) + " added"
		}
		f := c.report(child(name), requiredAdded, false, true, message)
		if s := at.newValues().Property(name); s != nil && s.AppliedDefault() != nil && (name != "status" || !at.dropsStatus()) {
			f.Severity, f.Message = Safe, f.Message+"; its default fills it in"
			continue
		}
		if c.narrow(f, at, at.test(model.Schema{Required: []string{name}})); name == "status" && at.dropsStatus() && f.Severity == Breaking {
			f.Message += "; a create drops it, so every create is refused"
		}
	}
}

// unknownFields compares what becomes of the keys that neither side declares.
func (c *comparer) unknownFields(at *schemaPair, a, b *model.Schema) {
	rest := func(s *model.Schema) *model.Schema {
		if at.onlyTests() && !s.Closed {
			return cmp.Or(s.AdditionalProperties, unconstrained)
		}
		return shape.Rest(s)
	}
	before, after := rest(a), rest(b)
	if before == after && a.Closed == b.Closed || before == shape.Anything(a.Dialect) && after == shape.Anything(b.Dialect) {
		return
	}
	key := sample.FreeKey(a, b)
	message := "unknown fields were " + fate(a, before) + ", and are now " + fate(b, after)
	switch {
	case before != nil && after != nil:
		c.schema(at.entry(key, before, after))
	case before != nil:
		f := c.report(at, unknownFieldsDropped, fate(a, before), fate(b, after), message)
		c.demonstrate(f, at.entry(key, before, nil), claim{Target: anyValue, refused: true})
	case after == nil && b.Closed: // only a request without strict validation notices
		c.report(at, unknownFieldsDropped, fate(a, before), fate(b, after), message).Severity = Risky
	default:
		c.report(at, unknownFieldsKept, fate(a, before), fate(b, after), message)
	}
}

func fate(object, rest *model.Schema) string {
	switch {
	case rest != nil:
		return "kept"
	case object.Closed:
		return "refused"
	}
	return "pruned"
}

func (c *comparer) list(at *schemaPair, a, b *model.Schema) {
	tuple := max(len(a.PrefixItems), len(b.PrefixItems))
	for i := range tuple + 1 {
		if i < tuple || a.Items != nil || b.Items != nil {
			item := at.child(sample.ToItem, shape.Item(a, i), shape.Item(b, i))
			item.index = i
			c.schema(item)
		}
	}
	before, after := listType(a), listType(b)
	if before == after {
		return
	}
	f := c.report(at, listTypeChanged, before, after, "list type changed from "+before+" to "+after)
	// Old items that cannot have keys are refused for their type, which is another finding.
	mayRepeat := b.ListType == model.SetList || b.ListType == model.MapList && shape.Takes(shape.Item(a, 0), model.Object)
	if test := at.test(model.Schema{ListType: b.ListType, ListMapKeys: b.ListMapKeys}); mayRepeat && !c.implied(at, test) {
		f.Severity = Breaking
		c.refute(f, at, test)
	}
	if f.Severity == Breaking {
		f.Message += ", which refuses repeats"
	} else {
		f.Message += mergesDifferently
	}
}

func listType(s *model.Schema) string {
	switch s.ListType {
	case model.SetList:
		return "set"
	case model.MapList:
		var keys []string
		for _, key := range slices.Sorted(slices.Values(s.ListMapKeys)) {
			keys = append(keys, jsonvalue.Printable(jsonvalue.Text(key)))
		}
		return "map by " + strings.Join(keys, " and ")
	}
	return atomic
}
