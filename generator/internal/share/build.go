package share

import (
	"cmp"
	"slices"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/batch"
	"github.com/crdbind/crdbind/generator/model"
)

// build makes the shared package from named shapes.
func build(p *model.Package, shapes []*shape) *model.Package {
	shared := &model.Package{Path: p.Path, Group: p.Group, Version: p.Version}
	kinds := map[*model.Kind]*model.Kind{}
	for _, k := range p.Kinds {
		kinds[k] = new(*k)
		shared.Kinds = append(shared.Kinds, kinds[k])
	}
	if p.Document != nil {
		shared.Document = new(*p.Document)
	}
	for _, s := range shapes {
		first := s.exemplar()
		s.built = &model.Type{
			Name: s.name, Aliases: s.aliases, Upstream: first.upstream, Path: first.path(),
			Kind: kinds[first.kind], Owner: kinds[s.owner],
		}
		if first.source != nil {
			s.built.SourceName, s.built.Body = first.source.SourceName, first.source.Body
		}
		shared.Types = append(shared.Types, s.built)
	}
	schemas := new(batch.Schemas)
	for _, s := range shapes {
		s.built.Schema = s.definition(schemas)
		first := s.occurrences[0]
		if first.kind != nil {
			kinds[first.kind].Schema = first.use(schemas)
		}
		if p.Document != nil && p.Document.Root != nil && p.Document.Root.Ref == first.source {
			shared.Document.Root = first.use(schemas)
		}
	}
	sortTypes(shared.Types)
	if len(p.Types) > 0 {
		markRecursive(shared.Types)
	}
	return shared
}

// exemplar gives the occurrence that a shape's type is written from: the first that has descriptions.
func (s *shape) exemplar() *occurrence {
	return s.occurrences[max(0, slices.IndexFunc(s.occurrences, func(p *occurrence) bool { return p.described }))]
}

// definition gives the schema of a shape's type.
func (s *shape) definition(schemas *batch.Schemas) *model.Schema {
	first := s.exemplar()
	schema := first.written(schemas)
	if first.parent != nil {
		schema.Description = s.description()
		schema.Default, schema.Examples, schema.Bindings = nil, nil, nil
		schema.Nullable, schema.Deprecated, schema.ReadOnly, schema.WriteOnly = false, false, false, false
	}
	return schema
}

// description gives one that is true of the type wherever it is used. That of a list's items is the type's own,
// whereas that of a property says what the property is for.
func (s *shape) description() string {
	var common string
	agreed := true
	for _, p := range s.occurrences {
		switch description := p.schema.Description; {
		case description == "":
		case p.role != property:
			return description
		default:
			common = cmp.Or(common, description)
			agreed = agreed && description == common
		}
	}
	if !agreed {
		return ""
	}
	return common
}

// written gives the occurrence's own keywords, with a reference for each part that has a type.
func (p *occurrence) written(schemas *batch.Schemas) *model.Schema {
	schema := schemas.Of(*p.schema)
	ownSlots(schema)
	schema.Pos, schema.TypeName = p.pos(), ""
	if p.target != nil {
		schema.Ref = p.target.shape.built
	}
	for i, slot := range slotsOf(schema) {
		if child := &p.children[i]; child.shape != nil {
			*slot.schema = child.use(schemas)
		} else {
			*slot.schema = child.written(schemas)
		}
	}
	return schema
}

// use gives a reference to the occurrence's type.
func (p *occurrence) use(schemas *batch.Schemas) *model.Schema {
	s := p.schema
	return schemas.Of(model.Schema{
		Ref: p.shape.built, Pos: p.pos(), Dialect: s.Dialect, Title: s.Title, Description: s.Description, Examples: s.Examples,
		Default: s.Default, Nullable: s.Nullable, Deprecated: s.Deprecated, ReadOnly: s.ReadOnly, WriteOnly: s.WriteOnly,
		Bindings: s.Bindings,
	})
}

// pos gives the position in the input, or for ObjectMeta, which is in none, that of the object that has it.
func (p *occurrence) pos() diag.Position {
	if p.parent == nil || p.schema.Pos.File != "" {
		return p.schema.Pos
	}
	return p.parent.pos()
}

// markRecursive finds the types on a cycle, by Tarjan's algorithm for strongly connected components.
func markRecursive(types []*model.Type) {
	const finished = 1 << 30
	order := map[*model.Type]int{}
	var stack []*model.Type
	var visit func(*model.Type) int
	visit = func(t *model.Type) int {
		if index, seen := order[t]; seen {
			return index
		}
		index, base := len(order), len(stack)
		order[t], stack = index, append(stack, t)
		lowest := finished
		for _, used := range t.References() {
			lowest = min(lowest, visit(used))
		}
		if lowest < index {
			return lowest
		}
		for _, member := range stack[base:] {
			order[member], member.Recursive = finished, lowest == index
		}
		stack = stack[:base]
		return finished
	}
	for _, t := range types {
		visit(t)
	}
}
