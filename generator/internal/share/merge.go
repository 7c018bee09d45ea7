package share

import (
	"cmp"
	"slices"
)

// A class is a set of occurrences that are being merged, as a tree that leads to its root.
type class struct {
	merged *class
	// shape is set when any of the occurrences needs a type. The others are written out where they stand.
	shape *shape
	// described is set when any of the occurrences describes its parts.
	described bool
}

// Above these sizes, equal shapes are the same thing even where no description or property name says so.
const (
	largestLookAlike     = 10
	largestLookAlikeEnum = 4
)

// An identity is a reason for occurrences to share a type: they have its structure, and one of its other fields.
type identity struct {
	structure       int32
	wording         uint64
	upstream, topic string
	earlierName     string
}

// merge joins p to the first occurrence with which it shares an identity.
func (g *gatherer) merge(p *occurrence) {
	if !p.isShareable() {
		return
	}
	if !p.shape.onlyLocked {
		g.mergeBy(g.identity(p), p)
	}
	for _, name := range g.namesAt[p] {
		g.mergeBy(identity{structure: p.structure, earlierName: name}, p)
	}
}

func (g *gatherer) mergeBy(id identity, p *occurrence) {
	if first, ok := g.firstWith[id]; ok {
		unite(first, p)
	} else {
		g.firstWith[id] = p
	}
}

func (g *gatherer) identity(p *occurrence) identity {
	if p.upstream != "" {
		return identity{structure: p.structure, upstream: p.upstream}
	}
	if !p.described {
		return g.strippedIdentity(p)
	}
	id := identity{structure: p.structure, wording: p.wording}
	if g.glossary != nil && !g.namedAnywhere[id] {
		id.topic = g.glossary.topic(p, false)
	}
	return id
}

func (g *gatherer) strippedIdentity(p *occurrence) identity {
	id := identity{structure: p.structure}
	isSmall := p.size <= largestLookAlike && len(p.schema.Enum) <= largestLookAlikeEnum
	if g.glossary != nil {
		id.topic = g.glossary.topic(p, isSmall)
	} else if isSmall {
		id.topic = p.noun()
	}
	return id
}

// joinStripped merges each copy that lost its descriptions with a shape that still has them.
// Large CRDs strip some copies of a type to fit the server's size limit.
func (g *gatherer) joinStripped(occurrences []*occurrence) {
	var originals, copies []*occurrence
	for _, p := range occurrences {
		switch {
		case !p.isShareable() || p.upstream != "" || p.shape.onlyLocked:
		case p.described:
			originals, p.class.whole().described = append(originals, p), true
		default:
			copies = append(copies, p)
		}
	}
	wanted := map[int32]bool{}
	for _, p := range copies {
		wanted[p.structure] = wanted[p.structure] || !p.class.whole().described
	}
	firstOriginals := map[identity]*occurrence{}
	for _, p := range slices.Backward(originals) {
		if wanted[p.structure] {
			firstOriginals[g.strippedIdentity(p)] = p
		}
	}
	for _, p := range copies {
		if len(firstOriginals) == 0 || p.class.whole().described {
			continue
		}
		if original := firstOriginals[g.strippedIdentity(p)]; original != nil {
			unite(original, p)
		}
	}
}

func (p *occurrence) isShareable() bool { return p.shape != nil && p.parent != nil && !p.isKindPart() }

// unite merges the shapes of two occurrences of one structure, and so those of their parts.
func unite(a, b *occurrence) {
	x, y := a.class.whole(), b.class.whole()
	if x == y {
		return
	}
	y.merged, x.shape, x.described = x, cmp.Or(x.shape, y.shape), x.described || y.described
	for i := range a.children {
		unite(&a.children[i], &b.children[i])
	}
}

func (c *class) whole() *class {
	for c.merged != nil {
		c.merged = cmp.Or(c.merged.merged, c.merged)
		c = c.merged
	}
	return c
}
