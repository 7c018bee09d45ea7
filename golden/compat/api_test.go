package compat

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// goAPI gives a line for each exported declaration and field of the files that match.
// An interface is one line, since a new method would break those who implement it.
func goAPI(t *testing.T, root string, include func(path string) bool) (lines []string) {
	for _, path := range filesUnder(t, root) {
		if !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || !include(path) {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(root, path), nil, parser.SkipObjectResolution)
		harness.Must(t, err)
		ast.FileExports(file)
		add := func(format string, args ...any) {
			lines = append(lines, filepath.Dir(path)+": "+fmt.Sprintf(format, args...))
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				if receiver := typesOf(node.Recv); receiver == "" || ast.IsExported(strings.TrimPrefix(receiver, "*")) {
					add("func (%s) %s(%s) (%s)", receiver, node.Name, typesOf(node.Type.Params), typesOf(node.Type.Results))
				}
				return false
			case *ast.ValueSpec:
				for i, name := range node.Names {
					add("value %s %s", name, literal(node, i))
				}
				return false
			case *ast.TypeSpec:
				describeType(node, add)
				return false
			}
			return true
		})
	}
	return lines
}

func describeType(spec *ast.TypeSpec, add func(format string, args ...any)) {
	structure, isStruct := spec.Type.(*ast.StructType)
	if !isStruct {
		add("type %s %s", spec.Name, types.ExprString(spec.Type))
		return
	}
	add("type %s struct", spec.Name)
	for _, field := range structure.Fields.List {
		if len(field.Names) == 0 {
			add("field %s embeds %s", spec.Name, types.ExprString(field.Type))
		}
		for _, name := range field.Names {
			add("field %s.%s %s", spec.Name, name, types.ExprString(field.Type))
		}
	}
}

// literal gives the value of a constant that is written out, which callers may rely on.
func literal(spec *ast.ValueSpec, index int) string {
	if index < len(spec.Values) {
		if written, ok := spec.Values[index].(*ast.BasicLit); ok {
			return written.Value
		}
	}
	return "_"
}

// typesOf leaves out the names of parameters, which no caller depends on.
func typesOf(fields *ast.FieldList) string {
	var all []string
	if fields != nil {
		for _, field := range fields.List {
			for range max(len(field.Names), 1) {
				all = append(all, types.ExprString(field.Type))
			}
		}
	}
	return strings.Join(all, ", ")
}
