package typescript

import (
	"maps"
	"slices"
	"strings"
)

// TypeImports holds the names of the types that a file needs, by the path of the file that declares them.
type TypeImports map[string]map[string]bool

// Add notes a name, and gives it.
func (i TypeImports) Add(path, name string) string {
	if i[path] == nil {
		i[path] = map[string]bool{}
	}
	i[path][name] = true
	return name
}

// Content joins a file's imports and its body, with one copy.
func Content(imports, body string) []byte {
	if imports == "" {
		body = strings.TrimPrefix(body, "\n")
	}
	return append(append(make([]byte, 0, len(imports)+len(body)), imports...), body...)
}

// Text gives the import statements for the file at path. It leaves out the names that this file declares.
func (i TypeImports) Text(path string) string {
	const width = 70
	var b strings.Builder
	for _, from := range slices.Sorted(maps.Keys(i)) {
		if from == path {
			continue
		}
		names := slices.Sorted(maps.Keys(i[from]))
		list := " " + strings.Join(names, ", ") + " "
		if len(list) > width+2 {
			list = "\n  " + strings.Join(names, ",\n  ") + ",\n"
		}
		write(&b, "import type {", list, "} from ", ImportPath(path, from), ";\n")
	}
	return b.String()
}
