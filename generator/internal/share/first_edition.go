package share

import (
	"regexp"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/kubetypes"
	"github.com/crdbind/crdbind/internal/words"
)

// This file infers the names of edition 1, which must never change.

// Past these lengths, a name that repeats its holder's whole name, and then any name, gives way to a shorter one.
const (
	longestRepeating   = 32
	longestComfortable = 38
)

// vagueNouns say too little to name a type alone.
var vagueNouns = strings.Fields(`Action Base Config Data Default Enum Format From Group Input Item Key Kind Level List Metadata Mode Name Object
	Op Operator Option Options Path Phase Policy Ref Server Spec State Status Strategy Template To Type Value Version`)

// candidates lists the names that a shape could have, best first. Some may be empty. taken has the names so far.
func candidates(s *shape, taken map[string]*shape) []string {
	first := s.occurrences[0]
	if first.parent == nil {
		return []string{first.source.Name}
	}
	noun, holder := commonNoun(s), plainestHolder(s)
	// For spec.tls.caCert in a Widget, these are WidgetTLSCACert, TLSCACert and Widget.
	full, qualified, kind := join(stem(holder.shape), noun), "", ""
	if holder.parent != nil && !holder.isKindPart() {
		qualified = join(commonNoun(holder.shape), noun)
	}
	if s.owner != nil {
		kind = kindName(s.owner)
	}

	preferred := []string{documentedName(s)}
	if !slices.ContainsFunc(s.uses, func(p *occurrence) bool { return p.holder().shape != holder.shape }) {
		if len(full) <= longestRepeating {
			preferred = append(preferred, full)
		}
		// Properties that differ only in punctuation are told apart by it.
		if twin := taken[full]; twin != nil && twin.occurrences[0].holder() == holder && first.field() != nil {
			preferred = append(preferred, stem(holder.shape)+words.Spell(first.field().label))
		}
		preferred = append(preferred, join(kind, qualified), qualified)
	} else if len(words.Split(noun)) == 1 {
		preferred = append(preferred, holdersCommonName(s, noun))
	}
	if !slices.Contains(vagueNouns, noun) {
		preferred = append(preferred, join(kind, noun), noun)
	}
	preferred = append(preferred, join(kind, qualified), qualified, full, join(first.root().shape.name, qualified))
	preferred = slices.DeleteFunc(preferred, func(name string) bool { return len(name) > longestComfortable })

	spelt := words.Spell(strings.TrimPrefix(strings.ReplaceAll(withoutTwinNumbers(string(first.appendSteps(nil))), "[]", "Item"), "."))
	rest := []string{full, holder.shape.name + first.noun(), qualified, full + "Value", holder.shape.name + spelt}
	return append(preferred, rest...)
}

// stem gives the start of the names inside a shape: those in WidgetSpec start with Widget.
func stem(s *shape) string {
	if trimmed := strings.TrimSuffix(s.name, "Spec"); trimmed != "" {
		return trimmed
	}
	return s.name
}

// join puts a noun after a prefix, without saying twice the words where they overlap. No noun gives no name.
func join(prefix, noun string) string {
	if noun == "" {
		return ""
	}
	before, after := words.Split(prefix), words.Split(noun)
	for overlap := min(len(before), len(after)-1); overlap > 0; overlap-- {
		if slices.Equal(before[len(before)-overlap:], after[:overlap]) {
			return prefix + strings.Join(after[overlap:], "")
		}
	}
	return prefix + noun
}

// plainestHolder gives, of the holders that have their names, the one with the shortest.
func plainestHolder(s *shape) *occurrence {
	plainest := s.uses[0].holder()
	for _, p := range s.uses {
		if h := p.holder(); h.shape.name != "" && len(h.shape.name) < len(plainest.shape.name) {
			plainest = h
		}
	}
	return plainest
}

// holdersCommonName qualifies a noun with what its holders have in common: MatchType, in HeaderMatch and PathMatch.
func holdersCommonName(s *shape, noun string) string {
	prefix := commonEnding(s.uses, func(p *occurrence) string {
		if h := p.holder(); h.shape.name == "" && h.parent != nil {
			return h.noun()
		}
		return stem(p.holder().shape)
	})
	if prefix == "" || slices.Contains(vagueNouns, prefix) {
		return ""
	}
	return join(prefix, noun)
}

// commonNoun gives the words with which the nouns of all the uses end (Probe, for livenessProbe and startupProbe),
// or else the noun of the first.
func commonNoun(s *shape) string {
	if noun := commonEnding(s.uses, (*occurrence).noun); noun != "" && !slices.Contains(vagueNouns, noun) {
		return noun
	}
	return s.uses[0].noun()
}

func commonEnding(occurrences []*occurrence, name func(*occurrence) string) string {
	common := words.Split(name(occurrences[0]))
	for _, p := range occurrences[1:] {
		other := words.Split(name(p))
		n := 0
		for n < len(common) && n < len(other) && common[len(common)-1-n] == other[len(other)-1-n] {
			n++
		}
		common = common[len(common)-n:]
	}
	return strings.Join(common, "")
}

func upstreamName(s *shape) string {
	p := s.occurrences[0]
	// The bare name is for the whole of ObjectMeta, not for the few fields of it that a pod template takes.
	if p.upstream == model.ObjectMeta && p.schema != objectMeta {
		return ""
	}
	return kubetypes.ShortName(p.upstream)
}

// goDocOpening matches a description that was a Go type's comment, which starts with the type's name.
var goDocOpening = regexp.MustCompile(`^(?:An? )?([A-Z][A-Za-z0-9]+) (?:is|has|defines|describes|represents|contains|holds|specifies|identifies|configures|provides|references|allows|declares|stores)\b`)

// documentedType gives the name with which a description opens, if it reads like a Go comment.
func documentedType(description string) string {
	const opening = 100
	if match := goDocOpening.FindStringSubmatch(description[:min(opening, len(description))]); match != nil {
		return match[1]
	}
	return ""
}

// documentedName gives the name that the schema's authors use for the shape, if its description reveals it.
func documentedName(s *shape) string {
	for _, p := range s.occurrences[:min(len(s.occurrences), 20)] {
		documented := documentedType(p.schema.Description)
		if documented == "" {
			continue
		}
		name, noun := words.Split(documented), words.Split(p.noun())
		if len(name) < 2 || len(noun) == 0 {
			continue
		}
		// A property's description is more often the field's comment, which may start with any name that the field had.
		isTypes := len(name) > len(noun) && strings.Contains(documented, p.noun())
		if p.role != property || isTypes {
			return documented
		}
	}
	return ""
}

// noun says what an occurrence holds, going by its property: "Container" for containers[].
func (p *occurrence) noun() string {
	field := p.field()
	var noun string
	if field != nil {
		if noun = words.Pascal(field.label); noun == "" {
			noun = words.Spell(field.label)
		}
	}
	switch {
	case p.role == variant:
		return noun + words.Pascal(p.label)
	case p.role == item && p.label != "":
		return noun + "Item" + p.label
	case p == field:
		return noun
	case field != nil:
		return words.Singular(noun)
	case p.role == item:
		return "Item"
	}
	return "Value"
}
