package openapi

import (
	"maps"
	"slices"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/kubetypes"
)

// quantityPattern matches the strings that the server takes for a Quantity.
const quantityPattern = `^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$`

// A kubernetesCopy gives a document's schemas the meaning that the API server gives them.
type kubernetesCopy struct {
	group *group
	from  *loaded
	// fromCRD is set for a schema that the server publishes as its CRD has it. Others were made from Go types.
	fromCRD bool
}

func (c kubernetesCopy) ofType(t *model.Type) *model.Schema {
	s := c.of(t.Schema, false)
	if t.SourceName == kubetypes.Quantity {
		s.Pattern = quantityPattern
	}
	if created := s.Property("creationTimestamp"); t.SourceName == model.ObjectMeta && s.Ref == nil && created != nil {
		created.Nullable = true // kubectl and Go clients write a null here, which the server takes in every mode
	}
	if s.Extra[groupVersionKind] != nil {
		s.Extra = maps.Clone(s.Extra)
		delete(s.Extra, groupVersionKind)
	}
	return s
}

// of copies a schema. One that only tests a value prunes nothing, so it needs no leave to keep unknown fields.
func (c kubernetesCopy) of(original *model.Schema, inTest bool) *model.Schema {
	isUnion := original.Ref == nil && original.Variants() != nil
	s := withChildren(original, func(_ string, child *model.Schema, isTest bool) *model.Schema {
		return c.of(child, inTest || isTest && (!isUnion || !slices.Contains(choiceOf(original), child)))
	})
	s.Dialect = model.Kubernetes
	if described := original.Resolved(); described.Type == model.AnyType && !described.IntOrString && described.Variants() == nil {
		s.Nullable = c.from.nullablePlaces[s.Pos] // to the server, leaving the type out does not make a field nullable
	}
	if !c.fromCRD && isZero(s.Default) {
		s.Default = nil // the zero value of a Go field that is no pointer, which the server does not fill in
	}
	switch {
	case s.Ref != nil:
		s.Ref = c.group.use(c.from, s.Ref)
	case isUnion:
		s.Type = model.AnyType // there, a type beside the branches would make them mere tests
	case !inTest:
		c.keepUnknownFields(s)
	case s.Enum != nil:
		s.Type = model.AnyType // which a CRD may not state in a test, and the members imply
	}
	return s
}

// keepUnknownFields marks the values that a document leaves undescribed, such as a RawExtension.
func (c kubernetesCopy) keepUnknownFields(s *model.Schema) {
	if s.Type == model.AnyType && s.Properties != nil {
		s.Type = model.Object
	}
	isBare := s.Type == model.Object && s.Properties == nil && s.AdditionalProperties == nil && !s.Closed
	if s.Form() == model.AnyForm || isBare && !c.fromCRD {
		s.PreserveUnknownFields = true
	}
	if s.Type == model.Array && s.Items == nil {
		s.Items = &model.Schema{Pos: s.Pos, PreserveUnknownFields: true}
	}
	for items := s.Items; s.PreserveUnknownFields && items != nil && items.Ref == nil; items = items.Items {
		items.PreserveUnknownFields = true
	}
}

func isZero(value any) bool {
	if members, ok := value.(object); ok {
		return len(members) == 0
	}
	return value == "" || value == false || value == int64(0)
}

// identify makes a kind's apiVersion and kind required constants.
func identify(root *model.Schema, k *model.Kind) {
	for name, value := range map[string]string{"apiVersion": k.APIVersion(), "kind": k.Name} {
		constant := &model.Schema{Pos: root.Pos, Type: model.String, Enum: []any{value}}
		if declared := root.Property(name); declared != nil {
			constant.Pos, constant.Description = declared.Pos, declared.Description
		}
		root.Properties = slices.DeleteFunc(root.Properties, func(p model.Property) bool { return p.Name == name })
		root.Properties = append(root.Properties, model.Property{Name: name, Schema: constant})
		slices.SortFunc(root.Properties, byName)
	}
	root.Required = mergeNames(root.Required, []string{"apiVersion", "kind"})
}

// dropKubernetesKeywords leaves a document's own package to JSON Schema's rules, once the kinds have their copies.
func (d *loaded) dropKubernetesKeywords() {
	var roots []*model.Type
	for _, k := range d.kinds {
		roots = append(roots, k.source.Type)
	}
	inKind := reachable(roots)
	for _, t := range d.pkg.Types {
		t.Schema.Walk(t.Path, func(path string, s *model.Schema) {
			if s.Rules != nil && !inKind[t] {
				d.warnf(s.Rules[0].Pos, "keyword-ignored", path, "x-kubernetes-validations are enforced only in a kind; mark its schema with %s", groupVersionKind)
			}
			s.Rules, s.ListType, s.ListMapKeys, s.MapType, s.EmbeddedResource, s.PreserveUnknownFields = nil, "", nil, "", false, false
		})
	}
}
