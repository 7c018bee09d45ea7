package kubetypes

import (
	"slices"
	"strings"
	"unicode"

	"github.com/crdbind/crdbind/generator/model"
)

// quantityPattern is the pattern that controller-gen gives a resource.Quantity.
const quantityPattern = `^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$`

// maxForeign is how many fields a release after the table's may have added to a type.
const maxForeign = 3

// A match counts how an object's fields, at every depth, compare with a type's.
type match struct {
	// same counts the fields that both have, missing those that the type had when the newest of them came in,
	// and foreign those that the type never had in that shape.
	same, missing, foreign int
	// weight measures how unlikely it is that the same fields agree by chance.
	weight int
	// newest is the release in which the newest of the object's own fields came in.
	newest Release
}

// plausible reports whether an object's own fields could be those of some release, within the table's or beyond them.
func (m match) plausible() bool {
	return m.foreign <= min(maxForeign, m.same) && 4*m.missing <= m.same
}

func (m *match) add(other match) {
	m.same += other.same
	m.missing += other.missing
	m.foreign += other.foreign
	m.weight += other.weight
}

// compare gives the match of the object's own fields, and that of the fields at every depth.
func compare(s *model.Schema, t *structType) (own, all match) {
	own.newest = t.first
	for _, p := range s.Properties {
		entries := t.named(p.Name)
		f, inside := bestField(p.Schema, entries)
		if f == nil {
			own.foreign++
			continue
		}
		own.same++
		own.weight += weightOf(p.Name)
		all.add(inside)
		own.newest = max(own.newest, entries[0].first)
	}
	for i := range t.fields {
		if f := &t.fields[i]; f.in(own.newest) && f.last == t.last && s.Property(f.name) == nil {
			own.missing++
		}
	}
	all.add(own)
	return own, all
}

// weightOf gives nothing for the keys that every resource has, and more for a key of several words.
func weightOf(key string) int {
	switch {
	case slices.Contains([]string{"apiVersion", "kind", "metadata", "spec", "status"}, key):
		return 0
	case strings.ContainsFunc(key, unicode.IsUpper):
		return 2
	}
	return 1
}

// bestField picks, of the types that a field has had, the newest of those that suit the schema best.
func bestField(s *model.Schema, entries []field) (best *field, inside match) {
	for i := range entries {
		if m, ok := compareValue(s, entries[i].typ); ok && (best == nil || m.foreign <= inside.foreign) {
			best, inside = &entries[i], m
		}
	}
	return best, inside
}

func compareValue(s *model.Schema, typ string) (match, bool) {
	s = s.Resolved()
	if item, ok := strings.CutPrefix(typ, "[]"); ok {
		return compareElement(s.Type == model.Array, s.Items, item)
	}
	if value, ok := strings.CutPrefix(typ, "{}"); ok {
		return compareElement(s.Type == model.Object && len(s.Properties) == 0, s.AdditionalProperties, value)
	}
	if typ == "quantity" && s.Pattern == quantityPattern {
		return match{weight: 2}, true
	}
	t := table().byName[typ]
	if t == nil {
		return match{}, takesJSONType(typ, s)
	}
	// Authors cut a large or recursive type short, and controller-gen does so to the metadata of a template.
	if len(s.Properties) == 0 {
		return match{}, s.Type == model.Object || s.Form() == model.AnyForm
	}
	own, all := compare(s, t)
	if typ == model.ObjectMeta {
		own.missing, all.missing = 0, 0
	}
	return all, own.plausible()
}

func compareElement(isContainer bool, element *model.Schema, typ string) (match, bool) {
	if !isContainer || element == nil {
		return match{}, isContainer
	}
	return compareValue(element, typ)
}

// jsonTypes lists what a schema may declare for each of the table's words.
var jsonTypes = map[string][]model.JSONType{
	"string": {model.String}, "bytes": {model.String}, "time": {model.String}, "bool": {model.Boolean},
	"int32": {model.Integer}, "int64": {model.Integer}, "float": {model.Number, model.Integer}, "empty": {model.Object},
	"intorstring": {model.String, model.Integer, model.AnyType}, "quantity": {model.String, model.Integer, model.Number, model.AnyType},
}

// takesJSONType compares a schema with one of the table's words. A name that the table lacks is an alpha struct.
func takesJSONType(typ string, s *model.Schema) bool {
	if typ == "empty" && (len(s.Properties) > 0 || s.PreserveUnknownFields || s.AdditionalProperties != nil) {
		return false
	}
	if types, ok := jsonTypes[typ]; ok {
		return slices.Contains(types, s.Type)
	}
	return typ == "any" || s.Type == model.Object
}
