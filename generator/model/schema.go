package model

import (
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diag"
)

// MaxDepth is the most levels that the schemas of an input may nest.
const MaxDepth = 200

// A Dialect says whose rules give a schema's keywords their meaning.
type Dialect string

const (
	// Kubernetes is the API server's rules: unknown fields and stray nulls are pruned, defaults are filled in before
	// validation, patterns are Go's, and formats are read as the server reads them.
	Kubernetes Dialect = ""
	// JSONSchema is the rules of JSON Schema: objects are open, nothing is pruned, defaults only document,
	// and patterns are ECMAScript's.
	JSONSchema Dialect = "json-schema"
)

// JSONType is the value of the type keyword.
type JSONType string

// The types that a schema can ask for. Null is not among them: see [Schema.AcceptsNull].
const (
	AnyType JSONType = ""
	Boolean JSONType = "boolean"
	Integer JSONType = "integer"
	Number  JSONType = "number"
	String  JSONType = "string"
	Array   JSONType = "array"
	Object  JSONType = "object"
)

// ListType is the value of x-kubernetes-list-type.
type ListType string

// The list types. A list that states none is atomic.
const (
	AtomicList ListType = "atomic"
	SetList    ListType = "set"
	MapList    ListType = "map"
)

// A Schema says which values are valid in one place.
//
// A keyword constrains only values of its own type, so a schema with no Type and a MinLength takes any number.
// No keyword concerns null, which [Schema.AcceptsNull] alone decides.
type Schema struct {
	// Ref makes this a use of a named type. Then only the fields down to Bindings are set, which belong to the
	// place of use, and the rest is in [Schema.Resolved].
	Ref         *Type         `json:"-"`
	Pos         diag.Position `json:"position,omitzero"`
	Dialect     Dialect       `json:"dialect,omitempty"`
	Title       string        `json:"title,omitempty"`
	Description string        `json:"description,omitempty"`
	Examples    []any         `json:"examples,omitempty"`
	// Default is nil when there is none: a default of null has no effect.
	Default    any  `json:"default,omitempty"`
	Nullable   bool `json:"nullable,omitempty"`
	Deprecated bool `json:"deprecated,omitempty"`
	ReadOnly   bool `json:"readOnly,omitempty"`
	WriteOnly  bool `json:"writeOnly,omitempty"`
	// Bindings maps an emitter's name to the user's own type for this place, such as "go": "example.com/money.Amount".
	Bindings map[string]string `json:"bindings,omitempty"`

	// TypeName is the name that the user chose for this schema's Type. Sharing consumes it.
	TypeName string `json:"-"`
	// NoReuse is set where the user wants generated types, not those of Kubernetes. It is then set on all inside, too.
	NoReuse bool `json:"noReuse,omitempty"`

	// Type is one type at most; several are an AnyOf with a branch for each.
	Type JSONType `json:"type,omitempty"`
	// Never is set when no value is valid, null aside.
	Never bool `json:"never,omitempty"`
	// IntOrString takes an integer or a string. Type is then empty, and the anyOf that spells it out is gone.
	IntOrString bool `json:"intOrString,omitempty"`
	// Enum lists the valid values other than null. A const is an Enum of one.
	Enum []any `json:"enum,omitempty"`
	// Members holds what a document says of the values in Enum. It may lack some of them, and have others.
	Members []EnumMember `json:"members,omitempty"`
	Format  string       `json:"format,omitempty"`

	Minimum          *float64 `json:"minimum,omitempty"`
	Maximum          *float64 `json:"maximum,omitempty"`
	ExclusiveMinimum bool     `json:"exclusiveMinimum,omitempty"`
	ExclusiveMaximum bool     `json:"exclusiveMaximum,omitempty"`
	MultipleOf       *float64 `json:"multipleOf,omitempty"`

	// MinLength and MaxLength count code points.
	MinLength *int64 `json:"minLength,omitempty"`
	MaxLength *int64 `json:"maxLength,omitempty"`
	Pattern   string `json:"pattern,omitempty"`

	// Items describes the items after PrefixItems. Nil takes any.
	Items            *Schema   `json:"items,omitempty"`
	PrefixItems      []*Schema `json:"prefixItems,omitempty"`
	MinItems         *int64    `json:"minItems,omitempty"`
	MaxItems         *int64    `json:"maxItems,omitempty"`
	UniqueItems      bool      `json:"uniqueItems,omitempty"`
	Contains         *Schema   `json:"contains,omitempty"`
	MinContains      *int64    `json:"minContains,omitempty"`
	MaxContains      *int64    `json:"maxContains,omitempty"`
	UnevaluatedItems *Schema   `json:"unevaluatedItems,omitempty"`
	ListType         ListType  `json:"listType,omitempty"`
	ListMapKeys      []string  `json:"listMapKeys,omitempty"`

	// Properties is sorted by Name.
	Properties []Property `json:"properties,omitempty"`
	// Required is sorted, and may name keys that Properties lacks.
	Required []string `json:"required,omitempty"`
	// PatternProperties is sorted by Name, which is the pattern.
	PatternProperties []Property `json:"patternProperties,omitempty"`
	// AdditionalProperties describes the keys that neither Properties nor PatternProperties covers.
	// For an object with none, see [Schema.UnknownFields].
	AdditionalProperties *Schema `json:"additionalProperties,omitempty"`
	// Closed is additionalProperties: false.
	Closed                bool                `json:"closed,omitempty"`
	PropertyNames         *Schema             `json:"propertyNames,omitempty"`
	MinProperties         *int64              `json:"minProperties,omitempty"`
	MaxProperties         *int64              `json:"maxProperties,omitempty"`
	DependentRequired     map[string][]string `json:"dependentRequired,omitempty"`
	DependentSchemas      []Property          `json:"dependentSchemas,omitempty"`
	UnevaluatedProperties *Schema             `json:"unevaluatedProperties,omitempty"`
	// PreserveUnknownFields stops pruning here. The server passes it from a list to its items, and so do parsers.
	PreserveUnknownFields bool `json:"preserveUnknownFields,omitempty"`
	// EmbeddedResource marks a whole Kubernetes object. Once shared, its Properties hold apiVersion and kind,
	// which are required, and metadata, which refers to an [ObjectMeta] Type.
	EmbeddedResource bool   `json:"embeddedResource,omitempty"`
	MapType          string `json:"mapType,omitempty"`

	// Unless they are the [Schema.Variants] of a union, the schemas below only test a value that the fields above
	// describe: they prune nothing, fill in no default, and get no Types of their own.
	AllOf []*Schema `json:"allOf,omitempty"`
	AnyOf []*Schema `json:"anyOf,omitempty"`
	OneOf []*Schema `json:"oneOf,omitempty"`
	Not   *Schema   `json:"not,omitempty"`
	If    *Schema   `json:"if,omitempty"`
	Then  *Schema   `json:"then,omitempty"`
	Else  *Schema   `json:"else,omitempty"`

	Discriminator *Discriminator `json:"discriminator,omitempty"`
	// Hint is a declared discriminator that the variants do not enforce, so it has no effect on validity.
	// A target that must hold a value in one variant tries the hinted one first. A variant may have no Values.
	Hint  *Discriminator `json:"hint,omitempty"`
	Rules []Rule         `json:"rules,omitempty"`
	// Extra holds the keywords that have no field above, and no effect on validity.
	Extra map[string]any `json:"extra,omitempty"`
}

