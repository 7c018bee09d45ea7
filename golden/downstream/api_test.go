package downstream

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/upstream"
)

// A probe is a Go file that uses every exported type, field and constant of its package, one on each line.
type probe struct {
	text string
	// names holds what each line uses.
	names map[int]string
}

func newProbe(t *testing.T, files []string) probe {
	var pkg string
	imports, uses := map[string]string{}, map[string]string{}
	for _, text := range files {
		file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
		harness.Must(t, err)
		pkg = file.Name.Name
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.ImportSpec:
				name := path.Base(strings.Trim(node.Path.Value, `"`))
				if node.Name != nil {
					name = node.Name.Name
				}
				imports[name] = node.Path.Value
			case *ast.ValueSpec:
				if name := node.Names[0]; name.IsExported() {
					uses[name.Name] = "var _ = " + name.Name
				}
			case *ast.TypeSpec:
				addTypeUses(uses, node)
			}
			_, isFunction := node.(*ast.FuncDecl)
			return !isFunction
		})
	}
	lines, all := []string{"package " + pkg}, strings.Join(slices.Collect(maps.Values(uses)), "\n")
	for name, importPath := range imports {
		if regexp.MustCompile(`\b` + name + `\.[A-Z]`).MatchString(all) {
			lines = append(lines, "import "+name+" "+importPath)
		}
	}
	p := probe{names: map[int]string{}}
	for name, use := range uses {
		lines = append(lines, use)
		p.names[len(lines)] = name
	}
	p.text = strings.Join(lines, "\n") + "\n"
	return p
}

func addTypeUses(uses map[string]string, spec *ast.TypeSpec) {
	if !spec.Name.IsExported() {
		return
	}
	uses[spec.Name.Name] = "var _ " + spec.Name.Name
	structure, isStruct := spec.Type.(*ast.StructType)
	for i := 0; isStruct && i < len(structure.Fields.List); i++ {
		field := structure.Fields.List[i]
		fieldType := types.ExprString(field.Type)
		name := fieldType[strings.LastIndexAny(fieldType, "*.")+1:]
		if len(field.Names) > 0 {
			name = field.Names[0].Name
		}
		if token.IsExported(name) {
			uses[spec.Name.Name+"."+name] = fmt.Sprintf("var _ *%s = &new(%s).%s", fieldType, spec.Name.Name, name)
		}
	}
}

var compilerError = regexp.MustCompile(`(?m)^(?:\./)?(\S+)/probe\.go:(\d+):`)

// failingProbes compiles the probes in their packages, and gives "package name" for each use that fails.
func failingProbes(t *testing.T, dir string, probes map[string]probe) []string {
	for pkg, p := range probes {
		harness.WriteFile(t, filepath.Join(dir, pkg, "probe.go"), p.text)
	}
	var failing []string
	for pkg, p := range probes {
		if generated, _ := filepath.Glob(filepath.Join(dir, pkg, "*.go")); len(generated) == 1 {
			for _, name := range p.names { // the package is gone
				failing = append(failing, pkg+" "+name)
			}
			continue
		}
		cmd := exec.Command("go", "build", "-gcflags=-e", "./"+pkg)
		cmd.Dir = dir
		result := harness.Try(t, cmd)
		matches := compilerError.FindAllStringSubmatch(result.Stderr, -1)
		if result.Code != 0 && matches == nil {
			t.Fatal(result.Stderr)
		}
		for _, match := range matches {
			line, _ := strconv.Atoi(match[2])
			failing = append(failing, pkg+" "+p.names[line])
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(failing)))
}

// checkAPI generates from one source, and updates to another. What no longer compiles must be what update lists.
// It gives the summary.
func checkAPI(t *testing.T, name string, sources, releases [2]string) (summary string) {
	dir := harness.WorkDir(t, "api-"+name)
	t.Setenv("CRDBIND_CACHE", t.TempDir())
	configure := func(side int) {
		harness.Must(t, os.RemoveAll(filepath.Join(dir, "crds")))
		harness.Must(t, os.Symlink(sources[side], filepath.Join(dir, "crds")))
		harness.WriteFile(t, filepath.Join(dir, "crdbind.yaml"), fmt.Sprintf("version: 1\nsources: [crds]\ntargets: [{emit: go, dir: api, options: {kubernetes: %q}}]\n", releases[side]))
	}
	configure(0)
	harness.Run(t, dir, harness.Crdbind(t), "generate")
	packages, probes, probed := map[string][]string{}, map[string]probe{}, map[string]bool{}
	for file, text := range upstream.Read(t, filepath.Join(dir, "api")) {
		packages[path.Dir(file)] = append(packages[path.Dir(file)], text)
	}
	for pkg, files := range packages {
		probes[pkg] = newProbe(t, files)
		for _, name := range probes[pkg].names {
			probed[pkg+" "+name] = true
		}
	}
	if failing := failingProbes(t, filepath.Join(dir, "api"), probes); len(failing) > 0 {
		t.Fatalf("the old release fails %s", failing)
	}

	configure(1)
	summary = harness.Run(t, dir, harness.Crdbind(t), "update", "--dry-run").Stdout
	var report struct {
		API []struct {
			Package, Name string
			New           *string
		}
	}
	harness.Must(t, json.Unmarshal([]byte(harness.Run(t, dir, harness.Crdbind(t), "update", "--format", "json").Stdout), &report))
	var listed []string
	for _, change := range report.API {
		// A type that is declared in another way still compiles, until its fields are used.
		if key := change.Package + " " + change.Name; probed[key] && (change.New == nil || strings.Contains(change.Name, ".")) {
			listed = append(listed, key)
		}
	}
	slices.Sort(listed)
	if diff := cmp.Diff(failingProbes(t, filepath.Join(dir, "api"), probes), listed); diff != "" || len(listed) == 0 {
		t.Errorf("what fails (-) is not what is listed (+):\n%s", diff)
	}
	t.Logf("%d names, of which %d fail", len(probed), len(listed))
	return summary
}

func TestUpdateListsWhatNoLongerCompiles(t *testing.T) {
	checkAPI(t, "releases", [2]string{harness.Repo("fixtures", "releases", "1"), harness.Repo("fixtures", "releases", "2")}, [2]string{"1.37", "1.37"})
}
