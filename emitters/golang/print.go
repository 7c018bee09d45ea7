package golang

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/emitters/internal/filename"
	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/templates"
)

// print gives the package's files: those that users read, with the types, apart from those with their methods.
func (p *plan) print() ([]generator.File, error) {
	var files []*file
	helpers, stems := map[string]bool{}, filename.Folder{}
	open := func(name string, kind *model.Kind) *file {
		f := &file{plan: p, name: name, kind: kind, imports: map[string]string{}, helpers: helpers}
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
	var reused []*declaration
	for _, d := range p.declarations {
		if d.form == reusedForm {
			reused = append(reused, d)
		} else if d.Kind == nil {
			types[d.Owner].declare(d)
		}
		deepCopies.deepCopyMethods(d)
		codecs.jsonMethods(d)
	}
	open("reused.go", nil).declareReused(reused)
	if p.pkg.Document == nil {
		open("register.go", nil).register()
	} else {
		types[nil].packageComment = documentComment(p.pkg)
	}
	return p.render(files, helpers)
}

func (p *plan) render(files []*file, helpers map[string]bool) ([]generator.File, error) {
	var rendered []generator.File
	var errs []error
	for _, f := range files {
		if f.body != nil || f.packageComment != "" {
			content, err := f.render()
			errs = append(errs, err)
			rendered = append(rendered, generator.File{
				Path: path.Join(p.pkg.Path, f.name), Content: content, Package: p.pkg, Kind: f.kind, Requires: f.modules(),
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
