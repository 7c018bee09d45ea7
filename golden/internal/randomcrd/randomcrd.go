// Package randomcrd makes CRDs that an API server admits and that no one would write, with objects to try on them.
package randomcrd

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand"
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

type object = map[string]any

type generator struct {
	*rand.Rand
	// made holds the schemas so far. They come back with small changes, which sharing must not overlook.
	made *[]object
}

func (g generator) oneIn(n int) bool { return g.Intn(n) == 0 }

func pick[T any](g generator, from ...T) T { return from[g.Intn(len(from))] }

// Files writes the CRDs of a seed to one file and their objects to another, and gives the paths.
func Files(t *testing.T, seed int64) (crds, objects string) {
	t.Helper()
	definitions, examples := group(seed)
	return write(t, definitions), write(t, examples)
}

// Cases writes the CRDs of a seed to a file, and gives its path and the judge's cases for them.
func Cases(t *testing.T, seed int64) (string, []harness.Case) {
	t.Helper()
	path, objects := Files(t, seed)
	cases := harness.Judge(t, path, objects, 1, 40)
	for i := range cases {
		cases[i].Kind = strings.ReplaceAll(cases[i].Kind, "-", "") // as the targets name it
	}
	return path, cases
}

// yamlEscapes covers what JSON leaves bare and YAML does not take for itself.
var yamlEscapes = strings.NewReplacer("\ufeff", `\ufeff`, "\u0085", `\u0085`)

func write(t *testing.T, documents []object) string {
	t.Helper()
	var stream strings.Builder
	for _, document := range documents {
		stream.WriteString("---\n")
		harness.Must(t, json.NewEncoder(&stream).Encode(document))
	}
	path := filepath.Join(t.TempDir(), "random.yaml")
	harness.WriteFile(t, path, yamlEscapes.Replace(stream.String()))
	return path
}

// group makes CRDs of one group and version, and objects that may fit them.
func group(seed int64) (crds, objects []object) {
	const count, objectsPerKind = 12, 30
	g := generator{rand.New(rand.NewSource(seed)), new([]object)}
	group := fmt.Sprintf("%s.seed%d.%s", pick(g, groupLabels...), seed, pick(g, groupLabels...))
	version := pick(g, "v1", pick(g, versions...))
	taken := map[string]bool{}
	for len(crds) < count {
		kind := pick(g, kinds...)
		if taken[strings.ToLower(kind)] {
			continue
		}
		root := g.root()
		crd := definition(group, version, kind, root)
		if !admits(crd) {
			continue
		}
		crds, taken[strings.ToLower(kind)] = append(crds, crd), true
		for range objectsPerKind {
			o := g.fields(root)
			o["apiVersion"], o["kind"], o["metadata"] = group+"/"+version, kind, object{"name": pick(g, "a", "web", "b-2")}
			objects = append(objects, o)
		}
	}
	return crds, objects
}

func (g generator) root() object {
	root := g.object(2)
	spec := g.object(3)
	member(root, "properties")["spec"] = spec
	g.describeHead(root)
	if g.oneIn(8) {
		root[preserve] = true
	}
	if g.oneIn(8) {
		g.combine(root, root, 1)
	}
	if g.oneIn(5) {
		g.validate(root)
	}
	return root
}

// describeHead declares some of the fields that a resource has in any case.
func (g generator) describeHead(s object) {
	text := func() object {
		text := object{"type": "string"}
		g.decorate(text)
		return text
	}
	metadata := object{"type": "object", "properties": object{pick(g, "name", "generateName"): text()}}
	head := object{"apiVersion": object{"type": "string"}, "kind": object{"type": "string"}, "metadata": pick(g, object{"type": "object"}, metadata)}
	if s[embedded] == true {
		head["apiVersion"], head["kind"] = text(), text()
		if g.oneIn(2) {
			member(metadata, "properties")["labels"] = object{"type": "object", "additionalProperties": text()}
		}
	}
	for _, name := range keys(head) {
		if g.oneIn(3) {
			member(s, "properties")[name] = head[name]
		}
	}
}

func definition(group, version, kind string, root object) object {
	plural := strings.ToLower(kind) + "s"
	return object{
		"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
		"metadata": object{"name": plural + "." + group},
		"spec": object{
			"group": group, "scope": "Namespaced", "names": object{"kind": kind, "plural": plural},
			"versions": []any{object{"name": version, "served": true, "storage": true, "schema": object{"openAPIV3Schema": root}}},
		},
	}
}

func admitsProperty(s object) bool {
	return admits(definition("example.com", "v1", "Trial", object{"type": "object", "properties": object{"spec": s}}))
}

// admits reports whether the API server would create a CRD.
func admits(crd object) bool {
	var external v1.CustomResourceDefinition
	var internal apiextensions.CustomResourceDefinition
	data, err := json.Marshal(crd)
	if err != nil || json.Unmarshal(data, &external) != nil {
		return false
	}
	v1.SetDefaults_CustomResourceDefinition(&external)
	return v1.Convert_v1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(&external, &internal, nil) == nil &&
		len(validation.ValidateCustomResourceDefinition(context.Background(), &internal)) == 0
}
