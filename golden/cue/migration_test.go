package cue

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

func TestCodeWrittenForCueGetCRDExportsTheSame(t *testing.T) {
	theirs := newOutput(t, "get-crd")
	crd := filepath.Join(t.TempDir(), "crd.yaml")
	harness.WriteFile(t, crd, strings.Replace(harness.ReadFile(t, authoringCRD), "plural: ws", "plural: ws, singular: w", 1)) // cue needs it
	get := exec.Command(harness.CUE(t), "get", "crd", crd)
	get.Dir = filepath.Join(theirs.dir, "example.com")
	harness.Must(t, os.MkdirAll(get.Dir, 0o755))
	if result := harness.Try(t, get); result.Code != 0 {
		t.Fatal(result.Stderr)
	}

	var exports []any
	for _, o := range []*output{theirs, generate(t, "migrated", "--opt", "cue.defaults=none", authoringCRD)} {
		o.author(t, `
#Base: v1.#W & {
	metadata: {namespace: *"prod" | string, labels: team: "web"}
	spec: {interval: *"15s" | string, rules: [...{timeout: *"10s" | string}]}
}
ws: [Name=string]: #Base & {metadata: name: Name}
ws: {for i, host in ["a", "b"] {(host): spec: {"host": host, port: 80 + i, rules: [{path: "/\(host)"}]}}}
ws: b: spec: interval: "1m"
hosts: [for w in ws {w.spec.host}]
kind: v1.#W.kind
spec: (v1.#W & {spec: {}}).spec & {min: 1}
`)
		result := o.command(t, "export", "./app")
		if result.Code != 0 {
			t.Fatal(result.Stderr)
		}
		exports = append(exports, decode(t, []byte(result.Stdout)))
	}
	if diff := cmp.Diff(exports[0], exports[1]); diff != "" {
		t.Error(diff)
	}
}
