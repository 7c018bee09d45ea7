package share

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// appendRootSite spells the site of a kind, or of a schema that a document named.
func (p *occurrence) appendRootSite(site []byte) []byte {
	if site = append(site, '#'); p.kind != nil {
		return p.appendTwin(append(site, p.kind.Name...))
	}
	return p.appendTwin(append(site, p.source.SourceName...))
}

// appendSteps spells the way from the holder to p: ".containers[]".
func (p *occurrence) appendSteps(site []byte) []byte {
	if p.parent.shape == nil {
		site = p.parent.appendSteps(site)
	}
	return p.appendStep(site)
}

// appendStep spells the way from the parent to p.
func (p *occurrence) appendStep(site []byte) []byte {
	switch p.role {
	case property:
		site = append(append(site, '.'), p.label...)
	case item:
		site = append(append(append(site, '['), p.label...), ']')
	case value:
		site = append(append(site, ".*"...), p.label...)
	default:
		site = append(append(site, '|'), p.label...)
	}
	return p.appendTwin(site)
}

func (p *occurrence) appendTwin(site []byte) []byte {
	if p.twin == 0 {
		return site
	}
	return strconv.AppendInt(append(site, '#'), int64(p.twin), 10)
}

func (p *occurrence) site() string {
	if p.parent == nil {
		return string(p.appendRootSite(nil))
	}
	var buffer [100]byte
	return string(p.appendSteps(append(buffer[:0], p.holder().shape.name...)))
}

// A site must lead to one type, or the next run would take two types for one. But two variants may have one label,
// and the property "tags[]" is spelt like the items of "tags". The later of such twins get a number: "Pet|object#2".

func numberTwinRoots(roots []*occurrence) {
	taken := map[string]bool{}
	for _, p := range roots {
		for taken[p.site()] {
			p.twin = max(p.twin, 1) + 1
		}
		taken[p.site()] = true
	}
}

func numberTwins(siblings []occurrence) {
	mayClash := func(p *occurrence) bool {
		return p.role == variant || p.role != test && strings.ContainsAny(p.label, ".[*|")
	}
	var taken map[string]*occurrence
	for i := range siblings {
		if mayClash(&siblings[i]) {
			taken = map[string]*occurrence{}
			break
		}
	}
	if taken == nil {
		return
	}
	// Those with plain labels go first, and so keep their sites.
	for _, clashing := range []bool{false, true} {
		for i := range siblings {
			if p := &siblings[i]; p.role != test && mayClash(p) == clashing {
				p.claimSites(taken)
			}
		}
	}
}

// claimSites gives p the first number with which no sibling has its sites. Equal variants are one type, and share theirs.
func (p *occurrence) claimSites(taken map[string]*occurrence) {
	isTaken := func(site string) bool {
		other := taken[site]
		return other != nil && (p.role != variant || other.label != p.label || other.structure != p.structure || other.wording != p.wording)
	}
	sites := p.appendInlineSites(nil, nil)
	for slices.ContainsFunc(sites, isTaken) {
		p.twin = max(p.twin, 1) + 1
		sites = p.appendInlineSites(sites[:0], nil)
	}
	for _, site := range sites {
		taken[site] = p
	}
}

// appendInlineSites lists the ways from the parent to p, and to what is inside p up to the next type.
func (p *occurrence) appendInlineSites(sites []string, way []byte) []string {
	way = p.appendStep(way)
	sites = append(sites, string(way))
	if len(p.children) > 0 && !p.needsType {
		for i := range p.children {
			if child := &p.children[i]; child.role != test {
				sites = child.appendInlineSites(sites, way)
			}
		}
	}
	return sites
}

var twinNumber = regexp.MustCompile(`#\d+`)

// withoutTwinNumbers spells a site as the first release did.
func withoutTwinNumbers(site string) string {
	if strings.LastIndexByte(site, '#') <= 0 {
		return site
	}
	return site[:1] + twinNumber.ReplaceAllString(site[1:], "")
}

// hasNewTwins reports whether a site with a number was there before, without it.
func hasNewTwins(earlier, now packageNames) bool {
	known := map[string]bool{}
	for _, sites := range earlier {
		for _, site := range sites {
			known[site] = true
		}
	}
	for _, sites := range now {
		if slices.ContainsFunc(sites, func(site string) bool { return !known[site] && known[withoutTwinNumbers(site)] }) {
			return true
		}
	}
	return false
}

// withTwinNumbers updates the names of a lock that gives twins one site. Which twin had which name is told by the
// names that a run without a lock gives.
func withTwinNumbers(earlier, fresh packageNames) packageNames {
	updated := packageNames{}
	for name, sites := range earlier {
		numbered := map[string][]string{}
		for _, site := range fresh[name] {
			plain := withoutTwinNumbers(site)
			numbered[plain] = append(numbered[plain], site)
		}
		for _, site := range sites {
			if twins := numbered[site]; twins != nil {
				updated[name] = append(updated[name], twins...)
			} else {
				updated[name] = append(updated[name], site)
			}
		}
	}
	return updated
}

// sites records the names for the next run. An alias keeps the occurrences that had it, and the rest go to the name.
func sites(shapes []*shape) packageNames {
	all := make(packageNames, len(shapes))
	for _, s := range shapes {
		uses := s.uses
		for _, alias := range s.aliases {
			had := s.claims[alias]
			uses = slices.DeleteFunc(slices.Clone(uses), func(p *occurrence) bool { return slices.Contains(had, p) })
			if all[alias] = sitesOf(had); len(had) == 0 {
				all[alias] = sitesOf(s.occurrences[:1])
			}
		}
		if all[s.name] = sitesOf(s.claims[s.name], uses); len(all[s.name]) == 0 {
			all[s.name] = sitesOf(s.uses)
		}
	}
	return all
}

func sitesOf(lists ...[]*occurrence) []string {
	var sites []string
	for _, list := range lists {
		for _, p := range list {
			sites = append(sites, p.site())
		}
	}
	slices.Sort(sites)
	return slices.Clip(slices.Compact(sites))
}
