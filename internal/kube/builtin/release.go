// Package builtin checks objects of the kinds that Kubernetes itself serves, from a table of facts about each release.
//
// It refuses only what every server of the release refuses: a value that does not decode, an unknown field, bad
// metadata, and the required fields and enums that a server was seen to enforce. It leaves the checks that the server
// has as Go code to the server. The command golden/cmd/builtins makes the table.
package builtin

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/crdbind/crdbind/internal/kube/formats"
	"github.com/crdbind/crdbind/internal/kube/meta"
)

// A Release is the built-in kinds of one minor release of Kubernetes. It is safe for concurrent use.
type Release struct {
	minor int
	// kinds has the kinds of every release by name, so that it can say what became of one.
	kinds func() map[string][]*Kind
	// structs holds the *members of the types that objects have needed. The table bounds it.
	structs sync.Map
}

// A Kind is one version of a built-in kind.
type Kind struct {
	APIVersion, Name string
	releases         span
	// form is nil for a kind that the table only names.
	form     *form
	metadata meta.Rules
}

var releases = sync.OnceValue(func() []*Release {
	var all []*Release
	for known := range rows("releases") {
		for minor := known.first; minor <= known.last; minor++ {
			r := &Release{minor: minor}
			r.kinds = sync.OnceValue(r.readKinds)
			all = append(all, r)
		}
	}
	return all
})

// Lookup finds a release by a version such as "1.34" or "v1.34.2-gke.1". The empty one means the newest.
func Lookup(version string) (*Release, error) {
	all := releases()
	newest := all[len(all)-1]
	if version == "" {
		return newest, nil
	}
	if match := regexp.MustCompile(`^v?1\.(\d+)(?:$|\.\d|\+$)`).FindStringSubmatch(version); match != nil {
		minor, _ := strconv.Atoi(match[1])
		if i := minor - all[0].minor; 0 <= i && i < len(all) {
			return all[i], nil
		}
	}
	return nil, fmt.Errorf("%q is not a known release of Kubernetes; give one from %s to %s", version, all[0], newest)
}

// String gives the release's number, such as "1.34".
func (r *Release) String() string { return "1." + strconv.Itoa(r.minor) }

var nameRules = map[string]*formats.Name{
	"segment": formats.PathSegment, "subdomain": formats.Subdomain, "label": formats.Label, "label1035": formats.Label1035,
	// A CronJob leaves room for the suffix of its jobs' names.
	"subdomain52": {Patterns: formats.Subdomain.Patterns, MaxLength: 52, Words: formats.Subdomain.Words},
}

func (r *Release) readKinds() map[string][]*Kind {
	kinds := map[string][]*Kind{}
	for releases, words := range rows("kinds") {
		k := &Kind{APIVersion: words[0], Name: words[1], releases: releases}
		if len(words) > 2 {
			k.form, k.metadata = r.parseForm(words[2]), meta.Rules{Namespaced: words[3] == "Namespaced", Name: nameRules[words[4]]}
		}
		kinds[k.Name] = append(kinds[k.Name], k)
	}
	return kinds
}

// Kind gives a kind that the release can serve, or nil. That includes alpha and beta versions, which a cluster may
// turn on. It leaves out CustomResourceDefinition, which package definition checks.
func (r *Release) Kind(apiVersion, name string) *Kind {
	for _, k := range r.kinds()[name] {
		if k.APIVersion == apiVersion && k.releases.has(r.minor) && k.form != nil {
			return k
		}
	}
	return nil
}

// Kinds lists all that the release can serve, by name and then the most stable version first.
func (r *Release) Kinds() []*Kind {
	var served []*Kind
	for _, versions := range r.kinds() {
		served = append(served, r.servedAmong(versions)...)
	}
	slices.SortStableFunc(served, func(a, b *Kind) int { return strings.Compare(a.Name, b.Name) })
	return served
}

func (r *Release) servedAmong(versions []*Kind) []*Kind {
	served := slices.DeleteFunc(slices.Clone(versions), func(k *Kind) bool { return !k.releases.has(r.minor) })
	slices.SortFunc(served, func(a, b *Kind) int {
		return cmp.Or(cmp.Compare(b.stability(), a.stability()), strings.Compare(b.APIVersion, a.APIVersion))
	})
	return served
}

func (k *Kind) stability() int {
	switch {
	case strings.Contains(k.APIVersion, "alpha"):
		return 0
	case strings.Contains(k.APIVersion, "beta"):
		return 1
	}
	return 2
}

// Unserved says why the release does not serve a version of a built-in kind, and what to use in its place.
// It gives "" for a version that is served, and for a kind that is not built in.
func (r *Release) Unserved(apiVersion, name string) string {
	versions := r.kinds()[name]
	var lived span
	builtIn, existed := false, false
	for _, k := range versions {
		// No CRD can be in a group without a dot, so "v1 Deployment" and "app/v1 Deployment" are mistakes too.
		builtIn = builtIn || meta.Group(k.APIVersion) == meta.Group(apiVersion) || !strings.Contains(apiVersion, ".")
		if k.APIVersion != apiVersion {
			continue
		}
		if k.releases.has(r.minor) {
			return ""
		}
		if !existed || k.releases.first < lived.first {
			lived.first = k.releases.first
		}
		lived.last, existed = max(lived.last, k.releases.last), true
	}
	if !builtIn {
		return ""
	}
	message := fmt.Sprintf("Kubernetes %s does not serve %s %s", r, apiVersion, name)
	if existed && lived.first > r.minor {
		message += fmt.Sprintf(", which came in 1.%d", lived.first)
	} else if existed {
		message += fmt.Sprintf(", which was removed in 1.%d", lived.last+1)
	}
	if served := r.servedAmong(versions); len(served) > 0 {
		message += "; use " + served[0].APIVersion
	}
	return message
}
