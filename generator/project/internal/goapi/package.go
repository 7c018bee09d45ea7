// Package goapi reads the exported names of a Go package from its text, and compares two releases of it.
// It needs no compiler: of the imported packages it knows Kubernetes' own, from package kubetypes.
package goapi

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// A Package holds the declarations of one folder.
type Package struct {
	top map[string]declaration
	// members holds each type's fields and methods.
	members map[string]map[string]declaration
}

// A declaration says what a name is.
type declaration struct {
	// written is the type as a reader sees it, and exact the same with import paths in place of package names.
	written, exact string
	// value is that of a constant.
	value           string
	alias, embedded bool
}

func (d declaration) String() string {
	if d.value != "" {
		return strings.TrimSpace(d.written + " = " + d.value)
	}
	return d.written
}

// Read gives the declarations of some files. Of a file that does not parse, it takes what it can.
func Read(files [][]byte) *Package {
	p := &Package{map[string]declaration{}, map[string]map[string]declaration{}}
	for _, text := range files {
		file, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
		r := fileReader{p, map[string]string{}}
		ast.Inspect(file, r.visit)
	}
	return p
}

type fileReader struct {
	*Package
	imports map[string]string
}

func (r fileReader) visit(node ast.Node) (descend bool) {
	switch node := node.(type) {
	case *ast.File, *ast.GenDecl:
		return true
	case *ast.ImportSpec:
		importPath, _ := strconv.Unquote(node.Path.Value)
		if node.Name != nil {
			r.imports[node.Name.Name] = importPath
		} else {
			r.imports[path.Base(importPath)] = importPath
		}
	case *ast.TypeSpec:
		r.typeSpec(node)
	case *ast.ValueSpec:
		r.valueSpec(node)
	case *ast.FuncDecl:
		if d := r.typed(signature(node.Type)); node.Recv.NumFields() == 0 {
			r.top[node.Name.Name] = d
		} else {
			r.addMember(baseName(node.Recv.List[0].Type), node.Name.Name, d)
		}
	}
	return false
}

var qualifier = regexp.MustCompile(`\w+\.\b`)

func (r fileReader) typed(written string) declaration {
	return declaration{written: written, exact: qualifier.ReplaceAllStringFunc(written, func(name string) string {
		return r.imports[strings.TrimSuffix(name, ".")] + "."
	})}
}

func (r fileReader) addMember(owner, name string, d declaration) {
	if r.members[owner] == nil {
		r.members[owner] = map[string]declaration{}
	}
	r.members[owner][name] = d
}

func (r fileReader) typeSpec(spec *ast.TypeSpec) {
	structure, isStruct := spec.Type.(*ast.StructType)
	if !isStruct {
		d := r.typed(types.ExprString(spec.Type))
		d.alias = spec.Assign.IsValid()
		r.top[spec.Name.Name] = d
		return
	}
	r.top[spec.Name.Name] = r.typed("struct")
	for _, field := range structure.Fields.List {
		d := r.typed(types.ExprString(field.Type))
		if d.embedded = len(field.Names) == 0; d.embedded {
			r.addMember(spec.Name.Name, baseName(field.Type), d)
		}
		for _, name := range field.Names {
			r.addMember(spec.Name.Name, name.Name, d)
		}
	}
}

func (r fileReader) valueSpec(spec *ast.ValueSpec) {
	for i, name := range spec.Names {
		d := r.typed("value")
		if spec.Type != nil {
			d = r.typed(types.ExprString(spec.Type))
		}
		if i < len(spec.Values) {
			if literal, ok := spec.Values[i].(*ast.BasicLit); ok {
				d.value = literal.Value
			}
		}
		r.top[name.Name] = d
	}
}

// baseName gives the name of a type without its pointer, package and type arguments.
func baseName(expr ast.Expr) string {
	name, _, _ := strings.Cut(types.ExprString(expr), "[")
	return name[strings.LastIndexAny(name, "*.")+1:]
}

// signature spells a function's type without the names of its parameters, which no caller sees.
func signature(f *ast.FuncType) string {
	list := func(fields *ast.FieldList) string {
		var all []string
		for i := 0; fields != nil && i < len(fields.List); i++ {
			for range max(1, len(fields.List[i].Names)) {
				all = append(all, types.ExprString(fields.List[i].Type))
			}
		}
		return strings.Join(all, ", ")
	}
	results := list(f.Results)
	if f.Results.NumFields() > 1 {
		results = "(" + results + ")"
	}
	return strings.TrimSpace("func(" + list(f.Params) + ") " + results)
}
