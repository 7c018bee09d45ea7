package cue

import (
	"slices"

	"github.com/crdbind/crdbind/emitters/cue/internal/logic"
	"github.com/crdbind/crdbind/emitters/cue/internal/stored"
	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/generator/model"
)

// embeddedFields gives the helpers for what the API server asks of every embedded resource.
var embeddedFields = map[string]string{"apiVersion": "APIVersion", "kind": "KindName", "metadata": "EmbeddedMetadata"}

// resourceLimits gives what the API server asks of a field of a kind or an embedded resource, beyond its schema.
func resourceLimits(owner *model.Schema, kind *model.Kind, name string) []syntax.Expr {
	var limits []syntax.Expr
	switch {
	case owner.Dialect != model.Kubernetes:
		return nil
	case owner.EmbeddedResource && embeddedFields[name] != "":
		return []syntax.Expr{syntax.Helper(embeddedFields[name])}
	case kind == nil:
		return nil
	case name == "metadata":
		limits = append(limits, syntax.Helper(metadataHelper(kind)))
	}
	for _, field := range kind.ScaleFields() {
		if field.OnCreate && field.Path[0] == name {
			limits = append(limits, scaleLimit(owner.Property(name), field.Path[1:], field.Type))
		}
	}
	return limits
}

func metadataHelper(kind *model.Kind) string {
	switch {
	case kind.FromDocument:
		return "Metadata" // each built-in kind has its own rule for names, which no document states
	case kind.Scope == model.Cluster:
		return "ClusterMetadata"
	}
	return "NamespacedMetadata"
}

// scaleLimit constrains the field at the end of a path, inside a value whose schema may be unknown.
func scaleLimit(s *model.Schema, path []string, t model.JSONType) syntax.Expr {
	switch {
	case len(path) == 0 && t == model.Integer:
		return syntax.Helper("Replicas")
	case len(path) == 0:
		return bare(t)
	}
	var member *model.Schema
	if s != nil {
		member = s.Member(path[0])
	}
	var object syntax.Struct
	object.Field(syntax.Field{Label: syntax.Label(path[0]), Marker: "?", Value: scaleLimit(member, path[1:], t)})
	object.Embed(syntax.Rest(syntax.Top))
	if s == nil || s.AcceptsNull() {
		return syntax.Chain("|", syntax.Null, object.Line())
	}
	return object.Line()
}

// addGeneratedName holds the name that the server makes from a generateName to the CRD's own limits on names.
func (p *printer) addGeneratedName(c *checks, t *model.Type, self site) {
	metadata := t.Schema.Property("metadata")
	if metadata == nil || metadata.Property("name") == nil || t.Schema.Dialect != model.Kubernetes {
		return
	}
	name, at := metadata.Property("name"), self.field(model.Property{Name: "metadata", Schema: metadata})
	generated, applies := stored.GeneratedName(at.code)
	prefix := syntax.Select(at.code, "generateName")
	at = at.enter("generateName", generated, name, applies.Clauses()...)

	var added checks
	added.attributes = map[string][]string{}
	if limits := p.value(name, anywhere("metadata.name")); !limits.Is(bare(model.String)) {
		added.add(at, logic.Not(logic.Fits(generated, limits)), "the generated name does not fit the limits of metadata.name")
	}
	p.addRules(&added, t, name.Resolved(), at)
	for i := range added.list {
		added.list[i].culprit = prefix
	}
	c.list = slices.Concat(c.list, added.list)
}
