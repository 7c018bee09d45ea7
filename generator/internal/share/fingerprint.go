package share

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"

	"github.com/crdbind/crdbind/generator/model"
)

// A fingerprint spells out keywords so that no two different sets of them give the same bytes.
// Each keyword that is present starts with a tag of its own.
type fingerprint []byte

func (f *fingerprint) number(tag byte, n int64) {
	*f = binary.AppendVarint(append(*f, tag), n)
}

func (f *fingerprint) text(tag byte, text string) {
	if text != "" {
		f.entry(tag, text)
	}
}

// entry adds a text even if it is empty, as one of a list.
func (f *fingerprint) entry(tag byte, text string) {
	f.number(tag, int64(len(text)))
	*f = append(*f, text...)
}

func (f *fingerprint) list(tag byte, texts []string) {
	for _, text := range texts {
		f.entry(tag, text)
	}
}

func (f *fingerprint) flags(tag byte, flags ...bool) {
	for i, flag := range flags {
		if flag {
			*f = append(*f, tag, byte(i))
		}
	}
}

func (f *fingerprint) json(tag byte, value any) { f.entry(tag, jsonText(value)) }

func jsonText(value any) string {
	if text, ok := value.(string); ok {
		return `"` + text
	}
	data, _ := json.Marshal(value) // the model holds only JSON values
	return string(data)
}

// use adds what belongs to the use of a schema, its documentation aside.
func (f *fingerprint) use(s *model.Schema) {
	f.flags('u', s.Nullable, s.Deprecated, s.ReadOnly, s.WriteOnly)
	if s.Default != nil {
		f.json('d', s.Default)
	}
	if len(s.Bindings) > 0 {
		f.json('b', s.Bindings)
	}
}

// keywords adds what belongs to a schema's shape, the schemas inside it aside.
func (f *fingerprint) keywords(s *model.Schema) {
	f.text('A', string(s.Dialect))
	f.text('B', string(s.Type))
	f.text('C', s.Format)
	f.text('D', s.Pattern)
	f.text('E', string(s.ListType))
	f.text('F', s.MapType)
	f.flags('G', s.Never, s.IntOrString, s.ExclusiveMinimum, s.ExclusiveMaximum, s.UniqueItems, s.Closed, s.PreserveUnknownFields, s.EmbeddedResource, s.NoReuse)
	for i, bound := range [...]*float64{s.Minimum, s.Maximum, s.MultipleOf} {
		if bound != nil {
			f.number('H'+byte(i), int64(math.Float64bits(*bound)))
		}
	}
	for i, count := range [...]*int64{s.MinLength, s.MaxLength, s.MinItems, s.MaxItems, s.MinContains, s.MaxContains, s.MinProperties, s.MaxProperties} {
		if count != nil {
			f.number('K'+byte(i), *count)
		}
	}
	f.list('S', s.Required)
	f.list('T', s.ListMapKeys)
	if len(s.Enum) > 0 {
		members := make([]string, len(s.Enum))
		for i, member := range s.Enum {
			members[i] = jsonText(member)
		}
		slices.Sort(members)
		f.list('U', members)
	}
	if len(s.DependentRequired) > 0 {
		f.json('V', s.DependentRequired)
	}
	if s.Discriminator != nil {
		f.json('W', s.Discriminator)
	}
	if s.Hint != nil {
		f.json('X', s.Hint)
	}
	for _, r := range s.Rules {
		f.list('Y', []string{r.Rule, r.Message, r.MessageExpression, r.Reason, r.FieldPath})
		f.flags('Z', r.OptionalOldSelf)
	}
}
