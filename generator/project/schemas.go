package project

import (
	"context"

	"github.com/crdbind/crdbind/generator/internal/catalog"
	"github.com/crdbind/crdbind/generator/internal/source"
	"github.com/crdbind/crdbind/generator/vet"
)

// Schemas gives the kinds of the config's sources as they are pinned, for judging manifests. The config's filters and
// overrides only shape generated code, so they do not apply.
func (p *Project) Schemas(ctx context.Context) (*vet.Schemas, error) {
	lock, err := readLock(p.lockPath())
	if err != nil {
		return nil, err
	}
	r := &run{Project: p, lock: lock}
	inputs := r.pinnedInputs()
	if err := r.open(ctx, inputs); err != nil {
		return nil, err
	}
	var files []source.File
	for _, in := range inputs {
		files = append(files, in.files...)
	}
	c, err := catalog.Open(files)
	return (*vet.Schemas)(c), err
}
