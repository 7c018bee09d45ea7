package zod

import (
	"github.com/crdbind/crdbind/emitters/internal/celts"
	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
)

// ruleChecks gives the check that runs the CEL rules which apply to a create.
func (p *printer) ruleChecks(s subject) []string {
	var compiled []string
	for _, rule := range s.todo.Rules {
		if celcheck.UpdateOnly(rule) {
			continue
		}
		if text := p.rule(rule, s); text != "" {
			compiled = append(compiled, text)
		}
	}
	if len(compiled) == 0 {
		return nil
	}
	p.importName("rules", "rules")
	return []string{call("rules<"+p.selfType(s.self)+">", compiled...)}
}

// rule gives a compiled rule, or "" with a warning.
func (p *printer) rule(rule model.Rule, s subject) string {
	if s.self == nil {
		p.warn(rule.Pos, "cel-not-enforced", s.path, "Zod does not run this rule, because no schema describes its self here; move it out of the branch")
		return ""
	}
	compiled, err := celts.Compile(rule, s.self)
	if err != nil {
		p.warn(rule.Pos, "cel-not-enforced", s.path, "the rule cannot be compiled for Zod: %v; the API server will still run it", err)
		return ""
	}
	if compiled.MessageError != nil {
		p.warn(rule.Pos, "cel-message-not-compiled", s.path, "the messageExpression cannot be compiled for Zod: %v; the rule's message stands in", compiled.MessageError)
	}
	for _, helper := range compiled.Imports {
		p.importAll(helper.File, helper.Namespace)
	}
	return block("{", compiled.Members, "}")
}

// selfType gives the parsed type of a schema, without null.
func (p *printer) selfType(s *model.Schema) string {
	if t := p.current; t.Schema == s {
		if typescript.TakesNull(s) && !typescript.IsTypelessStruct(s) {
			return p.namesOf(t).parsed + " & {}"
		}
		return p.namesOf(t).parsed
	}
	use := *s
	use.Nullable = false
	return p.parsed.Of(&use, "")
}
