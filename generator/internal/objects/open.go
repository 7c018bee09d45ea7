package objects

import (
	"context"
	"path/filepath"

	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/internal/source"
)

// Open gives the parts of each file of the sources. A file that two sources name is read once.
// kinds says which objects a cluster is asked for.
func Open(ctx context.Context, sources []string, kinds []source.ObjectKind, options source.Options) ([][]document.Part, error) {
	var all [][]document.Part
	seen := map[string]bool{}
	for _, name := range sources {
		files, err := source.ObjectFiles(ctx, name, kinds, options)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			if path, err := filepath.Abs(file.Path); file.Path != "" && err == nil {
				if seen[path] {
					continue
				}
				seen[path] = true
			}
			data, err := file.Read()
			if err != nil {
				return nil, err
			}
			var parts []document.Part
			for _, part := range document.Split(file.Name, data) {
				parts = append(parts, cutDump(part)...)
			}
			all = append(all, parts)
		}
	}
	return all, ctx.Err()
}
