package openapi

import (
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/model"
)

// A direction says which way a value travels, as an API's client sees it.
type direction bool

const (
	sent     direction = false
	received direction = true
)

// flag gives the field in which a type records that it travels this way.
func (d direction) flag(t *model.Type) *bool {
	if d == received {
		return &t.InResponses
	}
	return &t.InRequests
}

// omits reports whether a property is left out of the values that travel this way.
func (d direction) omits(property *model.Schema) bool {
	if d == received {
		return property.WriteOnly || property.Ref != nil && property.Ref.Schema.WriteOnly
	}
	return property.ReadOnly || property.Ref != nil && property.Ref.Schema.ReadOnly
}

// A directionFinder walks an API's operations, and marks the types that their parameters, headers and bodies use.
type directionFinder struct {
	*reader
	visited map[directedNode]bool
	// subtypes lists the types that may stand in for a parent that has a discriminator.
	subtypes map[*model.Type][]*model.Type
}

type directedNode struct {
	node document.Node
	way  direction
}

// markDirections sets InRequests and InResponses. It reads the schemas as written, so a parent in an allOf is marked
// although flattening leaves no reference to it.
func (r *reader) markDirections() {
	if r.main.format.isJSONSchema() {
		return
	}
	f := directionFinder{r, map[directedNode]bool{}, r.subtypes()}
	root := r.main.root
	f.each(root.at(root.node.Get("paths")), sent, f.pathItem)
	f.each(root.at(root.node.Get("webhooks")), received, f.pathItem)
}

// spreadDirections marks the types that flattening made.
func (r *reader) spreadDirections() {
	f := directionFinder{reader: r}
	for _, d := range r.definitions {
		for _, way := range []direction{sent, received} {
			if *way.flag(d.Type) {
				f.markInside(d.Schema, way)
			}
		}
	}
}

func (r *reader) subtypes() map[*model.Type][]*model.Type {
	subtypes := map[*model.Type][]*model.Type{}
	if len(r.discriminators) == 0 {
		return subtypes
	}
	children := map[*model.Type][]*model.Type{}
	for _, d := range r.definitions {
		for _, part := range d.Schema.AllOf {
			children[part.Ref] = append(children[part.Ref], d.Type)
		}
	}
	var adopt func(*model.Type)
	adopt = func(parent *model.Type) {
		if _, done := subtypes[parent]; !done {
			subtypes[parent] = children[parent]
			for _, child := range children[parent] {
				adopt(child)
			}
		}
	}
	for _, d := range r.definitions {
		if d.Schema.Discriminator != nil && choiceOf(d.Schema) == nil {
			adopt(d.Type)
		}
	}
	return subtypes
}

// each visits the entries of a mapping, which may be behind a reference.
func (f directionFinder) each(all fileNode, way direction, visit func(fileNode, direction)) {
	all, _ = f.follow(all)
	for key, node := range all.node.Entries() {
		if !strings.HasPrefix(key, "x-") {
			visit(all.at(node), way)
		}
	}
}

// once reports whether this is the first visit, as references may lead to a value many times, or in a circle.
func (f directionFinder) once(p fileNode, way direction) bool {
	key := directedNode{p.node, way}
	if !p.node.Exists() || f.visited[key] {
		return false
	}
	f.visited[key] = true
	return true
}

// pathItem visits a path item or one of its operations, whose requests travel the given way.
func (f directionFinder) pathItem(p fileNode, way direction) {
	if !f.once(p, way) {
		return
	}
	for key, node := range p.node.Entries() {
		switch value := p.at(node); {
		case key == "$ref":
			target, _ := f.resolve(p.scope, node.String())
			f.pathItem(target, way)
		case slices.Contains(methods, key):
			f.pathItem(value, way)
		case key == "additionalOperations":
			f.each(value, way, f.pathItem)
		case key == "parameters":
			for _, parameter := range node.Items() {
				f.message(p.at(parameter), way)
			}
		case key == "requestBody":
			f.message(value, way)
		case key == "responses":
			f.each(value, !way, f.message)
		case key == "callbacks":
			f.each(value, !way, func(callback fileNode, way direction) { f.each(callback, way, f.pathItem) })
		}
	}
}

// message visits what may hold a schema: a request body, response, parameter, header or media type.
func (f directionFinder) message(p fileNode, way direction) {
	if p, _ = f.follow(p); !f.once(p, way) {
		return
	}
	for key, node := range p.node.Entries() {
		switch key {
		case "schema", "itemSchema":
			f.written(p.at(node), way)
		case "content", "headers":
			all, _ := f.follow(p.at(node))
			for _, entry := range all.node.Entries() {
				f.message(all.at(entry), way)
			}
		}
	}
}

// written marks the type of a schema. The schema of a parameter has none, and is searched for references.
func (f directionFinder) written(p fileNode, way direction) {
	if d := f.defined[p.node]; d != nil {
		f.mark(d.Type, way)
		return
	}
	if !p.node.IsObject() && !p.node.IsList() || !f.once(p, way) {
		return
	}
	for _, item := range p.node.Items() {
		f.written(p.at(item), way)
	}
	for key, node := range p.node.Entries() {
		if text, isText := node.Text(); isText && key == "$ref" {
			target, _ := f.resolve(p.scope, text)
			f.written(target, way)
		} else {
			f.written(p.at(node), way)
		}
	}
}

func (f directionFinder) mark(t *model.Type, way direction) {
	if *way.flag(t) {
		return
	}
	*way.flag(t) = true
	f.markInside(t.Schema, way)
	for _, subtype := range f.subtypes[t] {
		f.mark(subtype, way)
	}
}

func (f directionFinder) markInside(s *model.Schema, way direction) {
	if s.Ref != nil {
		f.mark(s.Ref, way)
	}
	if declared := f.discriminators[s.Discriminator]; declared != nil {
		for t := range declared.mapping {
			f.mark(t, way)
		}
	}
	properties := len(s.Properties) // which Children yields first
	for _, child := range s.Children() {
		if properties--; properties < 0 || !way.omits(child) {
			f.markInside(child, way)
		}
	}
}
