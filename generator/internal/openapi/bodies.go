package openapi

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
)

// defineBodies defines a type for each request and response body that is written inline, and gives the API's paths.
func (r *reader) defineBodies() *openapi3.Paths {
	o := &outline{reader: r}
	api, err := o.load()
	if err != nil {
		r.errorf(r.main.root.node.Pos(), "invalid-document", "", "cannot read the operations: %v", err)
		return nil
	}
	if components := api.Components; components != nil {
		for _, name := range slices.Sorted(maps.Keys(components.RequestBodies)) {
			o.defineContent(components.RequestBodies[name].Value.Content, "", "Request")
		}
		for _, name := range slices.Sorted(maps.Keys(components.Responses)) {
			o.defineContent(components.Responses[name].Value.Content, "", "Response")
		}
	}
	o.definePaths(api.Paths.Map(), func(method, path string) string { return method + " " + strings.ReplaceAll(path, "{", " by ") })
	o.definePaths(api.Webhooks, func(_, name string) string { return name })
	for _, p := range o.references {
		r.defineReferenced(p)
	}
	return api.Paths
}

// defineReferenced defines the schema that a body refers to. If there is none, the body's own place stands in for it,
// so that the fault is reported as that of any schema.
func (r *reader) defineReferenced(body fileNode) {
	if target, err := r.resolve(body.scope, body.node.Get("$ref").String()); err == nil {
		r.typeAt(target)
		r.inline[body.node] = nil
	} else {
		r.define(body, r.derivedClaim("body"))
	}
}

// definePaths names bodies after their operation's id or, where it has none, after the words that describe gives.
func (o *outline) definePaths(items map[string]*openapi3.PathItem, describe func(method, key string) string) {
	for _, key := range slices.Sorted(maps.Keys(items)) {
		operations := items[key].Operations()
		for _, method := range slices.Sorted(maps.Keys(operations)) {
			operation := operations[method]
			o.defineOperation(operation, cmp.Or(operation.OperationID, describe(strings.ToLower(method), key)))
		}
	}
}

func (o *outline) defineOperation(operation *openapi3.Operation, name string) {
	if request := operation.RequestBody; request != nil {
		o.defineContent(request.Value.Content, name, "Request")
	}
	responses := operation.Responses.Map()
	statuses := slices.Sorted(maps.Keys(responses))
	success := slices.IndexFunc(statuses, func(status string) bool { return strings.HasPrefix(status, "2") })
	for i, status := range statuses {
		owner := name
		if i != success {
			owner += " " + status
		}
		o.defineContent(responses[status].Value.Content, owner, "Response")
	}
	for _, event := range slices.Sorted(maps.Keys(operation.Callbacks)) {
		o.definePaths(operation.Callbacks[event].Value.Map(), func(_, _ string) string { return name + " " + event })
	}
}

// defineContent defines a body's schemas. JSON comes first, and a different schema after it is named for its media type.
func (o *outline) defineContent(content openapi3.Content, owner, role string) {
	var seen []any
	for _, mediaType := range jsonFirst(content) {
		for _, stub := range []*openapi3.SchemaRef{content[mediaType].Schema, content[mediaType].ItemSchema} {
			b, ok := o.body(stub)
			if !ok {
				continue
			}
			value := b.node.Value()
			if slices.ContainsFunc(seen, func(other any) bool { return reflect.DeepEqual(value, other) }) {
				o.reader.inline[b.node] = nil
				continue
			}
			name := strings.TrimSuffix(strings.TrimSuffix(o.reader.Pascal(cmp.Or(b.shared, owner)), role+"Body"), role)
			if seen != nil {
				name += o.reader.Pascal(strings.TrimPrefix(mediaType[strings.Index(mediaType, "/")+1:], "x-www-"))
			}
			seen = append(seen, value)
			c := o.reader.derivedClaim(name + role)
			c.candidates = append(c.candidates, c.candidates[0]+"Body")
			if d := o.reader.define(b.fileNode, c); d.claim.rank == derived {
				d.Body = true
			}
		}
	}
}

func jsonFirst(content openapi3.Content) []string {
	var json, others []string
	for _, mediaType := range slices.Sorted(maps.Keys(content)) {
		if strings.Contains(mediaType, "json") {
			json = append(json, mediaType)
		} else {
			others = append(others, mediaType)
		}
	}
	return append(json, others...)
}
