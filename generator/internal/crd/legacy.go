package crd

import (
	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/model"
)

// v1beta1 reads the form that Kubernetes 1.22 removed. Its schema is optional, may stand above the versions,
// and prunes nothing unless the CRD asks for that.
func (r *reader) v1beta1(crd document.Node) Definition {
	return r.definition(crd, crd.Get("spec", "names"), func(k *model.Kind, spec, entry document.Node) {
		schema := entry.Get("schema", "openAPIV3Schema")
		if schema.IsNull() {
			schema = spec.Get("validation", "openAPIV3Schema")
		}
		if schema.IsNull() {
			if k.Served {
				r.warn(entry, "no-schema", "%s has no schema, so its bindings take any content; add spec.validation.openAPIV3Schema to get typed fields", k.Name)
			}
			k.Schema = anyObject(entry)
			return
		}
		k.Schema = r.root(schema)
		if preserve := spec.Get("preserveUnknownFields"); preserve.IsNull() || r.flag(preserve) {
			keepUnknownFields(k.Schema)
		}
	})
}

// eachPart calls visit for s and for the schemas that describe its parts, leaving out those that only test it.
func eachPart(s *model.Schema, visit func(*model.Schema)) {
	if s == nil {
		return
	}
	visit(s)
	for _, p := range s.Properties {
		eachPart(p.Schema, visit)
	}
	eachPart(s.Items, visit)
	eachPart(s.AdditionalProperties, visit)
}

func keepUnknownFields(root *model.Schema) {
	eachPart(root, func(s *model.Schema) {
		s.PreserveUnknownFields = s.PreserveUnknownFields || s.Type != model.Array && holdsKeys(s)
	})
}

// inferTypes supplies the types that were optional before schemas had to be structural.
func inferTypes(root *model.Schema) {
	eachPart(root, func(s *model.Schema) {
		switch {
		case s.Type != model.AnyType || s.IntOrString || s.PreserveUnknownFields:
		case len(s.Properties) > 0 || s.AdditionalProperties != nil || s.EmbeddedResource:
			s.Type = model.Object
		case s.Items != nil:
			s.Type = model.Array
		}
	})
}
