// Package oracle gives values for the schemas of OpenAPI and JSON Schema documents, each with the verdict of a
// validator that shares no code with crdbind.
package oracle

import (
	"encoding/json"
	"hash/fnv"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// A Document is an OpenAPI, Swagger or JSON Schema document.
type Document struct {
	// Package is a name that no other document has.
	Package string
	// Path is the document's main file.
	Path string
	// HasKinds is set when the document also gives packages of Kubernetes kinds.
	HasKinds bool
}

// Args gives the last arguments of a crdbind command that reads the document. Each needs a run of its own.
func (d Document) Args() []string { return []string{"--package", d.Package, d.Path} }

// Documents lists the corpus's documents. CRDBIND_DOCUMENTS, a comma-separated list of packages, narrows them.
func Documents(t testing.TB) []Document {
	t.Helper()
	at := func(path string) string { return harness.Corpus(t, "openapi", filepath.FromSlash(path)) }
	all := []Document{
		argo(t),
		{"argoswagger", at("argo-workflows/swagger.json"), false},
		{"kubeswagger", at("kubernetes/swagger.json"), true},
		{"kubecore", at("kubernetes/v3/api__v1_openapi.json"), true},
		{"kubeextensions", at("kubernetes/v3/apis__apiextensions.k8s.io__v1_openapi.json"), true},
		{"kubeapps", at("kubernetes/v3/apis__apps__v1_openapi.json"), true},
		{"kubebatch", at("kubernetes/v3/apis__batch__v1_openapi.json"), true},
		{"museum", at("museum-3.1/openapi.yaml"), false},
		{"openai", at("openai-3.1/openapi.yaml"), false},
		{"kratos", at("ory-kratos-3.0/openapi.yaml"), false},
		{"petstore", at("petstore-expanded-3.0/openapi.yaml"), false},
		{"redocly", at("redocly-split-3.1/openapi.yaml"), false},
	}
	if chosen := os.Getenv("CRDBIND_DOCUMENTS"); chosen != "" {
		return slices.DeleteFunc(all, func(d Document) bool { return !slices.Contains(strings.Split(chosen, ","), d.Package) })
	}
	return all
}

// DistinctDocuments is [Documents], but outside the full matrix it leaves out the large ones whose schemas another of
// the same project has too.
func DistinctDocuments(t testing.TB) []Document {
	t.Helper()
	repeats := []string{"argoswagger", "kubeswagger", "kubecore", "kubebatch"}
	return slices.DeleteFunc(Documents(t), func(d Document) bool { return slices.Contains(repeats, d.Package) && !harness.Full() })
}

func argo(t testing.TB) Document {
	t.Helper()
	return Document{"argo", harness.Corpus(t, "openapi", "argo-workflows", "schema.json"), true}
}

// Fixtures lists the documents in fixtures/documents, which tests without a build tag may use.
func Fixtures(t testing.TB) []Document {
	t.Helper()
	paths, err := filepath.Glob(harness.Repo("fixtures", "documents", "*.yaml"))
	harness.Must(t, err)
	var all []Document
	for _, path := range paths {
		all = append(all, Document{stem(path), path, strings.Contains(harness.ReadFile(t, path), "x-kubernetes-group-version-kind")})
	}
	return all
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// An Instance is a value, and whether it is valid for a type of a document's own package.
type Instance struct {
	Package string          `json:"package"`
	Type    string          `json:"type"`
	Value   json.RawMessage `json:"value"`
	Valid   bool            `json:"valid"`
	// Origin says where the value came from or how it was spoiled, and Reason why it is not valid.
	Origin string `json:"origin"`
	Reason string `json:"reason,omitempty"`
}

// Instances makes up to so many values for each named schema of a document: a third to fit it, and the rest with
// one slip each. It leaves out those whose verdict depends on whether format is an assertion or an annotation.
// The validator is told that nullable takes null, and that Kubernetes' IntOrString and Quantity take numbers.
// For one of [Cases], it gives the values that the case has.
func Instances(t testing.TB, d Document, seed uint64, perSchema int) []Instance {
	t.Helper()
	names := typeNames(t, d)
	if written := caseValues(t, d); written != nil {
		for i := range written {
			written[i].Type = names[written[i].Type]
		}
		return written
	}
	v := newValidator(t, d.Path)
	var all []Instance
	for _, name := range slices.Sorted(maps.Keys(v.locations)) {
		if names[name] == "" {
			t.Fatalf("%s has no type for the schema %q", d.Path, name)
		}
		hash := fnv.New64()
		hash.Write([]byte(name))
		for _, instance := range v.samples(t, name, seed, hash.Sum64(), perSchema) {
			instance.Package, instance.Type = d.Package, names[name]
			all = append(all, instance)
		}
	}
	return all
}

// ArgoExamples gives Argo Workflows' JSON Schema, and the project's own examples as instances of its Root.
// The validator is told that Kubernetes' IntOrString and Quantity take numbers, so every verdict must match.
func ArgoExamples(t testing.TB) (Document, []Instance) {
	t.Helper()
	d := argo(t)
	root := newValidator(t, d.Path).schema(t, rootName)
	paths, err := filepath.Glob(filepath.Join(harness.Corpus(t, "examples", "argo-workflows"), "*.yaml"))
	harness.Must(t, err)
	var all []Instance
	for _, path := range paths {
		values, err := readValues(path)
		harness.Must(t, err)
		for _, value := range values {
			instance := root.label(t, value, filepath.Base(path))
			instance.Package, instance.Type = d.Package, rootName
			all = append(all, instance)
		}
	}
	return d, all
}

// typeNames maps the names in a document to those of its types.
func typeNames(t testing.TB, d Document) map[string]string {
	t.Helper()
	var model struct {
		Packages []struct {
			Path  string
			Types []struct{ Name, SourceName string }
		}
	}
	output := harness.Run(t, "", harness.Crdbind(t), append([]string{"inspect", "--format", "json"}, d.Args()...)...).Stdout
	harness.Must(t, json.Unmarshal([]byte(output), &model))
	names := map[string]string{}
	for _, p := range model.Packages {
		for _, named := range p.Types {
			if p.Path == d.Package {
				names[named.SourceName] = named.Name
			}
		}
	}
	return names
}
