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
	types, values := l.homesByName()
	kindSchemas := l.importKinds(&b, path, types)
	for _, m := range l.modules {
		fmt.Fprintf(&b, "export * from %s;\n", typescript.ImportPath(path, m.path))
	}
	// The schema of Table and the type of its schema field are both TableSchema. One file may declare both,
	// but from two files `export *` would find the name ambiguous.
	for _, name := range slices.Sorted(maps.Keys(types)) {
		if value := values[name]; value != nil && value != types[name] {
			fmt.Fprintf(&b, "\nimport { %[1]s as _%[1]s } from %[2]s;\n", name, typescript.ImportPath(path, value.path))
			fmt.Fprintf(&b, "export const %[1]s: typeof _%[1]s = _%[1]s;\n", name)
			fmt.Fprintf(&b, "export type %[1]s = import(%[2]s).%[1]s;\n", name, typescript.ImportPath(path, types[name].path))
		}
	}
	if len(kindSchemas) > 0 {
		b.WriteString("\n/** The schema of each kind. Give them to `byKind` to parse a list of mixed kinds. */\n")
		types := array(mapped(kindSchemas, func(name string) string { return "typeof " + name }))
		fmt.Fprintf(&b, "export const %s: readonly %s = %s;\n", l.kindList, types, array(kindSchemas))
	}
	return generator.File{Path: path, Content: []byte(b.String()), Package: l.pkg}
}

// importKinds writes an import of each kind's schema, and gives the local names.
func (l *layout) importKinds(b *strings.Builder, path string, types map[string]*module) []string {
	var locals []string
	for _, k := range l.pkg.Kinds {
		name := l.names[k.Schema.Ref][0].schema
		local, clause := name, name
		// The index declares such a name itself.
		if types[name] != nil {
			local = name + "$"
			clause += " as " + local
		}
		locals = append(locals, local)
		fmt.Fprintf(b, "import { %s } from %s;\n", clause, typescript.ImportPath(path, l.home[k.Schema.Ref].path))
	}
	if len(locals) > 0 {
		b.WriteByte('\n')
	}
	return locals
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
