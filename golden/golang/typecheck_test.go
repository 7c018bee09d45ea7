package golang_test

import (
	"go/ast"
	"go/format"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// A typeChecker tells whether generated packages compile, in a fraction of the compiler's time.
type typeChecker struct {
	positions *token.FileSet
	config    types.Config
}

func newTypeChecker(t *testing.T) typeChecker {
	t.Helper()
	exports := map[string]string{}
	lookup := func(importPath string) (io.ReadCloser, error) {
		if exports[importPath] == "" {
			listed := harness.Run(t, harness.Repo("golden"), "go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}", importPath)
			for line := range strings.Lines(listed.Stdout) {
				name, file, _ := strings.Cut(strings.TrimSpace(line), " ")
				exports[name] = file
			}
		}
		return os.Open(exports[importPath])
	}
	positions := token.NewFileSet()
	// The docs promise that the output needs no newer Go than this.
	return typeChecker{positions, types.Config{GoVersion: "go1.24", Importer: importer.ForCompiler(positions, "gc", lookup)}}
}

// check takes the content of files by their paths.
func (c typeChecker) check(t *testing.T, label string, files map[string]string) {
	t.Helper()
	folders := map[string][]string{}
	for name := range files {
		folders[path.Dir(name)] = append(folders[path.Dir(name)], name)
	}
	if len(folders) == 0 {
		t.Errorf("%s has no Go file", label)
	}
	for folder, names := range folders {
		var syntax []*ast.File
		for _, name := range names {
			file, err := parser.ParseFile(c.positions, path.Join(label, name), files[name], parser.SkipObjectResolution)
			harness.Must(t, err)
			syntax = append(syntax, file)
		}
		if _, err := c.config.Check(folder, c.positions, syntax, nil); err != nil {
			t.Error(err)
		}
	}
}

func checkFormatting(t *testing.T, files map[string]string) {
	t.Helper()
	for name, content := range files {
		if formatted, err := format.Source([]byte(content)); err != nil || string(formatted) != content {
			t.Errorf("%s is not as gofmt would write it (%v)", name, err)
		}
	}
}
