package load

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/crd"
	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/internal/openapi"
	"github.com/crdbind/crdbind/generator/internal/packed"
	"github.com/crdbind/crdbind/generator/internal/source"
	"github.com/crdbind/crdbind/internal/parallel"
)

// contents is what some files hold.
type contents struct {
	definitions []crd.Definition
	documents   []openapi.Input
	patches     []patch
	// unneeded is set when a CRD was passed over, as Options.Needs asked.
	unneeded bool
	// otherKinds names the Kubernetes objects that define nothing, for the message about input with no CRD.
	otherKinds  []string
	diagnostics []diag.Diagnostic
	err         error
}

func (c contents) defines() bool { return len(c.definitions)+len(c.documents) > 0 || c.unneeded }

func join(parts []contents) contents {
	var all contents
	for _, part := range parts {
		all.definitions = append(all.definitions, part.definitions...)
		all.documents = append(all.documents, part.documents...)
		all.patches = append(all.patches, part.patches...)
		all.unneeded = all.unneeded || part.unneeded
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

// A reader finds the CRDs and documents in files.
type reader struct {
	Options
	blocks    document.Blocks
	bytesRead atomic.Int64
}

func (r *reader) files(ctx context.Context, files []source.File) contents {
	var mu sync.Mutex
	done := 0
	return join(parallel.Map(files, func(file source.File) contents {
		result := r.file(ctx, file)
		mu.Lock()
		defer mu.Unlock()
		if done++; r.Progress != nil {
			r.Progress(done, len(files))
		}
		if r.Defining != nil && result.defines() {
			r.Defining(file.Name)
		}
		return result
	}))
}

func (r *reader) file(ctx context.Context, file source.File) contents {
	if ctx.Err() != nil {
		return failed(ctx.Err())
	}
	data, err := file.Read()
	if err != nil {
		return failed(err)
	}
	r.bytesRead.Add(int64(len(data)))
	return join(parallel.Map(document.Split(file.Name, data), func(part document.Part) contents {
		if ctx.Err() != nil {
			return failed(ctx.Err())
		}
		if r.Needs != nil && !crd.IsNeeded(part.Outline(), r.Needs) {
			return contents{unneeded: true}
		}
		var found []contents
		if err := r.blocks.Read(part, func(d document.Document) { found = append(found, r.document(file, d)) }); err != nil {
			return failed(err)
		}
		return join(found)
	}))
}

func (r *reader) document(file source.File, d document.Document) (c contents) {
	input := openapi.Input{File: file, Document: d}
	definitions, unneeded := crd.Read(d.Root, r.Needs)
	switch kind := d.Root.Get("kind").String(); {
	case len(definitions) == 1 && isPatch(d.Root):
		c.patches = []patch{{d.Root.Get("metadata", "name").String(), d.Root.Pos(), definitions[0].Diagnostics}}
	case len(definitions) > 0 || unneeded:
		c.definitions, c.unneeded = definitions, unneeded
		if r.PackAfter > 0 && r.bytesRead.Load() > r.PackAfter {
			pack(definitions)
		}
	case kind != "" && d.Root.Get("apiVersion").Exists():
		c.otherKinds = []string{kind}
	case openapi.Recognize(input):
		c.documents = []openapi.Input{input}
	}
	if c.defines() || c.patches != nil || slices.ContainsFunc(d.Repeats, hidesDefinition) {
		c.diagnostics = repeatedKeys(d.Repeats)
	}
	return c
}

func pack(definitions []crd.Definition) {
	for _, definition := range definitions {
		for _, version := range definition.Versions {
			packed.Kind(version.Kind)
		}
	}
}

// hidesDefinition reports whether a later document has taken the place of a CRD, for want of a separator.
func hidesDefinition(r document.Repeat) bool {
	return r.IsTopLevel() && r.Steps[0] == "kind" && crd.MayDefine(r.Dropped.String())
}

// repeatedKeys warns of each repeat. Those at the top level are one missing separator, and an error if that loses a value.
func repeatedKeys(repeats []document.Repeat) []diag.Diagnostic {
	var diagnostics []diag.Diagnostic
	var topLevel []document.Repeat
	for _, r := range repeats {
		if r.IsTopLevel() {
			topLevel = append(topLevel, r)
		} else {
			diagnostics = append(diagnostics, r.Diagnostic(diag.Warning))
		}
	}
	if topLevel == nil {
		return diagnostics
	}
	severity := diag.Warning
	if slices.ContainsFunc(topLevel, func(r document.Repeat) bool { return !reflect.DeepEqual(r.Dropped.Value(), r.Kept.Value()) }) {
		severity = diag.Error
	}
	return append(diagnostics, topLevel[0].Diagnostic(severity))
}