// A Property is a named member of an object.
type Property struct {
	Name string `json:"name"`
	// Identifier is the name that the user chose for the field, in targets whose fields differ from their keys.
	Identifier string  `json:"identifier,omitempty"`
	Schema     *Schema `json:"schema"`
}

// A Discriminator names the property whose value picks a union's variant.
type Discriminator struct {
	Property string `json:"property"`
	// Values lists, for each variant in order, the strings that pick it. No string picks two.
	Values [][]string `json:"values"`
}

// A Rule is one entry of x-kubernetes-validations.
type Rule struct {
	Rule              string        `json:"rule"`
	Message           string        `json:"message,omitempty"`
	MessageExpression string        `json:"messageExpression,omitempty"`
	Reason            string        `json:"reason,omitempty"`
	FieldPath         string        `json:"fieldPath,omitempty"`
	OptionalOldSelf   bool          `json:"optionalOldSelf,omitempty"`
	Pos               diag.Position `json:"position,omitzero"`
}

// Resolved gives the schema that holds the keywords: that of the Type which s refers to, or s itself.
func (s *Schema) Resolved() *Schema {
	for s.Ref != nil {
		s = s.Ref.Schema
	}
	return s
}

// Property gives the schema of a declared property, or nil.
func (s *Schema) Property(name string) *Schema {
	properties := s.Resolved().Properties
	// This is the hot spot of validation, where slices.BinarySearchFunc would copy each Property that it meets.
	for low, high := 0, len(properties); low < high; {
		middle := (low + high) / 2
		switch order := strings.Compare(properties[middle].Name, name); {
		case order == 0:
			return properties[middle].Schema
		case order < 0:
			low = middle + 1
		default:
			high = middle
		}
	}
	return nil
}

// Requires reports whether an object must have the key. Defaults are filled in before that is checked.
func (s *Schema) Requires(name string) bool {
	_, ok := slices.BinarySearch(s.Resolved().Required, name)
	return ok
}
