package share

import (
	"cmp"
	"iter"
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
	// waysTo spells ever more of the path to each shape, and ways counts the shapes to which each spelling leads.
	waysTo map[*shape][]string
	ways   map[string]int
	// alike counts the shapes that have each noun.
	alike map[*noun]int
}

func newSuggester(g *glossary, shapes []*shape, taken map[string]*shape) *suggester {
	s := &suggester{g, taken, map[*shape]*noun{}, map[*shape][]string{}, map[string]int{}, map[*noun]int{}}
	for _, shape := range shapes {
		s.nouns[shape] = s.commonNoun(shape)
		s.alike[s.nouns[shape]]++
	}
	for _, shape := range shapes {
		s.waysTo[shape] = s.spellWays(shape)
		for _, way := range s.waysTo[shape] {
			s.ways[way]++
		}
	}
	return s
}

// commonNoun gives the words with which the nouns of all uses end or, if those say nothing, what the shape is.
func (g *suggester) commonNoun(s *shape) *noun {
	first := g.noun(s.uses[0])
	if !slices.ContainsFunc(s.uses, func(p *occurrence) bool { return g.noun(p) != first }) {
		return first
	}
	common := g.essence(first).words
	for _, p := range s.uses[1:] {
		common = sharedEnding(common, g.essence(g.noun(p)).words)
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

// spellWays gives Cert, TLSCert and ServerTLSCert for server.tls.cert. It ends at a shape with many holders.
func (g *suggester) spellWays(s *shape) []string {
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

// suggest yields a shape's names, best first. Some are empty. The shape's holders have their names.
func (g *suggester) suggest(s *shape) iter.Seq[string] {
	preferred, fallbacks := g.inOneHolder, g.fallbacksInOneHolder
	if len(s.holders()) > 1 {
		preferred, fallbacks = g.inManyHolders, g.fallbacksInManyHolders
	}
	best := func(s *shape) []string {
		names := preferred(s)
		if s.uses[0].role != variant { // Go names a variant's field after what its name adds to the union's
			slices.SortStableFunc(names, byExcess)
		}
		return slices.Insert(names, 0, g.documented(s))
	}
	return func(yield func(string) bool) {
		if len(s.holders()) == 0 {
			yield(s.occurrences[0].source.Name)
			return
		}
		for _, list := range []func(*shape) []string{best, fallbacks, g.shortened} {
			for _, name := range list(s) {
				split := second.Split(name)
				isPoor := len(split) < 2 && isVague(split) || words.IsDoubled(split) && !words.IsDoubled(g.nouns[s].words)
				if !isPoor && !yield(name) {
					return
				}
			}
		}
	}
}

// byExcess puts the names that are too long last, the longest at the end.
func byExcess(a, b string) int { return max(len(a), comfortableName) - max(len(b), comfortableName) }

func (g *suggester) inOneHolder(s *shape) (names []string) {
	first, holder := s.uses[0], s.holders()[0]
	if first.role == item && first.label == "" && first.field() == nil {
		names = append(names, second.Singular(holder.name))
	}
	full := second.Join(g.stem(holder), g.nouns[s].text)
	if len(full) <= shortName || first.role == variant {
		names = append(names, full)
	}
	// The end of the path will do if it says something, and leads to no other shape.
	for _, way := range g.waysTo[s] {
		if g.ways[way] != 1 {
			continue
		}
		if split := second.Split(way); len(split) > 1 && !isVague(split[:1]) {
			if s.owner != nil {
				names = append(names, second.Join(ownerName(s), way))
			}
			return append(names, full, way)
		}
	}
	return append(names, full)
}

func (g *suggester) fallbacksInOneHolder(s *shape) (names []string) {
	first, holder, own := s.uses[0], s.holders()[0], g.nouns[s]
	full := second.Join(g.stem(holder), own.text)
	if twin := g.taken[full]; twin != nil && slices.Contains(twin.holders(), holder) && isTwin(first.field(), twin.uses[0].field()) {
		names = append(names, g.stem(holder)+second.Spell(first.field().label))
	}
	if upstream := upstreamName(s); upstream != "" {
		names = append(names, second.Join(g.stem(holder), upstream))
	}
	names = append(names, second.Join(holder.name, own.text), full+formNoun(first, full))
	if title := shortTitle(first.schema); title != "" {
		names = append(names, second.Join(g.stem(holder), second.Pascal(title)))
	}
	return slices.Concat(names, g.distinguished(s, full), g.waysTo[s][1:], []string{g.stem(holder) + "Inner" + own.text})
}

// shortened is for a shape whose other names are all too long. It leaves out words from the middle of its full name.
func (g *suggester) shortened(s *shape) (names []string) {
	const keptWords, longest = 2, 60
	prefix := strings.Join(g.commonWords(s.holders()), "")
	all := second.Split(second.Join(prefix, g.nouns[s].text))
	for cut := keptWords + 1; cut < len(all); cut++ {
		if name := second.Join(strings.Join(all[:keptWords], ""), strings.Join(all[cut:], "")); len(name) <= longest {
			names = append(names, name)
		}
	}
	return append(names, "Nested"+g.nouns[s].text)
}

// stem gives the start of the names inside a shape, which need not repeat a word that only settled a clash.
func (g *suggester) stem(s *shape) string {
	if trimmed, ok := strings.CutSuffix(s.name, "Details"); ok && trimmed != "" && !strings.HasSuffix(g.nouns[s].text, "Details") {
		return trimmed
	}
	return stem(s)
}

// isTwin reports whether two properties differ only in punctuation or case, as dropOff and drop_off do.
func isTwin(a, b *occurrence) bool {
	return a != nil && b != nil && a.label != b.label && second.Pascal(a.label) == second.Pascal(b.label)
}

// qualified puts before a shape's noun the words that its holders have in common, if they say something.
func (g *suggester) qualified(s *shape) string {
	if common := g.commonWords(s.holders()); !isVague(common) {
		return second.Join(strings.Join(common, ""), g.nouns[s].text)
	}
	return ""
}

func (g *suggester) inManyHolders(s *shape) []string {
	own := g.nouns[s]
	owned := second.Join(ownerName(s), own.text)
	switch {
	case own.text == contentName(s.exemplar().schema):
		return []string{own.text}
	case own.head != "" && len(own.words) > 1 && g.alike[own] == 1:
		return []string{owned, own.text, g.qualified(s)}
	case own.head != "" && s.owner != nil:
		return []string{g.qualified(s), owned}
	}
	return []string{g.qualified(s)}
}

func (g *suggester) fallbacksInManyHolders(s *shape) []string {
	own, first, holders := g.nouns[s], s.uses[0], s.holders()
	qualified, owned := g.qualified(s), second.Join(ownerName(s), own.text)
	var either string
	if a, b := g.nouns[holders[0]], g.nouns[holders[1]]; len(holders) == 2 && a.head != b.head && a.head != "" && b.head != "" {
		either = a.text + "Or" + b.text + own.text
	}
	var names []string
	add := func(applies bool, name string) {
		if applies {
			names = append(names, name)
		}
	}
	common, family := strings.Join(g.commonWords(holders), ""), g.commonWords(s.roots())
	add(true, qualified)
	add(first.upstream == model.ObjectMeta, "EmbeddedObjectMeta")
	add(s.owner != nil, owned)
	add(own.head != "" && len(own.words) > 1, own.text)
	add(qualified != "", qualified+formNoun(first, qualified))
	add(!isVague(family), second.Join(strings.Join(family, ""), own.text))
	add(len(own.words) > 1, own.text)
	add(true, contentName(s.exemplar().schema))
	add(own.head != "", own.text)
	add(len(either) <= comfortableName, either)
	add(common != "", second.Join(common, own.text))
	base := cmp.Or(qualified, owned)
	return slices.Concat(names, g.distinguished(s, base), []string{either, "Shared" + base, "Common" + base})
}

// commonWords gives the words that are in the names of all the shapes.
func (g *suggester) commonWords(shapes []*shape) []string {
	common := g.named(g.stem(slices.MinFunc(shapes, func(a, b *shape) int { return len(a.name) - len(b.name) }))).words
	for _, s := range shapes {
		others := g.named(s.name).words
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
	slices.SortStableFunc(names, byExcess)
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
