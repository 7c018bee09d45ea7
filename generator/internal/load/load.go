// Package load reads files into one model: it finds the CRDs and documents in them, filters them and merges repeats.
package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/crd"
	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/internal/openapi"
	"github.com/crdbind/crdbind/generator/internal/source"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/parallel"
	"github.com/crdbind/crdbind/internal/words"
)

// Options says what to keep, and how to read documents.
type Options struct {
	// Include and Exclude are globs. With no Include, all is kept that is not excluded.
	Include, Exclude []string
	Edition          int
	Documents        openapi.Options
	// AllowEmpty lets files with no CRD and no document give an empty model.
	AllowEmpty bool
	// Progress, if set, is called after each file, never twice at once.
	Progress func(done, total int)
	// Defining, if set, is told the name of each file that holds a CRD or a document, never twice at once.
	Defining func(name string)
}

// CheckEdition refuses an edition that this release does not know.
func CheckEdition(edition int) error {
	if edition < 1 || edition > model.NewestEdition {
		return fmt.Errorf("this crdbind has the editions 1 to %d, not %d; upgrade crdbind, or correct the edition", model.NewestEdition, edition)
	}
	return nil
}

// contents is what one file holds.
type contents struct {
	definitions []crd.Definition
	documents   []openapi.Input
	patches     []patch
	// otherKinds names the Kubernetes objects that define nothing, for the message about input with no CRD.
	otherKinds  []string
	diagnostics []diag.Diagnostic
	err         error
}

// Files reads files into a model, and gives the warnings. Bad input gives a [diag.Errors].
func Files(ctx context.Context, files []source.File, options Options) (*model.Model, []diag.Diagnostic, error) {
	keep, err := newFilter(options.Include, options.Exclude)
	if err != nil {
		return nil, nil, err
	}
	all := readAll(ctx, files, options)
	if all.err != nil {
		return nil, nil, all.err
	}
	diagnostics := append(all.diagnostics, skippedPatches(all.patches, all.definitions)...)
	if len(all.definitions)+len(all.documents)+len(diagnostics) == 0 && !options.AllowEmpty {
		return nil, nil, diag.Errors{nothingFound(files, all.otherKinds)}
	}

	var merged merger
	for _, definition := range all.definitions {
		diagnostics = append(diagnostics, definition.Diagnostics...)
		var kinds []*model.Kind
		for _, version := range definition.Versions {
			if keep.kind(version.Kind) {
				kinds = append(kinds, version.Kind)
				diagnostics = append(diagnostics, version.Diagnostics...)
			}
		}
		merged.addDefinition(kinds)
	}
	if len(all.documents) > 0 {
		options.Documents.Edition = options.Edition
		options.Documents.KeepsType, options.Documents.KeepsKind = keep.named, keep.kind
		packages, found := openapi.Load(ctx, all.documents, options.Documents)
		diagnostics = append(diagnostics, found...)
		for _, p := range packages {
			merged.addPackage(keep.within(p))
		}
	} else if len(all.definitions) > 0 {
		diagnostics = append(diagnostics, idleOptions(options.Documents)...)
	}
	m, conflicts := merged.model()
	m.Edition = options.Edition
	warnings, err := diag.Split(slices.Concat(diagnostics, conflicts, keep.unmatched()))
	if err != nil {
		return nil, warnings, err
	}
	return m, warnings, ctx.Err()
}

// idleOptions warns of the options for documents where there are only CRDs, whose packages are group/version.
func idleOptions(o openapi.Options) []diag.Diagnostic {
	var warnings []diag.Diagnostic
	for flag, given := range map[string]bool{"--package": o.Package != "", "--root": o.Root != "", "--closed": o.Closed} {
		if given {
			warnings = append(warnings, diag.Warnf(diag.Position{}, "option", "",
				"%s has no effect: it is for OpenAPI and JSON Schema documents, and here are only CRDs; leave it out", flag))
		}
	}
	return warnings
}

func readAll(ctx context.Context, files []source.File, options Options) contents {
	var mu sync.Mutex
	var blocks document.Blocks
	done := 0
	results := parallel.Map(files, func(file source.File) contents {
		if ctx.Err() != nil {
			return failed(ctx.Err())
		}
		result := readFile(ctx, file, &blocks)
		mu.Lock()
		defer mu.Unlock()
		if done++; options.Progress != nil {
			options.Progress(done, len(files))
		}
		if options.Defining != nil && len(result.definitions)+len(result.documents) > 0 {
			options.Defining(file.Name)
		}
		return result
	})
	return join(results)
}

func join(parts []contents) contents {
	var all contents
	for _, part := range parts {
		all.definitions = append(all.definitions, part.definitions...)
		all.documents = append(all.documents, part.documents...)
		all.patches = append(all.patches, part.patches...)
		all.otherKinds = append(all.otherKinds, part.otherKinds...)
		all.diagnostics = append(all.diagnostics, part.diagnostics...)
		all.err = cmp.Or(all.err, part.err)
	}
	return all
}

// failed sorts an error into bad input, which is reported with the rest, and a failure that ends the run.
func failed(err error) contents {
	if bad, ok := errors.AsType[diag.Errors](err); ok {
		return contents{diagnostics: bad}
	}
	return contents{err: err}
}

func readFile(ctx context.Context, file source.File, blocks *document.Blocks) contents {
	data, err := file.Read()
	if err != nil {
		return failed(err)
	}
	parts, err := document.Split(file.Name, data)
	if err != nil {
		return failed(err)
	}
	return join(parallel.Map(parts, func(part document.Part) contents {
		if ctx.Err() != nil {
			return failed(ctx.Err())
		}
		var found contents
		if err := blocks.Read(part, func(d document.Document) { found.add(openapi.Input{File: file, Document: d}) }); err != nil {
			return failed(err)
		}
		return found
	}))
}

func (c *contents) add(input openapi.Input) {
	root := input.Document.Root
	definitions := crd.Read(root)
	switch kind := root.Get("kind").String(); {
	case len(definitions) == 1 && isPatch(root):
		c.patches = append(c.patches, patch{root.Get("metadata", "name").String(), root.Pos(), definitions[0].Diagnostics})
	case len(definitions) > 0:
		c.definitions = append(c.definitions, definitions...)
	case kind != "" && root.Get("apiVersion").Exists():
		c.otherKinds = append(c.otherKinds, kind)
	case openapi.Recognize(input):
		c.documents = append(c.documents, input)
	}
}

func nothingFound(files []source.File, otherKinds []string) diag.Diagnostic {
	const remedy = "give the CustomResourceDefinitions themselves, or an OpenAPI or JSON Schema document"
	if len(files) == 0 {
		return diag.Errorf(diag.Position{}, "no-crd", "", "no CRD found: the sources hold no .yaml, .yml or .json file; %s", remedy)
	}
	where := "here"
	if len(files) > 1 {
		where = "here or in " + words.Count(len(files)-1, "other file")
	}
	slices.Sort(otherKinds)
	if otherKinds = slices.Compact(otherKinds); len(otherKinds) > 0 {
		const most = 5
		where += fmt.Sprintf(", only objects such as %s", strings.Join(otherKinds[:min(most, len(otherKinds))], ", "))
	}
	return diag.Errorf(diag.Position{File: files[0].Name}, "no-crd", "", "no CRD found %s; %s", where, remedy)
}
