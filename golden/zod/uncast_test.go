package zod_test

import (
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

var annotated = regexp.MustCompile(`(?ms)^export const (\w+): [^\n]*? = /\* @__PURE__ \*/ (k\.(\w+)\(.*?\));$`)

var helperCall = regexp.MustCompile(`\bk\.\w+\(`)

// addUncast gives each annotated schema under dir a twin whose types the compiler infers, and asserts that they agree.
func addUncast(t *testing.T, dir string) {
	t.Helper()
	copyTestdata(t, dir, "uncast.ts")
	declarations := harness.ReadFile(t, testdata("uncast.ts"))
	inferring := func(call string) string {
		if regexp.MustCompile(`(?m)^export declare const (.*, )?` + strings.Trim(call[1:], ".(") + `:`).MatchString(declarations) {
			return "uncast" + call[1:]
		}
		return call
	}
	twins := 0
	harness.Must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".ts" {
			return err
		}
		source := harness.ReadFile(t, path)
		var added strings.Builder
		for _, match := range annotated.FindAllStringSubmatch(source, -1) {
			if name, expression, builder := match[1], match[2], match[3]; builder != "refined" && builder != "resource" {
				fmt.Fprintf(&added, "const uncast%s = %s;\n", name, helperCall.ReplaceAllStringFunc(expression, inferring))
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

// generateSamples writes the output for the inputs in testdata.
func (f flavour) generateSamples(t *testing.T, name string) string {
	dir := f.folder(t, name)
	f.generate(t, filepath.Join(dir, "testdata"), testdata("document.yaml"), testdata("corners", "input.yaml"), testdata("barn", "input.yaml"))
	return dir
}

// checkClasses fails where the type of a schema under dir offers methods that the schema does not have.
func checkClasses(t *testing.T, dir string) {
	t.Helper()
	printed := strings.TrimSpace(harness.Run(t, dir, "node", "--max-old-space-size=8192", testdata("classes.mjs")).Stdout)
	if count, err := strconv.Atoi(printed); err != nil || count == 0 {
		t.Fatalf("%.4000s", printed)
	}
	t.Logf("%s schemas have the class that their type says", printed)
}

func TestSchemasHaveTheClassOfTheirType(t *testing.T) {
	for _, f := range releases() {
		checkClasses(t, f.generateSamples(t, "classes"))
	}
}

func TestAnnotationsAreTrue(t *testing.T) {
	dir := zod4.generateSamples(t, "uncast")
	for _, fixture := range harness.Fixtures(t) {
		zod4.generate(t, filepath.Join(dir, fixture.Name), fixture.Input)
	}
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
