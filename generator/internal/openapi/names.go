package openapi

import (
	"cmp"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/crdbind/crdbind/internal/words"
)

// A rank says whose claim to a name is the stronger.
type rank int

const (
	derived rank = iota // we made the name up
	listed              // the document gives the name, and we shortened or respelled it
	exact               // the document gives this very name
	fixed               // a kind, or the root
)

// A claim lists the names that a type could have, best first.
type claim struct {
	// source is the name in the document or, for a derived name, its words.
	source     string
	rank       rank
	candidates []string
}

var (
	identifierForm = regexp.MustCompile(`^[A-Z][A-Za-z0-9_]*$`)
	versionForm    = regexp.MustCompile(`^[vV]\d+((alpha|beta)\d*)?$`)
)

// A naming makes the claims of one edition.
type naming struct{ words.Edition }

func (n naming) isIdentifier(name string) bool {
	return identifierForm.MatchString(name) || n.Edition >= 2 && token.IsIdentifier(name) && token.IsExported(name)
}

// identifier keeps a name that is one already.
func (n naming) identifier(name string) string {
	if n.isIdentifier(name) {
		return name
	}
	return startWithLetter(cmp.Or(n.Pascal(name), n.Spell(name)))
}

func startWithLetter(name string) string {
	if !token.IsExported(name) {
		return "Type" + name
	}
	return name
}

func (n naming) fixedClaim(name string) claim {
	return claim{source: name, rank: fixed, candidates: []string{n.identifier(name)}}
}

func (n naming) derivedClaim(source string) claim {
	return claim{source: source, candidates: []string{n.identifier(source)}}
}

// nameClaim is the claim of a name that a document gives. A qualified one starts from its last part, and takes in
// more of them on a clash: Event, CoreV1Event, APICoreV1Event.
func (n naming) nameClaim(name string) claim {
	c := claim{source: name, rank: listed}
	if n.isIdentifier(name) {
		c.rank = exact
	}
	if n.Edition >= 2 && isGeneric(name) {
		c.candidates = n.genericNames(name)
		return c
	}
	parts := strings.Split(name, ".")
	if n.Edition >= 2 && strings.Contains(name, "::") {
		parts = strings.Split(name, "::")
	}
	last := parts[len(parts)-1]
	if len(parts) < 3 && (n.isIdentifier(parts[0]) || !n.isIdentifier(last)) {
		parts, last = []string{name}, name
	}
	for i := len(parts) - 1; i >= 0; i-- {
		if i == 0 || i == len(parts)-1 || !versionForm.MatchString(parts[i]) {
			c.candidates = append(c.candidates, n.qualified(parts[i:len(parts)-1], last))
		}
	}
	if spelled := startWithLetter(n.Spell(name)); len(parts) == 1 && spelled != c.candidates[0] {
		c.candidates = append(c.candidates, spelled)
	}
	return c
}

func (n naming) qualified(qualifiers []string, name string) string {
	if len(qualifiers) == 0 {
		return n.identifier(name)
	}
	if !n.isIdentifier(name) {
		name = n.Pascal(name)
	}
	return startWithLetter(n.Join(n.Pascal(strings.Join(qualifiers, " ")), name))
}

// listedClaim is the claim of an entry of components.schemas, definitions or $defs.
// One that is nested in a schema takes that schema's name too on a clash.
func (n naming) listedClaim(p fileNode) claim {
	c := n.nameClaim(p.steps[len(p.steps)-1])
	if owner := meaningful(p.steps[:len(p.steps)-1]); len(owner) > 0 {
		c.rank, c.candidates = derived, []string{c.candidates[0], n.qualified(owner, c.source)}
	}
	return c
}

