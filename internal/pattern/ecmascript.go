package pattern

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A reading is an ECMAScript pattern in both syntaxes.
type reading struct {
	// javaScript is valid under the u flag, also where the source leans on the laxer syntax of old browsers.
	javaScript string
	goSyntax   string
	// goLacks names a construct of the pattern that Go has no match for.
	goLacks string
}

func (r reading) tree() (*syntax.Regexp, error) {
	if r.goLacks != "" {
		return nil, fmt.Errorf("the pattern uses %s, which Go's syntax lacks", r.goLacks)
	}
	return parseGo(r.goSyntax)
}

// maxDepth is how deep groups may nest, as in Go.
const maxDepth = 1000

// A reader turns an ECMAScript pattern into a reading, one term at a time.
type reader struct {
	rest                 string
	javaScript, goSyntax strings.Builder
	goLacks              string
	// open tells, for each group not closed yet, whether it may be repeated.
	open []bool
	// repeatable tells whether a quantifier may follow.
	repeatable bool
	groups     int
	names      map[string]int
	// highestReference is the largest group number that a backreference asks for.
	highestReference int
}

func readECMAScript(source string) (reading, error) {
	r := reader{rest: source, names: map[string]int{}}
	if err := r.terms(); err != nil {
		return reading{}, fmt.Errorf("the pattern is not valid ECMAScript: %w", err)
	}
	return reading{r.javaScript.String(), r.goSyntax.String(), r.goLacks}, nil
}

func (r *reader) terms() error {
	if !utf8.ValidString(r.rest) {
		return errors.New("it is not UTF-8")
	}
	for r.rest != "" {
		if err := r.term(); err != nil {
			return err
		}
	}
	if len(r.open) > 0 {
		return errors.New("a group is not closed")
	}
	if r.highestReference > r.groups {
		return fmt.Errorf("there is no group %d", r.highestReference)
	}
	return nil
}

var quantifierSyntax = regexp.MustCompile(`^(?:[*+?]|\{(\d+)(,(\d*))?\})(\??)`)

func (r *reader) term() error {
	if parts := r.match(quantifierSyntax); parts != nil {
		return r.quantifier(parts)
	}
	switch c := r.next(); c {
	case '^', '$', '|':
		r.write(string(c), string(c), false)
	case '.':
		r.write(".", `[^\n\r\x{2028}\x{2029}]`, true)
	case '(':
		return r.openGroup()
	case ')':
		return r.closeGroup()
	case '[':
		return r.class()
	case '\\':
		return r.escapedTerm()
	default:
		r.character(c)
	}
	return nil
}

func (r *reader) quantifier(parts []string) error {
	text, least, comma, most, lazy := parts[0], parts[1], parts[2], parts[3], parts[4]
	if !r.repeatable {
		return fmt.Errorf("%s has nothing to repeat", text)
	}
	if least != "" {
		if comma == "" {
			most = least
		} else if most == "" {
			most = "-1"
		}
		lo, loErr := strconv.ParseInt(least, 10, 32)
		hi, hiErr := strconv.ParseInt(most, 10, 32)
		if loErr != nil || hiErr != nil || 0 <= hi && hi < lo {
			return fmt.Errorf("%s is not a range of counts", text)
		}
		text = counts(int(lo), int(hi)) + lazy
	}
	r.write(text, text, false)
	return nil
}

var (
	lookaroundSyntax = regexp.MustCompile(`^\?<?[=!]`)
	groupNameSyntax  = regexp.MustCompile(`^\?<([\pL_$][\pL\d_$]*)>`)
	referenceSyntax  = regexp.MustCompile(`^(?:([1-9]\d*)|k<([^>]*)>)`)
)

// openGroup drops a group's name, which TypeScript allows only for newer targets.
func (r *reader) openGroup() error {
	text, repeatable := "(", true
	if parts := r.match(lookaroundSyntax); parts != nil {
		text, repeatable, r.goLacks = "("+parts[0], false, "lookahead or lookbehind"
	} else if r.skip("?:") {
		text = "(?:"
	} else {
		r.groups++
		if parts := r.match(groupNameSyntax); parts != nil {
			if r.names[parts[1]] != 0 {
				return fmt.Errorf("two groups are named %s", parts[1])
			}
			r.names[parts[1]] = r.groups
		} else if strings.HasPrefix(r.rest, "?") {
			return fmt.Errorf("(%.2s starts no group", r.rest)
		}
	}
	if r.open = append(r.open, repeatable); len(r.open) > maxDepth {
		return fmt.Errorf("groups nest more than %d deep", maxDepth)
	}
	r.write(text, text, false)
	return nil
}

func (r *reader) closeGroup() error {
	last := len(r.open) - 1
	if last < 0 {
		return errors.New(") closes no group")
	}
	r.write(")", ")", r.open[last])
	r.open = r.open[:last]
	return nil
}

func (r *reader) escapedTerm() error {
	if parts := r.match(referenceSyntax); parts != nil {
		return r.reference(parts)
	}
	switch {
	case r.skip("b"):
		r.write(`\b`, `\b`, false)
	case r.skip("B"):
		r.write(notWordBoundary, `\B`, false)
	default:
		escaped, err := r.escape()
		if err != nil {
			return err
		}
		if escaped.isSet() {
			r.write(escaped.javaScript, escaped.goAlone(), true)
		} else {
			r.character(escaped.character)
		}
	}
	return nil
}

func (r *reader) reference(parts []string) error {
	group, err := strconv.Atoi(parts[1])
	if err != nil {
		group = r.names[parts[2]]
	}
	if group == 0 {
		return fmt.Errorf(`\%s names no earlier group`, parts[0])
	}
	r.highestReference, r.goLacks = max(r.highestReference, group), "a backreference"
	// The group keeps a digit that follows from joining the number.
	r.write(fmt.Sprintf(`(?:\%d)`, group), "", true)
	return nil
}

func (r *reader) character(c rune) {
	r.write(javaScriptNotation.character(c), goNotation.character(c), true)
}

func (r *reader) write(javaScript, goSyntax string, repeatable bool) {
	r.javaScript.WriteString(javaScript)
	r.goSyntax.WriteString(goSyntax)
	r.repeatable = repeatable
}

func (r *reader) next() rune {
	c, size := utf8.DecodeRuneInString(r.rest)
	r.rest = r.rest[size:]
	return c
}

func (r *reader) skip(prefix string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, prefix)
	return found
}

// match consumes what an anchored expression finds, and gives its groups.
func (r *reader) match(token *regexp.Regexp) []string {
	parts := token.FindStringSubmatch(r.rest)
	if parts != nil {
		r.rest = r.rest[len(parts[0]):]
	}
	return parts
}
