package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
)

// resource compares all versions of a kind. A side that lacks the kind is nil.
func (c *comparer) resource(before, after resource) {
	c.releases = pair[resource]{before, after}
	switch {
	case before == nil:
		c.about(after.main(), "").add(kindAdded, nil, after.names(), "kind added")
		c.refusals()
		return
	case after == nil:
		f := c.about(before.main(), "").add(kindRemoved, before.names(), nil, "kind removed")
		f.Pos, f.Witness = diag.Position{}, c.anyObject(before.main(), before)
		return
	}
	c.about(after.main(), "").definition(before, after)
	for name, k := range paired(before, after) {
		c.about(cmp.Or(k.new, k.old), name)
		switch {
		case k.old == nil:
			c.lossyVersion(c.add(versionAdded, nil, name, "version added"), k.new)
		case k.new == nil:
			c.subject.Pos = after.main().DefinitionPos
			c.removedVersion(k.old)
		default:
			c.serving(k.old, k.new)
		}
	}
	c.refusals()
}

func (r resource) names() []string { return slices.Sorted(maps.Keys(r)) }

// main gives the version that speaks for the kind: the stored one if it is served, or else the first that is.
func (r resource) main() *model.Kind {
	main := r[r.names()[0]]
	for _, name := range r.names() {
		if k := r[name]; k.Served && (k.Storage || !main.Served) {
			main = k
		}
	}
	return main
}

func (r resource) stored() *model.Kind {
	for _, name := range r.names() {
		if r[name].Storage {
			return r[name]
		}
	}
	return nil
}

func (c *comparer) removedVersion(k *model.Kind) {
	f := c.add(versionRemoved, k.Version, nil, "version removed")
	if f.Witness = c.anyObject(k, c.releases.old); !k.Served {
		f.Severity, f.Message = Risky, "unserved version removed; a cluster that still lists it in status.storedVersions refuses the new CRD"
	}
}

// serving compares one version of a kind across two releases.
func (c *comparer) serving(before, after *model.Kind) {
	switch {
	case before.Served && !after.Served:
		c.add(versionUnserved, true, false, "version is no longer served").Witness = c.anyObject(before, c.releases.old)
	case !before.Served && after.Served:
		c.lossyVersion(c.add(versionServed, false, true, "version is now served"), after)
	}
	first := len(c.findings)
	c.version(before, after)
	if before.Served {
		return
	}
	// No request to an unserved version worked, but objects may be stored in it.
	worst := Safe
	if before.Storage || after.Storage {
		worst = Risky
	}
	for i := range c.findings[first:] {
		if f := &c.findings[first+i]; f.Severity.atLeast(Risky) {
			f.Severity, f.Witness, f.WitnessOld, f.Message = worst, nil, nil, f.Message+", in a version that was not served"
		}
	}
}

// definition compares what a CRD says once for all of its versions.
func (c *comparer) definition(before, after resource) {
	a, b := before.main(), after.main()
	if a.Scope != b.Scope && a.Scope != model.UnknownScope && b.Scope != model.UnknownScope {
		c.add(scopeChanged, a.Scope, b.Scope, transition("scope", a.Scope, b.Scope))
	}
	c.name("plural", a.Plural, b.Plural)
	c.name("singular", cmp.Or(a.Singular, strings.ToLower(a.Name)), cmp.Or(b.Singular, strings.ToLower(b.Name)))
	c.name("list kind", a.ListName, b.ListName)
	c.members("short name", shortNameAdded, shortNameRemoved, a.ShortNames, b.ShortNames)
	c.members("category", categoryAdded, categoryRemoved, a.Categories, b.Categories)
	c.texts("annotation", annotationChanged, a.Annotations, b.Annotations)
	c.texts("label", labelChanged, a.Labels, b.Labels)
	c.storage(before.stored(), after.stored())
	c.conversion(a.Conversion, b.Conversion, len(after) > 1)
}

func (c *comparer) name(what, before, after string) {
	if before != after {
		c.add(nameChanged, before, after, transition(what, before, after))
	}
}

// members compares two sets of names.
func (c *comparer) members(what string, added, removed Rule, before, after []string) {
	for _, name := range value.Missing(after, before) {
		c.add(added, nil, name, transition(what, nil, name))
	}
	for _, name := range value.Missing(before, after) {
		c.add(removed, name, nil, transition(what, name, nil))
	}
}

func (c *comparer) texts(what string, rule Rule, before, after map[string]string) {
	for key, text := range paired(before, after) {
		_, had := before[key]
		if _, has := after[key]; had != has || text.old != text.new {
			c.add(rule, orNil(text.old), orNil(text.new), fmt.Sprintf("%s %s %s", what, value.Brief(key), verb(had, has)))
		}
	}
}

func verb(had, has bool) string {
	switch {
	case !had:
		return "added"
	case !has:
		return "removed"
	}
	return "changed"
}

func (c *comparer) storage(before, after *model.Kind) {
	if before == nil || after == nil || before.Version == after.Version {
		return
	}
	f := c.add(storageVersionChanged, before.Version, after.Version, transition("storage version", before.Version, after.Version))
	f.Pos = after.Pos
	if after.Conversion != nil {
		f.Message += "; the webhook converts each object when it is next written"
		return
	}
	if FailOnRisky.ReachedBy(c.across(before, after)) {
		f.Message += ", whose schema refuses or changes some objects that were stored"
		return
	}
	f.Severity, f.Message = Safe, f.Message+", which takes all that was stored"
}

func (c *comparer) conversion(before, after map[string]any, needed bool) {
	if value.Equal(withServerDefaults(before), withServerDefaults(after)) {
		return
	}
	strategy := func(conversion map[string]any) any { return cmp.Or(conversion["strategy"], any("None")) }
	message := "conversion webhook changed"
	if !value.Equal(strategy(before), strategy(after)) {
		message = transition("conversion strategy", strategy(before), strategy(after))
	}
	f := c.add(conversionChanged, before, after, message)
	if !needed && after == nil {
		f.Severity, f.Message = Safe, message+"; with one version there is nothing to convert"
	}
}
