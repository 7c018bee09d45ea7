package jsonschema

import (
	"github.com/crdbind/crdbind/emitters/jsonschema/internal/celtest"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
)

// A ruleTest is a CEL rule, and the schema that takes the same values.
type ruleTest struct {
	rule model.Rule
	test *model.Schema
}

// ruleTests lists the rules of a schema that JSON Schema can state exactly.
func (p *printer) ruleTests(s *model.Schema) []ruleTest {
	if len(s.Rules) == 0 {
		return nil
	}
	tests, known := p.rules[s]
	if known {
		return tests
	}
	trial := &converter{printer: p}
	for _, rule := range s.Rules {
		if celcheck.UpdateOnly(rule) {
			continue
		}
		if test := celtest.Schema(rule, s); test != nil && trial.exactly(func() *node { return trial.test(test, s) }) != nil {
			tests = append(tests, ruleTest{rule, test})
		} else {
			trial.omit(celRules, rule.Pos)
		}
	}
	p.rules[s] = tests
	return tests
}

// enforce fails with the rule's message. Editors show an errorMessage, and other validators quote the const.
func (c *converter) enforce(rule ruleTest, s *model.Schema) *node {
	message := ruleWords(rule.rule)
	return object("if", c.test(rule.test, s), "else", object("const", "broken rule: "+message, "errorMessage", message))
}
