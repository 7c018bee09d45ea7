package openapi

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crdbind/crdbind/generator/internal/document"
)

// index records the definitions, $ids and anchors of a file, which is an API's description or else a schema.
func (r *resolver) index(f *file, root document.Node, describesAPI bool) {
	scope := &resource{file: f, draft: f.draft, uri: uriOf(f.File), anchors: map[string]fileNode{}}
	scope.root = fileNode{node: root, scope: scope}
	r.resources[scope.uri.String()] = scope
	if describesAPI {
		r.indexDefinitions(fileNode{root.Get("definitions"), scope, []string{"definitions"}})
		r.indexDefinitions(fileNode{root.Get("components", "schemas"), scope, []string{"components", "schemas"}})
	} else {
		r.indexSchema(scope.root)
	}
	f.root = r.enter(scope.root)
}

func (r *resolver) indexDefinitions(all fileNode) {
	for name, node := range all.node.Entries() {
		if _, isText := node.Text(); isText && (name == "$ref" || name == "$comment") {
			continue
		}
		definition := fileNode{node, all.scope, slices.Concat(all.steps, []string{name})}
		all.scope.file.definitions = append(all.scope.file.definitions, definition)
		r.indexSchema(definition)
	}
}

// indexSchema visits only the places where schemas stand: an "$id" in an example or a property's name is just data.
func (r *resolver) indexSchema(p fileNode) {
	p = r.identify(p)
	for key, value := range p.node.Entries() {
		switch key {
		case "$anchor":
			p.scope.anchors[value.String()] = p.kept()
		case "$dynamicAnchor":
			p.scope.anchors[value.String()] = p.kept()
			r.dynamicAnchors[value.String()] = append(r.dynamicAnchors[value.String()], p.kept())
		case "$defs", "definitions":
			r.indexDefinitions(fileNode{value, p.scope, append(p.steps, key)})
		case "properties", "patternProperties", "dependentSchemas", "dependencies":
			for name, member := range value.Entries() {
				r.indexSchema(fileNode{member, p.scope, append(p.steps, key, name)})
			}
		case "allOf", "anyOf", "oneOf", "prefixItems", "items", "additionalItems", "additionalProperties", "contains", "contentSchema",
			"not", "if", "then", "else", "propertyNames", "unevaluatedItems", "unevaluatedProperties":
			for i, item := range value.Items() {
				r.indexSchema(fileNode{item, p.scope, append(p.steps, key, strconv.Itoa(i))})
			}
			r.indexSchema(fileNode{value, p.scope, append(p.steps, key)})
		}
	}
}

// kept gives the place with steps of its own, as the walk goes on to reuse their array.
func (p fileNode) kept() fileNode {
	p.steps = slices.Clone(p.steps)
	return p
}

// identify starts a resource at a schema that has an $id. Older drafts also write an anchor that way.
func (r *resolver) identify(p fileNode) fileNode {
	dialect := p.scope.draft.within(p.node)
	keyword := dialect.idKeyword()
	if keyword == "" {
		return p
	}
	location, anchor, _ := strings.Cut(p.node.Get(keyword).String(), "#")
	if location != "" {
		scope := &resource{file: p.scope.file, uri: p.scope.uri.ResolveReference(parseReference(location)), anchors: map[string]fileNode{}}
		scope.draft, p.scope = dialect, scope
		scope.root = p.kept()
		r.resources[scope.uri.String()], r.scopes[p.node] = scope, scope
	}
	if anchor != "" {
		p.scope.anchors[anchor] = p.kept()
	}
	return p
}
