package diff

import (
	"cmp"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/definition"
)

// refusals reports why the server would refuse the new CRD, unless the old one had the same fault.
// It may do so although no object's verdict changes, as for a description inside anyOf.
func (c *comparer) refusals() {
	for _, refusal := range definition.Refusals(c.releases.old.list(), c.releases.new.list()) {
		if refusal.InOld || c.markCause(refusal) {
			continue
		}
		if refusal.Kind == nil {
			c.about(c.releases.new.main(), "")
		} else {
			c.about(refusal.Kind, refusal.Kind.Version)
		}
		f := c.add(definitionRefused, nil, nil, "the server refuses the new CRD: "+refusal.Message)
		f.Path, f.Pos, f.stopsCRD = refusal.Path, cmp.Or(refusal.Pos, f.Pos), true
	}
}

// markCause notes a refusal on the findings that already report its cause, if there are any.
func (c *comparer) markCause(refusal definition.Refusal) (found bool) {
	for i, f := range c.findings {
		switch {
		case refusal.Cause == definition.StoredVersion && f.Rule == versionRemoved.ID && c.releases.old[f.Version].Storage:
			c.findings[i].Message = "version removed; objects were stored in it, so the server refuses the new CRD"
		case refusal.Cause == definition.Immutable && (f.Rule == scopeChanged.ID || f.Rule == nameChanged.ID && f.Old == c.releases.old.main().Plural):
		default:
			continue
		}
		c.findings[i].Severity, c.findings[i].stopsCRD, found = Breaking, true, true
	}
	return found
}

func (r resource) list() []*model.Kind {
	var kinds []*model.Kind
	for _, name := range r.names() {
		kinds = append(kinds, r[name])
	}
	return kinds
}
