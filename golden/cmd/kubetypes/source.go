package main

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
)

const meta = "io.k8s.apimachinery.pkg.apis.meta.v1."

// leaves gives the table's word for the types that have a JSON form of their own.
var leaves = map[string]string{
	"string": "string", "bool": "bool", "int32": "int32", "int64": "int64", "int": "int64", "float64": "float",
	meta + "Time": "time", meta + "MicroTime": "time", meta + "Duration": "string", meta + "FieldsV1": "any",
	"io.k8s.apimachinery.pkg.api.resource.Quantity":   "quantity",
	"io.k8s.apimachinery.pkg.util.intstr.IntOrString": "intorstring",
	"io.k8s.apimachinery.pkg.runtime.RawExtension":    "any",
	"io.k8s.apimachinery.pkg.types.UID":               "string",
	"io.k8s.apimachinery.pkg.types.NodeName":          "string",
}

// A source holds the type declarations of one release, by OpenAPI name.
type source map[string]declaration

type declaration struct {
	expr ast.Expr
	doc  string
	// scope maps the file's import names to OpenAPI prefixes, and "" to its own package's.
	scope map[string]string
}

type structType struct {
	doc    string
	fields []field
}

type field struct {
	key, goName, typ, doc string
	required              bool
}

func openAPIPrefix(importPath string) string {
	return "io.k8s." + strings.ReplaceAll(strings.TrimPrefix(importPath, "k8s.io/"), "/", ".") + "."
}

func (s source) read(folder, importPath string) error {
	files, err := filepath.Glob(filepath.Join(folder, "types*.go"))
	if err != nil {
		return err
	}
	for _, name := range files {
		if strings.HasSuffix(name, "_test.go") || strings.HasSuffix(name, "_generated.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		s.declare(file, importPath)
	}
	return nil
}

func (s source) declare(file *ast.File, importPath string) {
	scope := map[string]string{"": openAPIPrefix(importPath)}
	for _, spec := range file.Imports {
		imported := strings.Trim(spec.Path.Value, `"`)
		name := path.Base(imported)
		if spec.Name != nil {
			name = spec.Name.Name
		}
		scope[name] = openAPIPrefix(imported)
	}
	for _, decl := range file.Decls {
		if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.TYPE {
			for _, spec := range group.Specs {
				spec := spec.(*ast.TypeSpec)
				s[scope[""]+spec.Name.Name] = declaration{spec.Type, cmp.Or(spec.Doc, group.Doc).Text(), scope}
			}
		}
	}
}

// structs gives the types that an object can hold, which leaves out lists of objects and the options of requests.
func (s source) structs() map[string]structType {
	all := map[string]structType{}
	for name, decl := range s {
		if _, ok := decl.expr.(*ast.StructType); !ok || leaves[name] != "" {
			continue
		}
		fields := s.fields(decl)
		has := func(typ string) bool { return slices.ContainsFunc(fields, func(f field) bool { return f.typ == typ }) }
		isMessage := slices.ContainsFunc(fields, func(f field) bool { return f.key == "apiVersion" && strings.Contains(f.doc, "versioned schema") })
		if len(fields) > 0 && !has(meta+"ListMeta") && (!isMessage || has(meta+"ObjectMeta")) {
			all[name] = structType{decl.doc, fields}
		}
	}
	return all
}

func (s source) fields(decl declaration) []field {
	var fields []field
	for _, f := range decl.expr.(*ast.StructType).Fields.List {
		if f.Tag == nil {
			continue
		}
		tag, tagged := reflect.StructTag(strings.Trim(f.Tag.Value, "`")).Lookup("json")
		key, options, _ := strings.Cut(tag, ",")
		switch {
		case !tagged || key == "-":
		case key == "":
			fields = append(fields, s.fields(s[s.typeOf(f.Type, decl.scope)])...)
		default:
			doc := f.Doc.Text()
			fields = append(fields, field{key, goName(f), s.typeOf(f.Type, decl.scope), doc, isRequired(doc, options)})
		}
	}
	return fields
}

func isRequired(doc, tagOptions string) bool {
	return strings.Contains(doc, "+required") || !strings.Contains(tagOptions, "omit") && !strings.Contains(doc, "+optional")
}

// goName gives a field's name, which for an embedded one is its type's.
func goName(f *ast.Field) string {
	if len(f.Names) > 0 {
		return f.Names[0].Name
	}
	spelled := types.ExprString(f.Type)
	return spelled[strings.LastIndexAny(spelled, "*.")+1:]
}

// typeOf spells a Go type as the table does: pointers and the names of strings, lists and maps do not show in JSON.
func (s source) typeOf(expr ast.Expr, scope map[string]string) string {
	switch expr := expr.(type) {
	case *ast.StarExpr:
		return s.typeOf(expr.X, scope)
	case *ast.InterfaceType:
		return "any"
	case *ast.MapType:
		return "{}" + s.typeOf(expr.Value, scope)
	case *ast.ArrayType:
		if item, ok := expr.Elt.(*ast.Ident); ok && item.Name == "byte" {
			return "bytes"
		}
		return "[]" + s.typeOf(expr.Elt, scope)
	case *ast.SelectorExpr:
		return s.named(scope[expr.X.(*ast.Ident).Name] + expr.Sel.Name)
	case *ast.Ident:
		if leaf := leaves[expr.Name]; leaf != "" {
			return leaf
		}
		return s.named(scope[""] + expr.Name)
	}
	log.Fatalf("no JSON form is known for a %T", expr)
	return ""
}

func (s source) named(name string) string {
	if leaf := leaves[name]; leaf != "" {
		return leaf
	}
	decl, known := s[name]
	structType, isStruct := decl.expr.(*ast.StructType)
	if isStruct && len(structType.Fields.List) == 0 {
		return "empty"
	}
	if isStruct || !known {
		return name
	}
	return s.typeOf(decl.expr, decl.scope)
}
