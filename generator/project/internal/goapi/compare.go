package goapi

import (
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/internal/kube/kubetypes"
)

// A Change is an exported name that came, went or has another type.
type Change struct {
	// Name is "Type.Member" for a field or a method.
	Name string
	// Old and New are Go types. One is empty on the side that lacks the name.
	Old, New string
}

// Compare lists the changes in order of name. A type that is reached under its old name is no change, wherever it is
// declared. The release is the one whose Go modules the code is built with.
func Compare(before, after *Package, release kubetypes.Release) []Change {
	c := comparer{after: after, release: min(release, kubetypes.Newest)}
	for name, was := range before.top {
		if !token.IsExported(name) {
			continue
		}
		now, kept := after.top[name]
		c.compare(name, was, now, kept)
		if target := before.resolve(name); kept && target != name && target == after.resolve(name) && before.members[target] == nil {
			continue // it stands for the same imported type
		}
		members := c.reachable(after, name, 0)
		for member, was := range c.declared(before, name) {
			if now, kept := members[member]; token.IsExported(member) {
				c.compare(name+"."+member, was, now, kept)
			}
		}
	}
	c.additions(before)
	slices.SortFunc(c.changes, func(a, b Change) int { return strings.Compare(a.Name, b.Name) })
	return c.changes
}

type comparer struct {
	after   *Package
	release kubetypes.Release
	changes []Change
}

// compare reads the old type as code that was written for it reads against the new package.
func (c *comparer) compare(name string, was, now declaration, kept bool) {
	switch {
	case !kept:
		c.changes = append(c.changes, Change{name, was.String(), ""})
	case was.alias != now.alias || was.value != now.value || was.exact != now.exact && c.after.resolve(was.exact) != c.after.resolve(now.exact):
		c.changes = append(c.changes, Change{name, was.String(), now.String()})
	}
}

// additions lists the new names, and the new fields and methods of the types that were there.
func (c *comparer) additions(before *Package) {
	for name, now := range c.after.top {
		if !token.IsExported(name) {
			continue
		}
		if _, existed := before.top[name]; !existed {
			c.changes = append(c.changes, Change{name, "", now.String()})
			continue
		}
		had := c.reachable(before, name, 0)
		for member, now := range c.after.members[name] {
			if _, existed := had[member]; !existed && token.IsExported(member) {
				c.changes = append(c.changes, Change{name + "." + member, "", now.String()})
			}
		}
	}
}

// mostIndirections ends the cycles of aliases and embedded types that an edited file may have.
const mostIndirections = 16

var typeName = regexp.MustCompile(`[\pL_][\pL\d_./-]*`)

// resolve replaces the aliases in a type.
func (p *Package) resolve(exact string) string {
	for range mostIndirections {
		resolved := typeName.ReplaceAllStringFunc(exact, func(name string) string {
			if p.top[name].alias {
				return p.top[name].exact
			}
			return name
		})
		if resolved == exact {
			break
		}
		exact = resolved
	}
	return exact
}

// declared gives the members of a type, which may be an alias of one of Kubernetes' own.
func (c *comparer) declared(p *Package, name string) map[string]declaration {
	name = strings.TrimPrefix(p.resolve(name), "*")
	history := kubetypes.History(kubetypes.TypeName(name))
	if history == nil {
		return p.members[name]
	}
	members := map[string]declaration{"DeepCopy": imported("func() *" + name), "DeepCopyInto": imported("func(*" + name + ")")}
	for _, field := range history {
		if field.In(c.release) {
			members[field.GoName] = imported(field.GoType)
		}
	}
	return members
}

// reachable adds the members that embedded types promote.
func (c *comparer) reachable(p *Package, name string, depth int) map[string]declaration {
	own, all := c.declared(p, name), map[string]declaration{}
	for _, member := range slices.Sorted(maps.Keys(own)) {
		if own[member].embedded && depth < mostIndirections {
			maps.Copy(all, c.reachable(p, own[member].exact, depth+1))
		}
	}
	maps.Copy(all, own)
	return all
}

var importPath = regexp.MustCompile(`k8s\.io/(?:\w+/)*?(\w+)(?:/(v\d+))?\.`)

// imported writes a type with the usual names of Kubernetes' packages, such as corev1.
func imported(exact string) declaration {
	return declaration{written: importPath.ReplaceAllString(exact, "$1$2."), exact: exact}
}
