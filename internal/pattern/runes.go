package pattern

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A span is the code points from lo to hi, both included.
type span struct{ lo, hi rune }

// A runeSet is sorted spans that neither overlap nor touch.
type runeSet []span

// setOf takes the ends of spans in pairs, as regexp/syntax lists them.
func setOf(ends ...rune) runeSet {
	var spans runeSet
	for pair := range slices.Chunk(ends, 2) {
		spans = append(spans, span{pair[0], pair[1]})
	}
	return spans.union(nil)
}

func tableSet(table *unicode.RangeTable) runeSet {
	var ends []rune
	add := func(lo, hi, stride rune) {
		if stride == 1 {
			ends = append(ends, lo, hi)
			return
		}
		for r := lo; r <= hi; r += stride {
			ends = append(ends, r, r)
		}
	}
	for _, r := range table.R16 {
		add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
	}
	for _, r := range table.R32 {
		add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
	}
	return setOf(ends...)
}

func (s runeSet) union(other runeSet) runeSet {
	all := slices.Concat(s, other)
	slices.SortFunc(all, func(a, b span) int { return cmp.Compare(a.lo, b.lo) })
	var merged runeSet
	for _, next := range all {
		if last := len(merged) - 1; last >= 0 && next.lo <= merged[last].hi+1 {
			merged[last].hi = max(merged[last].hi, next.hi)
		} else {
			merged = append(merged, next)
		}
	}
	return merged
}

func (s runeSet) complement() runeSet {
	var gaps runeSet
	var lo rune
	for _, next := range s {
		if next.lo > lo {
			gaps = append(gaps, span{lo, next.lo - 1})
		}
		lo = next.hi + 1
	}
	if lo <= unicode.MaxRune {
		gaps = append(gaps, span{lo, unicode.MaxRune})
	}
	return gaps
}

func (s runeSet) without(other runeSet) runeSet {
	return s.complement().union(other).complement()
}

func (s runeSet) holds(inner span) bool {
	i, _ := slices.BinarySearchFunc(s, inner.lo, func(outer span, r rune) int { return cmp.Compare(outer.hi, r) })
	return i < len(s) && s[i].lo <= inner.lo && inner.hi <= s[i].hi
}

func (s runeSet) has(r rune) bool { return s.holds(span{r, r}) }

func (s runeSet) includes(other runeSet) bool {
	return !slices.ContainsFunc(other, func(inner span) bool { return !s.holds(inner) })
}

// A notation is how one syntax writes a character.
type notation struct {
	// special and specialInClass list the characters that need a backslash.
	special, specialInClass string
	// codePoint is the format of a character beyond one byte.
	codePoint string
}

var (
	javaScriptNotation = notation{special: `\^$.*+?()[]{}|/`, specialInClass: `\]^-`, codePoint: `\u{%X}`}
	goNotation         = notation{special: `\^$.*+?()[]{}|`, specialInClass: `\[]^-`, codePoint: `\x{%X}`}
)

const (
	controlCharacters = "\t\n\v\f\r"
	controlLetters    = "tnvfr"
)

func (n notation) character(r rune) string { return n.escape(r, n.special) }

func (n notation) member(r rune) string { return n.escape(r, n.specialInClass) }

func (n notation) escape(r rune, special string) string {
	switch control := strings.IndexRune(controlCharacters, r); {
	case control >= 0:
		return `\` + controlLetters[control:control+1]
	case strings.ContainsRune(special, r):
		return `\` + string(r)
	case ' ' <= r && r <= '~', unicode.IsLetter(r) && unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Common) && r < 0x500:
		return string(r)
	case r <= unicode.MaxLatin1:
		return fmt.Sprintf(`\x%02X`, r)
	}
	return fmt.Sprintf(n.codePoint, r)
}

// members gives the inside of a class.
func (n notation) members(set runeSet) string {
	var b strings.Builder
	for _, s := range set {
		b.WriteString(n.member(s.lo))
		if s.hi > s.lo+1 {
			b.WriteByte('-')
		}
		if s.hi > s.lo {
			b.WriteString(n.member(s.hi))
		}
	}
	return b.String()
}
