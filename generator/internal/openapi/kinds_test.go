package openapi

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/generator/model"
)

// kindsDocument gives a document whose kind apps/v1/Job has the given name and spec.
func kindsDocument(name, spec string) string {
	return components("3.0.0",
		name+`: {type: object, x-kubernetes-group-version-kind: [{group: apps, version: v1, kind: Job}], properties: {`+
			`metadata: {allOf: [{$ref: "@`+model.ObjectMeta+`"}], default: {}}, spec: `+spec+`}}`,
		model.ObjectMeta+`: {type: object, properties: {name: {type: string}, creationTimestamp: {type: string}}}`)
}

func TestAKindTakesTheNullCreationTimeThatClientsWrite(t *testing.T) {
	r := loadText(t, kindsDocument("Job", "{type: object}"))
	want(t, show(r.named(t, "apps/v1", "ObjectMeta").Schema), "object(properties=[creationTimestamp: string?, name: string])")
	want(t, show(r.named(t, "api", "ObjectMeta").Schema), "object(properties=[creationTimestamp: string, name: string])")
}

func TestKinds(t *testing.T) {
	text, err := os.ReadFile("../../../fixtures/documents/aviary.yaml")
	must(t, err)
	r := loadText(t, string(text))
	want(t, r.said(), "")
	want(t, r.paths(), "api birds.example.com/v1 core/v1")
	describe := func(k *model.Kind) string {
		return fmt.Sprint(k.ID(), " ", k.Plural, " ", k.Scope, " ", k.StatusSubresource)
	}
	want(t, describe(r.pkg(t, "birds.example.com/v1").Kinds[0]), "birds.example.com/v1/Perch perches Namespaced true")
	want(t, describe(r.pkg(t, "core/v1").Kinds[0]), "core/v1/Flock flocks Cluster false")

	const birds = "birds.example.com/v1"
	want(t, r.names(t, birds), "IntOrString ObjectMeta Perch Quantity RawExtension Spec")
	want(t, show(r.named(t, birds, "Perch").Schema.Property("kind")), "string(enum=[Perch])")
	want(t, show(r.named(t, birds, "Spec").Schema), "object(properties=[decoration: RawExtension, load: Quantity, owner: string?, "+
		"side: string(default=south), slot: IntOrString, visitors: array(items=string listType=set), wood: string] required=[wood])")
	want(t, show(r.named(t, birds, "RawExtension").Schema), "object(preserveUnknownFields)")
	want(t, show(r.named(t, birds, "IntOrString").Schema), "(intOrString)")
	want(t, r.named(t, birds, "ObjectMeta").Upstream, model.ObjectMeta)
	want(t, r.named(t, birds, "Quantity").Path, "spec.load")

	// The document's own package keeps to JSON Schema.
	want(t, show(r.named(t, "api", "BirdsV1Spec").Schema.Property("visitors")), "array(items=string)")
	want(t, show(r.named(t, "api", "Quantity").Schema), "(anyOf=[number, string])")
}

func TestAPublishedCRDKeepsItsMeaning(t *testing.T) {
	const spec = `{type: object, default: {}, x-kubernetes-validations: [{rule: "true"}], properties: {` +
		`off: {type: boolean, default: false}, bare: {type: object}, free: {x-kubernetes-preserve-unknown-fields: true}}}`
	specOf := func(name string) string {
		r := loadText(t, kindsDocument(name, spec))
		want(t, r.said(), "")
		return show(r.named(t, "apps/v1", "Job").Schema.Property("spec"))
	}
	want(t, specOf("apps.v1.Job"), "object(default=() properties=[bare: object, free: (preserveUnknownFields), off: boolean(default=false)] rules=[(rule)])")
	want(t, specOf("io.k8s.api.apps.v1.Job"), "object(properties=[bare: object(preserveUnknownFields), free: (preserveUnknownFields), off: boolean] rules=[(rule)])")
}

func TestAKindInSeveralDocuments(t *testing.T) {
	document := func(spec string) string { return kindsDocument("io.k8s.api.apps.v1.Job", spec) }
	all := files{"a.yaml": document("{type: string}"), "b.yaml": document("{type: string, description: same}"), "c.yaml": document("{type: integer}")}
	want(t, loadFiles(t, all, Options{}, "b.yaml", "a.yaml").said(), "")

	all["c.yaml"] += "paths: {/apis/apps/v1/jobs: {get: {x-kubernetes-group-version-kind: {group: apps, version: v1, kind: Job}}}}"
	r := loadFiles(t, all, Options{}, "c.yaml", "a.yaml")
	want(t, string(r.pkg(t, "apps/v1").Kinds[0].Scope), "Cluster")
	want(t, r.said(), "c.yaml:4 warning[kind-conflict] io.k8s.api.apps.v1.Job")
	want(t, r.names(t, "apps/v1"), "Job ObjectMeta")
	want(t, show(r.named(t, "apps/v1", "Job").Schema.Property("spec")), "string")
}

func TestAGroupCannotBeAPath(t *testing.T) {
	r := loadText(t, strings.Replace(kindsDocument("Job", "{}"), "group: apps", "group: ../apps", 1))
	want(t, r.paths(), "api")
	want(t, r.said(), "api.yaml:4 warning[invalid-keyword] Job")
}
