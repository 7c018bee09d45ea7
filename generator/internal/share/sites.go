package share

import "slices"

// rootSite gives the site of a kind, or of a schema that a document named.
func (p *occurrence) rootSite() string {
	if p.kind != nil {
		return "#" + p.kind.Name
	}
	return "#" + p.source.SourceName
}

// sites records the names for the next run. An alias keeps the occurrences that had it, and the rest go to the name.
func sites(shapes []*shape) map[string][]string {
	all := map[string][]string{}
	add := func(name string, occurrences ...*occurrence) {
		for _, p := range occurrences {
			if p.parent == nil {
				all[name] = append(all[name], p.rootSite())
			} else {
				all[name] = append(all[name], p.holder().shape.name+p.step())
			}
		}
	}
	for _, s := range shapes {
		aliased := map[*occurrence]bool{}
		for _, alias := range s.aliases {
			for _, p := range s.claims[alias] {
				aliased[p] = true
			}
			if add(alias, s.claims[alias]...); len(s.claims[alias]) == 0 {
				add(alias, s.occurrences[0])
			}
		}
		add(s.name, s.claims[s.name]...)
		add(s.name, slices.DeleteFunc(slices.Clone(s.uses), func(p *occurrence) bool { return aliased[p] })...)
		if len(all[s.name]) == 0 {
			add(s.name, s.uses...)
		}
	}
	for name, sites := range all {
		slices.Sort(sites)
		all[name] = slices.Clip(slices.Compact(sites))
	}
	return all
}
