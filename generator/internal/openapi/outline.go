package openapi

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi2conv"
	"github.com/getkin/kin-openapi/openapi3"

	"github.com/crdbind/crdbind/generator/internal/document"
)

// An outline is the part of an API's description that kin-openapi loads: its operations and their bodies, in one
// file. Schemas are cut out of it and read from the file's own nodes, because kin-openapi's Schema has no place for
// the position of a keyword, $id scopes or older drafts, and filling it would take half of a run.
type outline struct {
	reader *reader
	// bodies holds the schemas that were cut out. The title of the stub left for each is its index.
	bodies []body
	// references holds the schemas that are mere references, and need no name.
	references []fileNode
	// inCallback is set inside a callback, whose own callbacks could lead back to it.
	inCallback bool
}

// A body is the schema of a request or a response.
type body struct {
	fileNode
	// shared names the reusable request body or response that it belongs to, if any.
	shared string
}

type object = map[string]any

var methods = []string{"get", "put", "post", "delete", "options", "head", "patch", "trace", "query"}

// load gives the API as OpenAPI 3.
func (o *outline) load() (*openapi3.T, error) {
	root := o.reader.main.root
	data, err := json.Marshal(o.document(root))
	if err != nil {
		return nil, err
	}
	if root.scope.file.format != swagger2 {
		return openapi3.NewLoader().LoadFromData(data)
	}
	var swagger openapi2.T
	if err := json.Unmarshal(data, &swagger); err != nil {
		return nil, err
	}
	return openapi2conv.ToV3(&swagger)
}

func (o *outline) document(root fileNode) object {
	field := func(keys ...string) fileNode { return root.at(root.node.Get(keys...)) }
	shared := func(name string, p fileNode) object { return o.message(p, name) }
	if root.scope.file.format == swagger2 {
		return object{"swagger": "2.0", "paths": o.each(field("paths"), o.pathItem), "responses": o.each(field("responses"), shared)}
	}
	return object{
		"openapi": "3.1.0", "paths": o.each(field("paths"), o.pathItem), "webhooks": o.each(field("webhooks"), o.pathItem),
		"components": object{
			"responses": o.each(field("components", "responses"), shared), "requestBodies": o.each(field("components", "requestBodies"), shared),
		},
	}
}

// each outlines the entries of a mapping, and leaves out those with nothing in them.
func (o *outline) each(all fileNode, entry func(key string, p fileNode) object) object {
	all = o.follow(all)
	entries := object{}
	for key, node := range all.node.Entries() {
		if value := entry(key, all.at(node)); len(value) > 0 && !strings.HasPrefix(key, "x-") {
			entries[key] = value
		}
	}
	return entries
}

// follow gives nothing for a broken reference, which [reader.checkReferences] reports.
func (o *outline) follow(p fileNode) fileNode {
	target, _ := o.reader.follow(p)
	return target
}

func (o *outline) pathItem(_ string, p fileNode) object {
	item := object{}
	for _, part := range []fileNode{o.follow(p), p} { // operations may stand beside a reference
		for key, node := range part.node.Entries() {
			switch {
			case slices.Contains(methods, key):
				item[key] = o.operation(part.at(node), part.at(part.node.Get("parameters")))
			case key == "additionalOperations":
				item[key] = o.each(part.at(node), func(_ string, p fileNode) object { return o.operation(p, fileNode{}) })
			}
		}
		if !p.node.Get("$ref").Exists() {
			break
		}
	}
	return item
}

func (o *outline) operation(p, commonParameters fileNode) object {
	p = o.follow(p)
	operation := object{}
	o.bodyParameter(operation, commonParameters)
	for key, node := range p.node.Entries() {
		var value object
		switch key {
		case "operationId":
			operation[key] = node.String()
		case groupVersionKind:
			value, _ = node.Value().(object)
		case "parameters":
			o.bodyParameter(operation, p.at(node))
		case "requestBody":
			value = o.message(p.at(node), "")
		case "responses":
			value = o.responses(p.at(node))
		case "callbacks":
			value = o.each(p.at(node), o.callback)
		}
		if len(value) > 0 {
			operation[key] = value
		}
	}
	return operation
}

// responses keeps the first success even if it has no inline schema, as the others' names depend on it.
func (o *outline) responses(p fileNode) object {
	responses := o.each(p, func(_ string, p fileNode) object { return o.message(p, "") })
	if len(responses) > 0 {
		for status := range o.follow(p).node.Entries() {
			if responses[status] == nil && strings.HasPrefix(status, "2") {
				responses[status] = object{}
			}
		}
	}
	return responses
}

func (o *outline) callback(_ string, p fileNode) object {
	if o.inCallback {
		return nil
	}
	o.inCallback = true
	defer func() { o.inCallback = false }()
	return o.each(p, o.pathItem)
}

// bodyParameter outlines a request body as Swagger writes it.
func (o *outline) bodyParameter(operation object, parameters fileNode) {
	if o.reader.main.format != swagger2 {
		return
	}
	for _, node := range parameters.node.Items() {
		if o.follow(parameters.at(node)).node.Get("in").String() != "body" {
			continue
		}
		delete(operation, "parameters")
		if parameter := o.message(parameters.at(node), ""); len(parameter) > 0 {
			parameter["in"] = "body"
			operation["parameters"] = []object{parameter}
		}
	}
}

// message outlines a request body or a response. One that is reached by a reference has the name that it is kept under.
func (o *outline) message(p fileNode, shared string) object {
	target := o.follow(p)
	if !target.node.Exists() {
		return nil
	}
	if target.node != p.node && shared == "" {
		if shared = target.scope.file.stem(); len(target.steps) > 0 {
			shared = target.steps[len(target.steps)-1]
		}
		if slices.Contains(target.steps, "paths") {
			return nil // its own operation names it
		}
	}
	holder := func(_ string, p fileNode) object { return o.schemas(o.follow(p), shared) }
	if o.reader.main.format == swagger2 {
		return holder("", target)
	}
	if content := o.each(target.at(target.node.Get("content")), holder); len(content) > 0 {
		return object{"content": content}
	}
	return nil
}

// schemas cuts the schemas out of the object that holds them.
func (o *outline) schemas(holder fileNode, shared string) object {
	stubs := object{}
	for key, node := range holder.node.Entries() {
		if key != "schema" && key != "itemSchema" {
			continue
		}
		if isMereReference(node) {
			o.references = append(o.references, holder.at(node))
			continue
		}
		stubs[key] = object{"title": strconv.Itoa(len(o.bodies))}
		o.bodies = append(o.bodies, body{holder.at(node), shared})
	}
	return stubs
}

func isMereReference(schema document.Node) bool {
	for key := range schema.Entries() {
		if !slices.Contains([]string{"$ref", "description", "summary", "title", "example", "examples"}, key) && !strings.HasPrefix(key, "x-") {
			return false
		}
	}
	return schema.Get("$ref").Exists()
}

// body gives the schema that a stub stands for.
func (o *outline) body(stub *openapi3.SchemaRef) (body, bool) {
	if stub == nil || stub.Value == nil {
		return body{}, false
	}
	i, err := strconv.Atoi(stub.Value.Title)
	if err != nil {
		return body{}, false
	}
	return o.bodies[i], true
}
