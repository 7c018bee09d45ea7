package kubetypes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/words"
)

// Recognize names the Kubernetes type that s was made from, such as "io.k8s.api.core.v1.Container", or returns "".
// s is an object or an int-or-string as loaded. It is the value of property, or an item or map value inside that,
// and parent is what Recognize returned for the object that has the property.
//
// Of the int-or-strings, only a [Quantity] is named.
func Recognize(s *model.Schema, parent, property string) string {
	if !s.IntOrString && len(s.Properties) == 0 {
		return ""
	}
	var entries []field
	if t := table().byName[parent]; t != nil {
		entries = slices.Clone(t.named(property))
	}
	for i := range entries {
		entries[i].typ = innermost(entries[i].typ)
	}
	f, _ := bestField(s, entries)
	switch {
	case s.IntOrString && (s.Pattern == quantityPattern || f != nil && f.typ == "quantity"):
		return Quantity
	case s.IntOrString:
		return ""
	case f != nil && table().byName[f.typ] != nil:
		return f.typ
	}
	return recognizeAlone(s, property)
}

// recognizeAlone finds the type of an object that no recognised parent vouches for.
func recognizeAlone(s *model.Schema, property string) string {
	var found []evidence
	for _, t := range candidates(s) {
		if e := gather(s, t, property); e.sameShape() && e.convincing() {
			found = append(found, e)
		}
	}
	if found == nil {
		return ""
	}
	return slices.MaxFunc(found, func(a, b evidence) int {
		return cmp.Or(
			cmp.Compare(b.all.foreign, a.all.foreign),
			cmp.Compare(a.sameText, b.sameText),
			cmp.Compare(a.hint, b.hint),
			cmp.Compare(b.all.missing, a.all.missing),
			cmp.Compare(a.t.last, b.t.last),
			cmp.Compare(b.t.first, a.t.first),
			cmp.Compare(len(a.t.usedAs), len(b.t.usedAs)),
			cmp.Compare(b.t.name, a.t.name))
	}).t.name
}

// candidates lists the types that have nearly all of the object's keys.
func candidates(s *model.Schema) []*structType {
	var types []*structType
	for _, p := range s.Properties[:min(len(s.Properties), maxForeign+1)] {
		for _, t := range table().byField[p.Name] {
			if standsAlone(t) && hasMostKeys(t, s) && !slices.Contains(types, t) {
				types = append(types, t)
			}
		}
	}
	return types
}

// standsAlone is false for the conditions of built-in kinds, which authors copy, comments and all, to make their own,
// and for the type that every embedded resource would match.
func standsAlone(t *structType) bool {
	name := ShortName(t.name)
	return name == "Condition" || !strings.HasSuffix(name, "Condition") && name != "PartialObjectMetadata"
}

func hasMostKeys(t *structType, s *model.Schema) bool {
	spare := min(maxForeign, len(s.Properties)/4)
	for _, p := range s.Properties {
		if len(t.named(p.Name)) == 0 {
			if spare--; spare < 0 {
				return false
			}
		}
	}
	return true
}

// A hint says how well the name of a property suits a type.
type hint int

const (
	noHint    hint = iota
	topicHint      // they share the word that leads the type's name, or upstream has a one-word field of that name
	nameHint       // the property is named after the type, or as a telling field of upstream's is
)

// evidence is what speaks for and against one type.
type evidence struct {
	t        *structType
	own, all match
	hint     hint
	// sameText and otherText count the object's fields whose description is, and is not, upstream's.
	sameText, otherText int
	// sameTitle is set when the object's own description is the type's, and otherTitle when it is another type's.
	sameTitle, otherTitle bool
	// stricter and looser count the fields that only the schema requires, and only the type.
	stricter, looser int
}

func gather(s *model.Schema, t *structType, property string) evidence {
	e := evidence{t: t, hint: hintFor(t, property), sameTitle: t.describedAs(s.Description)}
	// A property's description is the field's comment, but that of a list's item is its type's.
	e.otherTitle = s.Description != "" && !e.sameTitle && words.Singular(property) != property
	e.own, e.all = compare(s, t)
	for _, p := range s.Properties {
		entries := t.named(p.Name)
		if slices.ContainsFunc(entries, func(f field) bool { return f.describedAs(p.Schema.Description) }) {
			e.sameText++
		} else if p.Schema.Description != "" {
			e.otherText++
		}
		switch required := slices.ContainsFunc(entries, func(f field) bool { return f.required }); {
		case s.Requires(p.Name) && !required:
			e.stricter++
		case required && !s.Requires(p.Name):
			e.looser++
		}
	}
	return e
}

func hintFor(t *structType, property string) hint {
	typeName, name := ShortName(t.name), strings.ToLower(words.Pascal(words.Singular(property)))
	typeWords, used := words.Split(typeName), slices.Contains(t.usedAs, property)
	// Outside the core, a type's name of one word is as likely to be anyone's: Counter, Subject, Variable.
	isKnownName := len(typeWords) > 1 || strings.HasPrefix(t.name, "io.k8s.api.core.") || strings.HasPrefix(t.name, "io.k8s.apimachinery.")
	stem := strings.ToLower(words.Singular(typeName))
	switch {
	case isKnownName && (strings.HasSuffix(name, stem) || strings.HasSuffix(name, stem+"s")), used && len(words.Split(property)) > 1:
		return nameHint
	case used, strings.Contains(name, strings.ToLower(typeWords[0])):
		return topicHint
	}
	return noHint
}

// The weights at which fields alone tell a type apart: with some support from the property's name,
// where there are no descriptions to compare, and whatever the descriptions say.
const (
	tellingWeight    = 5
	distinctWeight   = 6
	overridingWeight = 24
)

// sameShape reports whether the object has the fields of some release.
func (e evidence) sameShape() bool {
	const firstExactRelease, manyFields = 21, 20
	switch {
	// An object that embeds the type and adds fields of its own goes by another name.
	case e.own.foreign > 0 && (e.all.weight < overridingWeight || e.otherTitle || e.hint != nameHint && !e.sameTitle):
		return false
	// Where the table knows exactly what a release had, an object that lacks some of it is someone's own selection.
	case e.own.missing > 0 && e.own.newest >= firstExactRelease && e.own.same < manyFields:
		return false
	}
	return e.own.plausible() && 4*(e.all.missing+e.all.foreign) <= e.all.same
}

// convincing reports whether more than chance gave the object the type's shape.
func (e evidence) convincing() bool {
	const widelyUsed = 5
	weight, exact := e.all.weight, e.stricter == 0 && e.own.missing == 0
	switch {
	// Anyone can wrap one field, or give it a stock description, so what lies inside it proves nothing.
	case e.own.same == 1 && e.hint != nameHint && !e.sameTitle:
		return exact && e.sameText == 1 && (e.hint == topicHint && weight < tellingWeight || len(e.t.usedAs) >= widelyUsed)
	case weight >= overridingWeight:
		return true
	case e.sameText > e.otherText:
		return e.stricter == 0 || weight >= distinctWeight
	case e.own.missing > 0:
		return false
	case e.otherText > 0:
		return weight >= tellingWeight && e.hint > noHint && exact && e.looser == 0
	case !exact:
		return weight >= distinctWeight && e.hint == nameHint
	case e.hint == nameHint:
		return true
	case e.hint == topicHint:
		return weight >= tellingWeight || e.own.same > 2 && e.looser == 0
	}
	return weight >= distinctWeight
}
