package share

import (
	"github.com/crdbind/crdbind/generator/model"
)

// An occurrence is one occurrence of a schema.
type occurrence struct {
	schema   *model.Schema
	parent   *occurrence
	children []*occurrence
	role     role
	// label is that of the slot which holds the occurrence.
	label string
	// structure is equal for occurrences that take the same values, and wording for those whose parts are described alike.
	structure, wording int32
	// size counts the occurrences inside this one.
	size int32
	// described is set when an occurrence inside this one has a description.
	described bool
	// fixed is set for the apiVersion and kind of a kind, which need no type.
	fixed bool
	// upstream names the Kubernetes type that the occurrence holds.
	upstream string
	class    class
	// shape is set when the occurrence has a type of its own, and target when it refers to one.
	shape  *shape
	target *occurrence
	// kind and source are set for a root: the kind that it describes, and the document's type that it is.
	kind   *model.Kind
	source *model.Type
}

// A surveyor numbers the distinct structures and wordings of one package.
type surveyor struct {
	roots      map[*model.Type]*occurrence
	typeIDs    map[*model.Type]int32
	structures numbering
	wordings   numbering
	texts      numbering
	// structure and wording are stacks, with the fingerprint of the occurrence being visited on top.
	structure, wording fingerprint
}

// survey gives the roots of a package: its kinds, then the types that its document named.
func survey(p *model.Package) []*occurrence {
	s := surveyor{
		roots: map[*model.Type]*occurrence{}, typeIDs: map[*model.Type]int32{},
		structures: numbering{}, wordings: numbering{}, texts: numbering{},
	}
	var roots []*occurrence
	for _, k := range p.Kinds {
		schema := k.Schema
		if schema.Ref != nil {
			schema = schema.Ref.Schema
		}
		roots = append(roots, &occurrence{schema: asKind(schema, k), kind: k, source: k.Schema.Ref})
		s.roots[k.Schema.Ref] = roots[len(roots)-1]
	}
	for i, t := range p.Types {
		s.typeIDs[t] = int32(i + 1)
		if s.roots[t] == nil {
			s.roots[t] = &occurrence{schema: t.Schema, source: t}
			roots = append(roots, s.roots[t])
		}
	}
	for _, r := range roots {
		s.visit(r)
	}
	return roots
}

func (s *surveyor) visit(p *occurrence) {
	if p.schema.EmbeddedResource && p.kind == nil {
		p.schema = asEmbedded(p.schema)
	}
	if p.schema.Ref != nil {
		p.target = s.roots[p.schema.Ref]
	}
	structure, wording := len(s.structure), len(s.wording)
	s.structure.number(int64(s.typeIDs[p.schema.Ref]))
	s.structure.keywords(p.schema)
	p.children = make([]*occurrence, 0, len(p.schema.Properties))
	for slot := range slots(p.schema) {
		child := &occurrence{schema: *slot.schema, parent: p, role: slot.role, label: slot.label}
		child.fixed = p.kind != nil && slot.role == property && (slot.label == "apiVersion" || slot.label == "kind")
		s.visit(child)
		p.children = append(p.children, child)
		p.size += 1 + child.size
		p.described = p.described || child.described || child.schema.Description != ""

		s.structure.text(slot.keyword, slot.label, slot.identifier)
		s.structure.use(child.schema)
		s.structure.number(int64(child.structure))
		s.wording.number(int64(child.wording), int64(s.texts.ofText(child.schema.Description)))
	}
	p.structure = s.structures.of(s.structure[structure:])
	if p.described {
		p.wording = 1 + s.wordings.of(s.wording[wording:])
	}
	s.structure, s.wording = s.structure[:structure], s.wording[:wording]
}

// path gives the occurrence's schema path.
func (p *occurrence) path() string {
	if p.parent == nil {
		if p.kind != nil {
			return ""
		}
		return p.source.Name
	}
	switch p.role {
	case property:
		return model.JoinPath(p.parent.path(), p.label)
	case item:
		return p.parent.path() + "[]"
	case value:
		return model.JoinPath(p.parent.path(), "*")
	}
	return p.parent.path()
}

// holder gives the nearest occurrence above p that has a type, or nil for a root.
func (p *occurrence) holder() *occurrence {
	for p = p.parent; p != nil && p.shape == nil; {
		p = p.parent
	}
	return p
}

// step gives the way from the holder to p, as sites spell it: ".containers[]".
func (p *occurrence) step() string {
	var before string
	if p.parent.shape == nil {
		before = p.parent.step()
	}
	switch p.role {
	case property:
		return before + "." + p.label
	case item:
		return before + "[" + p.label + "]"
	case value:
		return before + ".*" + p.label
	}
	return before + "|" + p.label
}

// field gives the nearest property at or above p that is inside p's holder, or nil.
func (p *occurrence) field() *occurrence {
	for ; p.parent != nil; p = p.parent {
		if p.role == property {
			return p
		}
		if p.parent.shape != nil {
			break
		}
	}
	return nil
}
