package openapi

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/internal/source"
	"github.com/crdbind/crdbind/generator/model"
)

func TestSplitDocument(t *testing.T) {
	r := loadFiles(t, files{
		"api.yaml": `
openapi: 3.0.3
paths: {/pets: {$ref: "paths/pets_{id}.yaml"}}
components: {schemas: {Animal: {$ref: schemas/pet.yaml}}}`,
		"paths/pets_{id}.yaml": `
get:
  x-codeSamples: [{source: {$ref: get.sh}}, {source: {$ref: gone.sh}}]
  parameters: [{$ref: "../api.yaml#/components/parameters/gone"}]
  responses: {200: {content: {application/json: {schema: {$ref: "../my%20types.json#/Page"}}}}}`,
		"paths/get.sh":       "curl {{ not: [yaml",
		"my types.json":      "\ufeff" + `{"Page": {"items": {"$ref": "schemas/pet.yaml"}}, "Unused": {"$ref": "#/gone"}}`,
		"schemas/pet.yaml":   "$schema: http://json-schema.org/draft-07/schema#\r\nproperties: {a: {$ref: a/tag.yaml}, b: {$ref: b/tag.yaml}}\r\n",
		"schemas/a/tag.yaml": "properties: {of: {$ref: '../../api.yaml#/components/schemas/Animal'}}",
		"schemas/b/tag.yaml": "type: string",
	}, Options{}, ".")
	want(t, r.paths(), "api")
	want(t, r.names(t, "api"), "ATag Animal BTag Page")
	want(t, show(r.named(t, "api", "ATag").Schema), "?(properties=[of: Animal?])")
	want(t, r.said(), "paths/pets_{id}.yaml:3 warning[ref-broken]\npaths/pets_{id}.yaml:4 warning[ref-broken]")
}

func TestAnIDNeedsNoDownload(t *testing.T) {
	const draft = "$schema: https://json-schema.org/draft/2020-12/schema\n"
	r := loadFiles(t, files{
		"order.yaml":     draft + "$id: https://example.com/order\nproperties: {a: {$ref: line.yaml}, b: {$ref: 'https://example.com/money#cents'}}",
		"line.yaml":      "type: string",
		"lib/money.yaml": draft + "$id: https://example.com/money\n$defs: {Cents: {$anchor: cents, type: integer}}",
	}, Options{}, ".")
	want(t, r.said(), "")
	want(t, show(r.named(t, "order", "Root").Schema), "?(properties=[a: Line, b: Cents])")
}

func TestBadReferences(t *testing.T) {
	for _, c := range []struct{ schema, want, message string }{
		{`{$ref: "@A"}`, "api.yaml:4 error[ref-cycle] A", "A -> A"},
		{`{allOf: [{$ref: "@B"}]}`, "api.yaml:5 error[ref-cycle] B", "A -> B -> A"},
		{`{items: {$ref: "@B"}}`, "", ""},
		{`{items: {$ref: "@C"}}`, "api.yaml:4 error[ref-not-found] A[]", `no "C"`},
		{`{$ref: gone.yaml}`, "api.yaml:4 error[ref-not-found] A", "gone.yaml does not exist"},
		{`{$ref: .}`, "api.yaml:4 error[ref-not-found] A", "not a regular file"},
		{`{$ref: bad.yaml}`, "bad.yaml:1 error[syntax]", ""},
		{`{$ref: "https://example.com/a.yaml"}`, "api.yaml:4 error[ref-remote] A", "--allow-remote-refs"},
	} {
		text := components("3.1.0", "A: "+c.schema, `B: {$ref: "@A"}`)
		r := loadFiles(t, files{"api.yaml": text, "bad.yaml": "a: [b"}, Options{}, "api.yaml")
		if want(t, r.said(), c.want); c.want != "" && !strings.Contains(r.diagnostics[0].Message, c.message) {
			t.Errorf("%q does not say %q", r.diagnostics[0].Message, c.message)
		}
	}
}

func TestUnwantedSchemasDoNotFailARun(t *testing.T) {
	text := components("3.1.0", `A: {items: {$ref: "@B"}}`, `B: {}`, `C: {$ref: gone.yaml, typo: 1}`, `D: {$ref: "@D"}`)
	r := loadFiles(t, files{"api.yaml": text}, Options{KeepsType: func(_ *model.Package, t *model.Type) bool { return t.Name == "A" }}, "api.yaml")
	want(t, r.names(t, "api"), "A B")
	want(t, r.said(), "api.yaml:6 warning[ref-broken] C")
}

func TestRemoteReferences(t *testing.T) {
	var requests atomic.Int64
	served := files{"/pet.yaml": "properties: {tag: {$ref: tag.yaml}}", "/tag.yaml": "type: string", "/local.yaml": "$ref: file:///api.yaml"}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1); served[r.URL.Path] == "" {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = w.Write([]byte(served[r.URL.Path]))
	}))
	defer server.Close()
	load := func(name string, allow bool) result {
		text := components("3.1.0", `A: {items: {$ref: "`+server.URL+name+`"}}`)
		return loadFiles(t, files{"api.yaml": text}, Options{AllowRemoteRefs: allow}, "api.yaml")
	}

	if want(t, load("/pet.yaml", false).said(), "api.yaml:4 error[ref-remote] A[]"); requests.Load() > 0 {
		t.Error("a URL was followed without leave")
	}
	want(t, load("/pet.yaml", true).names(t, "api"), "A Pet Tag")
	want(t, load("/gone.yaml", true).said(), "api.yaml:4 error[ref-not-found] A[]")
	want(t, load("/local.yaml", true).said(), server.URL+"/local.yaml:1 error[ref-not-found] local")
}

// FuzzLoad has no folder and allows no download, so its references reach only its own text.
func FuzzLoad(f *testing.F) {
	f.Add(components("3.1.0", append([]string{`A: {$ref: "@Base", oneOf: [{$ref: "@Cat"}, {$ref: "@Dog"}], discriminator: {propertyName: kind}}`}, others...)...))
	f.Add(`{"$id": "a", "$dynamicAnchor": "n", "items": {"$dynamicRef": "#n"}, "$defs": {"b": {"$id": "b", "not": {"$ref": "a#/items"}}}}`)
	f.Add(`{swagger: "2.0", paths: {/a: {post: {parameters: [{in: body, schema: {type: [string, array]}}], responses: {200: {schema: {}}}}}}}`)
	f.Add(`{openapi: 3.2.0, paths: {/a: {post: {callbacks: {c: {u: {$ref: "#/paths/~1a"}}}, requestBody: {content: {a/b: {schema: {}}}}}}}}`)
	f.Add(kindsDocument("io.k8s.api.apps.v1.Job", `{type: object, default: {}}`))
	f.Fuzz(func(t *testing.T, text string) {
		_ = document.Read("fuzz", []byte(text), func(d document.Document) {
			packages, _ := Load(t.Context(), []Input{{source.File{Name: "fuzz"}, d}}, Options{Closed: true})
			for _, p := range packages {
				seen := map[string]bool{}
				for _, named := range model.Reachable(p.Types...) {
					if !identifierForm.MatchString(named.Name) || seen[named.Name] {
						t.Errorf("%q is no identifier, or is used twice", named.Name)
					}
					seen[named.Name] = named.Schema.Resolved() != nil
				}
				if len(seen) != len(p.Types) {
					t.Errorf("%s refers to a type that it does not hold", p.Path)
				}
			}
		})
	})
}
