package golang

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/crdbind/crdbind/emitters/internal/filename"
	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/model"
)

// A folder is the files of a package, being printed.
type folder struct {
	plan    *plan
	files   []*file
	byName  map[string]*file
	helpers map[string]bool
	// stems gives the start of the names of a kind's files.
	stems map[*model.Kind]string
	// parts gives the part that a declaration is in, where the package is too large for one file of each sort.
	parts map[*model.Type]string
}

// print gives the package's files: those that users read, with the types, apart from those with their methods.
func (p *plan) print() ([]generator.File, error) {
	out := folder{plan: p, byName: map[string]*file{}, helpers: map[string]bool{}, stems: map[*model.Kind]string{}, parts: p.split()}
	stems := filename.Folder{}
	for _, k := range p.pkg.Kinds {
		out.stems[k] = stems.Claim(strings.ToLower(k.Schema.Ref.Name))
		out.ownersFile("types", k.Schema.Ref).declareKind(p.named[k.Schema.Ref].decl)
	}
	var reused []*declaration
	for _, d := range p.declarations {
		if d.form == reusedForm {
			reused = append(reused, d)
			continue
		}
		if d.Kind == nil {
			out.ownersFile("types", d.Type).declare(d)
		}
		out.sharedFile("deepcopy", d.Type).deepCopyMethods(d)
		out.sharedFile("json", d.Type).jsonMethods(d)
	}
	out.open("reused.go", nil).declareReused(reused)
	out.printConfigurations()
	if p.pkg.Document == nil {
		out.open("register.go", nil).register()
	} else {
		out.open("types.go", nil).describePackage(documentComment(p.pkg))
	}
	return out.render()
}

// ownersFile gives the file for a type among those of one sort: its kind's, if only one kind uses it.
func (out *folder) ownersFile(sort string, t *model.Type) *file {
	owner := t.Owner
	if t.Kind != nil {
		owner = t.Kind
	}
	if owner == nil {
		return out.sharedFile(sort, t)
	}
	// The suffix also keeps a kind such as Test or Linux from making a file name that the go command reads.
	return out.open(out.stems[owner]+"_"+sort+".go", owner)
}

// sharedFile puts the name of a part after a dot, behind which the go command looks for no operating system.
func (out *folder) sharedFile(sort string, t *model.Type) *file {
	if part := out.parts[t]; part != "" {
		return out.open(sort+"."+part+".go", nil)
	}
	return out.open(sort+".go", nil)
}

func (out *folder) open(name string, kind *model.Kind) *file {
	if out.byName[name] == nil {
		source := jen.NewFile(packageName(out.plan.pkg))
		out.byName[name] = &file{plan: out.plan, name: name, kind: kind, source: source, isEmpty: true, modules: map[string]bool{}, helpers: out.helpers}
		out.files = append(out.files, out.byName[name])
	}
	return out.byName[name]
}

func (out *folder) render() ([]generator.File, error) {
	pkg := out.plan.pkg
	rendered, failures := out.plan.helperFiles(out.helpers)
	for _, f := range out.files {
		if !f.isEmpty {
			content, modules, err := f.render()
			failures = errors.Join(failures, err)
			rendered = append(rendered, generator.File{Path: path.Join(pkg.Path, f.name), Content: content, Package: pkg, Kind: f.kind, Requires: modules})
		}
	}
	if failures != nil {
		return nil, fmt.Errorf("printing Go for %s: %w", pkg.Path, failures)
	}
	return rendered, nil
}
