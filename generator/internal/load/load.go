// Package load reads files into one model: it finds the CRDs and documents in them, filters them and merges repeats.
package load

import (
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
	Documents        openapi.Options
	// AllowEmpty lets files with no CRD and no document give an empty model.
	AllowEmpty bool
	// Progress, if set, is called after each file, never twice at once.
	Progress func(done, total int)
}

// contents is what one file holds.
type contents struct {
	definitions []crd.Definition
	documents   []openapi.Input
	// otherKinds names the Kubernetes objects that define nothing, for the message about input with no CRD.
	otherKinds []string
	err        error
}

// Files reads files into a model, and gives the warnings. Bad input gives a [diag.Errors].
func Files(ctx context.Context, files []source.File, options Options) (*model.Model, []diag.Diagnostic, error) {
	keep, err := newFilter(options.Include, options.Exclude)
	if err != nil {
		return nil, nil, err
	}
	all, diagnostics, err := readAll(ctx, files, options.Progress)
	if err != nil {
		return nil, nil, err
	}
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
		packages, found := openapi.Load(ctx, all.documents, options.Documents)
		diagnostics = append(diagnostics, found...)
		for _, p := range packages {
			merged.addPackage(keep.within(p))
		}
	}
	m, conflicts := merged.model()
	warnings, err := diag.Split(slices.Concat(diagnostics, conflicts, keep.unmatched()))
	if err != nil {
		return nil, warnings, err
	}
	return m, warnings, ctx.Err()
}

func readAll(ctx context.Context, files []source.File, progress func(done, total int)) (contents, []diag.Diagnostic, error) {
	var mu sync.Mutex
	done := 0
	results := parallel.Map(files, func(file source.File) contents {
		if ctx.Err() != nil {
			return contents{err: ctx.Err()}
		}
		result := readFile(file)
		if progress != nil {
			mu.Lock()
			defer mu.Unlock()
			done++
			progress(done, len(files))
		}
		return result
	})
	var all contents
	var diagnostics []diag.Diagnostic
	for _, result := range results {
		if bad, ok := errors.AsType[diag.Errors](result.err); ok {
			diagnostics = append(diagnostics, bad...)
		} else if result.err != nil {
			return all, nil, result.err
		}
		all.definitions = append(all.definitions, result.definitions...)
		all.documents = append(all.documents, result.documents...)
		all.otherKinds = append(all.otherKinds, result.otherKinds...)
	}
	return all, diagnostics, nil
}

func readFile(file source.File) contents {
	data, err := file.Read()
	if err != nil {
		return contents{err: err}
	}
	var found contents
	found.err = document.Read(file.Name, data, func(d document.Document) {
		input := openapi.Input{File: file, Document: d}
		definitions := crd.Read(d.Root)
		switch kind := d.Root.Get("kind").String(); {
		case len(definitions) > 0:
			found.definitions = append(found.definitions, definitions...)
		case kind != "" && d.Root.Get("apiVersion").Exists():
			found.otherKinds = append(found.otherKinds, kind)
		case openapi.Recognize(input):
			found.documents = append(found.documents, input)
		}
	})
	return found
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
