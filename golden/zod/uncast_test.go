package zod_test

import (
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

var annotated = regexp.MustCompile(`(?ms)^export const (\w+): [^\n]*? = /\* @__PURE__ \*/ k\.(\w+)(\(.*?\));$`)

// addUncast gives each annotated schema under dir a twin whose types the compiler infers, and asserts that they agree.
func addUncast(t *testing.T, dir string) {
	t.Helper()
	copyTestdata(t, dir, "uncast.ts")
	twins := 0
	harness.Must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".ts" {
			return err
		}
		source := harness.ReadFile(t, path)
		var added strings.Builder
		for _, match := range annotated.FindAllStringSubmatch(source, -1) {
			if name, builder, arguments := match[1], match[2], match[3]; builder != "refined" {
				fmt.Fprintf(&added, "const uncast%s = uncast.%s%s;\n", name, builder, arguments)
				fmt.Fprintf(&added, "true satisfies uncast.Agree<typeof %s, typeof uncast%[1]s>;\n", name)
				twins++
			}
		}
		if added.Len() > 0 {
			harness.WriteFile(t, path, fmt.Sprintf("%simport * as uncast from %q;\n%s", source, filepath.Join(dir, "uncast.js"), &added))
		}
		return nil
	}))
	if t.Logf("%d annotated schemas have an inferred twin", twins); twins == 0 {
		t.Fatal("no annotated schema was found")
	}
}

func TestAnnotationsAreTrue(t *testing.T) {
	dir := zod4.folder(t, "uncast")
	for _, fixture := range fixtures(t) {
		zod4.generate(t, filepath.Join(dir, fixture.Name), fixture.Input)
	}
	zod4.generate(t, filepath.Join(dir, "document"), testdata("document.yaml"))
	addUncast(t, dir)
	compile(t, dir, harness.TypeScript7)

	t.Run("a false one fails", func(t *testing.T) {
		path := filepath.Join(dir, "required-with-default", "example.com", "v1", "Furnace.ts")
		harness.WriteFile(t, path, strings.Replace(harness.ReadFile(t, path), "site: string;", "site: string;\n  extra?: string;", 1))
		result := harness.Try(t, exec.Command("node", harness.TypeScript7.Script(t), "-p", dir))
		if !strings.Contains(result.Stdout, "Furnace.ts") || !strings.Contains(result.Stdout, "stated") {
			t.Errorf("the compiler did not notice a field that only the type has:\n%s", result.Stdout)
		}
	})
}
