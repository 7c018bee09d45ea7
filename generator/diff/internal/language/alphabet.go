package language

import (
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"
)

// readable lists printable ASCII in the order that makes the most natural examples.
const readable = "abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-._/:!@#$%^&*()+=,;?~|[]{}<>'\"`\\ "

// alphabet gives one rune for each class of runes that the programs cannot tell apart, the most readable first.
func alphabet(programs []*syntax.Prog) []rune {
	tests := runeTests(programs)
	var printable, others []rune
	for _, r := range boundaries(tests) {
		switch {
		case unicode.IsPrint(r):
			printable = append(printable, r)
		case utf8.ValidRune(r):
			others = append(others, r)
		}
	}
	var runes []rune
	classes := map[string]bool{}
	for _, r := range slices.Concat([]rune(readable+"é\n\t"), printable, others) {
		class := make([]byte, 1+len(tests))
		class[0] = byte(assertionClass(r))
		for i, test := range tests {
			if test.MatchRune(r) {
				class[1+i] = 1
			}
		}
		if !classes[string(class)] {
			classes[string(class)] = true
			runes = append(runes, r)
		}
	}
	return runes
}

// runeTests lists the distinct instructions that take a rune.
func runeTests(programs []*syntax.Prog) []*syntax.Inst {
	type test struct {
		runes string
		flags uint32
	}
	var tests []*syntax.Inst
	seen := map[test]bool{}
	for _, p := range programs {
		for i, inst := range p.Inst {
			if key := (test{string(inst.Rune), inst.Arg}); len(inst.Rune) > 0 && !seen[key] {
				seen[key] = true
				tests = append(tests, &p.Inst[i])
			}
		}
	}
	return tests
}

// boundaries lists every rune at which some test, or the validity of runes, may give another answer than just before.
func boundaries(tests []*syntax.Inst) []rune {
	const afterSurrogates = 0xE000
	runes := []rune{0, '\n' + 1, unicode.MaxASCII, afterSurrogates}
	for _, test := range tests {
		for _, r := range test.Rune {
			runes = append(runes, r, r+1)
		}
		if len(test.Rune) == 1 {
			for r := unicode.SimpleFold(test.Rune[0]); r != test.Rune[0]; r = unicode.SimpleFold(r) {
				runes = append(runes, r, r+1)
			}
		}
	}
	slices.Sort(runes)
	return slices.Compact(runes)
}
