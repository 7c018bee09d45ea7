package project

import (
	"context"
	"io"
	"path/filepath"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/manifest"
	"github.com/crdbind/crdbind/generator/model"
)

// ObjectSources says where a user's own objects are. With no Sources, none are asked about.
type ObjectSources struct {
	Sources []string
	// Dir is the folder that relative paths start from. It is empty for the working folder.
	Dir string
}

// ObjectSources gives the sources that a command line names or, if there are none, those of the config.
// The project may be nil.
func (p *Project) ObjectSources(given []string) ObjectSources {
	if p == nil || len(given) > 0 {
		return ObjectSources{Sources: given}
	}
	return ObjectSources{p.config.objects, filepath.Dir(p.path)}
}

// Read gives the objects. A cluster is asked for those of some kinds. An error among the diagnostics means that some
// objects could not be read, so an answer about the others is incomplete.
func (s ObjectSources) Read(ctx context.Context, stdin io.Reader, kinds []*model.Kind) ([]manifest.Object, []diag.Diagnostic, error) {
	return manifest.Read(ctx, s.Sources, manifest.Options{Stdin: stdin, Dir: s.Dir, Kinds: kinds})
}
