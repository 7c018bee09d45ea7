package judge

import (
	"context"
	"encoding/json"
	"maps"
	"math/rand"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/install"
	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/registry/customresourcedefinition"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"
)

// mostMutatedBytes keeps the output small: a larger CRD is judged only as it is.
const mostMutatedBytes = 150_000

// definitions gives the create of a CRD, and of up to limit copies with one change.
func definitions(origin string, crd map[string]any, limit int, random *rand.Rand) []Request {
	const apiVersion, kind = "apiextensions.k8s.io/v1", "CustomResourceDefinition"
	if crd["apiVersion"] != apiVersion || crd["kind"] != kind {
		return nil
	}
	all := []Request{{apiVersion, kind, origin, "", crd, nil, CreateDefinition(crd)}}
	if data, _ := json.Marshal(crd); len(data) > mostMutatedBytes || !all[0].Accept {
		return all
	}
	m := mutator{Rand: random}
	for range limit {
		mutant, edits := runtime.DeepCopyJSON(crd), changes{}
		m.definition(edits, mutant)
		what := pick(m, slices.Sorted(maps.Keys(edits))...)
		c := pick(m, edits[what]...)
		c.apply()
		if answer, answered := tryDefinition(mutant); answered {
			all = append(all, Request{apiVersion, kind, origin, what + " at " + c.path, mutant, nil, answer})
		}
	}
	return all
}

// tryDefinition gives no answer where the server's code panics, as it does on some rules inside a field with no type.
func tryDefinition(crd map[string]any) (answer Answer, answered bool) {
	defer func() { answered = recover() == nil }()
	return CreateDefinition(crd), true
}

// CreateDefinition gives the answer to the create of a CRD.
func CreateDefinition(object map[string]any) Answer {
	scheme := runtime.NewScheme()
	install.Install(scheme)
	var external v1.CustomResourceDefinition
	var crd apiextensions.CustomResourceDefinition
	err := runtime.DefaultUnstructuredConverter.FromUnstructured(object, &external)
	if err == nil {
		scheme.Default(&external)
		err = scheme.Convert(&external, &crd, nil)
	}
	if err == nil {
		rest.WipeObjectMetaSystemFields(&crd)
		rest.FillObjectMetaSystemFields(&crd)
		err = rest.BeforeCreate(customresourcedefinition.NewStrategy(scheme), request.WithNamespace(context.Background(), ""), &crd)
	}
	return newAnswer(err, nil)
}

// set adds a change that gives key one of the values, where nil removes it.
func (m mutator) set(all changes, what, path string, object map[string]any, key string, values ...any) {
	all.add(what, path, func() {
		if object[key] = pick(m, values...); object[key] == nil {
			delete(object, key)
		}
	})
}

func (m mutator) definition(all changes, crd map[string]any) {
	spec := crd["spec"].(map[string]any)
	names := spec["names"].(map[string]any)
	m.set(all, "names", "spec", spec, "group", "other.example.com", "nodot")
	m.set(all, "names", "spec", spec, "scope", "Cluster", "namespaced", nil)
	m.set(all, "names", "spec.names", names, "shortNames", []any{"ok"}, []any{"Not_OK"})
	m.set(all, "names", "metadata", crd["metadata"].(map[string]any), "annotations", nil)
	for _, item := range spec["versions"].([]any) {
		version := item.(map[string]any)
		at := version["name"].(string)
		m.set(all, "version", at, version, "storage", true, false)
		m.set(all, "version", at, version, "name", "v9", "V9", "v1.0")
		m.set(all, "version", at, version, "selectableFields", []any{map[string]any{"jsonPath": pick(m, ".spec.nope", ".spec", ".kind")}})
		m.set(all, "version", at, version, "additionalPrinterColumns",
			[]any{map[string]any{"name": "Size", "type": pick(m, "string", "text"), "jsonPath": pick(m, ".spec.size", "spec.size")}})
		m.schemaNode(all, at, version["schema"].(map[string]any)["openAPIV3Schema"].(map[string]any))
	}
}

func (m mutator) schemaNode(all changes, path string, s map[string]any) {
	rule := func(texts ...string) any { return []any{map[string]any{"rule": pick(m, texts...)}} }
	m.set(all, "type", path, s, "type", nil, "string", "object", "int")
	m.set(all, "default", path, s, "default", "text", int64(-1), true, []any{}, map[string]any{}, map[string]any{"zzUnknown": "x"})
	m.set(all, "nullable", path, s, "nullable", true)
	m.set(all, "combinator", path, s, "anyOf", []any{map[string]any{"type": "string"}}, []any{map[string]any{"required": []any{"name"}}})
	m.set(all, "rule", path, s, "x-kubernetes-validations", rule("self == oldSelf", "self > 3", "size(self) > 0", "has(self.name)", "self +"))
	switch s["type"] {
	case "string":
		m.set(all, "pattern", path, s, "pattern", "^[a-z]+$", "^(?!x)", "[")
		m.set(all, "costly rule", path, s, "x-kubernetes-validations", rule("self.matches('^[a-z]+$')", "self.split('.').all(p, p.size() < 9)", "isURL(self)"))
	case "array":
		m.set(all, "list", path, s, "x-kubernetes-list-type", "set", "map", "atomic", nil)
		m.set(all, "list", path, s, "uniqueItems", true)
		m.set(all, "costly rule", path, s, "x-kubernetes-validations", rule("self.all(a, self.exists_one(b, a == b))", "self.all(a, a == a)"))
	case "object":
		m.set(all, "object", path, s, "additionalProperties", false, true, map[string]any{"type": "string"})
		m.set(all, "object", path, s, "x-kubernetes-embedded-resource", true)
	}
	for _, key := range []string{"maxItems", "maxLength", "maxProperties"} {
		if _, ok := s[key]; ok {
			m.set(all, "limit", path, s, key, nil, int64(100), int64(100_000))
		}
	}
	if items, ok := s["items"].(map[string]any); ok {
		if s["x-kubernetes-list-type"] == "map" {
			m.set(all, "map key", path, items, "required", nil)
		}
		m.schemaNode(all, path+"[]", items)
	}
	properties, _ := s["properties"].(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		if _, ok := s["x-kubernetes-validations"]; ok {
			m.set(all, "field under a rule", path+"."+name, properties, name, nil)
		}
		m.schemaNode(all, path+"."+name, properties[name].(map[string]any))
	}
}
