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
	pkg   *model.Package
	kinds []documentKind
	// claims holds each type's claim to a name, which its copies make again.
	claims map[*model.Type]claim
	// nullablePlaces holds the places of "nullable: true", which stay the same when a schema is copied.
	nullablePlaces map[diag.Position]bool
}

func load(ctx context.Context, in Input, peers map[string]Input, options Options) *loaded {
	r := newReader(newResolver(ctx, in, peers, options), options.Edition)
	d := &loaded{reader: r, file: r.main, claims: map[*model.Type]claim{}, nullablePlaces: map[diag.Position]bool{}}
	d.pkg = &model.Package{Document: describe(r.main)}
	d.pkg.Path = cmp.Or(options.Package, r.packageName(r.main.stem(), d.pkg.Document.Title))

	root, paths := d.read(cmp.Or(options.Root, "Root"))
	// Names are settled among all of a document's schemas, so that they do not depend on what is kept.
	r.nameDefinitions()
	r.markDirections()
	r.keepNeeded(func(t *definition) bool { return d.isWanted(t, options) })
	r.untangleSubtypes()
	if r.decideNulls(); d.failed() {
		return d
	}
	shortenAliases(r.definitions)
	r.simplify()
	shortenAliases(r.definitions)
	r.spreadDirections()
	r.discriminate()
	d.kinds = r.findKinds(paths)
	r.nameDefinitions()
	for _, t := range r.definitions {
		t.Path, d.claims[t.Type] = t.Name, t.claim
	}
	for s := range r.madeNullable {
		d.nullablePlaces[s.Pos] = true
	}
	d.pkg.Types = sortedTypes(r.definitions)
	if slices.Contains(r.definitions, root) {
		d.pkg.Document.Root = &model.Schema{Ref: root.Type, Pos: root.Schema.Pos, Dialect: model.JSONSchema, Nullable: root.Schema.Nullable}
	}
	return d
}

// read reads all the schemas. It gives a JSON Schema's root, or an API's paths.
func (d *loaded) read(rootName string) (*definition, *openapi3.Paths) {
	if d.format.isJSONSchema() {
		root := d.defineRoot(rootName)
		d.defineNamed()
		d.readAll()
		return root, nil
	}
	d.defineNamed()
	paths := d.defineBodies()
	d.readAll()
	d.checkReferences()
	return nil, paths
}

// isWanted asks the user's filter about a schema, and about the kind that it describes.
func (d *loaded) isWanted(t *definition, options Options) bool {
	if options.KeepsType == nil || options.KeepsType(d.pkg, t.Type) {
		return true
	}
	k := kindOf(t)
	return k != nil && options.KeepsKind(k)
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
		document.SchemaURI, document.ID = root.Get("$schema").String(), root.Get(f.draft.idKeyword()).String()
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
			return r.define(root, r.fixedClaim(name))
		}
	}
	target, err := r.resolve(root.scope, root.node.Get("$ref").String())
	if err != nil || len(target.steps) == 0 || target.steps[len(target.steps)-1] != name {
		return r.define(root, r.fixedClaim(name))
	}
	r.defined[root.node] = r.define(target, r.fixedClaim(name))
	return r.defined[root.node]
}

// nameDefinitions gives each type its Name, and a SourceName that no other has.
func (r *reader) nameDefinitions() {
	assignNames(r.definitions)
	uses := map[string]int{}
	for _, d := range r.definitions {
		uses[d.claim.source]++
	}
	for _, d := range r.definitions {
		isGiven := d.claim.rank != derived && (d.fileNode.scope.file == r.main || uses[d.claim.source] == 1)
		if d.SourceName == "" && isGiven {
			d.SourceName = d.claim.source
		}
		d.SourceName = cmp.Or(d.SourceName, d.Name)
	}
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
