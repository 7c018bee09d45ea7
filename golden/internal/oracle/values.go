package oracle

import (
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// A recipe decides one value. Recipes that differ only in slip give values that differ in one place.
type recipe struct {
	seed, stream uint64
	// slip chooses what to spoil, and is 0 for nothing.
	slip uint64
}

// optionalDepth is how deep optional properties go.
const optionalDepth = 3

// make gives the value, and says how it was made.
func (r recipe) make(s *jsonschema.Schema) (any, string) {
	whole := maker{Rand: rand.New(rand.NewPCG(r.seed, r.stream))}
	value := whole.value(optionalDepth, s)
	if r.slip == 0 {
		return value, "made to fit"
	}
	chance := rand.New(rand.NewPCG(r.seed+r.slip, r.stream))
	spoiler := maker{Rand: rand.New(rand.NewPCG(r.seed, r.stream)), spoilAt: 1 + chance.IntN(whole.made), chance: chance}
	value = spoiler.value(optionalDepth, s)
	return value, spoiler.slip
}

// A maker makes values that are likely to fit a schema.
type maker struct {
	*rand.Rand
	// made counts the values so far. The one numbered spoilAt is spoiled by chance, and slip says how.
	made, spoilAt int
	chance        *rand.Rand
	slip          string
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

// parts holds all the schemas that one value is meant to fit.
type parts []*jsonschema.Schema

func (m *maker) gather(all parts, schemas ...*jsonschema.Schema) parts {
	for _, s := range schemas {
		if s == nil || slices.Contains(all, s) {
			continue
		}
		all = m.gather(m.gather(append(all, s), s.Ref), s.AllOf...)
		for _, branches := range [][]*jsonschema.Schema{s.OneOf, s.AnyOf} {
			if len(branches) > 0 {
				all = m.gather(all, pick(m.Rand, branches...))
			}
		}
		if s.If != nil {
			all = m.gather(all, pick(m.Rand, parts{s.If, s.Then}, parts{s.Else})...)
		}
	}
	return all
}

func (m *maker) value(depth int, schemas ...*jsonschema.Schema) any {
	all := m.gather(nil, schemas...)
	value := m.fitting(depth, all)
	if m.made++; m.made == m.spoilAt {
		value, m.slip = spoil(m.chance, value, all)
	}
	return value
}

func (m *maker) fitting(depth int, all parts) any {
	const endless = -8 // a type that requires itself has no value
	for _, s := range slices.Backward(all) {
		if s.Const != nil {
			return *s.Const
		}
		if s.Enum != nil && len(s.Enum.Values) > 0 {
			return pick(m.Rand, s.Enum.Values...)
		}
	}
	switch name := m.typeName(all); {
	case name == "null" || depth < endless:
		return nil
	case name == "boolean":
		return m.IntN(2) == 0
	case name == "integer" || name == "number":
		return m.number(name, all)
	case name == "array":
		return m.list(depth, all)
	case name == "object":
		return m.object(depth, all)
	}
	return m.text(all)
}

func (m *maker) typeName(all parts) string {
	for _, s := range slices.Backward(all) {
		if s.Types != nil {
			return pick(m.Rand, s.Types.ToStrings()...)
		}
	}
	for _, s := range all {
		if len(s.Properties)+len(s.Required) > 0 {
			return "object"
		}
	}
	return pick(m.Rand, "string", "number", "boolean", "object", "array")
}

func float(r *big.Rat) float64 {
	f, _ := r.Float64()
	return f
}

func (m *maker) number(name string, all parts) float64 {
	n := float64(m.IntN(12) - 2)
	if name == "number" && m.IntN(2) == 0 {
		n += 0.5
	}
	for _, s := range all {
		if s.Minimum != nil {
			n = max(n, float(s.Minimum))
		}
		if s.ExclusiveMinimum != nil {
			n = max(n, math.Floor(float(s.ExclusiveMinimum))+1)
		}
		if s.Maximum != nil {
			n = min(n, float(s.Maximum))
		}
		if s.ExclusiveMaximum != nil {
			n = min(n, math.Ceil(float(s.ExclusiveMaximum))-1)
		}
		if s.MultipleOf != nil {
			n = math.Ceil(n/float(s.MultipleOf)) * float(s.MultipleOf)
		}
	}
	if n == 0 {
		return 0 // and not the negative zero that Ceil can give
	}
	return n
}

func (m *maker) list(depth int, all parts) []any {
	size := m.IntN(3) * min(1, max(0, depth))
	for _, s := range all {
		if size = max(size, len(s.PrefixItems)); s.MinItems != nil {
			size = max(size, *s.MinItems)
		}
	}
	list := []any{}
	for i := range size {
		var item parts
		for _, s := range all {
			if i < len(s.PrefixItems) {
				item = append(item, s.PrefixItems[i])
			} else {
				item = append(item, s.Items2020, s.Contains)
			}
		}
		list = append(list, m.value(depth-1, item...))
	}
	return list
}

func (m *maker) object(depth int, all parts) object {
	const usualOptionals = 3
	members, required := map[string]parts{}, map[string]bool{}
	for _, s := range all {
		for name, property := range s.Properties {
			members[name] = append(members[name], property)
		}
		for _, name := range s.Required {
			members[name], required[name] = append(members[name], nil), true
		}
		if additional, ok := s.AdditionalProperties.(*jsonschema.Schema); ok {
			members["key"] = append(members["key"], additional)
		}
		for _, keys := range slices.SortedFunc(maps.Keys(s.PatternProperties), func(a, b jsonschema.Regexp) int { return strings.Compare(a.String(), b.String()) }) {
			name := m.matching(keys.String())
			members[name] = append(members[name], s.PatternProperties[keys])
		}
	}
	value := object{}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if required[name] || depth > 0 && m.IntN(len(members)+2) < usualOptionals {
			value[name] = m.value(depth-1, members[name]...)
		}
	}
	return value
}

var formatSamples = map[string]string{
	"date-time": "2025-03-09T08:15:00Z", "date": "2025-03-09", "time": "08:15:00Z", "duration": "PT5M", "byte": "b3JhY2xl",
	"ipv4": "198.51.100.7", "ipv6": "2001:db8::7", "uri": "https://example.org/x", "email": "x@example.org",
	"uuid": "7c9e6679-7425-40de-944b-e07fc1f90ae7",
}

func (m *maker) text(all parts) string {
	text := pick(m.Rand, "", "x", "two words", "7", "naïve 🙂")
	for _, s := range all {
		switch {
		case s.Format != nil && formatSamples[s.Format.Name] != "":
			return formatSamples[s.Format.Name]
		case s.Pattern != nil:
			return m.matching(s.Pattern.String())
		case s.MinLength != nil && len([]rune(text)) < *s.MinLength:
			text = strings.Repeat("x", *s.MinLength)
		}
	}
	return text
}

// matching makes a string that a pattern is likely to match, if Go can read the pattern.
func (m *maker) matching(source string) string {
	parsed, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return "x"
	}
	program, _ := syntax.Compile(parsed.Simplify())
	var text []rune
	for at := program.Inst[program.Start]; at.Op != syntax.InstMatch && at.Op != syntax.InstFail; {
		next := at.Out
		switch at.Op {
		case syntax.InstAlt, syntax.InstAltMatch:
			next = pick(m.Rand, at.Out, at.Arg)
		case syntax.InstRune, syntax.InstRune1, syntax.InstRuneAny, syntax.InstRuneAnyNotNL:
			plain := slices.DeleteFunc([]rune("abcxyzABZ0179-_./:"), func(r rune) bool { return !at.MatchRune(r) })
			if len(plain) == 0 {
				plain = at.Rune[:1]
			}
			text = append(text, pick(m.Rand, plain...))
		}
		at = program.Inst[next]
	}
	return string(text)
}
