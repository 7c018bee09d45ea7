package jsonschema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/emitters/internal/describe"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
	"github.com/crdbind/crdbind/internal/words"
)

// annotations gives the keywords that inform an editor, and rule nothing out.
func (c *converter) annotations(s *model.Schema) *node {
	n := &node{members: make([]member, 0, 4)}
	if s.Title != "" {
		n.set("title", s.Title)
	}
	// An editor shows a definition's description where the reference has none.
	description := c.description(s)
	if t := c.definedType(s); description != "" && (t == nil || description != c.description(t.Schema)) {
		n.add("description", description)
	}
	if s.Default != nil {
		n.set("default", s.Default)
	}
	if len(s.Examples) > 0 {
		n.set("examples", s.Examples)
	}
	if s.ReadOnly {
		n.set("readOnly", true)
	}
	if s.WriteOnly {
		n.set("writeOnly", true)
	}
	return n
}

func (p *printer) description(s *model.Schema) literal {
	description, known := p.descriptions[s]
	if !known {
		deprecation := ""
		if s.Deprecated {
			deprecation = "Deprecated."
		}
		if text := p.hover(s, deprecation); text != "" {
			description = encode(text)
		}
		p.descriptions[s] = description
	}
	return description
}

func (p *printer) describeKind(k *model.Kind) string {
	deprecation := ""
	if k.Deprecated {
		deprecation = "Deprecated: " + describe.Deprecation(k)
	}
	return cmp.Or(p.hover(k.Schema, deprecation), k.APIVersion()+" "+k.Name)
}

// hover has the deprecation as text, because editors report a deprecationMessage as they do an error.
func (p *printer) hover(s *model.Schema, deprecation string) string {
	r := s.Resolved()
	paragraphs := []string{deprecation, strings.TrimSpace(cmp.Or(s.Description, r.Description))}
	if s.Default != nil {
		paragraphs = append(paragraphs, "Default: "+describe.Value(s.Default))
	}
	if r.ListType == model.MapList && r.Dialect == model.Kubernetes {
		paragraphs = append(paragraphs, "Items are unique by "+strings.Join(r.ListMapKeys, " and ")+" (not checked here).")
	}
	for _, rule := range r.Rules {
		label := "Rule (not checked here): "
		if celcheck.UpdateOnly(rule) {
			label = "Rule (update-only, not checked here): "
		} else if slices.ContainsFunc(p.ruleTests(r), func(t ruleTest) bool { return t.rule == rule }) {
			label = "Rule: "
		}
		paragraphs = append(paragraphs, label+ruleWords(rule))
	}
	return strings.Join(slices.DeleteFunc(paragraphs, func(text string) bool { return text == "" }), "\n\n")
}

func ruleWords(rule model.Rule) string {
	return strings.Join(strings.Fields(cmp.Or(rule.Message, rule.Rule)), " ")
}

// An omission is a constraint that the schemas do not enforce.
type omission struct {
	// what is one of the nouns below.
	what string
	pos  diag.Position
}

const (
	celRules       = "CEL rule"
	listKeys       = "list key"
	patterns       = "pattern"
	partialFormats = "format"
	wholeValues    = "whole-object test"
)

func (c *converter) omit(what string, pos diag.Position) {
	c.inexact, c.omissions = true, append(c.omissions, omission{what, pos})
}

// summarize gives one warning for a whole run, at the first omission.
func summarize(omissions []omission) []diag.Diagnostic {
	if len(omissions) == 0 {
		return nil
	}
	counts, seen := map[string]int{}, map[omission]bool{}
	for _, o := range omissions {
		if !seen[o] {
			counts[o.what], seen[o] = counts[o.what]+1, true
		}
	}
	var phrases []string
	for _, what := range []string{celRules, listKeys, patterns, partialFormats, wholeValues} {
		if counts[what] > 0 {
			phrases = append(phrases, words.Count(counts[what], what))
		}
	}
	const message = "JSON Schema cannot fully state %s, of which this is the first; crdbind validate checks them"
	return []diag.Diagnostic{diag.Warnf(omissions[0].pos, "left-to-validate", "", message, strings.Join(phrases, ", "))}
}
