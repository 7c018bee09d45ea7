package openapi

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/words"
)

// maxDepth is how deep schemas may nest.
const maxDepth = 200

// A definition is a schema that becomes a Type.
type definition struct {
	*model.Type
	fileNode fileNode
	claim    claim
	// diagnostics holds what was found in reading it, which counts only if the user wants it.
	diagnostics []diag.Diagnostic
}

// A reader turns the schemas of one document into the model, keyword for keyword. Until [decideNulls] has run,
// Nullable says only whether a schema's own keywords take null.
type reader struct {
	*resolver
	naming
	definitions []*definition
	defined     map[document.Node]*definition
	// inline holds the schemas that were read as a part of another.
	inline map[document.Node]*model.Schema
	// madeNullable holds the schemas with "nullable: true", which overrides the keywords beside it.
	madeNullable   map[*model.Schema]bool
	discriminators map[*model.Discriminator]*declaredDiscriminator
	// extended holds the named type behind each variant that had to take in its union's properties.
	extended    map[diag.Position]*model.Type
	diagnostics []diag.Diagnostic
}

func newReader(r *resolver, edition int) *reader {
	return &reader{
		resolver: r, naming: naming{words.Edition(edition)}, defined: map[document.Node]*definition{}, inline: map[document.Node]*model.Schema{},
		madeNullable: map[*model.Schema]bool{}, discriminators: map[*model.Discriminator]*declaredDiscriminator{},
		extended: map[diag.Position]*model.Type{},
	}
}

func (r *reader) warnf(pos diag.Position, id, path, format string, args ...any) {
	r.diagnostics = append(r.diagnostics, diag.Warnf(pos, id, path, format, args...))
}

func (r *reader) errorf(pos diag.Position, id, path, format string, args ...any) {
	r.diagnostics = append(r.diagnostics, diag.Errorf(pos, id, path, format, args...))
}

// define gives the definition of the schema at a place. The first claim to its name stands.
func (r *reader) define(p fileNode, c claim) *definition {
	d := r.defined[p.node]
	if d == nil {
		d = &definition{Type: &model.Type{Path: c.source}, fileNode: p, claim: c}
		r.defined[p.node], r.definitions = d, append(r.definitions, d)
	}
	return d
}

// defineNamed defines the schemas that the document lists by name.
func (r *reader) defineNamed() {
	listed := slices.Clone(r.main.definitions)
	if all := r.main.root.node.Get("components", "schemas"); all.Get("$ref").String() != "" {
		listed = append(listed, r.listedElsewhere(r.main.root.at(all))...)
	}
	slices.SortFunc(listed, func(a, b fileNode) int { return slices.Compare(a.steps, b.steps) })
	for _, p := range listed {
		// A split document names a file's schema by listing a bare reference to it.
		if target, ok := r.bareReference(p); ok && target.scope.file != r.main && r.defined[target.node] == nil {
			r.defined[p.node] = r.define(target, r.listedClaim(p))
		} else {
			r.define(p, r.listedClaim(p))
		}
	}
}

// listedElsewhere gives the entries of a components.schemas that is itself a reference, as bundlers allow.
func (r *reader) listedElsewhere(all fileNode) []fileNode {
	index, err := r.follow(all)
	if err != nil {
		r.brokenReference(all.node.Get("$ref"), "", err)
	}
	var listed []fileNode
	for name, node := range index.node.Entries() {
		listed = append(listed, fileNode{node, index.scope, []string{"components", "schemas", name}})
	}
	return listed
}

// bareReference gives the target of a schema that is a working reference and nothing more.
func (r *reader) bareReference(p fileNode) (fileNode, bool) {
	text, ok := p.node.Get("$ref").Text()
	if !ok || p.node.Len() > 1 {
		return fileNode{}, false
	}
	target, err := r.resolve(p.scope, text)
	return target, err == nil
}

// typeAt gives the Type for the target of a reference.
func (r *reader) typeAt(target fileNode) *model.Type {
	if d := r.defined[target.node]; d != nil {
		return d.Type
	}
	return r.define(target, r.referencedClaim(target, r.main)).Type
}

// readAll reads every definition, and those that they refer to.
func (r *reader) readAll() {
	general := r.diagnostics
	for read := 0; read != len(r.definitions); read++ { // reading adds more
		d := r.definitions[read]
		r.diagnostics = nil
		d.Schema = r.schema(site{fileNode: d.fileNode, path: d.Path, draft: d.fileNode.scope.draft})
		d.diagnostics = r.diagnostics
	}
	r.diagnostics = general
	for _, d := range r.definitions {
		// A reference into the middle of a schema has made a Type of that part, which the schema now uses too.
		if s := r.inline[d.fileNode.node]; s != nil {
			*s = *useOf(d.Type, s)
		}
	}
	slices.SortFunc(r.definitions, func(a, b *definition) int {
		if order := cmp.Compare(a.Path, b.Path); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(a.fileNode.scope.file.Name, b.fileNode.scope.file.Name), slices.Compare(a.fileNode.steps, b.fileNode.steps))
	})
}

// keepNeeded drops the definitions that are neither wanted nor needed by one that is. A broken reference in those,
// like any that no schema needs, is only a warning.
func (r *reader) keepNeeded(wanted func(*definition) bool) {
	var roots []*model.Type
	for _, d := range r.definitions {
		if wanted(d) {
			roots = append(roots, d.Type)
		}
	}
	needed := reachable(roots)
	r.definitions = slices.DeleteFunc(r.definitions, func(d *definition) bool {
		for _, problem := range d.diagnostics {
			if needed[d.Type] {
				r.diagnostics = append(r.diagnostics, problem)
			} else if strings.HasPrefix(problem.ID, "ref-") {
				r.warnf(problem.Pos, "ref-broken", problem.Path, "%s", problem.Message)
			}
		}
		return !needed[d.Type]
	})
}

func reachable(roots []*model.Type) map[*model.Type]bool {
	set := map[*model.Type]bool{}
	for _, t := range model.Reachable(roots...) {
		set[t] = true
	}
	return set
}

func (r *reader) brokenReference(ref document.Node, path string, err error) {
	var inFile diag.Errors
	switch {
	case errors.As(err, &inFile):
		r.diagnostics = append(r.diagnostics, inFile...)
	case errors.Is(err, errRemote):
		r.errorf(ref.Pos(), "ref-remote", path, "cannot follow $ref %q: %v", ref.String(), err)
	default:
		r.errorf(ref.Pos(), "ref-not-found", path, "cannot follow $ref %q: %v", ref.String(), err)
	}
}

// A site is a schema that is being read.
type site struct {
	fileNode
	path  string
	depth int
	draft draft
	// expanded is set inside a map of properties that a $ref stood for.
	expanded bool
	// recursion is the innermost schema around this one that has a $recursiveAnchor.
	recursion *fileNode
}

func (r *reader) schema(at site) *model.Schema {
	s := &model.Schema{Pos: at.node.Pos(), Dialect: model.JSONSchema, Nullable: true}
	switch {
	case at.depth > maxDepth:
		r.errorf(s.Pos, "limit", "", "schemas nest more than %d levels deep, which is the limit; move the inner ones to definitions", maxDepth)
	case at.node.IsObject():
		at.fileNode = r.enter(at.fileNode)
		(&keywords{reader: r, site: at, s: s}).read()
	case at.node.Value() == false:
		s.Never, s.Nullable = true, false
	case at.node.Value() != true:
		r.warnf(s.Pos, "invalid-keyword", at.path, "a schema is an object or a boolean, and this is %s, so any value is taken; correct it", at.node.Describe())
	}
	return s
}
