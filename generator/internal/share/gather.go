package share

import (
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
	uses []*occurrence

	// owner is set when exactly one kind uses the shape.
	owner   *model.Kind
	name    string
	aliases []string
	built   *model.Type
}

type recognition struct {
	structure, wording int32
	parent, property   string
}

type gatherer struct {
	// earlier maps a site to the names that it had.
	earlier    map[string][]string
	namesAt    map[*occurrence][]string
	recognised map[recognition]string
	firstWith  map[identity]*occurrence
}

// gather gives the shapes under the roots, nearest first.
func gather(roots []*occurrence, earlier map[string][]string) []*shape {
	g := gatherer{map[string][]string{}, map[*occurrence][]string{}, map[recognition]string{}, map[identity]*occurrence{}}
	for name, sites := range earlier {
		for _, site := range sites {
			g.earlier[site] = append(g.earlier[site], name)
		}
	}
	occurrences := slices.Clone(roots)
	for i := 0; i < len(occurrences); i++ {
		g.classify(occurrences[i])
		for _, child := range occurrences[i].children {
			if child.role != test {
				occurrences = append(occurrences, child)
			}
		}
	}
	for _, p := range occurrences {
		g.merge(p)
	}
	joinStripped(occurrences)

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
	if len(g.earlier) > 0 {
		g.recall(p)
	}
	named := p.schema.TypeName != "" || len(g.namesAt[p]) > 0
	if p.parent == nil || p.target == nil && !p.fixed && (named || p.upstream != "" || needsType(p.schema)) {
		p.shape = &shape{}
		p.class.shape = p.shape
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

func (g *gatherer) upstream(p *occurrence) string {
	if p.parent == nil {
		if p.source != nil {
			return p.source.Upstream
		}
		return ""
	}
	form, field := p.schema.Form(), p.field()
	if p.target != nil || field == nil || form != model.StructForm && form != model.IntOrStringForm {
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

func (g *gatherer) recall(p *occurrence) {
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
