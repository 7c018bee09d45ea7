// Package shape derives schemas from schemas: that of a member, of a conjunction, and of a whole resource.
package shape

import (
	"cmp"
	"maps"
	"slices"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
	"github.com/crdbind/crdbind/internal/pattern"
)

var (
	anyStored = &model.Schema{PreserveUnknownFields: true, Nullable: true}
	anyJSON   = &model.Schema{Dialect: model.JSONSchema, Nullable: true}
	anyPruned = &model.Schema{Nullable: true}
	anyString = &model.Schema{Type: model.String}
)

// Anything gives the schema that takes and keeps every value.
func Anything(dialect model.Dialect) *model.Schema {
	if dialect == model.JSONSchema {
		return anyJSON
	}
	return anyStored
}

// Member gives the schema of a key's value, or nil if the key is pruned or refused.
func Member(s *model.Schema, key string) *model.Schema {
	s = s.Resolved()
	declared := s.Property(key)
	if s.EmbeddedResource && slices.Contains(ResourceFields, key) {
		return resourceField(key, declared)
	}
	if declared != nil {
		return declared
	}
	for _, p := range s.PatternProperties {
		if re := pattern.Compile(p.Name); re != nil && re.MatchString(key) {
			return p.Schema
		}
	}
	return Rest(s)
}

// Rest gives the schema of the values whose keys s does not name, or nil if they are pruned or refused.
func Rest(s *model.Schema) *model.Schema {
	if s = s.Resolved(); s.AdditionalProperties == nil && s.UnknownFields() == model.Keep {
		return Anything(s.Dialect)
	}
	return s.AdditionalProperties
}

// Item gives the schema of a list's item.
func Item(s *model.Schema, index int) *model.Schema {
	switch s = s.Resolved(); {
	case index < len(s.PrefixItems):
		return s.PrefixItems[index]
	case s.Items != nil:
		return s.Items
	case s.UnknownFields() == model.Prune:
		return anyPruned
	}
	return Anything(s.Dialect)
}

// ResourceFields lists the keys that a resource keeps whatever its schema says.
var ResourceFields = []string{"apiVersion", "kind", "metadata"}

func resourceField(key string, declared *model.Schema) *model.Schema {
	if key != "metadata" {
		return cmp.Or(declared, anyString)
	}
	if declared != nil && declared.Ref != nil {
		return declared
	}
	metadata := *cmp.Or(declared, &model.Schema{})
	metadata.Type, metadata.PreserveUnknownFields = model.Object, true
	properties := map[string]*model.Schema{"name": anyString, "generateName": anyString}
	for _, p := range metadata.Properties {
		properties[p.Name] = p.Schema
	}
	metadata.Properties = Properties(properties)
	return &metadata
}

// Resource gives the schema of a kind's whole objects, which the server treats as it does an embedded resource.
func Resource(k *model.Kind) *model.Schema {
	root := celcheck.Resource(cmp.Or(k.Schema, anyStored))
	root.Nullable = false
	return root
}

// Properties lists schemas by name in the model's order.
func Properties(byName map[string]*model.Schema) []model.Property {
	var properties []model.Property
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		properties = append(properties, model.Property{Name: name, Schema: byName[name]})
	}
	return properties
}

// Both gives the schema that stores values as s does, and takes those that pass the tests too.
func Both(s *model.Schema, tests ...*model.Schema) *model.Schema {
	both := *s.Resolved()
	both.Default, both.Nullable = s.Default, s.Nullable
	both.AllOf = slices.Concat(both.AllOf, tests)
	return &both
}

// Conjuncts lists s and whatever its allOf reaches, resolved.
func Conjuncts(s *model.Schema) []*model.Schema {
	all := []*model.Schema{s.Resolved()}
	seen := map[*model.Schema]bool{all[0]: true}
	for i := 0; i < len(all); i++ {
		for _, part := range all[i].AllOf {
			if part = part.Resolved(); !seen[part] {
				seen[part] = true
				all = append(all, part)
			}
		}
	}
	return all
}

// Alternatives lists the branches of the anyOf and oneOf of s and its conjuncts.
func Alternatives(s *model.Schema) []*model.Schema {
	var branches []*model.Schema
	for _, part := range Conjuncts(s) {
		branches = append(append(branches, part.OneOf...), part.AnyOf...)
	}
	return branches
}

// Takes reports whether the type of s has values of type t. Whole numbers are Integer, and all others Number.
func Takes(s *model.Schema, t model.JSONType) bool {
	switch s = s.Resolved(); {
	case s.Never:
		return false
	case s.IntOrString:
		return t == model.Integer || t == model.String
	}
	return s.Type == model.AnyType || s.Type == t || s.Type == model.Number && t == model.Integer
}

// Types lists the types that [Takes] holds for.
func Types(s *model.Schema) []model.JSONType {
	all := []model.JSONType{model.String, model.Integer, model.Number, model.Boolean, model.Object, model.Array}
	return slices.DeleteFunc(all, func(t model.JSONType) bool { return !Takes(s, t) })
}

// Without gives the schema of an object from which a declared field was taken.
func Without(s *model.Schema, name string) *model.Schema {
	less := *Flatten(s)
	less.Properties = slices.DeleteFunc(slices.Clone(less.Properties), func(p model.Property) bool { return p.Name == name })
	less.Required = slices.DeleteFunc(slices.Clone(less.Required), func(key string) bool { return key == name })
	return &less
}
