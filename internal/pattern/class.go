package pattern

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// A namedSet is a set that JavaScript has an escape for.
type namedSet struct {
	escape string
	set    runeSet
}

var (
	digits = namedSet{`\d`, setOf('0', '9')}
	word   = namedSet{`\w`, setOf('0', '9', 'A', 'Z', '_', '_', 'a', 'z')}
	// impliedByLowerCase is what a-z stands for under the i flag, the long s and the Kelvin sign included.
	impliedByLowerCase = setOf('A', 'Z', '\u017F', '\u017F', '\u212A', '\u212A')
)

// fewSpans is the size up to which a class reads well enough without Unicode's names.
const fewSpans = 12

// unicodeSets lists the categories, the scripts and their complements, those that save the most text first.
var unicodeSets = sync.OnceValue(func() []namedSet {
	var sets []namedSet
	add := func(prefix string, tables map[string]*unicode.RangeTable) {
		for _, name := range slices.Sorted(maps.Keys(tables)) {
			set := tableSet(tables[name])
			sets = append(sets, namedSet{`\p{` + prefix + name + `}`, set}, namedSet{`\P{` + prefix + name + `}`, set.complement()})
		}
	}
	add("", unicode.Categories)
	add("Script=", unicode.Scripts)
	slices.SortStableFunc(sets, func(a, b namedSet) int { return cmp.Compare(b.set.size(), a.set.size()) })
	return sets
})

func (s runeSet) size() (count rune) {
	for _, each := range s {
		count += each.hi - each.lo + 1
	}
	return count
}

// printClass gives the shortest of the ways to write a set. With ignoreCase, the set holds every case of its letters.
func printClass(set runeSet, ignoreCase bool) string {
	if len(set) == 1 && set[0].lo == set[0].hi {
		return javaScriptNotation.character(set[0].lo)
	}
	if len(set.complement()) == 0 {
		return `[\s\S]`
	}
	if len(set) == 0 {
		return `[^\s\S]`
	}
	escapes, rest := classMembers(set, ignoreCase)
	if len(escapes) == 1 && rest == "" {
		return escapes[0]
	}
	positive := "[" + strings.Join(escapes, "") + rest + "]"
	escapes, rest = classMembers(set.complement(), ignoreCase)
	if negative := "[^" + strings.Join(escapes, "") + rest + "]"; len(negative) < len(positive) {
		return negative
	}
	return positive
}

// classMembers splits a set into the named sets within it and the text for what these leave.
func classMembers(set runeSet, ignoreCase bool) (escapes []string, rest string) {
	left := set
	take := func(named namedSet, from runeSet) {
		if !from.includes(named.set) {
			return
		}
		if fewer := left.without(named.set); len(fewer) < len(left) {
			escapes, left = append(escapes, named.escape), fewer
		}
	}
	if len(set) > fewSpans {
		for _, named := range unicodeSets() {
			if len(named.set) > 2 {
				take(named, set)
			}
		}
	}
	take(word, left)
	take(digits, left)
	if ignoreCase {
		if fewer := left.without(impliedByLowerCase); len(fewer) < len(left) {
			left = fewer
		}
	}
	return escapes, javaScriptNotation.members(left)
}

// cases gives every case of a letter.
func cases(r rune) runeSet {
	ends := []rune{r, r}
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		ends = append(ends, other, other)
	}
	return setOf(ends...)
}

// ignoresCase reports whether the set holds every case of its letters.
func (s runeSet) ignoresCase() bool {
	for _, letters := range unicode.CaseRanges {
		for r := rune(letters.Lo); r <= rune(letters.Hi); r++ {
			if s.has(r) != s.has(unicode.SimpleFold(r)) {
				return false
			}
		}
	}
	return true
}
