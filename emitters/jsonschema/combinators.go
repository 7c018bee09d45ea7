package jsonschema

import (
	"slices"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/admission"
)

// An answer says whether a schema takes null.
type answer int

const (
	unknown answer = iota
	yes
	no
)

// combinators gives a schema's allOf, anyOf, oneOf, not and if.
func (c *converter) combinators(s *model.Schema) (n *node, takesNull answer) {
	if len(s.AllOf)+len(s.AnyOf)+len(s.OneOf) == 0 && s.Not == nil && s.If == nil {
		return &node{}, yes
	}
	if s.Dialect == model.JSONSchema || s.Variants() != nil {
		return combine(s, func(branch *model.Schema) *node { return c.value(branch, branch.AcceptsNull()) }), branchesTakeNull(s)
	}
	if n = c.branchTests(s, s); n.isEmpty() {
		return n, yes
	}
	return n, unknown
}

// branchTests converts the combinators of a CRD's schema. A branch that had to be loosened stays in allOf and anyOf.
// In oneOf or not it would refuse valid objects, so those are then left out.
func (c *converter) branchTests(s, shape *model.Schema) *node {
	convert := func(branch *model.Schema) *node { return c.test(branch, shape) }
	n := combine(&model.Schema{AllOf: s.AllOf, AnyOf: s.AnyOf}, convert)
	rest := c.exactly(func() *node {
		return combine(&model.Schema{OneOf: s.OneOf, Not: s.Not, If: s.If, Then: s.Then, Else: s.Else}, convert)
	})
	if rest == nil {
		c.omit(wholeValues, s.Pos)
		return n
	}
	return n.require(rest)
}

// exactly gives what convert does, or nil if that is loosened.
func (c *converter) exactly(convert func() *node) *node {
	before, omitted := c.inexact, len(c.omissions)
	defer func() { c.inexact, c.omissions = before, c.omissions[:omitted] }()
	c.inexact = false
	if n := convert(); !c.inexact {
		return n
	}
	return nil
}

func combine(s *model.Schema, convert func(*model.Schema) *node) *node {
	n := &node{}
	for i, branches := range [][]*model.Schema{s.AllOf, s.AnyOf, s.OneOf} {
		nodes := make([]*node, len(branches))
		for j, branch := range branches {
			nodes[j] = convert(branch)
		}
		if len(nodes) > 0 {
			n.add([]string{"allOf", "anyOf", "oneOf"}[i], nodes)
		}
	}
	for i, branch := range []*model.Schema{s.Not, s.If, s.Then, s.Else} {
		if branch != nil {
			n.add([]string{"not", "if", "then", "else"}[i], convert(branch))
		}
	}
	return n
}

func branchesTakeNull(s *model.Schema) answer {
	count := func(branches ...*model.Schema) (taking int) {
		for _, branch := range branches {
			if branch == nil || branch.AcceptsNull() {
				taking++
			}
		}
		return taking
	}
	outcome := s.Else
	if count(s.If) == 1 {
		outcome = s.Then
	}
	if count(s.AllOf...) == len(s.AllOf) && (len(s.AnyOf) == 0 || count(s.AnyOf...) > 0) && (len(s.OneOf) == 0 || count(s.OneOf...) == 1) &&
		(s.Not == nil || !s.Not.AcceptsNull()) && (s.If == nil || count(outcome) == 1) {
		return yes
	}
	return no
}

// test converts a branch of a CRD's combinator. The server tries that on the stored value, and the result is for the
// value as it is written, which is not null and has the schema shape.
func (c *converter) test(branch, shape *model.Schema) *node {
	branch, shape = branch.Resolved(), shape.Resolved()
	if branch.Never {
		return object("not", &node{})
	}
	n := &node{}
	if types := typesOf(branch); types != nil {
		n.add("type", typeKeyword(types))
	}
	c.addEnum(n, branch, false)
	c.addScalarLimits(n, branch)
	setCount(n, "minItems", branch.MinItems)
	setCount(n, "maxItems", branch.MaxItems)
	if branch.MinProperties != nil || branch.MaxProperties != nil || branch.AdditionalProperties != nil || branch.Closed {
		c.omit(wholeValues, branch.Pos)
	}
	if branch.Items != nil {
		n.add("items", c.testItem(branch.Items, shape.Items))
	}
	c.addMemberTests(n, branch, shape)
	return n.require(c.branchTests(branch, shape))
}

// undescribed is the shape of a value that has no schema.
var undescribed = &model.Schema{Nullable: true}

func (c *converter) testItem(test, shape *model.Schema) *node {
	if shape == nil {
		shape = undescribed
	}
	switch n := c.test(test, shape); {
	case replacesNull(shape):
		return decideNull(n, shape, passes(test, shape.AppliedDefault()))
	case shape.AcceptsNull():
		return decideNull(n, shape, test.AcceptsNull())
	default:
		return n // the item's own schema refuses null
	}
}

func passes(test *model.Schema, stored any) bool { return len(admission.Keywords(test, stored)) == 0 }

func (c *converter) addMemberTests(n *node, branch, owner *model.Schema) {
	names := slices.Clone(branch.Required)
	for _, p := range branch.Properties {
		names = append(names, p.Name)
	}
	slices.Sort(names)

	var required []string
	properties := &node{}
	for _, name := range slices.Compact(names) {
		test, shape := branch.Property(name), owner.Member(name)
		if test == nil {
			test = undescribed
		}
		if shape == nil {
			shape = undescribed
		}
		absencePasses, nullPasses := !branch.Requires(name), test.AcceptsNull()
		if shape.DropsNull() {
			nullPasses = absencePasses
		}
		if isFilledIn(shape) {
			defaultPasses := passes(test, shape.AppliedDefault())
			absencePasses = absencePasses && owner.Property(name) == nil || defaultPasses && owner.Property(name) != nil
			nullPasses = shape.DropsNull() && defaultPasses || !shape.DropsNull() && nullPasses
		}
		member := c.test(test, shape)
		// The field's own schema may already refuse it when it is absent or null.
		if isCertain := owner.Requires(name) && shape.DropsNull() && !isFilledIn(shape); !isCertain {
			if member = decideNull(member, shape, nullPasses); !absencePasses {
				required = append(required, name)
			}
		}
		if !member.isEmpty() {
			properties.add(name, member)
		}
	}
	if required != nil {
		n.set("required", required)
	}
	if !properties.isEmpty() {
		n.add("properties", properties)
	}
}

// decideNull makes a test of other values take null, or refuse it.
func decideNull(n *node, shape *model.Schema, takesNull bool) *node {
	refuses := slices.ContainsFunc([]string{"type", "enum", "const"}, n.has)
	mayRefuse := refuses || slices.ContainsFunc([]string{"allOf", "anyOf", "oneOf", "not", "if"}, n.has)
	switch {
	case takesNull && mayRefuse:
		return unlessNull(n)
	case !takesNull && !refuses:
		return n.require(notNull(shape.Resolved()))
	}
	return n
}
