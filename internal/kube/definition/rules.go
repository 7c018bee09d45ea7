package definition

import (
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
	"github.com/crdbind/crdbind/internal/cel/celfield"
	"github.com/crdbind/crdbind/internal/cel/celrun"
	"github.com/crdbind/crdbind/internal/kube/field"
)

// internalError is the server's type of cause for a rule on a value that rules cannot see.
const internalError field.Type = "InternalError"

var reasons = []string{string(field.Duplicate), string(field.Forbidden), string(field.Invalid), string(field.Required)}

// ruleEntries checks what can be checked of each rule without compiling it.
func (c *checker) ruleEntries(s *model.Schema, schemaPath *field.Path) {
	blank := func(text string) bool { return text != "" && strings.TrimSpace(text) == "" }
	severalLines := func(text string) bool { return strings.ContainsAny(strings.TrimSpace(text), "\r\n") }
	for i, rule := range s.Rules {
		at := schemaPath.Child(rulesKey).Index(i)
		switch {
		case !c.required(at.Child("rule"), strings.TrimSpace(rule.Rule)):
		case blank(rule.Message) || severalLines(rule.Message):
			c.Addf(at.Child("message"), field.Invalid, "must be one line of text")
		case severalLines(rule.Rule) && rule.Message == "":
			c.Addf(at.Child("message"), field.Required, "is required for a rule of several lines")
		}
		if blank(rule.MessageExpression) {
			c.Addf(at.Child("messageExpression"), field.Required, "must not be blank")
		}
		c.choice(at.Child("reason"), field.NotSupported, rule.Reason, reasons...)
		if rule.FieldPath == "" {
			continue
		}
		if strings.ContainsAny(rule.FieldPath, "\r\n") {
			c.Addf(at.Child("fieldPath"), field.Invalid, "must be one line")
		} else if _, _, err := celcheck.FieldPath(rule.FieldPath, s); err != nil && !anyPart(s, isForeign) {
			c.Addf(at.Child("fieldPath"), field.Invalid, "%v", err)
		}
	}
}

// A ruleSite is a schema that has rules, with all that decides whether the server takes them.
type ruleSite struct {
	at      *field.Path
	carrier *model.Schema
	// seenAs is the schema that types the rules, or nil if they have no type.
	seenAs *model.Schema
	// runs is the most times that the rules run on one object, or unbounded.
	runs uint64
	// unpaired is set where the server cannot pair a value with its stored one, as in most lists.
	unpaired bool
}

// ruleSites lists the schemas that have rules, in and under that of s.
func ruleSites(s *model.Schema, here ruleSite, underRules bool, sites []ruleSite) []ruleSite {
	underRules = underRules || len(s.Rules) > 0
	if underRules && here.seenAs != nil && (!celcheck.Visible(here.seenAs) || hasUnknownType(here.seenAs)) {
		here.seenAs = nil
	}
	if len(s.Rules) > 0 {
		here.carrier = s
		sites = append(sites, here)
	}
	here.runs = times(here.runs, mostParts(s))
	visit := func(part, seenAs *model.Schema, at *field.Path, unpaired bool) {
		if here.seenAs == nil {
			seenAs = nil
		}
		sites = ruleSites(part, ruleSite{at: at, seenAs: seenAs, runs: here.runs, unpaired: here.unpaired || unpaired}, underRules, sites)
	}
	for _, p := range s.Properties {
		seenAs := p.Schema
		// Under other rules the server takes a field's type from its parent's, in which a resource's metadata is special.
		if underRules && here.seenAs != nil && celfield.Readable(p.Name) {
			if typed := celcheck.Field(here.seenAs, p.Name); typed != nil {
				seenAs = typed
			}
		}
		visit(p.Schema, seenAs, propertyPath(here.at, p.Name), s.MapType != "" && !slices.Contains(mapTypes, s.MapType))
	}
	for _, keyword := range []string{"additionalProperties", "items"} {
		part := s.AdditionalProperties
		if keyword == "items" {
			part = s.Items
		}
		if seenAs := part; part != nil {
			if underRules {
				seenAs = elementOf(s)
			}
			visit(part, seenAs, here.at.Child(keyword), keyword == "items" && s.ListType != model.MapList)
		}
	}
	return sites
}

