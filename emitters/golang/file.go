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
	plan    *plan
	name    string
	kind    *model.Kind
	source  *jen.File
	isEmpty bool
	// modules holds the Kubernetes modules that the file imports.
	modules map[string]bool
	// helpers holds the helper files that the whole package uses.
	helpers map[string]bool
}

// add appends a declaration below its comment.
func (f *file) add(doc comment, code jen.Code) {
	f.isEmpty = false
	f.source.Line().Add(doc.above(code))
}

func (f *file) describePackage(doc comment) {
	f.isEmpty = false
	f.source.PackageComment(doc.settled().String())
}

func (f *file) render() (content []byte, modules []string, err error) {
	var text bytes.Buffer
	err = f.source.Render(&text)
	return text.Bytes(), slices.Sorted(maps.Keys(f.modules)), err
}

// qualified names something of another package, under the import name that Kubernetes' own code would use.
func (f *file) qualified(importPath, name string) *jen.Statement {
	// The last element of a path need not be its package's name, outside the standard library and apimachinery.
	isStandard, isMachinery := !strings.Contains(importPath, "."), strings.HasPrefix(importPath, "k8s.io/apimachinery/")
	if alias := importName(importPath); alias == path.Base(importPath) && (isStandard || isMachinery) {
		f.source.ImportName(importPath, alias)
	} else {
		f.source.ImportAlias(importPath, alias)
	}
	if rest, ok := strings.CutPrefix(importPath, "k8s.io/"); ok {
		module, _, _ := strings.Cut(rest, "/")
		f.modules["k8s.io/"+module] = true
	}
	return jen.Qual(importPath, name)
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
	case t.name == f.plan.names.decodeError:
		return f.helper("undecoded", t.name)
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
