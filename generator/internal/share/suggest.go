package share

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/kubetypes"
	"github.com/crdbind/crdbind/internal/words"
)

// A suggester lists the names that a shape could have from edition 2 on. Each is true at all of the shape's uses.
type suggester struct {
	*glossary
	taken map[string]*shape
	nouns map[*shape]*noun
	// ways counts the shapes to which each of the results of waysTo leads.
	ways map[string]int
	// alike lists the shapes that have each noun.
	alike map[*noun][]*shape
}

func newSuggester(g *glossary, shapes []*shape, taken map[string]*shape) *suggester {
	s := &suggester{g, taken, map[*shape]*noun{}, map[string]int{}, map[*noun][]*shape{}}
	for _, shape := range shapes {
		s.nouns[shape] = s.commonNoun(shape)
		s.alike[s.nouns[shape]] = append(s.alike[s.nouns[shape]], shape)
	}
	for _, shape := range shapes {
		for _, way := range s.waysTo(shape) {
			s.ways[way]++
		}
	}
	return s
}

// commonNoun gives the words with which the nouns of all uses end or, if those say nothing, what the shape is.
func (g *suggester) commonNoun(s *shape) *noun {
	first := g.noun(s.uses[0])
	common := first.words
	for _, p := range s.uses[1:] {
		common = sharedEnding(common, g.noun(p).words)
	}
	if len(common) == len(first.words) && !slices.ContainsFunc(s.uses, func(p *occurrence) bool { return g.noun(p) != first }) {
		return first
	}
	for len(common) > 0 && linkWords[common[0]] {
		common = common[1:]
	}
	if len(common) > 1 || !isVague(common) {
		return g.named(strings.Join(common, ""))
	}
	// Only a lock can hold together uses that have nothing in common.
	return g.named(cmp.Or(kubetypes.ShortName(s.occurrences[0].upstream), g.documented(s), contentName(s.exemplar().schema), strings.Join(common, ""), first.text))
}

func sharedEnding(a, b []string) []string {
	n := 0
	for n < len(a) && n < len(b) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return a[len(a)-n:]
}

// documented gives the name that the schema's authors use for a shape, if its descriptions reveal it.
func (g *suggester) documented(s *shape) string {
	var name string
	for _, p := range s.uses {
		if own := typeComment(p); own != "" && name != "" && own != name {
			return ""
		} else if own != "" {
			name = own
		}
	}
	if name != "" {
		return name
	}
	// A field's comment starts with the type's name if that ends in the field's, and says more.
	name = documentedType(s.uses[0].schema.Description)
	for _, p := range s.uses {
		if n := g.noun(p).text; len(name) <= len(n) || !strings.Contains(name, n) {
			return ""
		}
	}
	return name
}

// waysTo spells ever more of the path to a shape: Cert, TLSCert, ServerTLSCert. It ends at a shape with many holders.
func (g *suggester) waysTo(s *shape) []string {
	const mostSteps = 5
	ways := []string{g.nouns[s].text}
	for holders := s.holders(); len(holders) == 1 && len(ways) < mostSteps; holders = holders[0].holders() {
		ways = append(ways, second.Join(g.nouns[holders[0]].text, ways[len(ways)-1]))
	}
	return slices.Compact(ways)
}

// A name is short up to the first of these lengths, and comfortable up to the second.
const (
	shortName       = 32
	comfortableName = 40
)

// suggest lists a shape's names, best first. Its holders have theirs.
func (g *suggester) suggest(s *shape) []string {
	holders := s.holders()
	if len(holders) == 0 {
		return []string{s.occurrences[0].source.Name}
	}
	var good, rest []string
	if len(holders) == 1 {
		good, rest = g.forOneHolder(s, holders[0])
	} else {
		good, rest = g.forManyHolders(s, holders)
	}
	// Names that are too long keep their place among each other only if their lengths are equal.
	excess := func(name string) int { return max(len(name), comfortableName) }
	if s.uses[0].role != variant { // Go names a variant's field after what its name adds to the union's
		slices.SortStableFunc(good, func(a, b string) int { return excess(a) - excess(b) })
	}
	all := slices.Concat([]string{g.documented(s)}, good, rest)
	return slices.DeleteFunc(all, func(name string) bool {
		own := g.nouns[s].words
		split := second.Split(name)
		return isVague(split) && len(split) < 2 || words.IsDoubled(split) && !words.IsDoubled(own)
	})
}

func (g *suggester) forOneHolder(s, holder *shape) (good, rest []string) {
	first, own := s.uses[0], g.nouns[s]
	full := second.Join(stem(holder), own.text)
	if singular := second.Singular(holder.name); first.role == item && first.label == "" && first.field() == nil && singular != holder.name {
		good = append(good, singular)
	}
	if len(full) <= shortName || first.role == variant {
		good = append(good, full)
	}
	// The end of the path will do if it says something, and leads to no other shape.
	for _, way := range g.waysTo(s) {
		if start := second.Split(way); g.ways[way] == 1 && len(start) > 1 && !isVague(start[:1]) {
			if s.owner != nil {
				good = append(good, second.Join(ownerName(s), way))
			}
			good = append(good, full, way)
			break
		}
	}
	good = append(good, full)

	if twin := g.taken[full]; twin != nil && twin != holder && slices.Contains(twin.holders(), holder) && first.field() != nil && g.nouns[twin] == own {
		rest = append(rest, g.twinName(s, twin, holder))
	}
	if upstream := upstreamName(s); upstream != "" {
		rest = append(rest, second.Join(stem(holder), upstream))
	}
	rest = append(rest, second.Join(holder.name, own.text), full+formNoun(first, full))
	if title := shortTitle(first.schema); title != "" {
		rest = append(rest, second.Join(stem(holder), second.Pascal(title)))
	}
	rest = append(rest, g.distinguished(s, full)...)
	return good, slices.Concat(rest, g.waysTo(s)[1:], []string{second.Join(stem(holder), "Inner"+own.text)})
}

