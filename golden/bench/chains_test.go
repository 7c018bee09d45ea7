//go:build corpus

package bench

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// chain writes a document in which each schema is made from the one before, as link spells it.
func chain(b *testing.B, length int, link func(previous string, i int) string) string {
	var text strings.Builder
	text.WriteString("openapi: 3.0.3\ncomponents:\n  schemas:\n    Link0: {type: object, properties: {field0: {type: string}}}\n")
	for i := 1; i < length; i++ {
		fmt.Fprintf(&text, "    Link%d: %s\n", i, link(fmt.Sprintf(`{$ref: "#/components/schemas/Link%d"}`, i-1), i))
	}
	path := filepath.Join(b.TempDir(), "chain.yaml")
	harness.WriteFile(b, path, text.String())
	return path
}

func BenchmarkAliasChain(b *testing.B) {
	for what, link := range map[string]func(string, int) string{
		"$ref":  func(previous string, _ int) string { return previous },
		"allOf": func(previous string, _ int) string { return "{allOf: [" + previous + "]}" },
	} {
		diff := func(length int) func() cost {
			path := chain(b, length, link)
			return func() cost { return run(b, "", 0, harness.Crdbind(b), "diff", path, path) }
		}
		long, short := beside(rounds, diff(15_000), diff(1_500))
		row("diff of 15,000 aliases by "+what+", CPU", long.cpu, "1,500", short.cpu, "s", 12)
	}
}

// Each level of inheritance repeats the fields of all before it, so the cost is set against the size of the output.
func BenchmarkInheritanceChain(b *testing.B) {
	link := func(previous string, i int) string {
		return fmt.Sprintf("{allOf: [%s, {properties: {field%d: {type: string}}}]}", previous, i)
	}
	deep, deepOutput := generate(b, "deep", []string{"go"}, chain(b, 300, link))
	shallow, shallowOutput := generate(b, "shallow", []string{"go"}, chain(b, 30, link))
	long, short := beside(rounds, deep, shallow)
	row("go, 300 levels of inheritance, CPU for each MB of output", long.cpu/megabytes(b, deepOutput), "30 levels", short.cpu/megabytes(b, shallowOutput), "s", 1)
	row("go, 300 levels of inheritance, CPU", long.cpu, "30 levels", short.cpu, "s", 0)
}
