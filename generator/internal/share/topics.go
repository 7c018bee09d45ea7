package share

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/words"
)

// From edition 2 on, a name must be true wherever its type is used. So equal shapes share a type only if they also
// have one topic: a word that is true of each, and can go in the name.

const second = words.Edition(2)

var (
	// emptyWords say too little to name a type alone.
	emptyWords = wordSet(strings.Join(vagueNouns, " ") + ` All Any Array Body Class Configuration Configurations Configs Content Context Create
		Defaults Delete Detail Details Element Entry Field Fields Get Info Inner Items List Map Meta Method Output
		Properties Property Reference Request Response Role Root Scope Set Setting Settings Size Source Target Tuple Union Update Values`)
	// linkWords make a phrase, whose last word is not what it names: certificateAndKey is no key.
	linkWords = wordSet("And As At By For From If In Of On Or Per To With Without")
)

func wordSet(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// isVague reports whether no word of a name says anything.
func isVague(name []string) bool {
	return !slices.ContainsFunc(name, func(word string) bool { return !emptyWords[word] && !linkWords[word] && len(word) > 1 })
}

// A noun says what an occurrence holds, going by its property.
type noun struct {
	text  string
	words []string
	// head is the shortest ending that says something, or "" if none does: Probe for livenessProbe, SecretRef for
	// tokenSecretRef.
	head string
}

// A glossary makes the nouns of one package, each once.
type glossary struct {
	byText  map[string]*noun
	byLabel map[nounKey]*noun
}

type nounKey struct {
	label    string
	singular bool
}

func newGlossary() *glossary { return &glossary{map[string]*noun{}, map[nounKey]*noun{}} }

// named gives the noun for a name that is spelt already.
func (g *glossary) named(text string) *noun {
	n := g.byText[text]
	if n == nil {
		n = &noun{text: text, words: second.Split(text)}
		for i := len(n.words) - 1; i >= 0 && n.head == ""; i-- {
			if !isVague(n.words[i:]) {
				n.head = strings.Join(n.words[i:], "")
			}
		}
		if n.head != "" && slices.ContainsFunc(n.words, func(word string) bool { return linkWords[word] }) {
			n.head = text
		}
		g.byText[text] = n
	}
	return n
}

func (g *glossary) labelled(label string, singular bool) *noun {
	key := nounKey{label, singular}
	if g.byLabel[key] == nil {
		text := second.Pascal(label)
		if text == "" {
			text = second.Spell(label)
		}
		if singular {
			text = second.Singular(text)
		}
		g.byLabel[key] = g.named(text)
	}
	return g.byLabel[key]
}

var positions = []string{"First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth"}

// noun gives Container for containers[].
func (g *glossary) noun(p *occurrence) *noun {
	field := p.field()
	switch {
	case p.parent == nil && p.kind != nil:
		return g.named(kindName(p.kind))
	case p.parent == nil:
		return g.named(p.source.Name)
	case p.isKindPart():
		return g.named(kindName(p.parent.kind) + strings.TrimSuffix(second.Pascal(p.label), "Spec"))
	case p.role == variant || p == field:
		return g.labelled(p.label, false)
	case p.role == item && p.label != "":
		if i, _ := strconv.Atoi(p.label); i < len(positions) {
			return g.labelled(cmp.Or(shortTitle(p.schema), positions[i]+"Item"), false)
		}
		return g.labelled(cmp.Or(shortTitle(p.schema), "Item"+p.label), false)
	case field != nil:
		return g.labelled(field.label, true)
	case p.role == item:
		return g.named("Item")
	}
	return g.named("Value")
}

// topic gives the head of the noun or, for a shape that could be a coincidence, the whole of it. One with a vague
// noun needs its holder's too: the status of a call is not the status of a message.
func (g *glossary) topic(p *occurrence, whole bool) string {
	n := g.essence(g.noun(p))
	switch {
	case n.head == "" && p.parent != nil && !p.isKindPart() && (p.role == variant || mayBeCoincidence(p)):
		return g.topic(p.holder(), false) + " " + n.text
	case n.head == "" || whole:
		return n.text
	default:
		return n.head
	}
}

func mayBeCoincidence(p *occurrence) bool {
	return !p.described && p.size <= largestLookAlike && contentName(p.schema) == ""
}

var purposeWords = wordSet("Default Defaults Override Overrides")

// essence drops a last word that says only what a value is for: templateDefaults is a template.
func (g *glossary) essence(n *noun) *noun {
	if last := len(n.words) - 1; last > 0 && purposeWords[n.words[last]] {
		return g.named(strings.Join(n.words[:last], ""))
	}
	return n
}

// typeComment gives the name of the Go type whose comment the description of a list's items or a map's values was.
// That of a property is the field's comment, which says nothing of other uses.
func typeComment(p *occurrence) string {
	if p.role != item && p.role != value {
		return ""
	}
	if name := documentedType(p.schema.Description); len(second.Split(name)) > 1 {
		return name
	}
	return ""
}

var referenceKeys = wordSet("apiGroup apiVersion group key kind name namespace optional uid")

// contentName names the shapes that Kubernetes' conventions make plain whatever their property is called: a
// reference, a choice of two such, and a part of metadata. It gives "" for others.
func contentName(s *model.Schema) string {
	if len(s.Properties) == 2 && len(s.Required) == 0 {
		a, b := s.Properties[0], s.Properties[1]
		if a.Name == "annotations" && b.Name == "labels" {
			return "LabelsAndAnnotations"
		}
		if referenceName(a.Schema) != "" && referenceName(b.Schema) != "" || a.Name == "value" && b.Name == "valueFrom" {
			return second.Pascal(a.Name) + "Or" + second.Pascal(b.Name)
		}
	}
	return referenceName(s)
}

func referenceName(s *model.Schema) string {
	if s.Dialect != model.Kubernetes || s.Ref != nil || s.Property("name") == nil ||
		slices.ContainsFunc(s.Properties, func(p model.Property) bool { return !referenceKeys[p.Name] }) {
		return ""
	}
	target, about := "", strings.ToLower(s.Property("name").Description)
	switch secret, configMap := strings.Contains(about, "secret"), strings.Contains(about, "configmap") || strings.Contains(about, "config map"); {
	case secret && !configMap:
		target = "Secret"
	case configMap && !secret:
		target = "ConfigMap"
	}
	switch {
	case s.Property("kind") != nil:
		return "TypedRef"
	case s.Property("key") != nil:
		return cmp.Or(target, "Object") + "KeyRef"
	case s.Property("namespace") != nil:
		return "Namespaced" + cmp.Or(target, "Object") + "Ref"
	}
	return "Local" + cmp.Or(target, "Object") + "Ref"
}

// namedAnywhere finds the described shapes that have a name which is true at any property, and so need no topic.
func namedAnywhere(occurrences []*occurrence) map[identity]bool {
	type evidence struct {
		byContent, disputed bool
		// description is the last that was read, and comment the type's name in it or in an earlier one.
		description, comment string
	}
	found := map[identity]*evidence{}
	for _, p := range occurrences {
		if p.shape == nil || !p.described || p.upstream != "" {
			continue
		}
		id := identity{structure: p.structure, wording: p.wording}
		if found[id] == nil {
			found[id] = &evidence{byContent: contentName(p.schema) != ""}
		}
		if e := found[id]; p.role != property && e.description != p.schema.Description {
			name := typeComment(p)
			e.disputed = e.disputed || name != "" && e.comment != "" && name != e.comment
			e.description, e.comment = p.schema.Description, cmp.Or(e.comment, name)
		}
	}
	named := map[identity]bool{}
	for id, e := range found {
		named[id] = e.byContent || e.comment != "" && !e.disputed
	}
	return named
}
