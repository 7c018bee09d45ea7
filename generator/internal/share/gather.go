package share

import (
	"slices"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kubetypes"
	"github.com/crdbind/crdbind/internal/words"
)

// A shape is the places that share one type.
type shape struct {
	// places is in breadth-first order. The first gives the name.
	places []*place
	// claims maps each earlier name to the places here that had it.
	claims map[string][]*place
	// merged leads to the shape that this one became part of, while gathering.
	merged *shape
	// needed is set when any of the places needs a type. The others are written out where they stand.
	needed bool
	// described is set when any of the places describes its parts.
	described bool

	name    string
	aliases []string
	built   *model.Type
}

// Above these sizes, equal shapes are the same thing even where no description or property name says so.
const (
	largestLookAlike     = 10
	largestLookAlikeEnum = 4
)

// An identity is a reason for places to share a type: they have its structure, and one of its other fields.
type identity struct {
	structure, wording int32
	upstream, noun     string
	earlierName        string
}

type recognition struct {
	wording          int32
	parent, property string
}

type gatherer struct {
	// earlier maps a site to the names that it had.
	earlier     map[string][]string
	namesAt     map[*place][]string
	recognised  map[recognition]string
	firstPlaces map[identity]*place
}

// gather gives the shapes under the roots, nearest first.
func gather(roots []*place, earlier map[string][]string) []*shape {
	g := gatherer{map[string][]string{}, map[*place][]string{}, map[recognition]string{}, map[identity]*place{}}
	for name, sites := range earlier {
		for _, site := range sites {
			g.earlier[site] = append(g.earlier[site], name)
		}
	}
	places := slices.Clone(roots)
	for i := 0; i < len(places); i++ {
		g.classify(places[i])
		for _, child := range places[i].children {
			if child.role != test {
				places = append(places, child)
			}
		}
	}
	for _, p := range places {
		g.merge(p)
	}
	joinStripped(places)

	var shapes []*shape
	for _, p := range places {
		whole := p.class.whole()
		switch {
		case whole.needed:
			if p.shape = whole; len(whole.places) == 0 {
				shapes = append(shapes, whole)
			}
			whole.places = append(whole.places, p)
			whole.claim(g.namesAt[p], p)
		case p.target != nil:
			// A schema that moved behind a reference leaves its name to the type that it refers to.
			p.target.shape.claim(g.namesAt[p], p)
		}
	}
	return shapes
}

func (s *shape) claim(names []string, p *place) {
	for _, name := range names {
		if s.claims == nil {
			s.claims = map[string][]*place{}
		}
		s.claims[name] = append(s.claims[name], p)
	}
}

// classify finds a place's upstream type and earlier names, and gives it a shape if it needs a type.
func (g *gatherer) classify(p *place) {
	p.upstream = g.upstream(p)
	if len(g.earlier) > 0 {
		g.recall(p)
	}
	named := p.schema.TypeName != "" || len(g.namesAt[p]) > 0
	p.class.needed = p.parent == nil || p.target == nil && !p.fixed && (named || p.upstream != "" || needsType(p.schema))
	if p.class.needed {
		p.shape = &p.class
	}
}

func needsType(s *model.Schema) bool {
	switch s.Form() {
	case model.StructForm, model.TupleForm, model.UnionForm:
		return true
	case model.ScalarForm, model.IntOrStringForm, model.AnyForm:
		// JSON Schema's constants are tags, which read best where they stand.
		return len(s.Enum) > 1 || len(s.Enum) == 1 && s.Dialect == model.Kubernetes
	}
	return false
}

func (g *gatherer) upstream(p *place) string {
	if p.parent == nil {
		if p.source != nil {
			return p.source.Upstream
		}
		return ""
	}
	if name, ok := builtIn[p.schema]; ok {
		return name
	}
	form, field := p.schema.Form(), p.field()
	if p.target != nil || field == nil || form != model.StructForm && form != model.IntOrStringForm {
		return ""
	}
	if p == field && p.label == "metadata" && (p.parent.kind != nil || p.parent.schema.EmbeddedResource) {
		return model.ObjectMeta
	}
	key := recognition{p.wording, field.parent.upstream, field.label}
	name, ok := g.recognised[key]
	if !ok {
		name = kubetypes.Recognize(p.schema, key.parent, key.property)
		g.recognised[key] = name
	}
	return name
}

