package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A source holds the declarations of one release. Their names have the form "apps/v1.Deployment".
type source struct {
	types     map[string]declaration
	constants map[string]constant
	// typed lists the constants of each type.
	typed map[string][]constant
	// groups gives the API group of each package.
	groups map[string]string
	// removed gives the minor release that no longer serves a type.
	removed map[string]int
	// ownDecoders holds the types that have an UnmarshalJSON.
	ownDecoders map[string]bool
}

// A scope maps a file's import names to packages, and "" to its own.
type scope map[string]string

type declaration struct {
	expr    ast.Expr
	markers markers
	scope   scope
}

type constant struct {
	value ast.Expr
	scope scope
}

// markers are the comment lines that start with a plus.
type markers []string

func markersIn(comments ...*ast.CommentGroup) markers {
	var all markers
	for _, comment := range comments {
		for line := range strings.Lines(comment.Text()) {
			if marker, ok := strings.CutPrefix(strings.TrimSpace(line), "+"); ok {
				all = append(all, strings.TrimPrefix(marker, "k8s:"))
			}
		}
	}
	return all
}

func (m markers) has(marker string) bool { return slices.Contains(m, marker) }

func newSource() *source {
	return &source{map[string]declaration{}, map[string]constant{}, map[string][]constant{}, map[string]string{}, map[string]int{}, map[string]bool{}}
}

func packageName(folder string) string { return path.Base(path.Dir(folder)) + "/" + path.Base(folder) }

func (s *source) readPackage(folder string) error {
	names, err := filepath.Glob(filepath.Join(folder, "*.go"))
	if err != nil {
		return err
	}
	for _, name := range names {
		if base := filepath.Base(name); strings.HasSuffix(base, "_test.go") || strings.Contains(base, "generated") && !strings.Contains(base, "lifecycle") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		s.readFile(file, packageName(filepath.ToSlash(folder)))
	}
	return nil
}

func (s *source) readFile(file *ast.File, pkg string) {
	names := scope{"": pkg}
	for _, spec := range file.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value)
		if spec.Name != nil {
			names[spec.Name.Name] = packageName(importPath)
		} else {
			names[path.Base(importPath)] = packageName(importPath)
		}
	}
	previousEnd := file.Name.End()
	for _, decl := range file.Decls {
		// A kind's markers stand in a comment of their own, above its documentation.
		above := slices.DeleteFunc(slices.Clone(file.Comments), func(c *ast.CommentGroup) bool { return c.Pos() < previousEnd || c.Pos() > decl.Pos() })
		previousEnd = decl.End()
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			s.readMethod(decl, names)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if typ, ok := spec.(*ast.TypeSpec); ok {
					s.types[names.resolve(typ.Name)] = declaration{typ.Type, markersIn(above...), names}
				} else if value, ok := spec.(*ast.ValueSpec); ok && decl.Tok == token.CONST && len(value.Values) == 1 {
					s.readConstant(value, names)
				}
			}
		}
	}
}

// resolve gives the full name that an identifier or a selector stands for.
func (names scope) resolve(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		return names[""] + "." + expr.Name
	case *ast.StarExpr:
		return names.resolve(expr.X)
	case *ast.SelectorExpr:
		return names[expr.X.(*ast.Ident).Name] + "." + expr.Sel.Name
	}
	return ""
}

func (s *source) readMethod(method *ast.FuncDecl, names scope) {
	if method.Recv == nil {
		return
	}
	switch receiver := names.resolve(method.Recv.List[0].Type); method.Name.Name {
	case "UnmarshalJSON":
		s.ownDecoders[receiver] = true
	case "APILifecycleRemoved":
		s.removed[receiver], _ = strconv.Atoi(method.Body.List[0].(*ast.ReturnStmt).Results[1].(*ast.BasicLit).Value)
	}
}

func (s *source) readConstant(spec *ast.ValueSpec, names scope) {
	c, typeName := constant{spec.Values[0], names}, names.resolve(spec.Type)
	if conversion, ok := c.value.(*ast.CallExpr); ok && typeName == "" && len(conversion.Args) == 1 {
		typeName = names.resolve(conversion.Fun)
	}
	s.constants[names.resolve(spec.Names[0])], s.typed[typeName] = c, append(s.typed[typeName], c)
	if spec.Names[0].Name == "GroupName" {
		s.groups[names[""]], _ = s.text(c.value, names)
	}
}

// text gives the value of a constant string.
func (s *source) text(expr ast.Expr, names scope) (string, bool) {
	switch expr := expr.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(expr.Value)
		return text, err == nil
	case *ast.CallExpr:
		return s.text(expr.Args[0], names)
	}
	if c, ok := s.constants[names.resolve(expr)]; ok {
		return s.text(c.value, c.scope)
	}
	return "", false
}

// values lists the constants of a string type, other than "". It gives none unless it can read them all.
func (s *source) values(typeName string) []string {
	var values []string
	for _, c := range s.typed[typeName] {
		if text, ok := s.text(c.value, c.scope); !ok {
			return nil
		} else if text != "" {
			values = append(values, text)
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}
