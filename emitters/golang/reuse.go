package golang

import (
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kubetypes"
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
		p.warnOnce(t, fit.Lost, "go-type-not-reused", func(place kubetypes.Place) string {
			return upstreamType(place.Holder).String() + " of Kubernetes " + p.release.String() +
				" cannot hold this, so it and the types around it are generated instead; set go.kubernetes if you build with another release"
		})
		return nil, fit.Lost
	}
	upstream := upstreamType(t.Upstream)
	p.warnOnce(t, fit.Stricter, "go-stricter-type", func(place kubetypes.Place) string {
		return upstream.String() + " takes only " + place.Takes +
			" here and in like places, so an object with another value fails to decode; set go.reuse=none to take all that the schema does"
	})
	return upstream, nil
}

// warnOnce leaves out the places that the types around t have reported already.
func (p *plan) warnOnce(t *model.Type, places []kubetypes.Place, id string, message func(kubetypes.Place) string) {
	for _, place := range places {
		if !p.reported[place.Schema] {
			p.reported[place.Schema] = true
			p.diagnostics = append(p.diagnostics, diag.Warnf(place.Schema.Pos, id, model.JoinPath(t.Path, place.Path), "%s", message(place)))
		}
	}
}

// followsConventions reports whether times, int-or-strings, bytes and free-form objects get Kubernetes' usual types.
// A document's own package gets them only where it names them, since it may have nothing to do with Kubernetes.
func (p *plan) followsConventions() bool { return p.reuse && p.pkg.Document == nil }

// isRawExtension reports whether s is an object whose schema says nothing about its members.
func (p *plan) isRawExtension(s *model.Schema) bool {
	const resourceFields = 3 // apiVersion, kind and metadata
	return p.followsConventions() && s.Type == model.Object && s.PreserveUnknownFields && s.AdditionalProperties == nil &&
		(len(s.Properties) == 0 || s.EmbeddedResource && len(s.Properties) == resourceFields)
}
