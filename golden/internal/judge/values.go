package judge

import (
	"maps"
	"math"
	"math/rand"
	"regexp/syntax"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/runtime"
)

type mutator struct {
	*rand.Rand
	updates bool // favour the places whose rules read oldSelf
}

var formatSamples = map[string]string{
	"date-time": "2024-02-29T12:30:00Z", "date": "2024-02-29", "duration": "1h30m", "byte": "aGVsbG8=",
	"ipv4": "192.0.2.1", "ipv6": "2001:db8::1", "cidr": "192.0.2.0/24", "uri": "https://example.com/a",
	"uuid": "123e4567-e89b-42d3-a456-426614174000", "email": "a@example.com", "hostname": "example.com",
}

func pick[T any](m mutator, from ...T) T { return from[m.Intn(len(from))] }

func constraints(s *schema.Structural) schema.ValueValidation {
	if s.ValueValidation == nil {
		return schema.ValueValidation{}
	}
	return *s.ValueValidation
}

func (m mutator) resource(s *Server, depth int) map[string]any {
	object, _ := m.value(s.schema, depth).(map[string]any)
	if object == nil {
		object = map[string]any{}
	}
	object["apiVersion"], object["kind"] = s.apiVersion, s.kind
	object["metadata"] = map[string]any{"name": "sample"}
	return object
}

// value makes a value that is likely to fit s, with optional fields down to depth.
func (m mutator) value(s *schema.Structural, depth int) any {
	c := constraints(s)
	switch {
	case len(c.Enum) > 0:
		return runtime.DeepCopyJSONValue(pick(m, c.Enum...).Object)
	case s.XIntOrString:
		return pick[any](m, int64(0), int64(8), m.text(c))
	case s.Type == "string":
		return m.text(c)
	case s.Type == "boolean":
		return m.Intn(2) == 0
	case s.Type == "integer" || s.Type == "number":
		return m.number(s.Type, c)
	case s.Type == "array":
		return m.list(s, depth)
	}
	object := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		if slices.Contains(c.Required, name) || depth > 0 && m.Intn(len(s.Properties)) < 3 {
			property := s.Properties[name]
			object[name] = m.value(&property, depth-1)
		}
	}
	if values := mapValues(s); values != nil && depth > 0 {
		object["key"] = m.value(values, depth-1)
	}
	if s.XEmbeddedResource {
		object["apiVersion"], object["kind"] = "example.com/v1", "Embedded"
		delete(object, "metadata")
	}
	return object
}

func mapValues(s *schema.Structural) *schema.Structural {
	if s.AdditionalProperties == nil {
		return nil
	}
	return s.AdditionalProperties.Structural
}

func (m mutator) list(s *schema.Structural, depth int) []any {
	size := int64(m.Intn(3))
	if least := constraints(s).MinItems; least != nil {
		size = max(size, *least)
	}
	list := []any{}
	for i := int64(0); i < size && s.Items != nil; i++ {
		list = append(list, m.value(s.Items, depth-1))
	}
	return list
}

func (m mutator) number(kind string, c schema.ValueValidation) any {
	n := float64(m.Intn(4))
	if c.Minimum != nil {
		n = max(n, math.Ceil(*c.Minimum))
	}
	if c.Maximum != nil {
		n = min(n, math.Floor(*c.Maximum))
	}
	if kind == "number" && m.Intn(2) == 0 {
		return n + 0.5
	}
	return int64(n)
}

func (m mutator) text(c schema.ValueValidation) string {
	if sample, ok := formatSamples[c.Format]; ok {
		return sample
	}
	if re, err := syntax.Parse(c.Pattern, syntax.Perl); err == nil && c.Pattern != "" {
		return m.matching(re)
	}
	text := pick(m, "a", "web", "b-2", "30s")
	if c.MinLength != nil && int(*c.MinLength) > len(text) {
		return strings.Repeat("a", int(*c.MinLength))
	}
	return text
}

// matching makes a short string that re is likely to match.
func (m mutator) matching(re *syntax.Regexp) string {
	var text strings.Builder
	repeat := func(times int) {
		for range times {
			text.WriteString(m.matching(re.Sub[0]))
		}
	}
	switch re.Op {
	case syntax.OpLiteral:
		return string(re.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "x"
	case syntax.OpCharClass:
		for range 1000 {
			r := rune('!' + m.Intn('~'-'!'))
			for i := 0; i < len(re.Rune); i += 2 {
				if re.Rune[i] <= r && r <= re.Rune[i+1] {
					return string(r)
				}
			}
		}
	case syntax.OpAlternate:
		return m.matching(pick(m, re.Sub...))
	case syntax.OpConcat, syntax.OpCapture:
		for _, sub := range re.Sub {
			text.WriteString(m.matching(sub))
		}
	case syntax.OpQuest, syntax.OpStar:
		repeat(m.Intn(2))
	case syntax.OpPlus:
		repeat(1 + m.Intn(2))
	case syntax.OpRepeat:
		repeat(re.Min)
	}
	return text.String()
}
