package share

import (
	"cmp"
	"go/token"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/words"
)

// derivedSuffixes make the names that targets export beside a type's own.
var derivedSuffixes = []string{"Input", "Base"}

// A namer hands out the names of one package.
type namer struct {
	// suggester is nil in edition 1.
	suggester *suggester
	// bearers holds the shape that has each name.
	bearers map[string]*shape
	// avoided holds, in lower case, the names that an inferred one must not take.
	avoided     map[string]bool
	counters    map[string]int
	diagnostics []diag.Diagnostic
}

// name names the shapes. Each round outranks the next, and within a round the shape nearest a root goes first.
func name(shapes []*shape, glossary *glossary) []diag.Diagnostic {
	n := namer{bearers: map[string]*shape{}, avoided: map[string]bool{}, counters: map[string]int{}}
	for _, reserved := range []string{"GroupVersion", "SchemeGroupVersion", "SchemeBuilder", "AddToScheme"} {
		n.avoid(reserved)
	}
	for _, s := range shapes {
		n.nameKind(s)
	}
	for _, s := range shapes {
		n.nameAsChosen(s)
	}
	unchosen := slices.DeleteFunc(slices.Clone(shapes), func(s *shape) bool { return s.name != "" })
	n.keepEarlier(shapes)
	for _, s := range shapes {
		n.nameAsGiven(s)
	}
	for _, s := range unchosen {
		s.leadWithShortest()
	}
	findOwners(shapes)
	if glossary != nil && slices.ContainsFunc(shapes, func(s *shape) bool { return s.name == "" }) {
		n.suggester = newSuggester(glossary, shapes, n.bearers)
	}
	for _, s := range shapes {
		n.infer(s)
		slices.Sort(s.aliases)
	}
	return n.diagnostics
}

// kindName gives the name of a kind's type, which is the kind's own wherever that is an exported identifier.
func kindName(k *model.Kind) string {
	name := strings.ToUpper(k.Name[:1]) + k.Name[1:]
	if isIdentifier(name) {
		return name
	}
	return words.Pascal(name)
}

func isIdentifier(name string) bool {
	return name != "" && 'A' <= name[0] && name[0] <= 'Z' && strings.Join(words.Split(name), "") == strings.ReplaceAll(name, "_", "")
}

func isUnicodeIdentifier(name string) bool { return token.IsIdentifier(name) && token.IsExported(name) }

func (n *namer) avoid(name string) { n.avoided[strings.ToLower(name)] = true }

// give adds a name to a shape unless it is taken. The first becomes its name, and the others its aliases.
func (n *namer) give(s *shape, name string) bool {
	if n.bearers[name] != nil {
		return n.bearers[name] == s
	}
	n.bearers[name] = s
	n.avoid(name)
	for _, suffix := range derivedSuffixes {
		n.avoid(name + suffix)
		n.avoid(strings.TrimSuffix(name, suffix))
	}
	if s.name == "" {
		s.name = name
	} else {
		s.aliases = append(s.aliases, name)
	}
	return true
}

func (n *namer) nameKind(s *shape) {
	k := s.occurrences[0].kind
	if k == nil {
		return
	}
	if !n.give(s, kindName(k)) {
		n.giveNumbered(s, words.Spell(k.Name))
	}
	for _, derived := range []string{k.ListName, s.name + "List", s.name + "GroupVersionResource", s.name + "GroupVersionKind"} {
		n.avoid(derived)
	}
}

// nameAsChosen applies the user's overrides.
func (n *namer) nameAsChosen(s *shape) {
	for _, p := range s.occurrences {
		switch chosen := p.schema.TypeName; {
		case chosen == "":
		case !isIdentifier(chosen):
			n.diagnostics = append(n.diagnostics, diag.Errorf(p.schema.Pos, "type-name", p.path(),
				"%q cannot name a type; use ASCII letters and digits, with a capital first", chosen))
		case !n.give(s, chosen):
			n.diagnostics = append(n.diagnostics, diag.Errorf(p.schema.Pos, "type-name", p.path(),
				"%s already names the type at %q; choose another name", chosen, cmp.Or(n.bearers[chosen].occurrences[0].path(), chosen)))
		}
	}
}

// keepEarlier gives each earlier name to the shape that has most of its occurrences.
func (n *namer) keepEarlier(shapes []*shape) {
	heirs := map[string]*shape{}
	for _, s := range shapes {
		for name, occurrences := range s.claims {
			if heir := heirs[name]; heir == nil || len(occurrences) > len(heir.claims[name]) {
				heirs[name] = s
			}
		}
	}
	for name, heir := range heirs {
		if isUnicodeIdentifier(name) { // a lock may have been edited
			n.give(heir, name)
		}
	}
}

// leadWithShortest makes the shortest of a shape's names its own, and the others its aliases. A lock does not say
// which was which, so the choice must not depend on where the names came from.
func (s *shape) leadWithShortest() {
	for i, alias := range s.aliases {
		if cmp.Or(len(alias)-len(s.name), strings.Compare(alias, s.name)) < 0 {
			s.name, s.aliases[i] = alias, s.name
		}
	}
}

// nameAsGiven applies the names that follow from the source: a document's own, KindSpec and KindStatus.
func (n *namer) nameAsGiven(s *shape) {
	switch p := s.occurrences[0]; {
	case p.kind != nil:
	case p.source != nil:
		n.give(s, p.source.Name)
	case p.isKindPart():
		n.give(s, p.parent.shape.name+words.Pascal(p.label))
	}
}

func (n *namer) infer(s *shape) {
	if s.name != "" {
		return
	}
	// Without a limit, names would grow with every level of a schema that repeats one property.
	const longest = 80
	if upstream := upstreamName(s); upstream != "" && !n.avoided[strings.ToLower(upstream)] {
		n.give(s, upstream)
		return
	}
	stem, isValid := "Type", isIdentifier
	var names iter.Seq[string]
	if n.suggester == nil {
		names = slices.Values(candidates(s, n.bearers))
	} else {
		for _, holder := range s.holders() {
			n.infer(holder)
		}
		names, isValid = n.suggester.suggest(s), isUnicodeIdentifier
	}
	for candidate := range names {
		if len(candidate) > longest || !isValid(candidate) {
			continue
		}
		if !n.avoided[strings.ToLower(candidate)] {
			n.give(s, candidate)
			return
		}
		if stem == "Type" {
			stem = candidate
		}
	}
	n.giveNumbered(s, stem)
}

// giveNumbered is the last resort, for when every meaningful name is taken.
func (n *namer) giveNumbered(s *shape, stem string) {
	for name := stem; s.name == ""; name = stem + strconv.Itoa(n.counters[stem]+1) {
		if n.counters[stem]++; !n.avoided[strings.ToLower(name)] {
			n.give(s, name)
		}
	}
}
