package golang

import (
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/kubetypes"
)

// upstreamFor gives Kubernetes' own Go type for t, or else the places that it would lose.
func (p *plan) upstreamFor(t *model.Type) (*goType, []kubetypes.Place) {
	if !p.reuse || t.Upstream == "" || t.Kind != nil {
		return nil, nil
	}
	fit, exists := p.fitter.Fit(t.Schema, t.Upstream)
	if !exists || fit.Customized || t.Schema.Bindings["go"] != "" {
		return nil, nil
	}
	if len(fit.Lost) > 0 {
		for _, place := range fit.Lost {
			p.warnOnce(t, place, "go-type-not-reused", "%s of Kubernetes %s cannot hold this, so it and the types around it are generated instead; "+
				"set go.kubernetes if you build with another release", upstreamType(place.Holder), p.release)
		}
		return nil, fit.Lost
	}
	return upstreamType(t.Upstream), nil
}

// warnIfStricter reports the values that a field cannot decode because it has the reused type t.
func (p *plan) warnIfStricter(t *model.Type) {
	// Kubernetes' own documents are looser than its servers, which makes no difference.
	if p.named[t].decl != nil || t.SourceName == t.Upstream {
		return
	}
	fit, _ := p.fitter.Fit(t.Schema, t.Upstream)
	for _, place := range fit.Stricter {
		p.warnOnce(t, place, "go-stricter-type", "the schema takes more than %s here, and an object with such a value does not decode into %s; "+
			"set go.reuse=none if you have any", place.Takes, p.named[t])
	}
}

// warnOnce leaves out a place that another type around it has reported already.
func (p *plan) warnOnce(t *model.Type, place kubetypes.Place, id, format string, args ...any) {
	if !p.reported[place.Schema] {
		p.reported[place.Schema] = true
		p.diagnostics = append(p.diagnostics, diag.Warnf(place.Schema.Pos, id, model.JoinPath(t.Path, place.Path), format, args...))
	}
}

// followsConventions reports whether times, int-or-strings, bytes and free-form objects get Kubernetes' usual types.
// A document's own package does not, since it may have nothing to do with Kubernetes.
func (p *plan) followsConventions() bool { return p.reuse && p.pkg.Document == nil }

// isRawExtension reports whether s is an object whose schema says nothing about its members.
func (p *plan) isRawExtension(s *model.Schema) bool {
	const resourceFields = 3 // apiVersion, kind and metadata
	return p.followsConventions() && s.Type == model.Object && s.PreserveUnknownFields && s.AdditionalProperties == nil &&
		(len(s.Properties) == 0 || s.EmbeddedResource && len(s.Properties) == resourceFields)
}