// referencedClaim is the claim of a schema that only a reference points out: a file, an entry in one, or a part of
// another schema. On a clash it takes the names of its file and folders too.
func (n naming) referencedClaim(target fileNode, main *file) claim {
	f, steps := target.scope.file, meaningful(target.steps)
	var c claim
	switch {
	case len(target.steps) == 0:
		c = n.nameClaim(strings.TrimSuffix(f.stem(), ".schema"))
	case len(steps) == 1 && f != main && !slices.Contains(target.steps, "properties"):
		c = n.nameClaim(steps[0])
	default:
		if f != main && target.steps[0] == "properties" {
			steps = slices.Insert(steps, 0, f.stem())
		}
		if c = n.derivedClaim(strings.Join(steps, ".")); len(steps) > 1 {
			c.candidates = slices.Insert(c.candidates, 0, n.nameClaim(steps[0]).candidates[0]+n.Pascal(strings.Join(steps[1:], " ")))
		}
		if n.Edition >= 2 && len(steps) > 1 {
			c.candidates = slices.Concat(n.partNames(steps), c.candidates)
		}
	}
	if f != main {
		c.rank = min(c.rank, listed)
		outer := f.folders(main)
		if len(target.steps) > 0 {
			outer = append(outer, f.stem())
		}
		for i := range slices.Backward(outer) {
			c.candidates = append(c.candidates, n.qualified(outer[i:], c.candidates[0]))
		}
	}
	return c
}

// partNames names a part of a schema without the steps into its combinators, and without saying a word twice.
func (n naming) partNames(steps []string) []string {
	name := n.nameClaim(steps[0]).candidates[0]
	for i, step := range steps[1:] {
		if !isCombinator(step) && !isCombinator(steps[i]) {
			name = n.Join(name, n.Pascal(step))
		}
	}
	return []string{name, name + "Part"}
}

func isCombinator(keyword string) bool {
	return keyword == "allOf" || keyword == "anyOf" || keyword == "oneOf"
}

// meaningful drops the steps of a pointer that only say how a document is laid out.
func meaningful(steps []string) []string {
	var kept []string
	isName := false
	for _, step := range steps {
		switch {
		case isName:
			kept, isName = append(kept, step), false
		case slices.Contains([]string{"properties", "$defs", "definitions", "schemas", "parameters", "responses", "requestBodies", "paths"}, step):
			isName = true
		case step == "items":
			kept = append(kept, "item")
		case step == "additionalProperties":
			kept = append(kept, "value")
		case !slices.Contains([]string{"components", "content", "schema", "application/json"}, step):
			kept = append(kept, step)
		}
	}
	return kept
}

// assignNames gives each definition without a name the first of its candidates that it can have. Of several that want a name, the
// one of the highest rank gets it, and on a tie none does. One that runs out of candidates is its first with
// "Definition" after it, and as the last resort a number. The order of definitions matters only for those numbers.
func assignNames(definitions []*definition) {
	taken := map[string]bool{}
	for _, d := range definitions {
		taken[d.Name] = true
	}
	waiting := slices.DeleteFunc(slices.Clone(definitions), func(d *definition) bool { return d.Name != "" })
	for round := 0; len(waiting) > 0; round++ {
		rivals := map[string][]*definition{}
		for _, d := range waiting {
			if round < len(d.claim.candidates) {
				rivals[d.claim.candidates[round]] = append(rivals[d.claim.candidates[round]], d)
			}
		}
		for name, all := range rivals {
			if winner := strongest(all, round); winner != nil && !taken[name] {
				winner.Name, taken[name] = name, true
			}
		}
		waiting = slices.DeleteFunc(waiting, func(d *definition) bool { return d.Name != "" || round+1 >= len(d.claim.candidates) })
	}
	numbers := map[string]int{}
	for _, d := range definitions {
		for first := d.claim.candidates[0]; d.Name == ""; numbers[first]++ {
			name := first
			if n := numbers[first]; n == 1 {
				name += "Definition"
			} else if n > 1 {
				name += strconv.Itoa(n)
			}
			if !taken[name] {
				d.Name, taken[name] = name, true
			}
		}
	}
}

// strongest picks among rivals for a name. Of equals, one that has no other candidate left goes first.
func strongest(rivals []*definition, round int) *definition {
	strength := func(d *definition) int {
		if round+1 == len(d.claim.candidates) {
			return 2*int(d.claim.rank) + 1
		}
		return 2 * int(d.claim.rank)
	}
	slices.SortFunc(rivals, func(a, b *definition) int { return strength(b) - strength(a) })
	if len(rivals) > 1 && strength(rivals[0]) == strength(rivals[1]) {
		return nil
	}
	return rivals[0]
}
