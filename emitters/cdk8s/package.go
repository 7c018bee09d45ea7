package cdk8s

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/emitters/internal/filename"
	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/model"
)

// A layout says what one group and version declares, and where.
type layout struct {
	names
	// paths and declared are keyed by a type's Owner, so nil stands for the file of the types that kinds share.
	paths    map[*model.Kind]string
	declared map[*model.Kind][]*model.Type
	// schemaPaths is empty unless objects validate.
	schemaPaths map[*model.Kind]string
}

// A printer writes one file.
type printer struct {
	layout
	path     string
	body     strings.Builder
	ts       typescript.Types
	imported typescript.TypeImports
}

func printPackage(pkg *model.Package, schemaPaths map[*model.Kind]string) []generator.File {
	l := layout{paths: map[*model.Kind]string{}, declared: map[*model.Kind][]*model.Type{}, schemaPaths: schemaPaths}
	folder := filename.Folder{}
	index := generator.File{Path: pkg.Path + "/" + folder.Claim("index") + ".ts", Package: pkg}
	var roots []*model.Type
	for _, k := range pkg.Kinds {
		roots, l.paths[k] = append(roots, typescript.OwnFields(k)), pkg.Path+"/"+folder.Claim(className(k))+".ts"
	}
	l.paths[nil] = pkg.Path + "/" + folder.Claim("shared") + ".ts"
	used := slices.DeleteFunc(model.Reachable(roots...), func(t *model.Type) bool { return t.Name == "" })
	slices.SortFunc(used, func(a, b *model.Type) int { return strings.Compare(a.Name, b.Name) })
	for _, t := range used {
		l.declared[t.Owner] = append(l.declared[t.Owner], t)
	}
	l.names = chooseNames(pkg.Kinds, used)

	var files []generator.File
	for i, k := range pkg.Kinds {
		p := l.newPrinter(k)
		p.class(k, roots[i].Schema)
		p.propsType(k, roots[i].Schema)
		files = append(files, generator.File{Path: p.path, Content: p.finish(k, p.classImports(k)), Package: pkg, Kind: k})
	}
	if len(l.declared[nil]) > 0 {
		files = append(files, generator.File{Path: l.paths[nil], Content: l.newPrinter(nil).finish(nil, ""), Package: pkg})
	}
	for _, file := range files {
		index.Content = fmt.Appendf(index.Content, "export * from %s;\n", typescript.ImportPath(index.Path, file.Path))
	}
	return append(files, index)
}

func (l layout) newPrinter(owner *model.Kind) *printer {
	p := &printer{layout: l, path: l.paths[owner], imported: typescript.TypeImports{}}
	name := func(t *model.Type) string { return p.imported.Add(l.paths[t.Owner], l.types[t][0]) }
	p.ts = typescript.Types{Name: name, Input: true, Notes: typescript.RuleNotes}
	return p
}

func (p *printer) printf(format string, args ...any) { fmt.Fprintf(&p.body, format, args...) }

// finish declares the file's types, and gives its content.
func (p *printer) finish(owner *model.Kind, imports string) []byte {
	for _, t := range p.declared[owner] {
		p.printf("\n")
		p.ts.Declare(&p.body, p.types[t][0], t)
		for _, alias := range p.types[t][1:] {
			p.printf("\n/** An earlier name of {@link %s}. */\nexport type %s = %[1]s;\n", p.types[t][0], alias)
		}
	}
	return typescript.Content(imports+p.imported.Text(p.path), p.body.String())
}
