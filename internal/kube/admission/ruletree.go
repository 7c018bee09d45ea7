package admission

import (
	"sync"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
	"github.com/crdbind/crdbind/internal/cel/celfield"
	"github.com/crdbind/crdbind/internal/cel/celrun"
)

// A ruleNode is a schema with rules on or inside it. Its inner nodes are found when a value first reaches it.
type ruleNode struct {
	// carrier holds the rules. It is the schema that describes the value, or a part of an allOf around that.
	carrier, schema *model.Schema
	// seenAs types the rules. It differs from schema for the metadata of a resource.
	seenAs *model.Schema

	expand        sync.Once
	programs      []func() (*celrun.Program, error)
	allOf         []*ruleNode
	items, values *ruleNode
	properties    []ruleProperty
}

type ruleProperty struct {
	name string
	node *ruleNode
}

func (c *Checker) ruleTree(s *model.Schema) *ruleNode {
	tree, known := c.ruleTrees.Load(s)
	if !known {
		tree, _ = c.ruleTrees.LoadOrStore(s, c.ruleNode(s, s, s))
	}
	return tree.(*ruleNode)
}

// ruleNode gives nil where no rule can run.
func (c *Checker) ruleNode(carrier, schema, seenAs *model.Schema) *ruleNode {
	if carrier == nil || schema == nil || !celcheck.Visible(seenAs) || !c.featuresOf(carrier).rules {
		return nil
	}
	return &ruleNode{carrier: carrier.Resolved(), schema: schema, seenAs: seenAs}
}

func (c *Checker) expand(n *ruleNode) {
	s := n.schema.Resolved()
	for _, rule := range n.carrier.Rules {
		n.programs = append(n.programs, c.program(rule, n.seenAs))
	}
	for _, part := range n.carrier.AllOf {
		n.allOf = append(n.allOf, c.ruleNode(part, n.schema, n.seenAs))
	}
	n.items = c.ruleNode(n.carrier.Items, s.Items, s.Items)
	n.values = c.ruleNode(n.carrier.AdditionalProperties, s.AdditionalProperties, s.AdditionalProperties)
	for _, p := range n.carrier.Properties {
		schema := s.Property(p.Name)
		seenAs := schema
		if celfield.Readable(p.Name) {
			seenAs = celcheck.Field(n.seenAs, p.Name)
		}
		if inner := c.ruleNode(p.Schema, schema, seenAs); inner != nil {
			n.properties = append(n.properties, ruleProperty{p.Name, inner})
		}
	}
}

// Program gives a rule compiled for the schema that carries it, or why it cannot be.
func (c *Checker) Program(rule model.Rule, self *model.Schema) (*celrun.Program, error) {
	return c.program(rule, self)()
}

func (c *Checker) program(rule model.Rule, self *model.Schema) func() (*celrun.Program, error) {
	type key struct {
		rule model.Rule
		self *model.Schema
	}
	compile, known := c.programs.Load(key{rule, self})
	if !known {
		compile, _ = c.programs.LoadOrStore(key{rule, self}, sync.OnceValues(func() (*celrun.Program, error) { return celrun.Compile(rule, self) }))
	}
	return compile.(func() (*celrun.Program, error))
}
