package diff

import (
	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
)

// across compares a version of the old release with another of the new.
func (c *comparer) across(before, after *model.Kind) []Finding {
	schemas := newComparer()
	schemas.acrossVersions = true
	schemas.root(wholeKind(pair[*model.Kind]{before, after}, c.releases))
	return schemas.findings
}

// lossyVersion judges a version that is newly served. With no webhook, a write through it keeps only the fields that
// it declares, and kubectl picks the newest version by itself.
func (c *comparer) lossyVersion(f *Finding, k *model.Kind) {
	stored := c.releases.old.stored()
	if stored == nil || stored.Version == k.Version || !k.Served || k.Storage || k.Conversion != nil {
		return // a new storage version has a finding of its own
	}
	var lost []string
	for _, change := range c.across(stored, k) {
		if (change.Rule == fieldRemoved.ID || change.Rule == unknownFieldsDropped.ID || change.Rule == nullableRemoved.ID) && change.Severity.atLeast(Risky) {
			lost = append(lost, change.Path)
		}
	}
	if len(lost) > 0 {
		f.Severity, f.Message = Risky, f.Message+"; with no conversion webhook, a write through it deletes what is stored in "+value.List(lost)
	}
}

// withServerDefaults gives a CRD's conversion as the server stores it.
func withServerDefaults(conversion map[string]any) map[string]any {
	const port = int64(443)
	webhook, _ := conversion["webhook"].(map[string]any)
	client, _ := webhook["clientConfig"].(map[string]any)
	service, _ := client["service"].(map[string]any)
	if service == nil || service["port"] != nil {
		return conversion
	}
	return value.With(conversion, "webhook", value.With(webhook, "clientConfig", value.With(client, "service", value.With(service, "port", port))))
}
