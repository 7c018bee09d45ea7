package celrule

import (
	"slices"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
	"github.com/crdbind/crdbind/internal/jsonvalue"
)

// Kind is a CEL type without its parameters, named as in an [Overload]'s signature.
type Kind string

// The kinds of value.
const (
	// Dyn is one of the type's Members. With none, it has no value: it is the item type of an empty list.
	Dyn       Kind = "dyn"
	Null      Kind = "null"
	Bool      Kind = "bool"
	Int       Kind = "int"
	Uint      Kind = "uint"
	Double    Kind = "double"
	String    Kind = "string"
	Bytes     Kind = "bytes"
	Timestamp Kind = "timestamp"
	Duration  Kind = "duration"
	List      Kind = "list"
	Map       Kind = "map"
	Object    Kind = "object"
	Optional  Kind = "optional"
	TypeValue Kind = "type"
	URL       Kind = "url"
	IP        Kind = "ip"
	CIDR      Kind = "cidr"
	Quantity  Kind = "quantity"
	Semver    Kind = "semver"
	Format    Kind = "format"
)

// A Type is what an expression is known to be.
type Type struct {
	Kind Kind
	// Key is a map's key. Elem is a list's item, a map's value or an optional's content.
	Key, Elem *Type
	// Members lists the alternatives of a Dyn, each of another kind.
	Members []*Type
	// Schema is the resolved schema of a value that comes from the object, and nil for a computed one.
	// In JSON, a Timestamp, a Duration or Bytes is a string of the schema's format.
	Schema *model.Schema
	// Values lists every value of a scalar, where a literal or an enum limits them.
	Values []any
	// Nullable is set when the value may be null instead, as a list's item or a map's value can.
	Nullable bool
}

// typeOf gives the type that Kubernetes declares for a schema, or nil for one that it hides from rules.
func typeOf(place *model.Schema) *Type {
	if !celcheck.Visible(place) {
		return nil
	}
	s := place.Resolved()
	t := &Type{Kind: Object, Schema: s, Nullable: place.Nullable}
	switch scalar := celcheck.Scalar(s); {
	case scalar != nil:
		if t.Kind = kindOf(scalar); t.Kind == Dyn {
			t.Members = []*Type{{Kind: Int}, {Kind: String}}
		}
		if (s.Type != model.String || t.Kind == String) && !slices.ContainsFunc(s.Enum, jsonvalue.IsComposite) {
			t.Values = s.Enum
		}
	case s.Type == model.Array:
		t.Kind, t.Elem = List, typeOf(s.Items)
	case celcheck.Values(s) != nil:
		t.Kind, t.Key, t.Elem = Map, &Type{Kind: String}, typeOf(celcheck.Values(s))
	}
	return t
}

// Field gives the type of an object's property, or nil when rules cannot see it.
func (t *Type) Field(name string) *Type {
	field := typeOf(t.Schema.Property(name))
	if field != nil {
		field.Nullable = false
	}
	return field
}

// Alternatives lists the types that a value may turn out to have.
func (t *Type) Alternatives() []*Type {
	if t.Kind == Dyn {
		return t.Members
	}
	return []*Type{t}
}

// Contains reports whether test holds for t or for a type that it is made of, an object's fields aside.
func (t *Type) Contains(test func(*Type) bool) bool {
	return t != nil && (test(t) || t.Key.Contains(test) || t.Elem.Contains(test) ||
		slices.ContainsFunc(t.Members, func(member *Type) bool { return member.Contains(test) }))
}

func (t *Type) String() string {
	switch {
	case t.Key != nil:
		return "map<" + t.Key.String() + "," + t.Elem.String() + ">"
	case t.Elem != nil:
		return string(t.Kind) + "<" + t.Elem.String() + ">"
	}
	return string(t.Kind)
}

func listOf(elem *Type) *Type     { return &Type{Kind: List, Elem: elem} }
func optionalOf(elem *Type) *Type { return &Type{Kind: Optional, Elem: elem} }
func mapOf(key, elem *Type) *Type { return &Type{Kind: Map, Key: key, Elem: elem} }
func nothing() *Type              { return &Type{Kind: Dyn} }

// IsNothing reports whether the type has no value, like the items of an empty list.
func (t *Type) IsNothing() bool { return t.Kind == Dyn && len(t.Members) == 0 }

// join gives the type of a value that is either an a or a b.
func join(a, b *Type) *Type {
	var joined Type
	switch {
	case a == nil || a == b || b.IsNothing():
		return a
	case a.IsNothing():
		return b
	case a.Kind == Null:
		joined = *b
	case b.Kind == Null:
		joined = *a
	case a.Kind == b.Kind && a.Kind != Dyn && (a.Kind != Object || a.Schema == b.Schema):
		joined = Type{Kind: a.Kind, Key: join(a.Key, b.Key), Elem: join(a.Elem, b.Elem)}
		if a.Schema == b.Schema {
			joined.Schema = a.Schema
		}
	default:
		joined = Type{Kind: Dyn, Members: joinMembers(a.Alternatives(), b.Alternatives())}
	}
	if a.Values != nil && b.Values != nil {
		added := slices.DeleteFunc(slices.Clone(b.Values), func(value any) bool { return slices.Contains(a.Values, value) })
		joined.Values = slices.Concat(a.Values, added)
	}
	joined.Nullable = a.Nullable || b.Nullable || (a.Kind == Null) != (b.Kind == Null)
	return &joined
}

func joinMembers(a, b []*Type) []*Type {
	members := slices.Clone(a)
	for _, added := range b {
		i := slices.IndexFunc(members, func(t *Type) bool { return t.Kind == added.Kind })
		switch {
		case i < 0:
			members = append(members, added)
		case added.Kind != Object:
			members[i] = join(members[i], added)
		}
	}
	return members
}
