package crd

import (
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
)

// dropIdleRules removes the rules that the API server admits and never runs: those in a field that has no CEL type.
func (r *reader) dropIdleRules(s *model.Schema) {
	if celcheck.Visible(s) {
		for step, child := range s.Children() {
			// The empty step leads to a schema that only tests the value, and has no type of its own.
			if step != "" {
				r.steps = append(r.steps, step)
				r.dropIdleRules(child)
				r.steps = r.steps[:len(r.steps)-1]
			}
		}
		return
	}
	if s.Rules == nil && s.Properties == nil && s.Items == nil && s.AdditionalProperties == nil {
		return
	}
	path := r.path()
	s.Walk(path, func(within string, part *model.Schema) {
		for _, rule := range part.Rules {
			r.diagnostics = append(r.diagnostics, diag.Warnf(rule.Pos, "rule-never-runs", within,
				"the API server skips this rule, because %s has no type or holds values with none; add the type", path))
		}
		part.Rules = nil
	})
}
