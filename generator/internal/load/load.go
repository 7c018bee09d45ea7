// Package load reads files into one model: it finds the CRDs and documents in them, filters them and merges repeats.
package load

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/internal/glob"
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
	// Needs, if set, says which CRDs to read, and is called from several goroutines. The others are passed over
	// unchecked, at a small part of the cost. It has no effect on documents.
	Needs func(group, kind string) bool
	// PackAfter, if set, is how many bytes of files are read before the kinds that follow are packed to save memory.
	// Such a model serves only to be shared.
	PackAfter int64
	// AllowEmpty lets files with no CRD and no document give an empty model.
	AllowEmpty bool
	// Progress, if set, is called after each file, never twice at once.
	Progress func(done, total int)
	// Defining, if set, is told the name of each file that holds a CRD or a document, never twice at once.
	Defining func(name string)
}

// LargeInput is the PackAfter of a run that only generates. Below it, packing would cost time for little gain.
const LargeInput = 32 << 20

// CheckEdition refuses an edition that this release does not know.
func CheckEdition(edition int) error {
	if edition < 1 || edition > model.NewestEdition {
		return fmt.Errorf("this crdbind has the editions 1 to %d, not %d; upgrade crdbind, or correct the edition", model.NewestEdition, edition)
	}
	return nil
}

// Files reads files into a model, and gives the warnings. Bad input gives a [diag.Errors].
func Files(ctx context.Context, files []source.File, options Options) (*model.Model, []diag.Diagnostic, error) {
	r := reader{Options: options}
	return assemble(ctx, r.files(ctx, files), files, options)
}

// Definitions gives the model of the CRDs among objects that are already parsed, which may be none.
func Definitions(ctx context.Context, objects []document.Node, options Options) (*model.Model, []diag.Diagnostic, error) {
	r := reader{Options: options}
	all := join(parallel.Map(objects, func(root document.Node) contents {
		return r.document(source.File{Name: root.Pos().File}, document.Document{Root: root})
	}))
	all.documents, options.AllowEmpty = nil, true
	return assemble(ctx, all, nil, options)
}

// assemble filters and merges what files hold.
func assemble(ctx context.Context, all contents, files []source.File, options Options) (*model.Model, []diag.Diagnostic, error) {
	globs, err := glob.NewFilter(options.Include, options.Exclude)
	if err = cmp.Or(err, all.err); err != nil {
		return nil, nil, err
	}
	keep, diagnostics := filter{globs}, all.diagnostics
	// A patch's CRD may be among those that were passed over.
	if !all.unneeded {
		diagnostics = append(diagnostics, skippedPatches(all.patches, all.definitions)...)
	}
	if !all.defines() && len(diagnostics) == 0 && !options.AllowEmpty {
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
	warnings, err := diag.Split(slices.Concat(diagnostics, conflicts, keep.warnings()))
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
