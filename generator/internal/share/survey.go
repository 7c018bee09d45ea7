package share

import (
	"hash/maphash"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/words"
)

// A surveyor makes the occurrences of one package, and numbers their distinct structures.
type surveyor struct {
	edition    words.Edition
	roots      map[*model.Type]*occurrence
	typeIDs    map[*model.Type]int32
	structures map[string]int32
	// structure and slots are stacks, with those of the occurrence being visited on top.
	structure fingerprint
	slots     slots
}

// survey gives the roots of a package: its kinds, then the types that its document named.
func survey(p *model.Package, edition words.Edition) []*occurrence {
	s := surveyor{edition: edition, roots: map[*model.Type]*occurrence{}, typeIDs: map[*model.Type]int32{}, structures: map[string]int32{}}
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
	numberTwinRoots(roots)
	return roots
}

func (s *surveyor) visit(p *occurrence) {
	if p.schema.EmbeddedResource && p.kind == nil {
		p.schema = asEmbedded(p.schema)
	}
	structure, first := len(s.structure), len(s.slots)
	if p.schema.Ref != nil {
		p.target = s.roots[p.schema.Ref]
		s.structure.number('$', int64(s.typeIDs[p.schema.Ref]))
	}
	if p.parent != nil && p.target == nil {
		form := p.schema.Form()
		p.needsType, p.mayBeUpstream = p.schema.TypeName != "" || needsType(p.schema, form), form == model.StructForm || form == model.IntOrStringForm
	}
	s.structure.keywords(p.schema)
	if s.edition >= 2 && p.schema.Members != nil {
		s.structure.json('m', p.schema.Members)
	}
	if s.slots.add(p.schema); len(s.slots) > first {
		s.visitChildren(p, first)
	}
	id, known := s.structures[string(s.structure[structure:])]
	if !known {
		id = int32(len(s.structures))
		s.structures[string(s.structure[structure:])] = id
	}
	p.structure, s.structure, s.slots = id, s.structure[:structure], s.slots[:first]
}

func needsType(s *model.Schema, form model.Form) bool {
	switch form {
	case model.StructForm, model.TupleForm, model.UnionForm:
		return true
	case model.ScalarForm, model.IntOrStringForm, model.AnyForm:
		// JSON Schema's constants are tags, which read best where they stand.
		return len(s.Enum) > 1 || len(s.Enum) == 1 && s.Dialect == model.Kubernetes
	}
	return false
}

var wordingSeed = maphash.MakeSeed()

// visitChildren makes an occurrence for each of the slots from first on.
func (s *surveyor) visitChildren(p *occurrence, first int) {
	p.children = make([]occurrence, len(s.slots)-first)
	var variantLabels []string
	for i := range p.children {
		slot, child := s.slots[first+i], &p.children[i]
		child.schema, child.parent, child.role, child.label = *slot.schema, p, slot.role, slot.label
		if slot.role == variant {
			if variantLabels == nil {
				variantLabels = labelVariants(p.schema, s.edition)
			}
			child.label, variantLabels = variantLabels[0], variantLabels[1:]
		}
		child.fixed = p.kind != nil && slot.role == property && (slot.label == "apiVersion" || slot.label == "kind")
		s.visit(child)
		p.size += 1 + child.size
		if description := child.schema.Description; description != "" || child.described {
			p.described = true
			p.wording = maphash.Comparable(wordingSeed, [...]uint64{p.wording, uint64(i), child.wording, maphash.String(wordingSeed, description)})
		}

		s.structure.number('/', int64(child.structure))
		if slot.role != property {
			s.structure.text('k', slot.keyword)
		}
		s.structure.text('l', child.label)
		s.structure.text('i', slot.identifier)
		s.structure.use(child.schema)
	}
	numberTwins(p.children)
}
