package golang

import (
	"cmp"
	"go/token"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/crdbind/crdbind/emitters/internal/describe"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/words"
)

// packageNames holds the package-level names that are not Types of the model. Those keep their names, so these yield.
type packageNames struct {
	groupVersion, schemeBuilder, addToScheme string
	nullable, intOrString                    string
	decodeError, undecodedField              string
	// typeMeta is the package's alias of metav1.TypeMeta, if it has one.
	typeMeta string
	// scope hands out further names.
	scope            *scope
	lists, resources map[*model.Kind]string
	// constants maps the name or an alias of an enum to the names of its members.
	constants map[string][]string
}

// nameDeclarations looks at every Type, so that no name depends on which of them are reused.
func (p *plan) nameDeclarations() {
	pkg, s := p.pkg, newScope(p.edition, nil)
	for _, t := range pkg.Types {
		for _, name := range namesOf(t) {
			s.take(name)
		}
	}
	n := packageNames{scope: s, lists: map[*model.Kind]string{}, resources: map[*model.Kind]string{}, constants: map[string][]string{}}
	n.groupVersion = s.claim("GroupVersion", "SchemeGroupVersion")
	n.schemeBuilder = s.claim("SchemeBuilder", "KindsSchemeBuilder")
	n.addToScheme = s.claim("AddToScheme", "AddKindsToScheme")
	for _, k := range pkg.Kinds {
		name, list := k.Schema.Ref.Name, k.ListName
		if !isExportedName(list) {
			list = name + "List"
		}
		n.lists[k] = s.claim(list, "ListOf"+name)
		n.resources[k] = s.claim(name+"GroupVersionResource", name+"Resource")
	}
	n.nullable = s.claim("Nullable", "NullableValue")
	// A document's IntOrString that stays in the package is the helper of that name.
	isHelper := func(t *model.Type) bool {
		return t.Name == "IntOrString" && t.Schema.IntOrString && t.Schema.Bindings["go"] == ""
	}
	if n.intOrString = "IntOrString"; p.reuse && pkg.Document == nil || !slices.ContainsFunc(pkg.Types, isHelper) {
		n.intOrString = s.claim("IntOrString", "IntOrStringValue")
	}
	for _, t := range pkg.Types {
		if members := constantMembers(t.Schema); len(members) > 0 {
			for _, name := range namesOf(t) {
				n.constants[name] = s.claimAll(name, p.memberTexts(t.Schema, members), "Value")
			}
		}
	}
	n.decodeError = s.claim("DecodeError", "StoredValueError")
	n.undecodedField = s.claim("UndecodedField", "UndecodedValue")
	if p.edition >= 2 && len(pkg.Kinds) > 0 && s.take("TypeMeta") {
		n.typeMeta = "TypeMeta"
	}
	p.names = n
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

// memberTexts gives what each constant is named after: the document's own name for it, or else its value.
func (p *plan) memberTexts(s *model.Schema, members []any) []string {
	texts := make([]string, len(members))
	for i, member := range members {
		var isString bool
		if texts[i], isString = member.(string); !isString {
			texts[i] = describe.Value(member)
		}
		texts[i] = cmp.Or(p.documented(s, member).Name, texts[i])
	}
	return texts
}

// documented gives what the document says of one scalar of an enum, which edition 1 ignores.
func (p *plan) documented(s *model.Schema, value any) model.EnumMember {
	i := slices.IndexFunc(s.Members, func(m model.EnumMember) bool { return m.Value == value })
	if p.edition < 2 || i < 0 {
		return model.EnumMember{}
	}
	return s.Members[i]
}

// packageName gives the version of a group, or the name of a document, as a name that can be imported.
func packageName(pkg *model.Package) string {
	name := lowerAlphanumeric(cmp.Or(pkg.Version, pkg.Path))
	if name == "" || name == "main" || name == "init" || name == "documentation" || !token.IsIdentifier(name) {
		return "api" + name
	}
	return name
}

var (
	digitGap    = regexp.MustCompile(`\d[^\pL\d]+\d`)
	capitalWord = regexp.MustCompile(`[A-Z0-9]+`)
)

// identifier gives the words of a key or a value: "max_age" is MaxAge, "ROUND_ROBIN" RoundRobin and "-1.5" Minus1_5.
func identifier(edition words.Edition, text string) string {
	spoken, pascal := text, edition.Pascal
	if edition < 2 {
		pascal = firstEditionPascal
	}
	if edition < 2 && !strings.ContainsFunc(text, unicode.IsLower) {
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
	var name strings.Builder
	for strings.ContainsAny(spoken, "0123456789") {
		gap := digitGap.FindStringIndex(spoken)
		if gap == nil {
			break
		}
		name.WriteString(pascal(spoken[:gap[0]+1]) + "_")
		spoken = spoken[gap[1]-1:]
	}
	if name.WriteString(pascal(spoken)); name.Len() == 0 {
		return edition.Spell(text)
	}
	return name.String()
}

// firstEditionPascal keeps the letters beyond ASCII, which Go allows and words.Pascal drops.
func firstEditionPascal(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) }) {
		return words.Pascal(text)
	}
	var name strings.Builder
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		name.WriteString(capitalized(word))
	}
	return name.String()
}

func capitalized(text string) string {
	if text == "" || text[0] < 'a' || text[0] > 'z' {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

func isExportedName(name string) bool { return token.IsIdentifier(name) && token.IsExported(name) }

// exported puts a letter before a name that does not start with a capital.
func exported(name string) string {
	if token.IsExported(name) {
		return name
	}
	return "X" + name
}
