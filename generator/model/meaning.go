package model

// Form is the sort of type that a target needs to hold a schema's values.
type Form int

// The forms of a schema. Keywords may narrow any of them, AnyForm too.
const (
	AnyForm         Form = iota // any JSON value
	NeverForm                   // no value, or null alone
	ScalarForm                  // a boolean, integer, number or string, as Type says
	IntOrStringForm             // an integer or a string
	ListForm                    // an array of Items
	TupleForm                   // an array that starts with PrefixItems
	MapForm                     // an object with no declared properties that keeps its keys
	StructForm                  // an object with declared properties, or one that takes no keys
	UnionForm                   // one of the Variants
)

// Form classifies the schema. JSON Schema authors often leave "type: object" out, so there declared properties alone
// make a StructForm, whose empty Type says that values other than objects are valid too.
func (s *Schema) Form() Form {
	s = s.Resolved()
	switch {
	case s.Never:
		return NeverForm
	case s.IntOrString:
		return IntOrStringForm
	case s.Variants() != nil:
		return UnionForm
	case s.Type == Array && len(s.PrefixItems) > 0:
		return TupleForm
	case s.Type == Array:
		return ListForm
	case s.Type == Object:
		keepsKeys := s.AdditionalProperties != nil || len(s.PatternProperties) > 0 || s.UnknownFields() == Keep
		if len(s.Properties) == 0 && !s.EmbeddedResource && keepsKeys {
			return MapForm
		}
		return StructForm
	case s.Type != AnyType:
		return ScalarForm
	case s.Dialect == JSONSchema && len(s.Properties) > 0:
		return StructForm
	}
	return AnyForm
}

// Variants gives the alternatives of a union, or nil. A union is a OneOf or an AnyOf whose branches describe whole
// values, in a schema that has no structure of its own. Its other keywords still apply.
func (s *Schema) Variants() []*Schema {
	s = s.Resolved()
	if len(s.Properties) > 0 || s.Items != nil || s.AdditionalProperties != nil || len(s.Enum) > 0 || s.IntOrString || s.PreserveUnknownFields {
		return nil
	}
	// In a CRD the type stands outside the branches, which only test it.
	if s.Type != AnyType && (s.Type != Object || s.Dialect == Kubernetes) {
		return nil
	}
	branches := s.OneOf
	if len(branches) == 0 {
		branches = s.AnyOf
	}
	for _, branch := range branches {
		if branch.Ref != nil || branch.Type != AnyType || branch.IntOrString || len(branch.Properties) > 0 || len(branch.Enum) > 0 || branch.Variants() != nil {
			return branches
		}
	}
	return nil
}

// UnknownFieldPolicy says what becomes of a key that an object's schema does not describe.
type UnknownFieldPolicy int

// The policies for unknown fields.
const (
	Prune  UnknownFieldPolicy = iota // dropped, or refused under strict validation
	Keep                             // kept as it is
	Refuse                           // always refused
)

// UnknownFields gives the policy for keys that Properties, PatternProperties and AdditionalProperties do not cover.
// In a schema of AnyForm, it applies to the objects inside the value at any depth.
func (s *Schema) UnknownFields() UnknownFieldPolicy {
	s = s.Resolved()
	switch {
	case s.Closed:
		return Refuse
	case s.PreserveUnknownFields || s.Dialect == JSONSchema:
		return Keep
	}
	return Prune
}

// AcceptsNull reports whether a null that reaches validation is valid.
func (s *Schema) AcceptsNull() bool {
	if s.Dialect == JSONSchema {
		return s.Nullable
	}
	// The server checks a null against the type and the enum alone, and finds it in no enum.
	r := s.Resolved()
	return len(r.Enum) == 0 && !r.Never && (s.Nullable || r.Form() == AnyForm)
}

// DropsNull reports whether a null here counts as absent. The default then replaces it; without one, a property or
// map entry is removed, while a list item stays and meets [Schema.AcceptsNull].
func (s *Schema) DropsNull() bool {
	return s.Dialect == Kubernetes && !s.Nullable
}
