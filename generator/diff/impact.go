package diff

import (
	"cmp"
	"maps"
	"slices"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/manifest"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/meta"
	"github.com/crdbind/crdbind/internal/parallel"
)

// An Effect says what the new release does with an object.
type Effect string

// The effects, worst first.
const (
	Refused Effect = "refused" // it is refused, or its version is no longer served
	Pruned  Effect = "pruned"  // it loses a field
	Changed Effect = "changed" // it is stored differently, as by a new default
	None    Effect = "none"    // it is stored as before
	Invalid Effect = "invalid" // the old release already refuses it
)

func (e Effect) rank() int { return slices.Index([]Effect{Refused, Pruned, Changed, None, Invalid}, e) }

// An Impact is what a new release does to one object.
type Impact struct {
	manifest.Object
	// Findings lists the indexes of the findings that touch the object.
	Findings []int  `json:"findings"`
	Effect   Effect `json:"effect"`
	// Reasons says what happens to the object, or why the old release refuses it.
	Reasons []Reason `json:"reasons,omitempty"`
}

func (i Impact) affected() bool { return i.Effect != Invalid && len(i.Reasons) > 0 }

// A Reason is what happens at one field of an object.
type Reason struct {
	// Path is the field as the server spells it, such as "spec.perches[0].length".
	Path    string        `json:"path"`
	Message string        `json:"message"`
	Pos     diag.Position `json:"position"`
	// SparedUntil is set where ratcheting lets a stored copy be updated. It is the field whose next change is refused.
	SparedUntil string `json:"sparedUntil,omitempty"`
}

// ChangedKinds lists the old versions of each kind that has more than cosmetic findings, which are the kinds to ask a
// cluster for. A kind's versions that both releases serve come first, and of those the storage version.
func ChangedKinds(before, after *model.Model, findings []Finding) []*model.Kind {
	older, newer, changed := resources(before), resources(after), map[string]bool{}
	for _, f := range findings {
		if key := f.Group + "/" + f.Kind; f.Severity != Cosmetic && f.Document == "" {
			changed[key] = true
		}
	}
	var kinds []*model.Kind
	for _, key := range slices.Sorted(maps.Keys(changed)) {
		served, _ := partition(older[key].list(), func(k *model.Kind) bool { return k.Served })
		stored, others := partition(served, func(k *model.Kind) bool { return k.Storage })
		kept, gone := partition(append(stored, others...), func(k *model.Kind) bool { return newer[key].serves(k.Version) })
		kinds = slices.Concat(kinds, kept, gone)
	}
	return kinds
}

func (r resource) serves(version string) bool { return r[version] != nil && r[version].Served }

// Try puts objects to both releases, given what [Compare] found. It gives an impact for each object of a kind that the
// old release has, in their order. The result is never nil.
func Try(before, after *model.Model, findings []Finding, objects []manifest.Object) []Impact {
	newer := resources(after)
	return tryAll(resources(before), findings, objects, func(key string, k *model.Kind) *upgrade {
		return &upgrade{version: k.Version, versions: newer[key], served: newer[key].serves(k.Version)}
	})
}

// TryVersions is [Try] for the findings of [CompareVersions]. It says what becomes of the objects of one version if
// their apiVersion names the other, and passes over all other objects.
func TryVersions(m *model.Model, from, to string, findings []Finding, objects []manifest.Object) []Impact {
	all := resources(m)
	objects, _ = partition(objects, func(o manifest.Object) bool {
		key, version := identify(o)
		return version == from && all[key][from] != nil && all[key][to] != nil
	})
	return tryAll(all, findings, objects, func(key string, _ *model.Kind) *upgrade {
		return &upgrade{version: to, versions: all[key], served: true, acrossVersions: true}
	})
}

// identify gives the key of an object's resource, and its version.
func identify(o manifest.Object) (key, version string) {
	return meta.Group(o.APIVersion) + "/" + o.Kind, meta.Version(o.APIVersion)
}

func tryAll(older map[string]resource, findings []Finding, objects []manifest.Object, target func(key string, k *model.Kind) *upgrade) []Impact {
	objects, _ = partition(objects, func(o manifest.Object) bool {
		key, _ := identify(o)
		return older[key] != nil && isCustom(older[key].main())
	})
	upgrades := map[*model.Kind]*upgrade{}
	for _, o := range objects {
		key, _ := identify(o)
		for _, k := range older[key] {
			if upgrades[k] == nil && isCustom(k) {
				upgrades[k] = target(key, k)
				upgrades[k].prepare(newServer(k, older[key]), findings)
			}
		}
	}
	return parallel.Map(objects, func(o manifest.Object) Impact {
		key, version := identify(o)
		t := objectTrial{upgrade: upgrades[older[key][version]], Impact: Impact{Object: o, Findings: []int{}, Effect: None}}
		if t.upgrade == nil || !t.servers.old.kind.Served && !t.acrossVersions {
			t.note(Invalid, []any{"apiVersion"}, "the old release does not serve "+value.Brief(version))
		} else {
			t.run()
		}
		for _, k := range older[key].list() {
			if t.Effect == None && t.Reasons == nil && k.Version != version && upgrades[k] != nil {
				t.readThrough(upgrades[k])
			}
		}
		slices.Sort(t.Findings)
		t.Findings = slices.Compact(t.Findings)
		return t.Impact
	})
}

// An upgrade is the way of one version's objects into the new release.
type upgrade struct {
	// version and versions are those of the new release.
	version                string
	versions               resource
	served, acrossVersions bool

	servers  pair[*server]
	findings []Finding
	// own lists the indexes of the findings about the version, and others those about the rest of its kind.
	own, others []int
}

func (u *upgrade) prepare(before *server, findings []Finding) {
	u.servers.old, u.findings = before, findings
	if u.served {
		after := *u.versions[u.version]
		after.Schema = cmp.Or(after.Schema, shape.Anything(model.Kubernetes))
		u.servers.new = newServer(&after, u.versions)
	}
	for i, f := range findings {
		switch {
		case f.Group != before.kind.Group || f.Kind != before.kind.Name || f.Document != "" || f.Severity == Cosmetic:
		case f.Version == u.version:
			u.own = append(u.own, i)
		default:
			u.others = append(u.others, i)
		}
	}
}
