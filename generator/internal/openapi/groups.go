package openapi

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/parallel"
)

// A group collects the kinds of one group and version from all documents, with copies of the types that they need.
type group struct {
	pkg     *model.Package
	sources []groupSource

	// types holds each copy under its name in the source, which documents of one cluster share.
	types map[string]*copied
	// copies holds the copy that stands for each type of each document.
	copies      map[*model.Type]*copied
	queue       []pendingCopy
	definitions []*definition
	diagnostics []diag.Diagnostic
}

type groupSource struct {
	document *loaded
	kind     documentKind
}

// A copied type remembers which document it came from.
type copied struct {
	*definition
	from *loaded
}

type pendingCopy struct {
	original *model.Type
	target   *copied
}

// kindPackages gives a package for each group and version. Where documents overlap, OpenAPI 3 comes before Swagger,
// which cannot say as much, and then the first package by name.
func kindPackages(documents []*loaded) ([]*model.Package, []diag.Diagnostic) {
	lossy := func(d *loaded) int {
		if d.format == swagger2 {
			return 1
		}
		return 0
	}
	documents = slices.SortedFunc(slices.Values(documents), func(a, b *loaded) int { return cmp.Or(lossy(a)-lossy(b), cmp.Compare(a.pkg.Path, b.pkg.Path)) })
	groups := map[string]*group{}
	for _, d := range documents {
		for _, k := range d.kinds {
			path := k.PackagePath()
			if groups[path] == nil {
				groups[path] = &group{pkg: &model.Package{Path: path, Group: k.Group, Version: k.Version}, types: map[string]*copied{}, copies: map[*model.Type]*copied{}}
			}
			groups[path].sources = append(groups[path].sources, groupSource{d, k})
		}
	}
	all := slices.Collect(maps.Values(groups))
	packages := parallel.Map(all, (*group).build)
	var diagnostics []diag.Diagnostic
	for _, g := range all {
		diagnostics = append(diagnostics, g.diagnostics...)
	}
	return packages, diagnostics
}

func (g *group) build() *model.Package {
	for _, source := range g.sources {
		g.addKind(source.document, source.kind)
		for len(g.queue) > 0 {
			next := g.queue[0]
			g.queue = g.queue[1:]
			g.settle(next.target, source.document, kubernetesCopy{g, source.document, false}.ofType(next.original))
		}
	}
	slices.SortFunc(g.definitions, func(a, b *definition) int { return cmp.Compare(a.SourceName, b.SourceName) })
	assignNames(g.definitions)
	g.pkg.Types = sortedTypes(g.definitions)
	slices.SortFunc(g.pkg.Kinds, func(a, b *model.Kind) int { return cmp.Compare(a.Name, b.Name) })
	setPathsFromKinds(g.pkg)
	return g.pkg
}

// addKind makes a Type for the whole object. Another kind that holds such an object uses a second copy, in which
// apiVersion and kind stay optional.
func (g *group) addKind(from *loaded, k documentKind) {
	key := "kind " + k.Name
	if g.types[key] == nil {
		t := g.add(key, from, k.source.Type, from.fixedClaim(k.Name))
		if t.Kind = k.Kind; k.isCustomResource() {
			t.Upstream = ""
		}
		k.Schema = &model.Schema{Ref: t.Type, Pos: k.Pos}
		g.pkg.Kinds = append(g.pkg.Kinds, k.Kind)
	}
	if first := g.types[key].Kind; first.Scope == model.UnknownScope && k.Scope != model.UnknownScope {
		first.Scope, first.Plural, first.StatusSubresource = k.Scope, k.Plural, k.StatusSubresource
	}
	root := kubernetesCopy{g, from, k.isCustomResource()}.ofType(k.source.Type)
	identify(root, k.Kind)
	if metadata := root.Property("metadata"); metadata.Ref != nil {
		metadata.Ref.Upstream = model.ObjectMeta
	}
	g.settle(g.types[key], from, root)
}

func (g *group) add(key string, from *loaded, original *model.Type, c claim) *copied {
	t := &copied{&definition{Type: &model.Type{SourceName: original.SourceName}, claim: c}, from}
	if strings.HasPrefix(t.SourceName, "io.k8s.") {
		t.Upstream = t.SourceName
	}
	g.types[key], g.definitions = t, append(g.definitions, t.definition)
	return t
}

// use gives the copy that stands for a document's type, and sees that its schema gets copied or compared.
func (g *group) use(from *loaded, original *model.Type) *model.Type {
	t := g.copies[original]
	if t == nil {
		key := original.SourceName
		if !strings.Contains(key, ".") {
			key = from.pkg.Path + " " + key // only a qualified name means the same in two documents
		}
		if t = g.types[key]; t == nil {
			t = g.add(key, from, original, from.claims[original])
			t.claim.rank = min(t.claim.rank, exact)
		}
		g.copies[original], g.queue = t, append(g.queue, pendingCopy{original, t})
	}
	return t.Type
}

// settle gives a copy its schema, or reports that a later document has a different one.
func (g *group) settle(t *copied, from *loaded, schema *model.Schema) {
	if t.Schema == nil {
		t.Schema = schema
	} else if len(g.diagnostics) == 0 && !sameAssertions(t.Schema, schema) {
		g.diagnostics = append(g.diagnostics, diag.Warnf(schema.Pos, "kind-conflict", t.SourceName,
			"%s describes this differently, and its schemas are used for %s; to use those of %s, generate it alone", t.from.Name, g.pkg.Path, from.Name))
	}
}

func sameAssertions(a, b *model.Schema) bool {
	var bare replacer
	bare = func(_ string, s *model.Schema, _ bool) *model.Schema {
		s = withChildren(new(assertions(s)), bare)
		s.Rules = slices.Clone(s.Rules)
		for i := range s.Rules {
			s.Rules[i].Pos = diag.Position{}
		}
		return s
	}
	return reflect.DeepEqual(bare("", a, false), bare("", b, false))
}

// setPathsFromKinds gives each type the path of its first use, going down from the kinds a type at a time.
func setPathsFromKinds(pkg *model.Package) {
	var queue []*model.Type
	for _, k := range pkg.Kinds {
		queue = append(queue, k.Schema.Ref)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		queue[0].Schema.Walk(queue[0].Path, func(path string, s *model.Schema) {
			if s.Ref != nil && s.Ref.Path == "" {
				s.Ref.Path, queue = cmp.Or(path, s.Ref.Name), append(queue, s.Ref)
			}
		})
	}
}
