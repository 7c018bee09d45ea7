package vet

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/internal/objects"
	"github.com/crdbind/crdbind/generator/internal/source"
	"github.com/crdbind/crdbind/internal/parallel"
)

// An identity is what makes two manifests the same object to a cluster.
type identity struct{ group, kind, namespace, name string }

func identify(o objects.Object) identity { return identity{o.Group(), o.Kind, o.Namespace, o.Name} }

// stored holds the objects that manifests would update.
type stored struct {
	objects  map[identity][]storedObject
	warnings []diag.Diagnostic
}

// A storedObject is parsed again when it is needed, as its tree is many times larger than its text.
// The item of a list has no text of its own, and keeps its tree.
type storedObject struct {
	id   identity
	file string
	part document.Part
	item *objects.Object
}

// readStored reads the source Old, or the manifests' own sources at the revision Base.
func readStored(ctx context.Context, sources []string, manifests []document.Part, options Options) (*stored, error) {
	switch {
	case options.Old != "":
		sources = []string{options.Old}
	case options.Base == "":
		sources = nil
	}
	s := &stored{objects: map[identity][]storedObject{}}
	for _, name := range sources {
		var kinds []source.ObjectKind
		if spec, err := source.Parse(name); err == nil && spec.IsCluster() {
			kinds = kindsOf(manifests)
		}
		files, err := objects.Open(ctx, []string{name}, kinds, source.Options{Stdin: options.Stdin, Revision: options.Base})
		if err != nil && (options.Base == "" || !errors.Is(err, fs.ErrNotExist)) { // the source may be new since the revision
			return nil, err
		}
		s.add(slices.Concat(files...))
	}
	return s, nil
}

func kindsOf(parts []document.Part) []source.ObjectKind {
	var all []source.ObjectKind
	for _, part := range parts {
		for _, o := range objects.Read(part).Objects {
			if kind := (source.ObjectKind{APIVersion: o.APIVersion, Kind: o.Kind}); !slices.Contains(all, kind) {
				all = append(all, kind)
			}
		}
	}
	return all
}

func (s *stored) add(parts []document.Part) {
	type contents struct {
		objects  []storedObject
		problems []diag.Diagnostic
	}
	for _, c := range parallel.Map(parts, func(part document.Part) (c contents) {
		found := objects.Read(part)
		for _, o := range found.Objects {
			old := storedObject{id: identify(o), file: filepath.ToSlash(o.Root.Pos().File), part: part}
			if len(found.Objects) > 1 {
				old.item = &o
			}
			c.objects = append(c.objects, old)
		}
		c.problems = found.Problems
		return c
	}) {
		for _, old := range c.objects {
			// Within one file, the later of two replaces the earlier.
			if known := s.objects[old.id]; known != nil && known[len(known)-1].file == old.file {
				known[len(known)-1] = old
			} else if old.id.name != "" {
				s.objects[old.id] = append(known, old)
			}
		}
		for _, problem := range c.problems {
			s.warnings = append(s.warnings, diag.Warnf(problem.Pos, "update-not-checked", "",
				"this stored document cannot be read, so what replaces it is checked as a create: %s", problem.Message))
		}
	}
}

// partner gives the object that o would update, or the zero Object. Folders for several clusters often repeat a name,
// so it prefers the file whose path ends most like that of o.
func (s *stored) partner(o objects.Object) objects.Object {
	candidates, file := s.objects[identify(o)], filepath.ToSlash(o.Root.Pos().File)
	if candidates == nil {
		return objects.Object{}
	}
	old := slices.MaxFunc(candidates, func(a, b storedObject) int { return commonEnd(a.file, file) - commonEnd(b.file, file) })
	if old.item != nil {
		return *old.item
	}
	if found := objects.Read(old.part).Objects; len(found) > 0 {
		return found[0]
	}
	return objects.Object{}
}

func commonEnd(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}