// hasUnknownType reports whether a schema, or its innermost element, has a misspelt type.
func hasUnknownType(s *model.Schema) bool {
	for elementOf(s) != nil {
		s = elementOf(s)
	}
	return !s.IntOrString && !slices.Contains(jsonTypes, string(s.Type))
}

// elementOf gives the schema of the items of a list or the values of a map. It is nil for any other type.
func elementOf(s *model.Schema) *model.Schema {
	switch {
	case s.IntOrString:
	case s.Type == model.Array:
		return s.Items
	case s.Type == model.Object:
		return celcheck.Values(s)
	}
	return nil
}

func rootSites(root *model.Schema, at *field.Path) []ruleSite {
	return ruleSites(root, ruleSite{at: at, seenAs: celcheck.Resource(root), runs: 1}, false, nil)
}

// compileRules checks the types and the costs of a version's rules. sound says which schemas have no other fault.
func (c *checker) compileRules(k *model.Kind, root *model.Schema, at *field.Path, sound map[*model.Rule]bool) {
	b := budget{checker: c, version: k}
	earlier := c.earlierSites(k, at)
	var unchanged []func()
	for _, site := range rootSites(root, at) {
		if !sound[&site.carrier.Rules[0]] {
			continue
		}
		if site.seenAs == nil {
			c.Addf(site.at.Child(rulesKey), internalError, "rules cannot see a value that has no type, nor a list or a map of such; add the type")
			continue
		}
		was := earlier[site.at.String()]
		sameSite := was.runs == site.runs && was.unpaired == site.unpaired && sameToRules(was.seenAs, site.seenAs)
		for i, rule := range site.carrier.Rules {
			if compile := func() { c.compileRule(site, i, &b) }; sameSite && slices.ContainsFunc(was.carrier.Rules, func(r model.Rule) bool { return sameRule(r, rule) }) {
				unchanged = append(unchanged, compile)
			} else {
				compile()
			}
		}
	}
	// Each has a rule and perhaps a messageExpression, both within the limit.
	if b.total > 0 && plus(b.total, uint64(len(unchanged))*2*ruleBudget) > schemaBudget {
		for _, compile := range unchanged {
			compile()
		}
	}
	b.checkTotal(at)
}

// earlierSites gives the rules that [Refusals] need not compile again unless they, or the total, may have changed.
func (c *checker) earlierSites(k *model.Kind, at *field.Path) map[string]ruleSite {
	if !c.loaded || c.old == nil {
		return nil
	}
	sites := map[string]ruleSite{}
	if was := c.old.version(k.Version); was != nil && was.Schema != nil {
		for _, site := range rootSites(was.Schema, at) {
			sites[site.at.String()] = site
		}
	}
	return sites
}

func (c *checker) compileRule(site ruleSite, i int, b *budget) {
	rule, at := site.carrier.Rules[i], site.at.Child(rulesKey).Index(i)
	var cost uint64
	program, err := celrun.Compile(rule, site.seenAs)
	if err == nil {
		cost, err = program.Test.MaxCost()
	}
	if err != nil {
		c.Addf(at.Child("rule"), field.Invalid, "cannot be compiled: %v", err)
	}
	transition := err == nil && program.Transition
	if !transition && (rule.OptionalOldSelf || hasExtra(site.carrier, optionalKey(i))) {
		c.Addf(at.Child("optionalOldSelf"), field.Invalid, "needs a rule that uses oldSelf")
	}
	if err != nil {
		return
	}
	if transition && site.unpaired {
		c.Addf(at.Child("rule"), field.Invalid, "cannot use oldSelf inside a list, unless each list around it has %s: map", listTypeKey)
	}
	if site.runs == unbounded {
		site.runs = celcheck.MaxCardinality(site.seenAs)
	}
	b.charge(at.Child("rule"), times(cost, site.runs))

	if err = program.WordingError; program.Wording != nil {
		if cost, err = program.Wording.MaxCost(); err == nil {
			b.charge(at.Child("messageExpression"), cost)
		}
	}
	if err != nil {
		c.Addf(at.Child("messageExpression"), field.Invalid, "cannot be compiled: %v", err)
	}
}
