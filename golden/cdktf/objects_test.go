package cdktf_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

type fields = map[string]any

// An object is a manifest as a user would write it for its construct.
type object struct {
	construct
	origin   string
	manifest fields
}

func (o object) metadata() fields { return o.manifest["metadata"].(fields) }

// object drops status, nulls and the metadata that the server sets, and fits the namespace to the kind's scope.
func (c constructs) object(t *testing.T, origin string, document fields) object {
	t.Helper()
	class, ok := c[fmt.Sprint(document["apiVersion"], " ", document["kind"])]
	if !ok {
		t.Fatalf("%s: no construct for %v %v", origin, document["apiVersion"], document["kind"])
	}
	o := object{class, origin, withoutNulls(document).(fields)}
	delete(o.manifest, "status")
	if _, ok := o.manifest["metadata"].(fields); !ok {
		o.manifest["metadata"] = fields{}
	}
	maps.DeleteFunc(o.metadata(), func(key string, _ any) bool {
		return !slices.Contains([]string{"name", "generateName", "namespace", "labels", "annotations", "finalizers", "ownerReferences"}, key)
	})
	if o.metadata()["name"] == nil && o.metadata()["generateName"] == nil {
		o.metadata()["name"] = "example"
	}
	if namespace := o.metadata()["namespace"]; class.scope == "Cluster" {
		delete(o.metadata(), "namespace")
	} else if namespace == nil || namespace == "" {
		o.metadata()["namespace"] = "default"
	}
	return o
}

func withoutNulls(value any) any {
	switch value := value.(type) {
	case []any:
		items := []any{}
		for _, item := range value {
			if item != nil {
				items = append(items, withoutNulls(item))
			}
		}
		return items
	case fields:
		members := fields{}
		for key, member := range value {
			if member != nil {
				members[key] = withoutNulls(member)
			}
		}
		return members
	}
	return value
}

func hasNull(value any) bool { return !cmp.Equal(value, withoutNulls(value)) }

func readDocuments(t *testing.T, path string) []fields {
	var documents []fields
	for _, text := range regexp.MustCompile(`(?m)^---$`).Split(harness.ReadFile(t, path), -1) {
		var document fields
		harness.Must(t, yaml.Unmarshal([]byte(text), &document))
		if document != nil {
			documents = append(documents, document)
		}
	}
	return documents
}

// writeObjects writes objects.ts, which has each manifest as a literal: typed, or else cast so that it compiles anyway.
func (p project) writeObjects(typed, cast []object) {
	var imports, list strings.Builder
	modules := map[string]int{}
	for i, o := range slices.Concat(typed, cast) {
		if modules[o.module] == 0 {
			modules[o.module] = len(modules) + 1
			fmt.Fprintf(&imports, "import * as m%d from %q;\n", modules[o.module], o.module)
		}
		literal := strings.ReplaceAll(encode(p.t, o.manifest), `"__proto__":`, `["__proto__"]:`)
		if i >= len(typed) {
			literal = "JSON.parse(" + encode(p.t, encode(p.t, o.manifest)) + ")"
		}
		fmt.Fprintf(&list, "objects.push((scope, id) => new m%d.%s(scope, id, { manifest: %s }));\n", modules[o.module], o.class, literal)
	}
	p.write("objects.ts", imports.String()+"import type { Make } from \"./synth.js\";\nexport const objects: Make[] = [];\n"+list.String())
}

// An outcome is what testdata/each.ts makes of one object.
type outcome struct {
	Manifest fields
	Error    string
	// Substitutions counts the values that were replaced by a reference in turn, and Refused lists where synth then failed.
	Substitutions int
	Refused       []string
}

var escapeSyntax = regexp.MustCompile(`\$\{\\"([$%]+|__proto__|_children)\\"\}`)

// synthesize runs testdata/each.ts, and undoes the escapes in what that prints.
func (p project) synthesize() []outcome {
	return decode[[]outcome](p.t, escapeSyntax.ReplaceAllString(p.run("each"), "$1"))
}

// checkOutcomes gives the number of references that were tried.
func checkOutcomes(t *testing.T, valid, invalid []object, outcomes []outcome) (substitutions int) {
	t.Helper()
	for i, o := range valid {
		if got := outcomes[i]; got.Error != "" || len(got.Refused) > 0 {
			t.Errorf("%s: %s%.600s", o.origin, got.Error, got.Refused)
		} else if !cmp.Equal(o.manifest, got.Manifest) {
			t.Errorf("%s: -written +synthesised\n%s", o.origin, cmp.Diff(o.manifest, got.Manifest))
		}
		substitutions += outcomes[i].Substitutions
	}
	for i, o := range invalid {
		if got := outcomes[len(valid)+i]; !strings.Contains(got.Error, "cannot be applied") {
			t.Errorf("%s: synth should refuse %.600s, and gives %q", o.origin, encode(t, o.manifest), got.Error)
		}
	}
	return substitutions
}
