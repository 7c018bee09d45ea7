package sources

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/upstream"
)

// In a pod, kubectl uses the pod's own config only if it is given no flag that overrides a config.
func TestKubectlGetsNoFlagButThePathAndIsAskedForEachPage(t *testing.T) {
	u, bin := upstream.NewUser(t), t.TempDir()
	page := func(file, next string) string {
		crd, err := yaml.YAMLToJSON([]byte(upstream.Release(t, "1")[file]))
		harness.Must(t, err)
		return fmt.Sprintf(`{"metadata": {"continue": %q}, "items": [%s]}`, next, crd)
	}
	const list = "get --raw=/apis/apiextensions.k8s.io/v1/customresourcedefinitions?"
	upstream.Files{
		"first.json": page("coop.yaml", "a+b"), "second.json": page("hen.yaml", ""),
		"kubectl": strings.Join([]string{
			`#!/bin/sh`, `cd "${0%/*}"`, `case "$*" in`,
			`'get --raw=/version') echo '{"gitVersion": "v1.34.0"}' ;;`,
			`'` + list + `limit=50') cat first.json ;;`,
			`'` + list + `continue=a%2Bb&limit=50') cat second.json ;;`,
			`*) echo "$*" >&2; exit 1 ;;`, `esac`, ``,
		}, "\n"),
	}.Write(t, bin)
	harness.Must(t, os.Chmod(filepath.Join(bin, "kubectl"), 0o755))
	u.AddToPath(bin)
	sameAsFolder(t, u, "cluster:")
}