func (g *gatherer) recall(p *place) {
	var names []string
	if p.parent == nil {
		names = g.earlier[p.rootSite()]
	} else if holderNames := g.namesAt[p.holder()]; len(holderNames) > 0 {
		step := p.step()
		for _, holder := range holderNames {
			names = append(names, g.earlier[holder+step]...)
		}
	}
	if p.kind != nil {
		names = append(slices.Clip(names), kindName(p.kind))
	}
	if len(names) > 0 {
		g.namesAt[p] = slices.Compact(slices.Sorted(slices.Values(names)))
	}
}

// merge joins p to the first place with which it shares an identity.
func (g *gatherer) merge(p *place) {
	if !p.isShareable() {
		return
	}
	identities := []identity{p.identity()}
	for _, name := range g.namesAt[p] {
		identities = append(identities, identity{structure: p.structure, earlierName: name})
	}
	for _, id := range identities {
		if first, ok := g.firstPlaces[id]; ok {
			unite(first, p)
		} else {
			g.firstPlaces[id] = p
		}
	}
}

// isKindPart reports whether p is the spec or status of a kind, which each kind keeps to itself.
func (p *place) isKindPart() bool {
	return p.role == property && p.parent.kind != nil && (p.label == "spec" || p.label == "status")
}

func (p *place) identity() identity {
	switch {
	case p.upstream != "":
		return identity{structure: p.structure, upstream: p.upstream}
	case p.described:
		return identity{structure: p.structure, wording: 1 + p.wording}
	}
	return p.strippedIdentity()
}

func (p *place) strippedIdentity() identity {
	id := identity{structure: p.structure}
	if p.size <= largestLookAlike && len(p.schema.Enum) <= largestLookAlikeEnum {
		id.noun = p.noun()
	}
	return id
}

// joinStripped merges each copy that lost its descriptions with a shape that still has them.
// Large CRDs strip some copies of a type to fit the server's size limit.
func joinStripped(places []*place) {
	shareable := slices.DeleteFunc(slices.Clone(places), func(p *place) bool { return !p.isShareable() || p.upstream != "" })
	described := map[identity]*place{}
	for _, p := range slices.Backward(shareable) {
		if p.described {
			described[p.strippedIdentity()] = p
			p.class.whole().described = true
		}
	}
	for _, p := range shareable {
		if p.class.whole().described {
			continue
		}
		if original := described[p.strippedIdentity()]; original != nil {
			unite(original, p)
		}
	}
}

func (p *place) isShareable() bool { return p.shape != nil && p.parent != nil && !p.isKindPart() }

// noun says what a place holds, going by its property: "Container" for containers[].
func (p *place) noun() string {
	field := p.field()
	var noun string
	if field != nil {
		if noun = words.Pascal(field.label); noun == "" {
			noun = words.Spell(field.label)
		}
	}
	switch {
	case p.role == variant:
		return noun + words.Pascal(p.label)
	case p.role == item && p.label != "":
		return noun + "Item" + p.label
	case p == field:
		return noun
	case field != nil:
		return words.Singular(noun)
	case p.role == item:
		return "Item"
	}
	return "Value"
}

// unite merges the shapes of two places of one structure, and so those of their parts.
func unite(a, b *place) {
	x, y := a.class.whole(), b.class.whole()
	if x == y {
		return
	}
	y.merged, x.needed, x.described = x, x.needed || y.needed, x.described || y.described
	for i, child := range a.children {
		unite(child, b.children[i])
	}
}

func (s *shape) whole() *shape {
	for s.merged != nil {
		if s.merged.merged != nil {
			s.merged = s.merged.merged
		}
		s = s.merged
	}
	return s
}
