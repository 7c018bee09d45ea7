package zod_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// TestTheManualsPackage packs the output by the page's recipe, and runs the page's example against that package.
func TestTheManualsPackage(t *testing.T) {
	library := zod4.folder(t, "library")
	want := harness.SavePage(t, "zod.md", library)
	zod4.generate(t, filepath.Join(library, "src"), harness.Repo("examples", "coop", "crd.yaml"))
	harness.Run(t, library, "npm", "pack", "--offline", "--no-update-notifier", "--cache", t.TempDir())

	user := zod4.folder(t, "user")
	installed := filepath.Join(user, "node_modules", "@acme", "crds")
	harness.Must(t, os.MkdirAll(installed, 0o755))
	harness.Run(t, installed, "tar", "--strip-components=1", "-xzf", filepath.Join(library, "acme-crds-1.0.0.tgz"))
	imports := strings.NewReplacer("./src/", "@acme/crds/", `/index.js"`, `"`, `.js"`, `"`)
	harness.WriteFile(t, filepath.Join(user, "example.ts"), imports.Replace(harness.ReadFile(t, filepath.Join(library, "example.ts"))))
	// A user's own declarations must be able to name the types of what it derives.
	harness.WriteFile(t, filepath.Join(user, "derived.ts"), `import { CoopSchema } from "@acme/crds/example.com/v1";
export const form = CoopSchema.pick({ spec: true }), labels = CoopSchema.shape.metadata.unwrap().shape.labels;`)
	compile(t, user, harness.TypeScript7, strictest, map[string]any{"noEmit": false, "types": []string{"node"}})
	if got := harness.Run(t, user, "node", "example.js").Stdout; got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}
