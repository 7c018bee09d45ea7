package cdktf

import (
	"fmt"
	"maps"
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
	imports []string
	// importedTypes holds the names needed from each other file.
	importedTypes map[string]map[string]bool
	usesRuntime   bool
}

func (e packageEmitter) newFile(path string) *file {
	f := &file{packageEmitter: e, path: path, importedTypes: map[string]map[string]bool{}}
	f.types = typescript.Types{Name: f.typeName, Input: true, NoNull: true, Widen: f.reference, Notes: notes}
	return f
}

func (f *file) typeName(t *model.Type) string {
	if from := f.fileOf(t); from != f.path {
		if f.importedTypes[from] == nil {
			f.importedTypes[from] = map[string]bool{}
		}
		f.importedTypes[from][t.Name] = true
	}
	return t.Name
}

// reference gives the type of a Terraform reference, which fits wherever a value does.
func (f *file) reference(s *model.Schema) []string {
	if r := s.Resolved(); s.Ref == nil && r.Form() == model.AnyForm && len(r.Enum) == 0 {
		return nil
	}
	f.usesRuntime = true
	return []string{string(f.runtime) + ".IResolvable"}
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
		f.imports = slices.Insert(f.imports, 0, fmt.Sprintf("import type * as %s from %[1]q;\n", f.runtime))
	}
	for _, from := range slices.Sorted(maps.Keys(f.importedTypes)) {
		f.importf("type %s from %s", braced(slices.Sorted(maps.Keys(f.importedTypes[from]))), typescript.ImportPath(f.path, from))
	}
	head := strings.Join(f.imports, "")
	// A type moves to the shared file when a second kind comes to use it, which must break no import.
	if f.importedTypes[f.shared] != nil {
		head += "\nexport type * from " + typescript.ImportPath(f.path, f.shared) + ";\n"
	}
	return []byte(strings.TrimPrefix(head+f.body.String(), "\n"))
}

func braced(names []string) string {
	const width = 70
	if line := strings.Join(names, ", "); len(line) <= width {
		return "{ " + line + " }"
	}
	return "{\n  " + strings.Join(names, ",\n  ") + ",\n}"
}
