package zod

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator/model"
)

// maxCoverSteps bounds the work for one type: branches that share references combine in exponentially many ways.
const maxCoverSteps = 2000

// A cover works out, for unevaluatedProperties or unevaluatedItems, when other keywords evaluate a key or an index.
// Its conditions are expressions in `key` or `index`, and in `value`, the whole object or list.
type cover struct {
	*printer
	path  string
	items bool
}

func (p *printer) unevaluatedChecks(s subject) []string {
	var checks []string
	if s.todo.UnevaluatedProperties != nil {
		checks = cover{p, s.path, false}.check(s.whole, "Properties", "key", "*")
	}
	if s.todo.UnevaluatedItems != nil {
		checks = append(checks, cover{p, s.path, true}.check(s.whole, "Items", "index", "[]")...)
	}
	return checks
}

func (c cover) check(s *model.Schema, noun, parameter, step string) []string {
	conditions := append(c.own(s), c.ofBranches(s)...)
	if c.coverSteps > maxCoverSteps {
		c.warn(s.Pos, "keyword-not-enforced", c.path, "Zod does not enforce unevaluated%s beside so many branches; list what is allowed instead", noun)
		return nil
	}
	if slices.Contains(conditions, always) {
		return nil
	}
	text := strings.Join(conditions, " ")
	if !strings.Contains(text, "("+parameter+")") && !strings.Contains(text, parameter+" <") && !strings.Contains(text, "["+parameter+"]") {
		parameter = "_"
	}
	if strings.Contains(text, "k.passes(") || strings.Contains(text, "k.has(") {
		parameter += ", value"
	}
	return []string{c.k("unevaluated"+noun, predicate(parameter, conditions), c.innerTest(c.unevaluated(s), nil, model.JoinPath(c.path, step)))}
}

func (c cover) unevaluated(s *model.Schema) *model.Schema {
	if c.items {
		return s.UnevaluatedItems
	}
	return s.UnevaluatedProperties
}

// own gives the conditions from a schema's own keywords.
func (c cover) own(s *model.Schema) []string {
	switch {
	case c.items && s.Items != nil, !c.items && s.AdditionalProperties != nil:
		return []string{always}
	case !c.items:
		return c.declaredKeys(s, model.JoinPath(c.path, "*"))
	}
	var conditions []string
	if len(s.PrefixItems) > 0 {
		conditions = append(conditions, "index < "+strconv.Itoa(len(s.PrefixItems)))
	}
	if s.Contains != nil {
		conditions = append(conditions, c.k("passes", c.innerTest(s.Contains, nil, model.JoinPath(c.path, "[]")), "value[index]"))
	}
	return conditions
}

// of gives the conditions from a branch that the value is known to match.
func (c cover) of(s *model.Schema) []string {
	if c.coverSteps++; s == nil || c.coverSteps > maxCoverSteps {
		return nil
	}
	if s = s.Resolved(); c.unevaluated(s) != nil {
		return []string{always}
	}
	return append(c.own(s), c.ofBranches(s)...)
}

func (c cover) ofBranches(s *model.Schema) []string {
	var conditions []string
	// add takes the conditions of branches that count only if a guard holds.
	add := func(guard func() string, branches ...*model.Schema) {
		switch inner := slices.Concat(mapped(branches, c.of)...); {
		case slices.Contains(inner, always):
			conditions = append(conditions, guard())
		case len(inner) == 1:
			conditions = append(conditions, "("+guard()+" && "+inner[0]+")")
		case len(inner) > 1:
			conditions = append(conditions, "("+guard()+" && ("+strings.Join(inner, " || ")+"))")
		}
	}
	passes := func(branch *model.Schema) string { return c.k("passes", c.test(branch, nil, c.path), "value") }
	for _, branch := range s.AllOf {
		conditions = append(conditions, c.of(branch)...)
	}
	for _, branch := range slices.Concat(s.AnyOf, s.OneOf) {
		add(func() string { return passes(branch) }, branch)
	}
	if s.If != nil {
		add(func() string { return passes(s.If) }, s.If, s.Then)
		add(func() string { return "!" + passes(s.If) }, s.Else)
	}
	for _, dependent := range s.DependentSchemas {
		add(func() string { return c.k("has", "value", typescript.String(dependent.Name)) }, dependent.Schema)
	}
	return conditions
}

// always is the condition that holds for every key or index.
const always = "true"

// declaredKeys gives the conditions under which properties or patternProperties covers a key.
func (p *printer) declaredKeys(s *model.Schema, path string) []string {
	var conditions []string
	if len(s.Properties) > 0 {
		names := mapped(s.Properties, func(property model.Property) string { return typescript.String(property.Name) })
		conditions = append(conditions, array(names)+".includes(key)")
	}
	for _, property := range s.PatternProperties {
		if literal := p.keyPattern(s, property.Name, path); literal != "" {
			conditions = append(conditions, literal+".test(key)")
		} else {
			// No key can be shown to be additional, and none is refused on a guess.
			conditions = append(conditions, always)
		}
	}
	return conditions
}

// predicate gives a function that tells whether any of the conditions holds.
func predicate(parameters string, conditions []string) string {
	if len(conditions) == 0 {
		return "() => false"
	}
	return "(" + parameters + ") => " + strings.Join(conditions, " || ")
}
