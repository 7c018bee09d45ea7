package words

import (
	"slices"
	"strings"
)

// Join puts a noun after a prefix. From edition 2 on it says only once the words where they overlap: "NodeRules" and
// "RuleMatch" give "NodeRuleMatch".
func (e Edition) Join(prefix, noun string) string {
	if e < 2 || prefix == "" {
		return prefix + noun
	}
	before, after := e.Split(prefix), e.Split(noun)
	for overlap := min(len(before), len(after)); overlap > 0; overlap-- {
		if ending := before[len(before)-overlap:]; slices.EqualFunc(ending, after[:overlap], sameWord) {
			for _, word := range slices.Backward(ending) {
				prefix = prefix[:max(0, strings.LastIndex(prefix, word))]
			}
			break
		}
	}
	return prefix + noun
}

// IsDoubled reports whether the words of a name hold a word or a phrase twice in a row.
func IsDoubled(name []string) bool {
	for size := 1; 2*size <= len(name); size++ {
		for i := 0; i+2*size <= len(name); i++ {
			if slices.EqualFunc(name[i:i+size], name[i+size:i+2*size], sameWord) {
				return true
			}
		}
	}
	return false
}

// Stem is equal for the forms of one word: "Configs", "config" and "Configuration".
func Stem(word string) string {
	return strings.Replace(strings.ToLower(Edition(2).Singular(word)), "configuration", "config", 1)
}

func sameWord(a, b string) bool {
	const caseBit = 0x20
	mayMatch := a[0]|caseBit == b[0]|caseBit && (len(a) < 2 || len(b) < 2 || a[1]|caseBit == b[1]|caseBit)
	return a == b || mayMatch && Stem(a) == Stem(b)
}
