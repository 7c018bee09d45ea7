package golang

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/crdbind/crdbind/generator/model"
)

// A file is one source file of a package, being printed.
type file struct {
	plan           *plan
	name           string
	kind           *model.Kind
	packageComment string
	body           []jen.Code
	// imports maps the paths that the file uses to their names.
	imports map[string]string
	// helpers holds the helper files that the whole package uses.
	helpers map[string]bool
}

// add appends a declaration below its comment.
func (f *file) add(doc comment, code jen.Code) {
	f.body = append(f.body, doc.above(code))
}

func (f *file) render() ([]byte, error) {
	source := jen.NewFile(packageName(f.plan.pkg))
	if f.packageComment != "" {
		source.PackageComment(f.packageComment)
	}
	source.Add(f.importBlock())
	for _, code := range f.body {
		source.Line().Add(code)
	}
	var content bytes.Buffer
	err := source.Render(&content)
	return content.Bytes(), err
}

// importBlock puts the standard library in a group of its own, which jennifer's own block does not.
func (f *file) importBlock() jen.Code {
	var standard, others []jen.Code
	for _, importPath := range slices.Sorted(maps.Keys(f.imports)) {
		isStandard, spec := !strings.Contains(importPath, "."), jen.Lit(importPath)
		// The last element of any other path need not be its package's name.
		if name := f.imports[importPath]; name != path.Base(importPath) || !isStandard && !strings.HasPrefix(importPath, "k8s.io/apimachinery/") {
			spec = jen.Id(name).Lit(importPath)
		}
		if isStandard {
			standard = append(standard, spec)
		} else {
			others = append(others, spec)
		}
	}
	if standard != nil && others != nil {
		standard = append(standard, jen.Empty())
	}
	switch specs := append(standard, others...); len(specs) {
	case 0:
		return jen.Null()
	case 1:
		return jen.Id("import").Add(specs[0])
	default:
		return jen.Id("import").Defs(specs...)
	}
}

// modules lists the Kubernetes modules that the file imports.
func (f *file) modules() []string {
	var modules []string
	for importPath := range f.imports {
		if rest, ok := strings.CutPrefix(importPath, "k8s.io/"); ok {
			name, _, _ := strings.Cut(rest, "/")
			modules = append(modules, "k8s.io/"+name)
		}
	}
	slices.Sort(modules)
	return slices.Compact(modules)
}

// qualified names something of another package, which it imports.
func (f *file) qualified(importPath, name string) *jen.Statement {
	if f.imports[importPath] == "" {
		names := newScope(nil)
		for _, taken := range f.imports {
			names.take(taken)
		}
		f.imports[importPath] = names.claim(importName(importPath))
	}
	return jen.Id(f.imports[importPath] + "." + name)
}

// helper names something in one of the helper files, which it adds to the package.
func (f *file) helper(helperFile, name string) *jen.Statement {
	f.helpers[helperFile] = true
	return jen.Id(name)
}

func (f *file) spell(t *goType) *jen.Statement {
	switch {
	case t.importPath != "":
		return f.qualified(t.importPath, t.name)
	case t.name == f.plan.names.intOrString:
		return f.helper("intorstring", t.name)
	case t.name != "":
		return jen.Id(t.name)
	case t.shape == pointerShape:
		return jen.Op("*").Add(f.spell(t.element))
	case t.shape == sliceShape:
		return jen.Index().Add(f.spell(t.element))
	case t.shape == mapShape:
		return jen.Map(jen.String()).Add(f.spell(t.element))
	}
	return f.helper("nullable", f.plan.names.nullable).Types(f.spell(t.element))
}

// method starts a method whose receiver is named in.
func method(receiver, name string) *jen.Statement {
	return jen.Func().Params(jen.Id("in").Id(receiver)).Id(name)
}
