// Package plainschema converts CRDs to JSON Schema in the plain way that kubeconform's users do, for comparison:
// each version's schema is copied as it is, and objects that declare properties are closed.
package plainschema

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/judge"
)

// Location gives kubeconform's -schema-location for a folder that [Write] or --emit jsonschema filled.
// With that as its only location, kubeconform reads nothing but local files.
func Location(dir string) string {
	return filepath.Join(dir, "{{.Group}}", "{{.ResourceKind}}_{{.ResourceAPIVersion}}.json")
}

// Write converts each CRD in the files or folders, to <group>/<kind>_<version>.json under dir.
func Write(t testing.TB, dir string, crds ...string) {
	t.Helper()
	for _, root := range crds {
		harness.Must(t, judge.EachDocument(root, func(_ string, crd map[string]any) error {
			versions, _ := member(crd, "spec", "versions").([]any)
			for _, version := range versions {
				schema := member(version, "schema", "openAPIV3Schema")
				convert(member(schema, "properties")) // the root stays open
				text, err := json.MarshalIndent(schema, "", "  ")
				if err != nil {
					return err
				}
				name := fmt.Sprintf("%s/%s_%s.json", member(crd, "spec", "group"), member(crd, "spec", "names", "kind"), member(version, "name"))
				harness.WriteFile(t, filepath.Join(dir, strings.ToLower(name)), string(text)+"\n")
			}
			return nil
		}))
	}
}

func member(value any, keys ...string) any {
	for _, key := range keys {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	return value
}

// convert changes the schemas of an object's properties, and all those inside them.
func convert(properties any) {
	schemas, _ := properties.(map[string]any)
	for _, schema := range schemas {
		convertSchema(schema)
	}
}

func convertSchema(value any) {
	schema, ok := value.(map[string]any)
	if !ok {
		return
	}
	if schema["format"] == "int-or-string" {
		clear(schema)
		schema["oneOf"] = []any{map[string]any{"type": "string"}, map[string]any{"type": "integer"}}
	}
	convert(schema["properties"])
	convertSchema(schema["items"])
	convertSchema(schema["additionalProperties"])
	if schema["properties"] != nil && schema["additionalProperties"] == nil {
		schema["additionalProperties"] = false
	}
}
