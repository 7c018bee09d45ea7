// Package vet judges files of manifests as the API server would, and reports each refusal at its line. It is what
// `crdbind validate` runs. For objects that are already in memory, see package validate.
package vet

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/catalog"
	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/internal/glob"
	"github.com/crdbind/crdbind/generator/internal/objects"
	"github.com/crdbind/crdbind/generator/internal/source"
	"github.com/crdbind/crdbind/internal/kube/meta"
	"github.com/crdbind/crdbind/internal/parallel"
)

// Options says what to judge manifests by. The zero value judges them as creates, as strictly as kubectl does.
type Options struct {
	// Schemas, which may be nil, adds to the built-in kinds and to the CRDs among the manifests.
	Schemas *Schemas
	// Kubernetes is the release whose built-in kinds are known, such as "1.34". Empty means the newest.
	Kubernetes string
	// Old is a source of stored objects, and Base a git revision at which the manifests' own sources are such.
	// An object that has a partner there is judged as an update of it. At most one may be set.
	Old, Base string
	// Include and Exclude are globs for "group/version/Kind". An object that they leave out is skipped.
	Include, Exclude []string
	// IgnoreFields lists paths such as "sops" or "spec.rules[].host", which are neither sent nor reported on.
	IgnoreFields []string
	// IgnoreUnknownFields lets the server prune what a schema does not declare.
	IgnoreUnknownFields bool
	// SkipMissingSchemas skips an object of an unknown kind, which is otherwise invalid.
	SkipMissingSchemas bool
	// Stdin is read for the source "-".
	Stdin io.Reader
}

// Schemas holds the CRDs of some sources. Only those that an object needs are ever parsed.
type Schemas catalog.Catalog

// OpenSchemas finds the CRDs, and the OpenAPI documents that describe kinds, in sources. stdin is read for "-".
func OpenSchemas(ctx context.Context, sources []string, stdin io.Reader) (*Schemas, error) {
	var files []source.File
	for _, name := range sources {
		found, err := source.Files(ctx, name, source.Options{Stdin: stdin})
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	c, err := catalog.Open(files)
	if err != nil {
		return nil, err
	}
	if c.IsEmpty() && len(files) > 0 {
		return nil, diag.Errors{diag.Errorf(diag.Position{File: files[0].Name}, "no-crd", "",
			"no CRD found among the schemas; give the CustomResourceDefinitions themselves, not JSON Schemas made from them")}
	}
	return (*Schemas)(c), nil
}

// Run judges the objects of sources. What is wrong with a manifest is in the report; the error says that the run
// could not be made.
func Run(ctx context.Context, sources []string, options Options) (*Report, error) {
	if options.Old != "" && options.Base != "" {
		return nil, errors.New("the stored objects come from either a source or a revision, not both")
	}
	r := run{Options: options}
	var err error
	if r.filter.Filter, err = glob.NewFilter(options.Include, options.Exclude); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(options.IgnoreFields, func(path string) bool { return !isFieldPath(path) }); i >= 0 {
		return nil, fmt.Errorf("cannot ignore the field %q; write a path such as sops or spec.rules[].host", options.IgnoreFields[i])
	}
	if r.kinds, err = newKinds(options); err != nil {
		return nil, err
	}
	files, err := objects.Open(ctx, sources, nil, source.Options{Stdin: options.Stdin})
	if err != nil {
		return nil, err
	}
	parts := slices.Concat(files...)
	r.kinds.among = catalog.Among(parts)
	if r.stored, err = readStored(ctx, sources, parts, options); err != nil {
		return nil, err
	}
	outcomes := parallel.Map(parts, func(part document.Part) outcome { return r.part(ctx, part) })
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return r.report(files, outcomes), nil
}

type run struct {
	Options
	filter filter
	kinds  *kinds
	stored *stored
}

// An outcome is all that is kept of a part. Its tree is dropped, so that memory grows only with the text.
type outcome struct {
	results     []Result
	others      []diag.Position
	diagnostics []diag.Diagnostic
}

func (r *run) part(ctx context.Context, part document.Part) outcome {
	if ctx.Err() != nil {
		return outcome{}
	}
	found := objects.Read(part)
	text := newPartText(part, found.Objects)
	judge := func(o objects.Object) Result { return r.judge(ctx, o, text) }
	return outcome{parallel.Map(found.Objects, judge), found.Others, found.Problems}
}

func (r *run) report(files [][]document.Part, outcomes []outcome) *Report {
	count := 0
	for _, o := range outcomes {
		count += len(o.results)
	}
	report := &Report{Results: make([]Result, 0, count), Diagnostics: slices.Concat(r.stored.warnings, r.filter.warnings())}
	for _, parts := range files {
		report.addFile(outcomes[:len(parts)])
		clear(outcomes[:len(parts)])
		outcomes = outcomes[len(parts):]
	}
	report.Diagnostics = diag.Sort(slices.Concat(report.Diagnostics, r.kinds.warnings(), objectWarnings(report.Results)))
	return report
}

func (r *Report) addFile(parts []outcome) {
	results, diagnostics := len(r.Results), len(r.Diagnostics)
	for _, part := range parts {
		r.Results, r.Diagnostics = append(r.Results, part.results...), append(r.Diagnostics, part.diagnostics...)
	}
	if len(r.Results) == results {
		if len(r.Diagnostics) == diagnostics {
			r.PassedOver++
		}
		return
	}
	for _, part := range parts {
		for _, other := range part.others {
			r.Diagnostics = append(r.Diagnostics, diag.Warnf(other, "not-an-object", "",
				"this has no apiVersion and kind, so kubectl would stop at it; add them, or move it out of this file"))
		}
	}
}

// objectWarnings gathers each object's own warnings, and warns of each that repeats an earlier one.
func objectWarnings(results []Result) []diag.Diagnostic {
	var warnings []diag.Diagnostic
	first := make(map[identity]int32, len(results))
	for i, r := range results {
		warnings = append(warnings, r.warnings...)
		if r.Name == "" || r.unjudged == filteredOut || r.unjudged == local {
			continue
		}
		id := identity{meta.Group(r.APIVersion), r.Kind, r.Namespace, r.Name}
		if j, repeated := first[id]; repeated {
			warnings = append(warnings, diag.Warnf(r.Position, "duplicate-object", "",
				"%s is also at %s; applied together, the later replaces the earlier", r.subject(), results[j].Position))
		} else {
			first[id] = int32(i)
		}
	}
	return warnings
}
