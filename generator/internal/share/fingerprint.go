package share

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"

	"github.com/crdbind/crdbind/generator/model"
)

// A numbering gives equal keys the same small number.
type numbering map[string]int32

func (n numbering) of(key fingerprint) int32 {
	if id, ok := n[string(key)]; ok {
		return id
	}
	return n.ofText(string(key))
}

func (n numbering) ofText(key string) int32 {
	id, ok := n[key]
	if !ok {
		id = int32(len(n))
		n[key] = id
	}
	return id
}

// A fingerprint spells out keywords so that no two different sets of them give the same bytes.
type fingerprint []byte

func (f *fingerprint) number(numbers ...int64) {
	for _, n := range numbers {
		*f = binary.AppendVarint(*f, n)
	}
}

func (f *fingerprint) text(texts ...string) {
	f.number(int64(len(texts)))
	for _, text := range texts {
		f.number(int64(len(text)))
		*f = append(*f, text...)
	}
}

func (f *fingerprint) flags(flags ...bool) {
	var bits int64
	for _, flag := range flags {
		if bits <<= 1; flag {
			bits++
		}
	}
	f.number(bits)
}

// json adds a value if it is present.
func (f *fingerprint) json(present bool, value any) {
	if f.flags(present); present {
		f.text(jsonText(value))
	}
}

func jsonText(value any) string {
	data, _ := json.Marshal(value) // the model holds only JSON values
	return string(data)
}

// use adds what belongs to the occurrence where a schema is used, its documentation aside.
func (f *fingerprint) use(s *model.Schema) {
	f.flags(s.Nullable, s.Deprecated, s.ReadOnly, s.WriteOnly)
	f.json(s.Default != nil, s.Default)
	f.json(len(s.Bindings) > 0, s.Bindings)
}

// keywords adds what belongs to a schema's shape, the schemas inside it aside.
func (f *fingerprint) keywords(s *model.Schema) {
	f.text(string(s.Dialect), string(s.Type), s.Format, s.Pattern, string(s.ListType), s.MapType)
	f.flags(s.Never, s.IntOrString, s.ExclusiveMinimum, s.ExclusiveMaximum, s.UniqueItems, s.Closed, s.PreserveUnknownFields, s.EmbeddedResource, s.NoReuse)
	for _, bound := range [...]*float64{s.Minimum, s.Maximum, s.MultipleOf} {
		if f.flags(bound != nil); bound != nil {
			f.number(int64(math.Float64bits(*bound)))
		}
	}
	for _, count := range [...]*int64{s.MinLength, s.MaxLength, s.MinItems, s.MaxItems, s.MinContains, s.MaxContains, s.MinProperties, s.MaxProperties} {
		if f.flags(count != nil); count != nil {
			f.number(*count)
		}
	}
	f.text(s.Required...)
	f.text(s.ListMapKeys...)
	members := make([]string, len(s.Enum))
	for i, member := range s.Enum {
		members[i] = jsonText(member)
	}
	slices.Sort(members)
	f.text(members...)
	f.json(len(s.DependentRequired) > 0, s.DependentRequired)
	f.json(s.Discriminator != nil, s.Discriminator)
	f.json(s.Hint != nil, s.Hint)
	f.number(int64(len(s.Rules)))
	for _, r := range s.Rules {
		f.text(r.Rule, r.Message, r.MessageExpression, r.Reason, r.FieldPath)
		f.flags(r.OptionalOldSelf)
	}
}
