package share

import (
	"maps"
	"slices"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/kubetypes"
)

// A shape is the occurrences that share one type.
type shape struct {
	// occurrences is in breadth-first order. The first gives the name.
	occurrences []*occurrence
	// claims maps each earlier name to the occurrences here that had it.
	claims map[string][]*occurrence
	// uses has one of the occurrences for each site.
	uses       []*occurrence
	holderList []*shape

	// onlyLocked is set for a shape that would be written inline, had it no earlier name.
	onlyLocked bool

	// owner is set when exactly one kind uses the shape.
	owner   *model.Kind
	name    string
	aliases []string
	built   *model.Type
}

type recognition struct {
	structure        int32
	wording          uint64
	parent, property string
}

type gatherer struct {
	// earlier maps a site to the names that it had, which are sorted.
	earlier    map[string][]string
	namesAt    map[*occurrence][]string
	recognised map[recognition]string
	firstWith  map[identity]*occurrence
	// glossary and namedAnywhere are nil in edition 1, where equal shapes need no common topic.
	glossary      *glossary
	namedAnywhere map[identity]bool
	// site is reused for each site that is looked up.
	site []byte
}

// gather gives the shapes under the roots, nearest first.
func gather(roots []*occurrence, earlier packageNames, glossary *glossary) []*shape {
	g := gatherer{
		earlier: map[string][]string{}, namesAt: map[*occurrence][]string{}, recognised: map[recognition]string{},
		firstWith: map[identity]*occurrence{}, glossary: glossary,
	}
	for _, name := range slices.Sorted(maps.Keys(earlier)) {
		for _, site := range earlier[name] {
			g.earlier[site] = append(g.earlier[site], name)
		}
	}
	occurrences := breadthFirst(roots)
	for _, p := range occurrences {
		g.classify(p)
	}
	if glossary != nil {
		g.namedAnywhere = namedAnywhere(occurrences)
	}
	for _, p := range occurrences {
		g.merge(p)
	}
	g.joinStripped(occurrences)

	var shapes []*shape
	for _, p := range occurrences {
		switch p.shape = p.class.whole().shape; {
		case p.shape != nil:
			if len(p.shape.occurrences) == 0 {
				shapes = append(shapes, p.shape)
			}
			p.shape.add(p)
			p.shape.claim(g.namesAt[p], p)
		case p.target != nil:
			// A schema that moved behind a reference leaves its name to the type that it refers to.
			p.target.shape.claim(g.namesAt[p], p)
		}
	}
	return shapes
}

// breadthFirst lists the occurrences that are not inside a test.
func breadthFirst(roots []*occurrence) []*occurrence {
	size := len(roots)
	for _, p := range roots {
		size += int(p.size)
	}
	all := append(make([]*occurrence, 0, size), roots...)
	for i := 0; i < len(all); i++ {
		for j := range all[i].children {
			if child := &all[i].children[j]; child.role != test {
				all = append(all, child)
			}
		}
	}
	return all
}

// holders lists the shapes that use this one, each once.
func (s *shape) holders() []*shape {
	if s.holderList == nil && s.uses[0].parent != nil {
		seen := map[*shape]bool{}
		for _, p := range s.uses {
			if holder := p.holder().shape; !seen[holder] {
				seen[holder], s.holderList = true, append(s.holderList, holder)
			}
		}
	}
	return s.holderList
}

// roots lists the kinds and named schemas that the shape is inside, each once.
func (s *shape) roots() (roots []*shape) {
	seen := map[*shape]bool{}
	for _, p := range s.occurrences {
		if root := p.root().shape; !seen[root] {
			seen[root], roots = true, append(roots, root)
		}
	}
	return roots
}

func (s *shape) add(p *occurrence) {
	s.occurrences = append(s.occurrences, p)
	// The other occurrences of a holder's shape only repeat the sites of its first.
	if holder := p.holder(); holder == nil || holder == holder.shape.occurrences[0] {
		s.uses = append(s.uses, p)
	}
}

func (s *shape) claim(names []string, p *occurrence) {
	for _, name := range names {
		if s.claims == nil {
			s.claims = map[string][]*occurrence{}
		}
		s.claims[name] = append(s.claims[name], p)
	}
}

// classify finds an occurrence's upstream type and earlier names, and gives it a shape if it needs a type.
func (g *gatherer) classify(p *occurrence) {
	p.upstream = g.upstream(p)
	locked := len(g.earlier) > 0 && g.recall(p)
	if p.parent != nil && (p.target != nil || p.fixed) {
		return
	}
	if needed := p.parent == nil || p.needsType || p.upstream != ""; needed || locked {
		p.shape = &shape{onlyLocked: !needed}
		p.class.shape = p.shape
	}
}

func (g *gatherer) upstream(p *occurrence) string {
	if p.parent == nil {
		if p.source != nil {
			return p.source.Upstream
		}
		return ""
	}
	field := p.field()
	if !p.mayBeUpstream || field == nil {
		return ""
	}
	if name, ok := builtIn[p.schema]; ok {
		return name
	}
	if p == field && p.label == "metadata" && (p.parent.kind != nil || p.parent.schema.EmbeddedResource) {
		return model.ObjectMeta
	}
	key := recognition{p.structure, p.wording, field.parent.upstream, field.label}
	name, ok := g.recognised[key]
	if !ok {
		name = kubetypes.Recognize(p.schema, key.parent, key.property)
		g.recognised[key] = name
	}
	return name
}

// recall finds the names that an occurrence had, and reports whether there are any.
func (g *gatherer) recall(p *occurrence) bool {
	var names []string
	add := func(more []string) {
		if names == nil {
			names = more
		} else {
			names = slices.Compact(slices.Sorted(slices.Values(slices.Concat(names, more))))
		}
	}
	if p.parent == nil {
		add(g.earlier[p.site()])
	} else {
		for _, holder := range g.namesAt[p.holder()] {
			g.site = p.appendSteps(append(g.site[:0], holder...))
			add(g.earlier[string(g.site)])
		}
	}
	if p.kind != nil {
		add([]string{kindName(p.kind)})
	}
	if len(names) > 0 {
		g.namesAt[p] = names
	}
	return len(names) > 0
}
