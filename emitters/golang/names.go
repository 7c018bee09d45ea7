package golang

import (
	"cmp"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/crdbind/crdbind/emitters/internal/describe"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/words"
)

// A scope hands out the names of a package, or of a struct's members.
type scope struct {
	reserved, taken map[string]bool
	// numbered holds the last number that each name was given.
	numbered map[string]int
}

func newScope(reserved map[string]bool) *scope {
	return &scope{reserved, map[string]bool{}, map[string]int{}}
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

func newMemberScope(isKind bool) *scope {
	if isKind {
		return newScope(kindMembers)
	}
	return newScope(structMembers)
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
// that is closest to it gets it. The others spell out how they differ, and one that has no rival takes the suffix.
func (s *scope) claimAll(prefix string, texts []string, suffix string) []string {
	names, order := make([]string, len(texts)), make([]int, len(texts))
	for i, text := range texts {
		names[i], order[i] = exported(prefix+identifier(text)), i
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(distance(texts[a], names[a]), distance(texts[b], names[b])), cmp.Compare(texts[b], texts[a]))
	})
	var losers []int
	for _, i := range order {
		if !s.take(names[i]) {
			losers = append(losers, i)
		}
	}
	for _, i := range losers {
		spelled := exported(prefix + words.Spell(texts[i]))
		choices := []string{spelled, exported(prefix + capitalized(texts[i])), spelled + suffix, spelled + letterCase(texts[i])}
		names[i] = s.claim(slices.DeleteFunc(choices, func(name string) bool { return !plainIdentifier.MatchString(name) })...)
	}
	return names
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

var (
	plainIdentifier = regexp.MustCompile(`^[A-Z][A-Za-z0-9]*$`)
	decimalPoint    = regexp.MustCompile(`(\d)\.(\d)`)
	capitalWord     = regexp.MustCompile(`[A-Z0-9]+`)
)

// identifier gives the words of a key or a value: "max_age" is MaxAge, "ROUND_ROBIN" RoundRobin and "-1.5" Minus1Dot5.
func identifier(text string) string {
	spoken := text
	if !strings.ContainsFunc(text, unicode.IsLower) {
		spoken = capitalWord.ReplaceAllStringFunc(text, func(word string) string {
			if strings.ContainsFunc(word, unicode.IsDigit) {
				return word
			}
			return strings.ToLower(word)
		})
	}
	if len(text) > 1 && text[0] == '-' && unicode.IsDigit(rune(text[1])) {
		spoken = "minus" + spoken
	}
	for strings.Contains(spoken, ".") && decimalPoint.MatchString(spoken) {
		spoken = decimalPoint.ReplaceAllString(spoken, "$1 dot $2")
	}
	if name := words.Pascal(spoken); name != "" {
		return name
	}
	return words.Spell(text)
}

func letterCase(text string) string {
	switch text {
	case strings.ToLower(text):
		return "Lower"
	case strings.ToUpper(text):
		return "Upper"
	}
	return "Mixed"
}

func capitalized(text string) string {
	if text == "" || text[0] < 'a' || text[0] > 'z' {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// exported puts a letter before a name that starts with a digit.
func exported(name string) string {
	if token.IsExported(name) {
		return name
	}
	return "X" + name
}

// packageNames holds the package-level names that are not Types of the model. Those keep their names, so these yield.
type packageNames struct {
	groupVersion, schemeBuilder, addToScheme string
	nullable, intOrString                    string
	lists, resources                         map[*model.Kind]string
	// constants maps the name or an alias of an enum to the names of its members.
	constants map[string][]string
}

// nameDeclarations looks at every Type, so that no name depends on which of them are reused.
func nameDeclarations(pkg *model.Package) packageNames {
	s := newScope(nil)
	for _, t := range pkg.Types {
		for _, name := range namesOf(t) {
			s.take(name)
		}
	}
	n := packageNames{lists: map[*model.Kind]string{}, resources: map[*model.Kind]string{}, constants: map[string][]string{}}
	n.groupVersion = s.claim("GroupVersion", "SchemeGroupVersion")
	n.schemeBuilder = s.claim("SchemeBuilder", "KindsSchemeBuilder")
	n.addToScheme = s.claim("AddToScheme", "AddKindsToScheme")
	for _, k := range pkg.Kinds {
		name, list := k.Schema.Ref.Name, k.ListName
		if !plainIdentifier.MatchString(list) {
			list = name + "List"
		}
		n.lists[k] = s.claim(list, "ListOf"+name)
		n.resources[k] = s.claim(name+"GroupVersionResource", name+"Resource")
	}
	n.nullable = s.claim("Nullable", "NullableValue")
	n.intOrString = s.claim("IntOrString", "IntOrStringValue")
	for _, t := range pkg.Types {
		if members := constantMembers(t.Schema); len(members) > 0 {
			for _, name := range namesOf(t) {
				n.constants[name] = s.claimAll(name, memberTexts(members), "Value")
			}
		}
	}
	return n
}

func namesOf(t *model.Type) []string { return append([]string{t.Name}, t.Aliases...) }

// constantMembers lists the members of an enum that are values of its Go type, each once.
func constantMembers(s *model.Schema) []any {
	if len(s.Enum) == 0 {
		return nil
	}
	want, seen := scalarType(s), map[any]bool{}
	return slices.DeleteFunc(slices.Clone(s.Enum), func(member any) bool {
		got := jsonTypeOf(member)
		if want == model.AnyType || got != want && (got != model.Integer || want != model.Number) || seen[member] {
			return true
		}
		seen[member] = true
		return false
	})
}

func memberTexts(members []any) []string {
	texts := make([]string, len(members))
	for i, member := range members {
		var isString bool
		if texts[i], isString = member.(string); !isString {
			texts[i] = describe.Value(member)
		}
	}
	return texts
}

// packageName gives the version of a group, or the name of a document, as a name that can be imported.
func packageName(pkg *model.Package) string {
	name := lowerAlphanumeric(cmp.Or(pkg.Version, pkg.Path))
	if name == "" || name == "main" || name == "init" || name == "documentation" || !token.IsIdentifier(name) {
		return "api" + name
	}
	return name
}
