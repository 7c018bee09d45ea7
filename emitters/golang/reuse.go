package golang

import (
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/kubetypes"
)

// upstreamFor gives Kubernetes' own Go type for t, or else the places that it would lose.
func (p *plan) upstreamFor(t *model.Type) (*goType, []kubetypes.Mismatch) {
	if !p.reuse || t.Upstream == "" || t.Kind != nil || t.Schema.NoReuse {
		return nil, nil
	}
	fit, exists := p.fitter.Fit(t.Schema, t.Upstream)
	if !exists || fit.Customized || t.Schema.Bindings["go"] != "" {
		return nil, nil
	}
	if len(fit.Lost) > 0 {
		for _, mismatch := range fit.Lost {
			p.warnOnce(t, mismatch, "go-type-not-reused", "%s of Kubernetes %s cannot hold this, so it and the types around it are generated instead; "+
				"set go.kubernetes if you build with another release", upstreamType(mismatch.Holder), p.release)
		}
		return nil, fit.Lost
	}
	upstream := upstreamType(t.Upstream)
	upstream.reused = t
	return upstream, nil
}

// warnIfStricter reports the values that a field cannot decode because it has the reused type t.
func (p *plan) warnIfStricter(t *model.Type) {
	// Kubernetes' own documents are looser than its servers, which makes no difference.
	if p.named[t].decl != nil || t.SourceName == t.Upstream {
		return
	}
	fit, _ := p.fitter.Fit(t.Schema, t.Upstream)
	for _, mismatch := range fit.Stricter {
		p.warnOnce(t, mismatch, "go-stricter-type", "the schema takes more than %s here, and %s leaves such a value in the object's Undecoded; "+
			"check that field and accept this warning, or override the path with `reuse: false`", mismatch.Takes, p.named[t])
	}
}

// warnOnce leaves out a place that another type around it has reported already.
func (p *plan) warnOnce(t *model.Type, mismatch kubetypes.Mismatch, id, format string, args ...any) {
	if !p.reported[mismatch.Schema] {
		p.reported[mismatch.Schema] = true
		p.diagnostics = append(p.diagnostics, diag.Warnf(mismatch.Schema.Pos, id, model.JoinPath(t.Path, mismatch.Path), format, args...))
	}
}

// followsConventions reports whether times, int-or-strings, bytes and free-form objects get Kubernetes' usual types.
// A document's own package does not, since it may have nothing to do with Kubernetes.
func (p *plan) followsConventions(s *model.Schema) bool {
	return p.reuse && p.pkg.Document == nil && !s.NoReuse
}

// isRawExtension reports whether s is an object whose schema says nothing about its members.
func (p *plan) isRawExtension(s *model.Schema) bool {
	const resourceFields = 3 // apiVersion, kind and metadata
	return p.followsConventions(s) && s.Type == model.Object && s.PreserveUnknownFields && s.AdditionalProperties == nil &&
		(len(s.Properties) == 0 || s.EmbeddedResource && len(s.Properties) == resourceFields)
}
