package openapi

import (
	"cmp"
	"context"
	"slices"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
)

// A loaded document has its package, whose schemas still hold what its kinds need.
type loaded struct {
	*reader
	*file
	pkg         *model.Package
	kinds       []documentKind
	definitions map[*model.Type]*definition
}

func load(ctx context.Context, in Input, peers map[string]Input, options Options) *loaded {
	r := newReader(newResolver(ctx, in, peers, options.AllowRemoteRefs))
	d := &loaded{reader: r, file: r.main, definitions: map[*model.Type]*definition{}}
	d.pkg = &model.Package{Path: cmp.Or(options.Package, packageName(r.main.stem())), Document: describe(r.main)}

	var root *definition
	var paths *openapi3.Paths
	if d.format.isJSONSchema() {
		root = r.defineRoot(cmp.Or(options.Root, "Root"))
		r.defineNamed()
	} else {
		r.defineNamed()
		paths = r.defineBodies()
	}
	r.readAll()
	if !d.format.isJSONSchema() {
		r.checkReferences()
	}
	r.untangleSubtypes()
	if r.decideNulls(); d.failed() {
		return d
	}
	r.simplify()
	r.discriminate()
	d.kinds = r.findKinds(paths)
	d.nameTypes()
	if root != nil {
		d.pkg.Document.Root = &model.Schema{Ref: root.Type, Pos: root.Schema.Pos, Dialect: model.JSONSchema, Nullable: root.Schema.Nullable}
	}
	return d
}

func (d *loaded) failed() bool {
	return slices.ContainsFunc(d.diagnostics, func(problem diag.Diagnostic) bool { return problem.Severity == diag.Error })
}

func describe(f *file) *model.Document {
	root := f.root.node
	about := root.Get("info")
	document := &model.Document{Pos: root.Pos()}
	if f.format.isJSONSchema() {
		about = root
		document.SchemaURI, document.ID = root.Get("$schema").String(), root.Get(f.format.idKeyword()).String()
	}
	document.Title, document.Description = about.Get("title").String(), about.Get("description").String()
	return document
}

// defineRoot defines the root of a JSON Schema. One that only refers to the definition of the same name, as
// generated schemas do, is that definition.
func (r *reader) defineRoot(name string) *definition {
	root := r.main.root
	for key := range root.node.Entries() {
		if !slices.Contains([]string{"$ref", "$schema", "$id", "$defs", "definitions"}, key) {
			return r.define(root, fixedClaim(name))
		}
	}
	target, err := r.resolve(root.scope, root.node.Get("$ref").String())
	if err != nil || len(target.steps) == 0 || target.steps[len(target.steps)-1] != name {
		return r.define(root, fixedClaim(name))
	}
	r.defined[root.node] = r.define(target, fixedClaim(name))
	return r.defined[root.node]
}

func (d *loaded) nameTypes() {
	all := d.reader.definitions
	assignNames(all)
	uses := map[string]int{}
	for _, t := range all {
		if t.claim.rank == listed || t.claim.rank == exact {
			uses[t.claim.source]++
		}
	}
	for _, t := range all {
		t.SourceName, t.Path = t.claim.source, t.Name
		if t.claim.rank == derived || t.claim.rank == listed && uses[t.claim.source] > 1 && t.place.scope.file != d.file {
			t.SourceName = t.Name
		}
		d.definitions[t.Type] = t
	}
	d.pkg.Types = sortedTypes(all)
}

func sortedTypes(definitions []*definition) []*model.Type {
	types := make([]*model.Type, len(definitions))
	for i, d := range definitions {
		types[i] = d.Type
	}
	slices.SortFunc(types, func(a, b *model.Type) int { return cmp.Compare(a.Name, b.Name) })
	return types
}

// finish gives the document's own package.
func (d *loaded) finish(options Options) *model.Package {
	if options.Closed {
		closeObjects(d.pkg.Types)
	}
	d.dropKubernetesKeywords()
	return d.pkg
}
