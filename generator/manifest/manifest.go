// Package manifest reads Kubernetes objects from any source as kubectl does, and knows where each value is written.
package manifest

import (
	"context"
	"io"
	"slices"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/internal/objects"
	"github.com/crdbind/crdbind/generator/internal/source"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/parallel"
)

// An Object is one Kubernetes object. A program may also make its own, whose values all stand at its Position.
type Object struct {
	APIVersion string        `json:"apiVersion"`
	Kind       string        `json:"kind"`
	Namespace  string        `json:"namespace"`
	Name       string        `json:"name"`
	Position   diag.Position `json:"position"`
	// Value is the whole object, in the types that package model documents.
	Value map[string]any `json:"-"`

	root document.Node
}

// Locate gives the place of the value that keys (strings) and indexes (ints) lead to, or of the last that is there.
func (o Object) Locate(steps []any) diag.Position {
	if !o.root.Exists() {
		return o.Position
	}
	return objects.Object{Root: o.root}.Locate(steps)
}

// Options says where sources get what their names do not hold.
type Options struct {
	// Stdin is read for the source "-".
	Stdin io.Reader
	// Dir is the folder that relative paths start from. It is empty for the working directory.
	Dir string
	// Kinds says which objects a cluster is asked for. Other sources give all that they hold.
	Kinds []*model.Kind
}

// Read gives the objects of sources in their order, with the items of a List in its place. It passes over what is no
// object for a cluster. The diagnostics have an error for each document that does not parse and for each repeated key; the other
// objects are given all the same. The error is for a source that cannot be read.
func Read(ctx context.Context, sources []string, options Options) ([]Object, []diag.Diagnostic, error) {
	var kinds []source.ObjectKind
	for _, k := range options.Kinds {
		kinds = append(kinds, source.ObjectKind{APIVersion: k.APIVersion(), Kind: k.Name})
	}
	files, err := objects.Open(ctx, sources, kinds, source.Options{Stdin: options.Stdin, Dir: options.Dir})
	if err != nil {
		return nil, nil, err
	}
	var all []Object
	var problems []diag.Diagnostic
	for _, found := range parallel.Map(slices.Concat(files...), objects.Read) {
		problems = append(problems, found.Problems...)
		for _, o := range slices.DeleteFunc(found.Objects, objects.Object.IsLocal) {
			all = append(all, Object{o.APIVersion, o.Kind, o.Namespace, o.Name, o.Root.Pos(), o.Value(), o.Root})
			for _, r := range o.Repeats {
				problems = append(problems, r.Diagnostic(diag.Error))
			}
		}
	}
	return all, problems, ctx.Err()
}
