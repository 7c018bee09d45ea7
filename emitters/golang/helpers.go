package golang

import (
	"bytes"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/templates"
)

// helperNeeds gives the helper file that another one calls.
var helperNeeds = map[string]string{"object": "member", "tuple": "member", "union": "member", "extract": "undecoded"}

// helperFiles copies the helper files that the package uses into it.
func (p *plan) helperFiles(used map[string]bool) ([]generator.File, error) {
	for helper, needed := range helperNeeds {
		if used[helper] {
			used[needed] = true
		}
	}
	renamed := map[string]string{
		"Nullable": p.names.nullable, "IntOrString": p.names.intOrString, "DecodeError": p.names.decodeError, "UndecodedField": p.names.undecodedField,
	}
	maps.DeleteFunc(renamed, func(from, to string) bool { return from == to })
	var files []generator.File
	for _, helper := range slices.Sorted(maps.Keys(used)) {
		name := helper + "_helpers.go"
		text, err := templates.Go.ReadFile("golang/internal/helpers/" + name)
		if err != nil {
			return nil, err
		}
		_, declarations, _ := bytes.Cut(text, []byte("\n"))
		content := append([]byte("package "+packageName(p.pkg)+"\n"), declarations...)
		if len(renamed) > 0 {
			if content, err = withTypesRenamed(content, renamed); err != nil {
				return nil, err
			}
		}
		files = append(files, generator.File{Path: path.Join(p.pkg.Path, name), Content: content, Package: p.pkg})
	}
	return files, nil
}

// withTypesRenamed renames the helpers' types whose names a schema has taken.
func withTypesRenamed(source []byte, renamed map[string]string) ([]byte, error) {
	positions := token.NewFileSet()
	syntax, err := parser.ParseFile(positions, "", source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	for node := range ast.Preorder(syntax) {
		switch node := node.(type) {
		case *ast.Ident:
			if to, ok := renamed[node.Name]; ok {
				node.Name = to
			}
		case *ast.CommentGroup:
			// A doc comment opens with the name.
			opening := node.List[0]
			if name, rest, _ := strings.Cut(strings.TrimPrefix(opening.Text, "// "), " "); renamed[name] != "" {
				opening.Text = "// " + renamed[name] + " " + rest
			}
		}
	}
	var formatted bytes.Buffer
	err = format.Node(&formatted, positions, syntax)
	return formatted.Bytes(), err
}
