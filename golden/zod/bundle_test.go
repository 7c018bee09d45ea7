package zod_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// checkBundle compares the minified bytes of one kind, imported from its index, with those of a one-field schema.
func checkBundle(t *testing.T, source, pkg, kind string, most float64) {
	dir := zod4.folder(t, "bundle-"+kind)
	zod4.generate(t, filepath.Join(dir, "gen"), source)
	size := func(program string) float64 {
		harness.WriteFile(t, filepath.Join(dir, "main.ts"), program)
		return float64(len(harness.Run(t, dir, harness.Npm(t, ".bin", "esbuild"), "main.ts", "--bundle", "--minify", "--format=esm").Stdout))
	}
	least := size(`import * as z from "zod"; export const schema = z.object({ name: z.string() });`)
	ours := size(fmt.Sprintf(`export { %sSchema } from "./gen/%s/index.js";`, kind, pkg))
	if t.Logf("%s has %.0f bytes, which is %.2f times the %.0f of one field", kind, ours, ours/least, least); ours > most*least {
		t.Errorf("want at most %g times", most)
	}
}

func TestBundleOfAKindWithoutRules(t *testing.T) {
	checkBundle(t, harness.Repo("fixtures", "cases", "required-with-default", "input.yaml"), "example.com/v1", "Furnace", 1.3)
}

func TestUnusedSchemasAreShakenOut(t *testing.T) {
	const program = `export { CornerListsPortSchema } from "./gen/example.com/v1/index.js";
export { PointSchema } from "./gen/document/index.js";
`
	dir := generateInline(t, "shaking", harness.ReadFile(t, testdata("corners", "input.yaml")), program, testdata("document.yaml"))
	bundle := harness.Run(t, dir, harness.Npm(t, ".bin", "esbuild"), "main.ts", "--bundle", "--format=esm", "--external:zod").Stdout
	for line := range strings.Lines(bundle) {
		name, _, _ := strings.Cut(strings.TrimPrefix(line, "var "), " ")
		if used := "CornerListsPortSchema CornerListsPortProtocolSchema PointSchema"; strings.HasSuffix(name, "Schema") && !strings.Contains(used, name) {
			t.Errorf("the bundle holds %s", name)
		}
	}
	if !strings.Contains(bundle, "var CornerListsPortProtocolSchema") {
		t.Errorf("the bundle lacks a schema that is needed:\n%s", bundle)
	}
	t.Logf("the bundle has %d bytes, unminified and without Zod", len(bundle))
}
