package kubetypes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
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
	slices.SortFunc(found, func(a, b evidence) int { return cmp.Or(byEvidence(a, b), byStanding(a.t, b.t)) })
	if best := found[0]; len(found) > 1 && byEvidence(best, found[1]) == 0 && best.sameText == 0 && best.all.weight < tellingWeight {
		return "" // small twins, and nothing to tell them apart
	}
	return found[0].t.name
}

// byEvidence puts the likelier type first.
func byEvidence(a, b evidence) int {
	return cmp.Or(
		cmp.Compare(a.all.foreign, b.all.foreign),
		cmp.Compare(b.sameText, a.sameText),
		cmp.Compare(b.hint, a.hint),
		cmp.Compare(a.all.missing, b.all.missing))
}

// byStanding puts first the type that is current, older and more used.
func byStanding(a, b *structType) int {
	return cmp.Or(cmp.Compare(b.last, a.last), cmp.Compare(a.first, b.first), cmp.Compare(len(b.usedAs), len(a.usedAs)), cmp.Compare(a.name, b.name))
}

// candidates lists the types that have nearly all of the object's keys.
func candidates(s *model.Schema) []*structType {
	var types []*structType
	for _, p := range s.Properties[:min(len(s.Properties), maxForeign+1)] {
		for _, t := range table().byField[p.Name] {
			if hasMostKeys(t, s) && !slices.Contains(types, t) && standsAlone(t) {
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