// twinName tells apart two properties of one object whose nouns are equal: hen from hens[], or dropOff from drop_off.
func (g *suggester) twinName(s, twin, holder *shape) string {
	own, other := s.uses[0], twin.uses[0].field()
	if other == nil || second.Pascal(own.field().label) == second.Pascal(other.label) {
		return stem(holder) + second.Spell(own.field().label)
	}
	return ""
}

func (g *suggester) forManyHolders(s *shape, holders []*shape) (good, rest []string) {
	own, first := g.nouns[s], s.uses[0]
	content, owned := contentName(s.exemplar().schema), second.Join(ownerName(s), own.text)
	// The holders may have words in common that say something (Issuer), or only such as say little (Request).
	var qualified, thinlyQualified, either string
	if common := g.commonWords(holders); !isVague(common) {
		qualified = second.Join(strings.Join(common, ""), own.text)
	} else if len(common) > 0 {
		thinlyQualified = second.Join(strings.Join(common, ""), own.text)
	}
	if a, b := g.nouns[holders[0]], g.nouns[holders[1]]; len(holders) == 2 && a.head != b.head {
		either = a.text + "Or" + b.text + own.text
	}

	isPhrase := len(own.words) > 1
	switch {
	case own.text == content:
		good = []string{content}
	case own.head == "":
		good = []string{qualified}
	case isPhrase && len(g.alike[own]) == 1:
		good = []string{owned, own.text, qualified}
	case s.owner != nil:
		good = []string{qualified, owned}
	default:
		good = []string{qualified}
	}

	if rest = []string{qualified}; first.upstream == model.ObjectMeta {
		rest = append(rest, "EmbeddedObjectMeta")
	}
	if s.owner != nil {
		rest = append(rest, owned)
	}
	if isPhrase && own.head != "" {
		rest = append(rest, own.text)
	}
	if qualified != "" {
		rest = append(rest, qualified+formNoun(first, qualified))
	}
	if rest = append(rest, content); len(either) <= comfortableName {
		rest = append(rest, either)
	}
	if own.head != "" {
		rest = append(rest, own.text)
	}
	base := cmp.Or(qualified, owned)
	return good, slices.Concat(rest, []string{thinlyQualified}, g.distinguished(s, base), []string{either, "Shared" + base, "Common" + base})
}

// commonWords gives the words that are in the names of all the holders.
func (g *suggester) commonWords(holders []*shape) []string {
	common := g.named(stem(slices.MinFunc(holders, func(a, b *shape) int { return len(a.name) - len(b.name) }))).words
	for _, holder := range holders {
		others := g.named(holder.name).words
		common = slices.DeleteFunc(slices.Clone(common), func(word string) bool { return !slices.Contains(others, word) })
	}
	seen := map[string]bool{}
	common = slices.DeleteFunc(common, func(word string) bool {
		defer func() { seen[words.Stem(word)] = true }()
		return seen[words.Stem(word)]
	})
	for len(common) > 0 && linkWords[common[0]] {
		common = common[1:]
	}
	for len(common) > 0 && linkWords[common[len(common)-1]] {
		common = common[:len(common)-1]
	}
	return common
}

// distinguished adds to a name what the shape has and its rival for that name lacks, or the other way round.
func (g *suggester) distinguished(s *shape, name string) (names []string) {
	const mostNames = 3
	own := memberNames(s.occurrences[0].schema)
	var others []string
	if rival := cmp.Or(g.taken[name], g.taken[g.nouns[s].text]); rival != nil {
		form := formLabel(s.occurrences[0].schema)
		if formLabel(rival.occurrences[0].schema) != form {
			return []string{second.Join(name, second.Pascal(form))}
		}
		others = memberNames(rival.occurrences[0].schema.Resolved())
	}
	add := func(link string, members, except []string) {
		for _, member := range members {
			if _, found := slices.BinarySearch(except, member); !found && second.Pascal(member) != "" && len(names) < mostNames {
				names = append(names, name+link+second.Pascal(member))
			}
		}
	}
	add("With", own, others)
	add("Without", others, own)
	slices.SortStableFunc(names, func(a, b string) int { return max(len(a), comfortableName) - max(len(b), comfortableName) })
	return names
}

// formNoun gives a word for a shape whose own noun adds nothing to its holder's name.
func formNoun(p *occurrence, name string) string {
	choices := [...]string{"Value", "Choice"}
	if p.role == item {
		choices = [...]string{"Item", "Entry"}
	} else if p.role != value && p.schema.Form() == model.StructForm {
		choices = [...]string{"Details", "Object"}
	}
	if strings.HasSuffix(name, choices[0]) {
		return choices[1]
	}
	return choices[0]
}

func ownerName(s *shape) string {
	if s.owner == nil {
		return ""
	}
	return kindName(s.owner)
}
