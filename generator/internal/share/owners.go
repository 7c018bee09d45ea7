package share

import "github.com/crdbind/crdbind/generator/model"

// findOwners sets the owner of each shape that exactly one kind uses.
func findOwners(shapes []*shape) {
	reached := map[*shape]bool{}
	var mark func(p *occurrence, k *model.Kind)
	reach := func(s *shape, k *model.Kind) {
		switch {
		case !reached[s]:
			reached[s], s.owner = true, k
		case s.owner == k || s.owner == nil:
			return
		default:
			s.owner = nil
		}
		mark(s.occurrences[0], k)
	}
	mark = func(p *occurrence, k *model.Kind) {
		if p.target != nil {
			reach(p.target.shape, k)
		}
		for i := range p.children {
			if child := &p.children[i]; child.shape != nil {
				reach(child.shape, k)
			} else {
				mark(child, k)
			}
		}
	}
	for _, s := range shapes {
		if k := s.occurrences[0].kind; k != nil {
			reach(s, k)
		}
	}
}
