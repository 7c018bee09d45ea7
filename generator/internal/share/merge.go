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
	structure, wording int32
	upstream, noun     string
	earlierName        string
}

// merge joins p to the first occurrence with which it shares an identity.
func (g *gatherer) merge(p *occurrence) {
	if !p.isShareable() {
		return
	}
	identities := []identity{p.identity()}
	for _, name := range g.namesAt[p] {
		identities = append(identities, identity{structure: p.structure, earlierName: name})
	}
	for _, id := range identities {
		if first, ok := g.firstWith[id]; ok {
			unite(first, p)
		} else {
			g.firstWith[id] = p
		}
	}
}

// isKindPart reports whether p is the spec or status of a kind, which each kind keeps to itself.
func (p *occurrence) isKindPart() bool {
	return p.role == property && p.parent.kind != nil && (p.label == "spec" || p.label == "status")
}

func (p *occurrence) identity() identity {
	switch {
	case p.upstream != "":
		return identity{structure: p.structure, upstream: p.upstream}
	case p.described:
		return identity{structure: p.structure, wording: p.wording}
	}
	return p.strippedIdentity()
}

func (p *occurrence) strippedIdentity() identity {
	id := identity{structure: p.structure}
	if p.size <= largestLookAlike && len(p.schema.Enum) <= largestLookAlikeEnum {
		id.noun = p.noun()
	}
	return id
}

// joinStripped merges each copy that lost its descriptions with a shape that still has them.
// Large CRDs strip some copies of a type to fit the server's size limit.
func joinStripped(occurrences []*occurrence) {
	shareable := slices.DeleteFunc(slices.Clone(occurrences), func(p *occurrence) bool { return !p.isShareable() || p.upstream != "" })
	described := map[identity]*occurrence{}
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

func (p *occurrence) isShareable() bool { return p.shape != nil && p.parent != nil && !p.isKindPart() }

// unite merges the shapes of two occurrences of one structure, and so those of their parts.
func unite(a, b *occurrence) {
	x, y := a.class.whole(), b.class.whole()
	if x == y {
		return
	}
	y.merged, x.shape, x.described = x, cmp.Or(x.shape, y.shape), x.described || y.described
	for i, child := range a.children {
		unite(child, b.children[i])
	}
}

func (c *class) whole() *class {
	for c.merged != nil {
		c.merged = cmp.Or(c.merged.merged, c.merged)
		c = c.merged
	}
	return c
}
