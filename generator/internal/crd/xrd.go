package crd

import (
	_ "embed"
	"slices"
	"sync"

	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/model"
)

//go:embed crossplane.yaml
var crossplaneYAML []byte

var crossplaneFields = sync.OnceValue(func() (root document.Node) {
	if err := document.Read("crossplane.yaml", crossplaneYAML, func(d document.Document) { root = d.Root }); err != nil {
		panic(err) // the file is ours
	}
	return root
})

// legacyCluster is the scope of the composite resources of Crossplane 1, which alone can have claims.
const legacyCluster model.Scope = "LegacyCluster"

// xrd gives the CRDs that Crossplane makes from an XRD: the composite resource, and its claim if it has one.
func (r *reader) xrd(xrd document.Node, apiVersion string) []Definition {
	r.scopes = append(r.scopes, string(legacyCluster))
	definitions := []Definition{r.definition(xrd, xrd.Get("spec", "names"), func(k *model.Kind, spec, entry document.Node) {
		if k.Scope == legacyCluster || apiVersion == "v1" && spec.Get("scope").IsNull() {
			k.Scope = model.Cluster
			r.composed(k, entry, r.machinery(entry, "selection", "composite", "legacyComposite", "legacy"), "status", "legacyStatus")
			return
		}
		nested := &model.Schema{
			Pos: entry.Pos(), Type: model.Object, Description: "How Crossplane composes this resource.",
			Properties: r.machinery(entry, "selection", "composite"),
		}
		r.composed(k, entry, []model.Property{{Name: "crossplane", Schema: nested}}, "status")
	})}
	if names := xrd.Get("spec", "claimNames"); !names.IsNull() {
		definitions = append(definitions, r.definition(xrd, names, func(k *model.Kind, _, entry document.Node) {
			k.Scope = model.Namespaced
			r.composed(k, entry, r.machinery(entry, "selection", "claim", "legacy"), "status", "legacyStatus")
		}))
	}
	return definitions
}

// composed builds the schema as Crossplane does: the author's spec and status, with its own fields laid over them.
func (r *reader) composed(k *model.Kind, entry document.Node, specFields []model.Property, statusGroups ...string) {
	k.Storage, k.StatusSubresource = r.flag(entry.Get("referenceable")), true
	written := entry.Get("schema", "openAPIV3Schema")
	if written.IsNull() && k.Served {
		r.fail(entry, "no-schema", "%s has no schema; add schema.openAPIV3Schema to this version", k.Name)
	}
	authored := r.root(written)
	// The name becomes a label's value.
	name := &model.Schema{Pos: entry.Pos(), Type: model.String, MaxLength: new(int64(63))}
	k.Schema = &model.Schema{
		Pos: authored.Pos, Type: model.Object, Description: authored.Description, Rules: authored.Rules, Required: []string{"spec"},
		Properties: []model.Property{
			{Name: "metadata", Schema: withFields(nil, entry, []model.Property{{Name: "name", Schema: name}})},
			{Name: "spec", Schema: withFields(authored.Property("spec"), entry, specFields)},
			{Name: "status", Schema: withFields(authored.Property("status"), entry, r.machinery(entry, statusGroups...))},
		},
	}
}

// machinery reads groups of crossplane.yaml, as if they stood at a place in the user's file.
func (r *reader) machinery(at document.Node, groups ...string) []model.Property {
	var fields []model.Property
	for _, group := range groups {
		fields = append(fields, r.properties(crossplaneFields().Get(group))...)
	}
	for _, field := range fields {
		field.Schema.Walk("", func(_ string, s *model.Schema) { s.Pos = at.Pos() })
	}
	sortProperties(fields)
	return fields
}

func withFields(s *model.Schema, at document.Node, fields []model.Property) *model.Schema {
	if s == nil {
		s = &model.Schema{Pos: at.Pos()}
	}
	overlay := model.Schema{Properties: fields}
	s.Type = model.Object
	s.Properties = slices.DeleteFunc(s.Properties, func(p model.Property) bool { return overlay.Property(p.Name) != nil })
	s.Properties = append(s.Properties, fields...)
	sortProperties(s.Properties)
	return s
}
