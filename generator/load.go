package generator

import (
	"context"
	"io"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/load"
	"github.com/crdbind/crdbind/generator/internal/openapi"
	"github.com/crdbind/crdbind/generator/internal/source"
	"github.com/crdbind/crdbind/generator/model"
)

// LoadOptions says how to read sources. The zero value keeps everything.
type LoadOptions struct {
	// Include and Exclude are globs for "group/version/Kind", a kind's name alone, or the name of a document's schema.
	// A * also matches slashes. With no Include, all is kept that is not excluded.
	Include, Exclude []string
	// Stdin is read for the source "-".
	Stdin io.Reader
	// Revision, if set, reads local sources as they were at that git revision.
	Revision string
	// AllowEmpty lets sources that define nothing give an empty model in place of an error.
	AllowEmpty bool
	// Edition picks the generation of names and field types, up to [model.NewestEdition]. Zero means the first.
	Edition int

	// Package replaces the package name that a document's file name gives.
	Package string
	// Root names the root of a JSON Schema.
	Root string
	// Closed closes the objects of a document that declare properties and say nothing of others.
	Closed bool
	// AllowRemoteRefs lets a document's $ref to a URL be followed.
	AllowRemoteRefs bool

	// Progress, if set, is called after each file, never twice at once.
	Progress func(done, total int)
}

// Load reads sources into a model, and gives the warnings about them. A source is a file, a folder, "-", or one of
// the remote sources of docs/sources.md.
func Load(ctx context.Context, sources []string, options LoadOptions) (*model.Model, []diag.Diagnostic, error) {
	return loadSources(ctx, sources, options, 0)
}

// LoadAndGenerate gives what [Load] and then [Generate] give, in much less memory where the sources are large.
func LoadAndGenerate(ctx context.Context, sources []string, loading LoadOptions, targets []Target, options GenerateOptions) (*Output, []diag.Diagnostic, error) {
	m, warnings, err := loadSources(ctx, sources, loading, load.LargeInput)
	if err != nil {
		return nil, nil, err
	}
	out, more, err := Generate(m, targets, options)
	return out, append(warnings, more...), err
}

func loadSources(ctx context.Context, sources []string, options LoadOptions, packAfter int64) (*model.Model, []diag.Diagnostic, error) {
	if err := load.CheckEdition(options.Edition); options.Edition != 0 && err != nil {
		return nil, nil, err
	}
	var files []source.File
	for _, name := range sources {
		found, err := source.Files(ctx, name, source.Options{Stdin: options.Stdin, Revision: options.Revision})
		if err != nil {
			return nil, nil, err
		}
		files = append(files, found...)
	}
	return load.Files(ctx, files, load.Options{
		Include: options.Include, Exclude: options.Exclude, AllowEmpty: options.AllowEmpty, Progress: options.Progress, Edition: options.Edition,
		PackAfter: packAfter,
		Documents: openapi.Options{Package: options.Package, Root: options.Root, Closed: options.Closed, AllowRemoteRefs: options.AllowRemoteRefs},
	})
}
