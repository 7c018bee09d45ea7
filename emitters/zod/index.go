package zod

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator"
)

// index gives the file that exports everything of a package with several files.
func (l *layout) index() generator.File {
	path := l.pkg.Path + "/index.ts"
	var b strings.Builder
	for _, m := range l.modules {
		fmt.Fprintf(&b, "export * from %s;\n", typescript.ImportPath(path, m.path))
	}
	// The schema of Table and the type of its schema field are both TableSchema. One file may declare both,
	// but from two files `export *` would find the name ambiguous.
	types, values := l.homesByName()
	for _, name := range slices.Sorted(maps.Keys(types)) {
		if value := values[name]; value != nil && value != types[name] {
			fmt.Fprintf(&b, "\nimport { %[1]s as _%[1]s } from %[2]s;\n", name, typescript.ImportPath(path, value.path))
			fmt.Fprintf(&b, "export const %[1]s: typeof _%[1]s = _%[1]s;\n", name)
			fmt.Fprintf(&b, "export type %[1]s = import(%[2]s).%[1]s;\n", name, typescript.ImportPath(path, types[name].path))
		}
	}
	return generator.File{Path: path, Content: []byte(b.String()), Package: l.pkg}
}

func (l *layout) homesByName() (types, values map[string]*module) {
	types, values = map[string]*module{}, map[string]*module{}
	for t, all := range l.names {
		for _, names := range all {
			if strings.HasSuffix(names.parsed, "Schema") {
				types[names.parsed] = l.home[t]
			}
			values[names.schema], values[names.base] = l.home[t], l.home[t]
		}
	}
	return types, values
}
