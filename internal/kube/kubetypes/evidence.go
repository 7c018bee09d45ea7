package kubetypes

import (
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/words"
)

// A hint says how well the name of a property suits a type.
type hint int

const (
	noHint     hint = iota
	wordHint        // upstream has a field of that name, which is one word: options, selector
	sourceHint      // both name a Secret, or both a ConfigMap
	nameHint        // the property is named after the type, or as a field of upstream's with several words is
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
	requiresNothing  bool
}

// gather stops at the fields where those rule the type out, as they do for most candidates.
func gather(s *model.Schema, t *structType, property string) evidence {
	e := evidence{t: t, requiresNothing: len(s.Required) == 0}
	if e.own, e.all = compare(s, t); !e.own.plausible() {
		return e
	}
	e.hint, e.sameTitle = hintFor(t, property), t.describedAs(s.Description)
	// A property's description is the field's comment, but that of a list's item is its type's.
	e.otherTitle = s.Description != "" && !e.sameTitle && words.Singular(property) != property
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
	typeName, name := ShortName(t.name), strings.ToLower(words.Pascal(property))
	stem, used := strings.ToLower(words.Singular(typeName)), slices.Contains(t.usedAs, property)
	isNamedAfter := strings.HasSuffix(name, stem) || strings.HasSuffix(name, stem+"s") || strings.HasSuffix(words.Singular(name), stem)
	// Outside the core, a type's name of one word is as likely to be anyone's: Counter, Subject, Variable.
	isKnownName := len(words.Split(typeName)) > 1 || strings.HasPrefix(t.name, "io.k8s.api.core.") || strings.HasPrefix(t.name, "io.k8s.apimachinery.")
	bothName := func(source string) bool { return strings.HasPrefix(stem, source) && strings.Contains(name, source) }
	switch {
	case isKnownName && isNamedAfter, used && len(words.Split(property)) > 1:
		return nameHint
	case bothName("secret"), bothName("configmap"):
		return sourceHint
	case used:
		return wordHint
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
	weight := e.all.weight
	switch {
	// Anyone can wrap one field, or give it a stock description, so what lies inside it proves nothing.
	case e.own.same == 1 && e.hint != nameHint && !e.sameTitle:
		return e.exact() && e.sameText == 1 && (e.hint > noHint && weight < tellingWeight || len(e.t.usedAs) >= widelyUsed)
	case weight >= overridingWeight:
		return true
	case e.sameText > e.otherText:
		return e.stricter == 0 || weight >= distinctWeight
	case !e.exact():
		return false
	case e.otherText > 0:
		return weight >= tellingWeight && e.hint > noHint
	case e.hint == nameHint, e.hint == sourceHint && e.own.same > 2 && e.looser == 0:
		return true
	case e.hint > noHint:
		return weight >= tellingWeight
	}
	return weight >= distinctWeight && (e.own.weight > 2 || e.own.same == e.all.same)
}

// exact reports whether the object has all of the type's fields and requires the same ones. The generators of other
// languages write neither descriptions nor requirements.
func (e evidence) exact() bool {
	return e.own.missing == 0 && e.stricter == 0 && (e.looser == 0 || e.requiresNothing && e.otherText == 0)
}
