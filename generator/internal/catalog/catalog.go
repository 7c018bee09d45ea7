// Package catalog knows which kinds some files define, and reads a schema only when it is asked for.
package catalog

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"weak"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/crd"
	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/internal/load"
	"github.com/crdbind/crdbind/generator/internal/objects"
	"github.com/crdbind/crdbind/generator/internal/source"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/parallel"
)

// A Name is a kind in any version.
type Name struct{ Group, Kind string }

// A Catalog is safe for concurrent use. The zero value is empty.
type Catalog struct {
	crds map[Name][]entry
	// blocks lets CRDs that are read in a row share their repeated text. The collector takes it afterwards.
	blocks weak.Pointer[document.Blocks]
	mu     sync.Mutex
	// documents are the OpenAPI documents that describe kinds, which can only be read whole.
	documents     []source.File
	readDocuments sync.Once
	documentKinds map[Name][]*model.Kind
	documentErr   error
}

// An entry is one CRD: the part that holds it alone or, where there is no such part, its parsed root.
type entry struct {
	name Name
	part document.Part
	root document.Node
}

// Open skims files. A CRD that does not parse gives a [diag.Errors].
func Open(files []source.File) (*Catalog, error) {
	type skimmed struct {
		entries    []entry
		isDocument bool
		problems   []diag.Diagnostic
		err        error
	}
	c := new(Catalog)
	var problems []diag.Diagnostic
	for i, s := range parallel.Map(files, func(file source.File) (s skimmed) {
		data, err := file.Read()
		for _, part := range document.Split(file.Name, data) {
			entries, refusals := skim(part)
			text, _ := part.Text()
			s.entries, s.problems = append(s.entries, entries...), append(s.problems, refusals...)
			s.isDocument = s.isDocument || entries == nil && bytes.Contains(text, []byte("x-kubernetes-group-version-kind"))
		}
		s.err = err
		return s
	}) {
		if s.err != nil {
			return nil, s.err
		}
		if c.add(s.entries); s.isDocument {
			c.documents = append(c.documents, files[i])
		}
		problems = append(problems, s.problems...)
	}
	_, err := diag.Split(problems)
	return c, err
}

// Among skims manifests, and leaves it to their reader to report those that do not parse.
func Among(parts []document.Part) *Catalog {
	c := new(Catalog)
	for _, entries := range parallel.Map(parts, func(part document.Part) []entry {
		entries, _ := skim(part)
		return entries
	}) {
		c.add(entries)
	}
	return c
}

func skim(part document.Part) ([]entry, []diag.Diagnostic) {
	if text, _ := part.Text(); !bytes.Contains(text, []byte("ResourceDefinition")) {
		return nil, nil
	}
	var entries []entry
	note := func(e entry, root document.Node) {
		for _, names := range []string{"names", "claimNames"} {
			if e.name = (Name{root.Get("spec", "group").String(), root.Get("spec", names, "kind").String()}); e.name.Group != "" && e.name.Kind != "" {
				entries = append(entries, e)
			}
		}
	}
	if note(entry{part: part}, part.Outline()); entries != nil {
		return entries, nil
	}
	found := objects.Read(part)
	for _, o := range found.Objects {
		if crd.MayDefine(o.Kind) {
			note(entry{root: o.Typed}, o.Root)
		}
	}
	return entries, found.Problems
}

func (c *Catalog) add(entries []entry) {
	if c.crds == nil {
		c.crds = map[Name][]entry{}
	}
	for _, e := range entries {
		if known := c.crds[e.name]; known == nil || !e.root.Exists() || known[len(known)-1].root != e.root {
			c.crds[e.name] = append(known, e)
		}
	}
}

// IsEmpty reports whether the files define no kind.
func (c *Catalog) IsEmpty() bool { return len(c.crds)+len(c.documents) == 0 }

// Names lists the kinds of the CRDs.
func (c *Catalog) Names() []Name {
	return slices.SortedFunc(maps.Keys(c.crds), func(a, b Name) int { return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Kind, b.Kind)) })
}

// Versions reads a kind, served or not. Of several CRDs it takes the last that can be read, as applying them in turn
// would. The diagnostics say why later ones cannot be read, and which earlier ones differ.
func (c *Catalog) Versions(ctx context.Context, name Name) ([]*model.Kind, []diag.Diagnostic) {
	if c.crds[name] == nil {
		c.readDocuments.Do(func() { c.loadDocuments(ctx) })
		return c.documentKinds[name], diagnostics(c.documentErr)
	}
	var chosen *model.Model
	var problems []diag.Diagnostic
	for _, e := range slices.Backward(c.crds[name]) {
		switch m, err := c.load(ctx, e); {
		case chosen == nil && err != nil:
			problems = append(problems, diagnostics(err)...)
		case chosen == nil:
			chosen = m
		case err == nil:
			_, err = load.Merge(m, chosen)
			problems = append(problems, diagnostics(err)...)
		}
	}
	return byName(chosen)[name], problems
}

func (c *Catalog) load(ctx context.Context, e entry) (*model.Model, error) {
	if !e.root.Exists() {
		if err := c.sharedBlocks().Read(e.part, func(d document.Document) { e.root = d.Root }); err != nil {
			return nil, err
		}
	}
	needs := func(group, kind string) bool { return Name{group, kind} == e.name }
	m, _, err := load.Definitions(ctx, []document.Node{e.root}, load.Options{Needs: needs})
	return m, err
}

func (c *Catalog) sharedBlocks() *document.Blocks {
	c.mu.Lock()
	defer c.mu.Unlock()
	blocks := c.blocks.Value()
	if blocks == nil {
		blocks = new(document.Blocks)
		c.blocks = weak.Make(blocks)
	}
	return blocks
}

func (c *Catalog) loadDocuments(ctx context.Context) {
	for _, file := range c.documents {
		m, _, err := load.Files(ctx, []source.File{file}, load.Options{AllowEmpty: true})
		kinds := byName(m)
		for name, versions := range c.documentKinds {
			kinds[name] = append(kinds[name], versions...)
		}
		c.documentKinds, c.documentErr = kinds, cmp.Or(c.documentErr, err)
	}
}

func byName(m *model.Model) map[Name][]*model.Kind {
	all := map[Name][]*model.Kind{}
	if m == nil {
		return all
	}
	kinds := slices.Clone(m.Unserved)
	for _, p := range m.Packages {
		kinds = append(kinds, p.Kinds...)
	}
	for _, k := range kinds {
		all[Name{k.Group, k.Name}] = append(all[Name{k.Group, k.Name}], k)
	}
	return all
}

func diagnostics(err error) []diag.Diagnostic {
	if all, ok := errors.AsType[diag.Errors](err); ok || err == nil {
		return all
	}
	return []diag.Diagnostic{diag.Errorf(diag.Position{}, "unreadable-schema", "", "%v", err)}
}
