package jsonschema

import (
	"net/url"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
)

const (
	draft7    = "http://json-schema.org/draft-07/schema#"
	draft2020 = "https://json-schema.org/draft/2020-12/schema"
)

// A converter makes the schema of one file.
type converter struct {
	*printer
	// defined holds the types that stand under the key container, and are referred to. The others are written in place.
	defined   map[*model.Type]bool
	container string
	// needs2020 is set by a keyword that draft 7 lacks.
	needs2020 bool
	// inexact is set by a keyword that had to be left out or loosened.
	inexact bool
}

// kind prefers draft 7, which more validators know and which loads faster.
func (p *printer) kind(k *model.Kind) *node {
	types := model.Reachable(k.Schema.Ref)
	c := &converter{printer: p, defined: chooseDefinitions(types), container: "definitions"}
	body := c.keywords(k.Schema.Resolved(), false)
	c.addKindLimits(body, k)
	c.define(body, types)

	root := object("$schema", draft7, "title", k.Name, "description", p.describeKind(k))
	if c.needs2020 {
		root.set("$schema", draft2020)
	}
	root.members = append(root.members, body.members...)
	return root
}

func (p *printer) document() *node {
	c := &converter{printer: p, defined: map[*model.Type]bool{}, container: "$defs"}
	for _, t := range p.pkg.Types {
		c.defined[t] = true
	}
	root, document := object("$schema", draft2020), p.pkg.Document
	if document.Title != "" {
		root.set("title", document.Title)
	}
	if document.Description != "" {
		root.set("description", document.Description)
	}
	if document.Root != nil {
		root.members = append(root.members, c.reference(document.Root.Ref, document.Root.AcceptsNull()).members...)
	}
	c.define(root, p.pkg.Types)
	return root
}

func (c *converter) define(root *node, types []*model.Type) {
	definitions := &node{}
	for _, t := range types {
		if !c.defined[t] {
			continue
		}
		definitions.add(t.Name, c.value(t.Schema, definitionTakesNull(t)))
		for _, alias := range t.Aliases {
			if c.pkg.Document != nil {
				definitions.add(alias, c.reference(t, definitionTakesNull(t)))
			}
		}
	}
	slices.SortFunc(definitions.members, func(a, b member) int { return strings.Compare(a.key, b.key) })
	if !definitions.isEmpty() {
		root.add(c.container, definitions)
	}
}

// definitionTakesNull suits most uses of a type. In a kind those are optional fields, where the server drops a null.
func definitionTakesNull(t *model.Type) bool {
	return t.Schema.Dialect == model.Kubernetes || t.Schema.AcceptsNull()
}

func (c *converter) reference(t *model.Type, takesNull bool) *node {
	n := object("$ref", "#/"+c.container+"/"+url.PathEscape(t.Name))
	switch {
	case takesNull == definitionTakesNull(t):
		return n
	case takesNull:
		return object("anyOf", []*node{n, isNull()})
	}
	return n.require(notNull(t.Schema.Resolved()))
}

// mostInlined is the number of subschemas past which a kind's repeated types become definitions. kubeconform's time to
// load a file grows faster than that number, but its list of errors gives no path beyond a reference.
const mostInlined = 800

// leastSaving is the number of subschemas that make a definition worth its reference.
const leastSaving = 8

// schemasPerRule is about what a CEL rule adds.
const schemasPerRule = 10

// chooseDefinitions defines the types that save the most, until the rest is small enough or no type is repeated.
// Each type comes after those that it refers to, and the last is the kind.
func chooseDefinitions(types []*model.Type) map[*model.Type]bool {
	defined := map[*model.Type]bool{}
	position := make(map[*model.Type]int, len(types))
	own, uses := make([]float64, len(types)), make([][]int, len(types))
	for i, t := range types {
		position[t], defined[t] = i, t.Recursive
	}
	for i, t := range types {
		eachSchema(t.Schema, func(s *model.Schema) {
			if own[i] += 1 + schemasPerRule*float64(len(s.Rules)); s.Ref != nil {
				uses[i] = append(uses[i], position[s.Ref])
			}
		})
	}
	for {
		sizes, copies, total := slices.Clone(own), make([]float64, len(types)), 0.0
		for i := range types {
			for _, used := range uses[i] {
				if !defined[types[used]] {
					sizes[i] += sizes[used] - 1
				}
			}
		}
		best, mostSaved := -1, 0.0
		for i, t := range slices.Backward(types) {
			if defined[t] || i == len(types)-1 {
				copies[i], total = 1, total+sizes[i]
			}
			for _, used := range uses[i] {
				copies[used] += copies[i]
			}
			// A reference may cost a subschema of its own.
			if saved := (copies[i]-1)*sizes[i] - 2*copies[i]; saved > mostSaved {
				best, mostSaved = i, saved
			}
		}
		if total <= mostInlined || mostSaved < leastSaving {
			return defined
		}
		defined[types[best]] = true
	}
}

func eachSchema(s *model.Schema, visit func(*model.Schema)) {
	visit(s)
	for _, child := range s.Children() {
		eachSchema(child, visit)
	}
}
