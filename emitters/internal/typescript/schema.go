package typescript

import (
	"math"
	"slices"

	"github.com/crdbind/crdbind/generator/model"
)

// The questions here decide a schema's type. A validator that answers them alike agrees with that type.

// TakesNull reports whether null is a value of its own here, and a valid one.
func TakesNull(s *model.Schema) bool { return s.Nullable && s.AcceptsNull() }

// HasDefault reports whether a value is stored when this place is left out.
func HasDefault(s *model.Schema) bool { return s.Default != nil && s.Dialect == model.Kubernetes }

// IsImpossible reports whether s is set and takes no value at all.
func IsImpossible(s *model.Schema) bool { return s != nil && s.Resolved().Never && !s.AcceptsNull() }

// IsTypelessStruct reports whether s has properties but lacks "type: object". Its authors mean an object,
// so its type is one, although any other value is valid too.
func IsTypelessStruct(s *model.Schema) bool {
	return s.Resolved().Type == model.AnyType && IsStruct(s)
}

// HasWholePrefix reports whether a tuple needs all of its PrefixItems.
func HasWholePrefix(s *model.Schema) bool {
	return s.MinItems != nil && *s.MinItems >= int64(len(s.PrefixItems))
}

// InvitesOtherKeys reports whether a struct's schema speaks of keys beyond its properties. An object that is
// merely open by default does not, so that a misspelt field is still a compile error.
func InvitesOtherKeys(s *model.Schema) bool {
	if s.AdditionalProperties != nil || len(s.PatternProperties) > 0 {
		return true
	}
	if s.Dialect == model.Kubernetes || s.Closed {
		return s.UnknownFields() == model.Keep
	}
	undeclared := func(name string) bool { return s.Property(name) == nil }
	return len(s.AllOf)+len(s.AnyOf)+len(s.OneOf)+len(s.DependentSchemas) > 0 || s.If != nil ||
		s.UnevaluatedProperties != nil && !IsImpossible(s.UnevaluatedProperties) || slices.ContainsFunc(s.Required, undeclared)
}

// Fields gives an object's properties in the order of a manifest: apiVersion, kind and metadata, then the rest by name.
func Fields(s *model.Schema) []model.Property {
	if s.Property("apiVersion") == nil || s.Property("kind") == nil {
		return s.Properties
	}
	rank := func(p model.Property) int { return -slices.Index([]string{"metadata", "kind", "apiVersion"}, p.Name) }
	return slices.SortedStableFunc(slices.Values(s.Properties), func(a, b model.Property) int { return rank(a) - rank(b) })
}

// IsLiterals reports whether s is an enum whose type lists its members. With lists or objects among them, it does not.
func IsLiterals(s *model.Schema) bool {
	return len(s.Enum) > 0 && !slices.ContainsFunc(s.Enum, func(member any) bool {
		switch member.(type) {
		case []any, map[string]any:
			return true
		}
		return false
	})
}

// IsStruct reports whether the type of s is one object with fields.
func IsStruct(s *model.Schema) bool { return s.Form() == model.StructForm && !IsLiterals(s.Resolved()) }

// Members gives the members of an enum that are of the schema's type, each once.
func Members(s *model.Schema) []any {
	seen := make(map[string]bool, len(s.Enum))
	return slices.DeleteFunc(slices.Clone(s.Enum), func(member any) bool {
		text := Value(member)
		repeated := seen[text]
		seen[text] = true
		return repeated || !HasType(s, member)
	})
}

// HasType reports whether a JSON value other than null is of the type that s asks for.
func HasType(s *model.Schema, value any) bool {
	var actual model.JSONType
	switch value := value.(type) {
	case nil:
		return false
	case bool:
		actual = model.Boolean
	case int64:
		actual = model.Integer
	case float64:
		if actual = model.Number; value == math.Trunc(value) {
			actual = model.Integer
		}
	case string:
		actual = model.String
	case []any:
		actual = model.Array
	default:
		actual = model.Object
	}
	if s.IntOrString {
		return actual == model.Integer || actual == model.String
	}
	return !s.Never && (s.Type == model.AnyType || s.Type == actual || s.Type == model.Number && actual == model.Integer)
}

// IsDiscriminated reports whether a union has a discriminator that picks among plain objects.
func IsDiscriminated(s *model.Schema) bool {
	if s.Discriminator == nil || len(s.Discriminator.Values) != len(s.Variants()) {
		return false
	}
	objects := 0
	for i, variant := range s.Variants() {
		if !variant.Resolved().Never {
			if !IsStruct(variant) || len(s.Discriminator.Values[i]) == 0 {
				return false
			}
			objects++
		}
	}
	return objects > 0
}

// Pins reports whether a variant's own schema demands one of the values for the property, and allows no other.
func Pins(variant *model.Schema, property string, values []string) bool {
	s := variant.Property(property)
	if s == nil || !variant.Requires(property) || s.Nullable || s.Resolved().Nullable || HasDefault(s) {
		return false
	}
	members := Members(s.Resolved())
	return IsLiterals(s.Resolved()) && len(members) > 0 && !slices.ContainsFunc(members, func(member any) bool {
		text, ok := member.(string)
		return !ok || !slices.Contains(values, text)
	})
}
