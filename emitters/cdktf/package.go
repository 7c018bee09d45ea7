package cdktf

import (
	"slices"
	"strings"

	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/model"
)

// A packageEmitter writes the files of one group and version.
type packageEmitter struct {
	layout
	Options
	// schemaPaths is empty unless constructs validate.
	schemaPaths map[*model.Kind]string
	// declared lists each file's types by name.
	declared map[string][]*model.Type
}

func emitPackage(p *model.Package, options Options, schemaPaths map[*model.Kind]string) output {
	e := packageEmitter{newLayout(p), options, schemaPaths, map[string][]*model.Type{}}
	var out output
	var manifests []*model.Type
	for _, k := range p.Kinds {
		// The provider refuses a status.
		manifests = append(manifests, typescript.OwnFields(k, "status"))
		out.warnings = append(out.warnings, statusLimit(k)...)
	}
	used := model.Reachable(manifests...)
	slices.SortStableFunc(used, func(a, b *model.Type) int { return strings.Compare(a.Name, b.Name) })
	for _, t := range used {
		out.warnings = append(out.warnings, providerLimits(t)...)
		if t.Name != "" {
			e.declared[e.fileOf(t)] = append(e.declared[e.fileOf(t)], t)
		}
	}
	for i, k := range p.Kinds {
		f := e.newFile(e.paths[k])
		f.construct(k, manifests[i])
		out.files = append(out.files, generator.File{Path: f.path, Content: f.finish(), Package: p, Kind: k})
	}
	if len(e.declared[e.shared]) > 0 {
		out.files = append(out.files, generator.File{Path: e.shared, Content: e.newFile(e.shared).finish(), Package: p})
	}
	return out
}
