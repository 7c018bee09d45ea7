package openapi

import (
	"slices"
	"strings"
	"testing"
)

func TestNames(t *testing.T) {
	for _, c := range []struct{ sources, want string }{
		{"ApiResponse Pet_Owner loginFlow chat.completion 2fa", "ApiResponse Pet_Owner LoginFlow ChatCompletion Type2fa"},
		{"io.k8s.api.core.v1.Pod sensor.LogEntry Shop.Order", "Pod LogEntry ShopOrder"},
		{"io.k8s.api.core.v1.Event io.k8s.api.events.v1.Event", "CoreV1Event EventsV1Event"},
		{"Event a.b.Event", "Event BEvent"},
		{"x.core.v1.Event y.core.v1.Event", "XCoreV1Event YCoreV1Event"},
		{"Pet pet", "Pet PetDefinition"},
		{"drop-off drop_off dropOff", "DropDashOff DropUnderscoreOff DropOff"},
		{"* 名", "Star U540D"},
	} {
		t.Run(c.sources, func(t *testing.T) {
			var schemas []string
			for name := range strings.FieldsSeq(c.sources) {
				schemas = append(schemas, `"`+name+`": {}`)
			}
			for range 2 {
				var names []string
				p := loadText(t, components("3.1.0", schemas...)).pkg(t, "api")
				for name := range strings.FieldsSeq(c.sources) {
					for _, named := range p.Types {
						if named.SourceName == name {
							names = append(names, named.Name)
						}
					}
				}
				want(t, strings.Join(names, " "), c.want)
				slices.Reverse(schemas)
			}
		})
	}
}

func TestBodiesAreNamedAfterTheirOperation(t *testing.T) {
	const inline = "{description: d, content: {application/json: {schema: {type: object}}}}"
	r := loadText(t, strings.ReplaceAll(`
openapi: 3.1.0
paths:
  /pets/{id}:
    put:
      operationId: update_pet
      requestBody: {content: {application/xml: {schema: {type: object}}, text/plain: {schema: {type: string}}, application/json: {schema: {type: object}}}}
      responses: {200: INLINE, 202: INLINE, 404: {$ref: "#/components/responses/Missing"}, default: INLINE}
      callbacks:
        done: {"{$request.body#/url}": {post: {requestBody: INLINE}}}
    get:
      responses:
        200: {content: {application/json: {schema: {$ref: "#/components/schemas/UpdatePetRequest"}}}}
        206: INLINE
webhooks:
  pet-born: {post: {requestBody: INLINE}}
components:
  responses: {Missing: INLINE}
  schemas: {UpdatePetRequest: {}}
`, "INLINE", inline))
	want(t, r.said(), "")
	want(t, r.names(t, "api"), "GetPetsByID206Response MissingResponse PetBornRequest UpdatePet202Response UpdatePetDefaultResponse "+
		"UpdatePetDoneRequest UpdatePetPlainRequest UpdatePetRequest UpdatePetRequestBody UpdatePetResponse")
}

func TestSwaggerBodies(t *testing.T) {
	r := loadText(t, `
swagger: 2.0
paths:
  /files:
    parameters: [{in: body, name: b, schema: {type: array}}]
    post: {responses: {200: {schema: {type: file}}, 500: {$ref: "#/responses/oops"}}}
    put: {parameters: [{in: query, name: q}, {$ref: "#/parameters/upload"}]}
parameters: {upload: {in: body, name: b, schema: {type: object}}}
responses: {oops: {schema: {type: string}}}
`)
	want(t, r.names(t, "api"), "OopsResponse PostFilesRequest PostFilesResponse UploadRequest")
	want(t, show(r.named(t, "api", "PostFilesResponse").Schema), "string(format=binary)")
}

func TestRoot(t *testing.T) {
	for _, c := range []struct{ schema, root, want string }{
		{`{type: object, $defs: {Item: {}}}`, "", "Item Root"},
		{`{type: object, $defs: {a.v1.Job: {}}}`, "Job", "AV1Job Job"},
		{`{$ref: "#/$defs/Job", $defs: {Job: {type: object}}}`, "Job", "Job"},
		{`{properties: {port: {}, other: {$ref: "#/properties/port"}}}`, "Job", "Job Port"},
	} {
		r := loadFiles(t, files{"s.yaml": c.schema}, Options{Root: c.root}, "s.yaml")
		want(t, r.names(t, "s"), c.want)
		if p := r.pkg(t, "s"); !slices.Contains(p.Types, p.Document.Root.Ref) {
			t.Errorf("%s: the root is not among the types", c.schema)
		}
	}
}

func TestPackages(t *testing.T) {
	const schema = "{$schema: https://json-schema.org/draft/2020-12/schema, type: object}"
	all := files{
		"Pet-Store.V2.JSON": schema, "2024_q1.yaml": schema, "a/x.yaml": schema, "b/x.yaml": schema,
		"a/bare.yaml": "type: object", "a/app.yaml": "type: application",
	}
	want(t, loadFiles(t, all, Options{}, "Pet-Store.V2.JSON", "2024_q1.yaml").paths(), "api2024_q1 petstorev2")
	want(t, loadFiles(t, all, Options{}, "a", "a/x.yaml", "a/app.yaml").paths(), "x")
	want(t, loadFiles(t, all, Options{Package: "mine"}, "a/bare.yaml").paths(), "mine")
	want(t, loadFiles(t, all, Options{}, "b", "a").said(), "b/x.yaml:1 error[package-clash]")
	want(t, loadFiles(t, all, Options{Package: "../up"}, "a").said(), ":0 error[option]")
}
