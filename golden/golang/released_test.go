package golang_test

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

var releasedProgram = flag.String("released", "", "write testdata/released.txt anew from this build of the released crdbind")

// TestEdition1KeepsTheReleasedAPI holds the fixtures' output to each path, exported name and type that the release gave.
func TestEdition1KeepsTheReleasedAPI(t *testing.T) {
	const record = "testdata/released.txt"
	if *releasedProgram != "" {
		harness.WriteFile(t, record, strings.Join(fixtureAPI(t, *releasedProgram, true), "\n")+"\n")
	}
	current := fixtureAPI(t, harness.Crdbind(t), false)
	for line := range strings.Lines(harness.ReadFile(t, record)) {
		// The release read a $ref in place of properties as a property, which was wrong.
		if _, kept := slices.BinarySearch(current, strings.TrimSpace(line)); !kept && !strings.HasPrefix(line, "openapi-ref-as-properties-map/") {
			t.Errorf("edition 1 has lost %s", line)
		}
	}
}

// fixtureAPI lists the API in both modes of reuse. A short list leaves out of go.reuse=none what the other mode has too.
func fixtureAPI(t *testing.T, program string, short bool) []string {
	out, api := newOutput(t, "released"), map[string]bool{}
	for _, fixture := range append(fixtures(t), harness.Fixture{Name: "zoo", Input: "testdata/zoo.yaml"}) {
		for _, reuse := range []string{"kubernetes", "none"} {
			folder := path.Join(reuse, fixture.Name)
			harness.Run(t, "", program, "generate", "--emit", "go="+filepath.Join(out.dir, folder), "--opt", "go.reuse="+reuse, fixture.Input)
			for _, line := range exportedAPI(t, out.files(t, folder)) {
				if line = fixture.Name + "/" + line; reuse == "kubernetes" {
					api[line] = true
				} else if !short || !api[line] {
					api[line+" (go.reuse=none)"] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(api))
}

// exportedAPI gives a line for each file, and for each exported name and field with its type.
func exportedAPI(t *testing.T, files map[string]string) (lines []string) {
	for name, content := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, content, parser.SkipObjectResolution)
		harness.Must(t, err)
		lines = append(lines, name)
		add := func(parts ...string) { lines = append(lines, path.Dir(name)+" "+strings.Join(parts, " ")) }
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				if node.Recv != nil && node.Name.IsExported() && !strings.HasPrefix(node.Name.Name, "DeepCopy") {
					add(types.ExprString(node.Recv.List[0].Type), node.Name.Name)
				}
				return false
			case *ast.ValueSpec:
				if node.Type != nil {
					add(node.Names[0].Name, types.ExprString(node.Type), types.ExprString(node.Values[0]))
				} else if node.Names[0].IsExported() {
					add(node.Names[0].Name)
				}
			case *ast.TypeSpec:
				if node.Name.IsExported() {
					typeAPI(node, add)
				}
			}
			return true
		})
	}
	return lines
}

func typeAPI(spec *ast.TypeSpec, add func(parts ...string)) {
	structType, isStruct := spec.Type.(*ast.StructType)
	switch {
	case spec.Assign.IsValid():
		add(spec.Name.Name, "=", types.ExprString(spec.Type))
	case !isStruct || structType.Fields.List == nil:
		add(spec.Name.Name, types.ExprString(spec.Type))
	default:
		for _, field := range structType.Fields.List {
			if field.Names == nil {
				add(spec.Name.Name, "embeds", types.ExprString(field.Type))
			} else {
				add(spec.Name.Name+"."+field.Names[0].Name, types.ExprString(field.Type))
			}
		}
	}
}
