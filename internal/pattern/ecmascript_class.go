package pattern

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// A member is one character, or an escape for a set, with its text inside a class.
type member struct {
	character            rune
	javaScript, goSyntax string
}

const noCharacter = -1

func characterMember(c rune) member {
	return member{c, javaScriptNotation.member(c), goNotation.member(c)}
}

func (m member) isSet() bool { return m.character == noCharacter }

// goAlone gives a set's Go text outside a class.
func (m member) goAlone() string {
	if strings.EqualFold(m.javaScript, `\s`) {
		return "[" + m.goSyntax + "]"
	}
	return m.goSyntax
}

// spaces is ECMAScript's \s, which is wider than Go's.
var spaces = tableSet(unicode.Zs).union(setOf('\t', '\r', '\u2028', '\u2029', '\uFEFF', '\uFEFF'))

var (
	posixClassSyntax = regexp.MustCompile(`^\[:\^?[a-z]+:\]`)
	propertySyntax   = regexp.MustCompile(`^([pP])\{(?:(\w+)=)?(\w+)\}`)
	surrogatesSyntax = regexp.MustCompile(`^u([dD][89abAB][[:xdigit:]]{2})\\u([dD][c-fC-F][[:xdigit:]]{2})`)
	codePointSyntax  = regexp.MustCompile(`^(?:x([[:xdigit:]]{2})|u([[:xdigit:]]{4})|u\{0*((?:10|[[:xdigit:]])?[[:xdigit:]]{1,4})\})`)
	controlSyntax    = regexp.MustCompile(`^c[A-Za-z]`)
)

func (r *reader) class() error {
	switch {
	case r.skip("]"):
		r.write(`[^\s\S]`, `[^\s\S]`, true)
		return nil
	case r.skip("^]"):
		r.write(`[\s\S]`, `[\s\S]`, true)
		return nil
	case r.skip("^"):
		r.write("[^", "[^", false)
	default:
		r.write("[", "[", false)
	}
	for first := true; !r.skip("]"); first = false {
		if err := r.classRange(first); err != nil {
			return err
		}
	}
	r.write("]", "]", true)
	return nil
}

func (r *reader) classRange(first bool) error {
	lo, err := r.classMember()
	if err != nil {
		return err
	}
	if strings.HasPrefix(r.rest, "-]") || !r.skip("-") {
		if lo.character == '-' && (first || strings.HasPrefix(r.rest, "]")) {
			lo.javaScript = "-"
		}
		r.write(lo.javaScript, lo.goSyntax, false)
		return nil
	}
	hi, err := r.classMember()
	if err != nil {
		return err
	}
	dash := "-"
	if lo.isSet() || hi.isSet() {
		dash = `\-` // as in [\w-.], where it stands for itself
	} else if lo.character > hi.character {
		return fmt.Errorf("the range %s-%s is out of order", lo.javaScript, hi.javaScript)
	}
	r.write(lo.javaScript+dash+hi.javaScript, lo.goSyntax+dash+hi.goSyntax, false)
	return nil
}

func (r *reader) classMember() (member, error) {
	switch {
	case r.rest == "":
		return member{}, errors.New("a class is not closed")
	case posixClassSyntax.MatchString(r.rest):
		return member{}, errors.New("it has no POSIX classes")
	case r.skip(`\b`):
		return characterMember('\b'), nil
	case r.skip(`\`):
		return r.escape()
	}
	return characterMember(r.next()), nil
}

// escape reads what follows a backslash and means the same inside a class and outside.
func (r *reader) escape() (member, error) {
	if r.rest == "" {
		return member{}, errors.New("it ends in a backslash")
	}
	if parts := r.match(propertySyntax); parts != nil {
		return r.property(parts)
	}
	if c, ok := r.numericEscape(); ok {
		return characterMember(c), nil
	}
	c := r.next()
	text := `\` + string(c)
	switch control := strings.IndexRune(controlLetters, c); {
	case control >= 0:
		return characterMember(rune(controlCharacters[control])), nil
	case strings.ContainsRune("dDwW", c):
		return member{noCharacter, text, text}, nil
	case c == 's':
		return member{noCharacter, text, goNotation.members(spaces)}, nil
	case c == 'S':
		return member{noCharacter, text, goNotation.members(spaces.complement())}, nil
	case c == '0' && (r.rest == "" || !digits.set.has(rune(r.rest[0]))):
		return characterMember(0), nil
	case word.set.has(c) && c != '_':
		return member{}, fmt.Errorf("%s is not an escape", text)
	}
	return characterMember(c), nil
}

func (r *reader) numericEscape() (rune, bool) {
	hex := func(digits string) rune {
		n, _ := strconv.ParseInt(digits, 16, 32) // the syntax allows only code points
		return rune(n)
	}
	if parts := r.match(surrogatesSyntax); parts != nil {
		return utf16.DecodeRune(hex(parts[1]), hex(parts[2])), true
	}
	if parts := r.match(codePointSyntax); parts != nil {
		return hex(cmp.Or(parts[1:]...)), true
	}
	if parts := r.match(controlSyntax); parts != nil {
		return rune(parts[0][1] % 32), true
	}
	return 0, false
}

// binaryProperties lists the properties that every JavaScript engine knows and Go does not.
var binaryProperties = strings.Fields(`ASCII_Hex_Digit Alpha Alphabetic Cased Dash Diacritic Emoji Emoji_Component
	Emoji_Modifier Emoji_Modifier_Base Emoji_Presentation Extended_Pictographic Hex_Digit ID_Continue ID_Start IDC IDS
	Ideographic Lower Lowercase Math Quotation_Mark Regional_Indicator Unified_Ideograph Upper Uppercase White_Space
	XID_Continue XID_Start`)

func (r *reader) property(parts []string) (member, error) {
	text, letter, key, value := `\`+parts[0], parts[1], parts[2], parts[3]
	category := cmp.Or(unicode.CategoryAliases[value], value)
	isScript := unicode.Scripts[value] != nil
	switch {
	case unicode.Categories[category] != nil && (key == "" || key == "gc" || key == "General_Category"):
		value = category
	case isScript && (key == "sc" || key == "Script"), key == "" && (value == "Any" || value == "ASCII" || value == "Assigned"):
	case isScript && (key == "scx" || key == "Script_Extensions"), key == "" && slices.Contains(binaryProperties, value):
		r.goLacks = text
	default:
		return member{}, fmt.Errorf("%s is not a known Unicode property", text)
	}
	return member{noCharacter, text, `\` + letter + "{" + value + "}"}, nil
}
