package cdktf

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator/model"
)

// A file collects declarations, and the imports that follow from them.
type file struct {
	packageEmitter
	path  string
	body  strings.Builder
	types typescript.Types
	// imports holds whole lines. Their local names start in lower case, which no type's does.
	imports       []string
	importedTypes typescript.TypeImports
	usesRuntime   bool
}

func (e packageEmitter) newFile(path string) *file {
	f := &file{packageEmitter: e, path: path, importedTypes: typescript.TypeImports{}}
	f.types = typescript.Types{Name: f.typeName, Input: true, NoNull: true, Widen: f.reference, Notes: notes}
	return f
}

func (f *file) typeName(t *model.Type) string {
	if from := f.fileOf(t); from != f.path {
		f.importedTypes.Add(from, t.Name)
	}
	return t.Name
}

// reference gives the type of a Terraform reference, if one may stand for a value of s and is not of its type already.
func (f *file) reference(s *model.Schema) []string {
	if r := s.Resolved(); s.Ref == nil && r.Form() == model.AnyForm && len(r.Enum) == 0 {
		return nil
	}
	if r := s.Resolved(); f.ScalarTokens && r.Type != model.Boolean && !typescript.IsLiterals(r) {
		return nil
	}
	f.usesRuntime = true
	return []string{string(f.Runtime) + ".IResolvable"}
}

func (f *file) printf(format string, args ...any) { fmt.Fprintf(&f.body, format, args...) }

func (f *file) importf(format string, args ...any) {
	f.imports = append(f.imports, fmt.Sprintf("import "+format+";\n", args...))
}

// finish declares the file's types, and gives its content.
func (f *file) finish() []byte {
	for _, t := range f.declared[f.path] {
		f.body.WriteByte('\n')
		f.types.Declare(&f.body, t.Name, t)
		for _, alias := range t.Aliases {
			f.printf("\n/** Another name for {@link %s}. */\nexport type %s = %[1]s;\n", t.Name, alias)
		}
	}
	if f.usesRuntime {
		f.imports = slices.Insert(f.imports, 0, fmt.Sprintf("import type * as %s from %[1]q;\n", f.Runtime))
	}
	head := strings.Join(f.imports, "") + f.importedTypes.Text(f.path)
	// A type moves to the shared file when a second kind comes to use it, which must break no import.
	if f.importedTypes[f.shared] != nil {
		head += "\nexport type * from " + typescript.ImportPath(f.path, f.shared) + ";\n"
	}
	return typescript.Content(head, f.body.String())
}
