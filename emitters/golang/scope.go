package golang

import (
	"cmp"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/crdbind/crdbind/internal/words"
)

// A scope hands out the names of a package, or of a struct's members.
type scope struct {
	edition         words.Edition
	reserved, taken map[string]bool
	// numbered holds the last number that each name was given.
	numbered map[string]int
}

func newScope(edition words.Edition, reserved map[string]bool) *scope {
	return &scope{edition, reserved, map[string]bool{}, map[string]int{}}
}

const methodNames = "DeepCopy DeepCopyInto MarshalJSON UnmarshalJSON"

var (
	structMembers = reserve(methodNames, "")
	// kindMembers adds what a kind gets from TypeMeta and ObjectMeta, which a field of its own would hide.
	kindMembers = reserve(methodNames+" DeepCopyObject TypeMeta APIVersion Kind GetObjectKind GroupVersionKind SetGroupVersionKind",
		`ObjectMeta Name GenerateName Namespace SelfLink UID ResourceVersion Generation CreationTimestamp DeletionTimestamp
		DeletionGracePeriodSeconds Labels Annotations OwnerReferences Finalizers ManagedFields`)
)

func reserve(names, namesWithAccessors string) map[string]bool {
	reserved := map[string]bool{}
	for name := range strings.FieldsSeq(names) {
		reserved[name] = true
	}
	for name := range strings.FieldsSeq(namesWithAccessors) {
		reserved[name], reserved["Get"+name], reserved["Set"+name] = true, true, true
	}
	return reserved
}

func (p *plan) memberScope(isKind bool) *scope {
	if isKind {
		return newScope(p.edition, kindMembers)
	}
	return newScope(p.edition, structMembers)
}

func (s *scope) take(name string) bool {
	if s.reserved[name] || s.taken[name] {
		return false
	}
	s.taken[name] = true
	return true
}

// claim takes the first of the choices that is free. Failing that, it numbers the first.
func (s *scope) claim(choices ...string) string {
	for _, name := range choices {
		if s.take(name) {
			return name
		}
	}
	for stem := choices[0]; ; {
		s.numbered[stem]++
		if name := stem + strconv.Itoa(s.numbered[stem]+1); s.take(name) {
			return name
		}
	}
}

// claimAll names texts, which are keys or enum values, whatever their order. Of those that want one name, the text
// that is closest to it gets it, and the others say how they differ. Where that says nothing, the suffix is added.
func (s *scope) claimAll(prefix string, texts []string, suffix string) []string {
	names, order := make([]string, len(texts)), make([]int, len(texts))
	// Among texts that have small letters, one word in capitals is an initialism: [Ed25519, ECDH].
	keepsCapitals := s.edition >= 2 && slices.ContainsFunc(texts, func(text string) bool { return text != strings.ToUpper(text) })
	for i, text := range texts {
		name := text
		if !keepsCapitals || text == "" || capitalWord.FindString(text) != text {
			name = identifier(s.edition, text)
		}
		names[i], order[i] = exported(prefix+name), i
	}
	distances := make([]int, len(texts))
	for i, text := range texts {
		distances[i] = distance(text, names[i])
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(distances[a], distances[b]), cmp.Compare(texts[b], texts[a]))
	})
	var losers []int
	winners := map[string]string{}
	for _, i := range order {
		if s.take(names[i]) {
			winners[names[i]] = texts[i]
		} else {
			losers = append(losers, i)
		}
	}
	for _, i := range losers {
		spelled := exported(prefix + s.edition.Spell(texts[i]))
		choices := []string{spelled, spelled + suffix}
		if rival, ok := winners[names[i]]; ok && strings.EqualFold(rival, texts[i]) {
			choices = []string{exported(prefix + caseTwinName(texts[i], strings.TrimPrefix(names[i], prefix)))}
		}
		names[i] = s.claim(choices...)
	}
	return names
}

// caseTwinName names a text that lost its name to one that differs only in case: HTTPLower, ReplaceTitle, DepotUrl.
func caseTwinName(text, name string) string {
	switch {
	case text == strings.ToLower(text):
		return name + "Lower"
	case text == strings.ToUpper(text):
		return name + "Upper"
	case token.IsIdentifier(text) && capitalized(text) != name:
		return capitalized(text)
	}
	return name + "Title"
}

// distance ranks how far a text is from its name: the same but for the first letter, but for case, or different.
func distance(text, name string) int {
	switch {
	case text != "" && strings.HasSuffix(name, capitalized(text)):
		return 0
	case text != "" && strings.HasSuffix(strings.ToLower(name), strings.ToLower(text)):
		return 1
	}
	return 2
}
