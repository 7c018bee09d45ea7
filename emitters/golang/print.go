package golang

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/crdbind/crdbind/emitters/internal/filename"
	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/templates"
)

// A file is one source file of a package, being printed.
type file struct {
	*jen.File
	plan *plan
	name string
	kind *model.Kind
	// imports holds the import paths that the file uses, and helpers the helper files that its package does.
	imports, helpers map[string]bool
	isEmpty          bool
}

// print gives the package's files: those that users read, with the types, apart from those with their methods.
func (p *plan) print() ([]generator.File, error) {
	var files []*file
	helpers, stems := map[string]bool{}, filename.Folder{}
	open := func(name string, kind *model.Kind) *file {
		f := &file{jen.NewFile(packageName(p.pkg)), p, name, kind, map[string]bool{}, helpers, true}
		files = append(files, f)
		return f
	}
	types := map[*model.Kind]*file{nil: open("types.go", nil)}
	for _, k := range p.pkg.Kinds {
		// The suffix also keeps a kind such as Test or Linux from making a file name that the go command reads.
		types[k] = open(stems.Claim(strings.ToLower(k.Schema.Ref.Name))+"_types.go", k)
		types[k].declareKind(p.named[k.Schema.Ref].decl)
	}
	deepCopies, codecs := open("deepcopy.go", nil), open("json.go", nil)
	for _, d := range p.declarations {
		if d.Kind == nil {
			types[d.Owner].declare(d)
		}
		deepCopies.deepCopyMethods(d)
		codecs.jsonMethods(d)
	}
	if p.pkg.Document == nil {
		open("register.go", nil).register()
	} else {
		types[nil].PackageComment(documentComment(p.pkg))
		types[nil].isEmpty = false
	}
	return p.render(files, helpers)
}

func (p *plan) render(files []*file, helpers map[string]bool) ([]generator.File, error) {
	var rendered []generator.File
	var errs []error
	for _, f := range files {
		if !f.isEmpty {
			var content bytes.Buffer
			errs = append(errs, f.Render(&content))
			rendered = append(rendered, generator.File{
				Path: path.Join(p.pkg.Path, f.name), Content: content.Bytes(), Package: p.pkg, Kind: f.kind, Requires: f.modules(),
			})
		}
	}
	for _, helper := range slices.Sorted(maps.Keys(helpers)) {
		name := helper + "_helpers.go"
		text, err := templates.Go.ReadFile("golang/internal/helpers/" + name)
		errs = append(errs, err)
		adapt := strings.NewReplacer("package helpers", "package "+packageName(p.pkg), "Nullable", p.names.nullable, "IntOrString", p.names.intOrString)
		rendered = append(rendered, generator.File{Path: path.Join(p.pkg.Path, name), Content: []byte(adapt.Replace(string(text))), Package: p.pkg})
	}
	if err := errors.Join(errs...); err != nil {
		return nil, fmt.Errorf("printing Go for %s: %w", p.pkg.Path, err)
	}
	return rendered, nil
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

// add appends a declaration below its comment.
func (f *file) add(doc comment, code jen.Code) {
	f.isEmpty = false
	f.Add(doc.above(code)).Line()
}

// qualified names something of another package, which it imports.
func (f *file) qualified(importPath, name string) *jen.Statement {
	if !f.imports[importPath] {
		f.imports[importPath] = true
		// The last element of any other path need not be its package's name.
		isKnown := strings.HasPrefix(importPath, "k8s.io/apimachinery/") || !strings.Contains(importPath, ".")
		if alias := importName(importPath); isKnown && alias == path.Base(importPath) {
			f.ImportName(importPath, alias)
		} else {
			f.ImportAlias(importPath, alias)
		}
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
