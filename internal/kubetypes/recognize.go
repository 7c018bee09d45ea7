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

// maxForeign is how many fields a schema from a release after the table's may add to a type.
const maxForeign = 3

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

// standsAlone is false for the conditions of built-in kinds, which authors copy, comments and all, to make their own.
func standsAlone(t *structType) bool {
	return !strings.HasSuffix(t.name, "Condition") || strings.HasSuffix(t.name, ".Condition")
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
	// sameTitle is set when the object's own description is the type's.
	sameTitle bool
	// stricter and looser count the fields that only the schema requires, and only the type.
	stricter, looser int
}

func gather(s *model.Schema, t *structType, property string) evidence {
	e := evidence{t: t, hint: hintFor(t, property), sameTitle: t.describedAs(s.Description)}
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
	switch {
	case strings.HasSuffix(name, strings.ToLower(words.Singular(typeName))), used && len(words.Split(property)) > 1:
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
	distinctWeight   = 7
	overridingWeight = 24
)

// sameShape reports whether the object has the fields of some release. It allows for those before and after the table's.
func (e evidence) sameShape() bool {
	// An object that embeds the type and adds fields of its own goes by another name.
	if e.own.foreign > 0 && (e.all.weight < overridingWeight || e.hint != nameHint && !e.sameTitle) {
		return false
	}
	return e.own.foreign <= maxForeign && 4*e.own.missing <= e.own.same && 4*(e.all.missing+e.all.foreign) <= e.all.same
}

// convincing reports whether more than chance gave the object the type's shape.
func (e evidence) convincing() bool {
	weight, exact := e.all.weight, e.stricter == 0 && e.own.missing == 0
	switch {
	case weight >= overridingWeight:
		return true
	case e.sameText > e.otherText:
		// One field with a stock description says little, unless the object is described or named as the type is.
		return e.stricter == 0 && (e.own.same > 1 || weight >= tellingWeight || e.sameTitle || e.hint > noHint || len(e.t.usedAs) > 4) || weight >= distinctWeight
	case !exact:
		return weight >= distinctWeight && e.hint == nameHint
	case e.otherText > 0:
		return weight >= tellingWeight && e.hint > noHint
	case e.hint == nameHint:
		return true
	case e.hint == topicHint:
		return weight >= tellingWeight || e.own.same > 2 && e.looser == 0
	}
	return weight >= distinctWeight
}
