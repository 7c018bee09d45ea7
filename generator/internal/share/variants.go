package share

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/words"
)

// labelVariants says what sets each variant of a union apart, in a way that outlasts a reordering.
func labelVariants(union *model.Schema, edition words.Edition) []string {
	// A variant is cleared here once its tag has labelled it.
	variants := slices.Clone(union.Variants())
	labels := make([]string, len(variants))
	if d := cmp.Or(union.Discriminator, union.Hint); d != nil {
		for i, values := range d.Values[:min(len(d.Values), len(labels))] {
			if len(values) > 0 {
				labels[i], variants[i] = values[0], nil
			}
		}
	}
	if edition >= 2 {
		labelByDifference(variants, labels)
		return labels
	}
	for i, v := range variants {
		if v != nil {
			labels[i] = firstEditionLabel(v)
		}
	}
	return labels
}

func firstEditionLabel(v *model.Schema) string {
	if v.Title != "" {
		return v.Title
	}
	if tags := constants(v); tags != nil {
		return tags[0]
	}
	switch {
	case len(v.Enum) > 0:
		return "enum"
	case len(v.Required) > 0:
		return v.Required[0]
	case len(v.Properties) > 0:
		return v.Properties[0].Name
	}
	return cmp.Or(string(v.Type), "variant")
}

// constants lists the values of the properties that have only one.
func constants(s *model.Schema) (all []string) {
	for _, p := range s.Properties {
		if members := p.Schema.Resolved().Enum; len(members) == 1 {
			all = append(all, fmt.Sprint(members[0]))
		}
	}
	return all
}

// traits list what could set a variant apart, best first.
var traits = []func(*model.Schema) []string{
	func(v *model.Schema) []string {
		if v.Ref != nil {
			return []string{v.Ref.Name}
		}
		return []string{shortTitle(v)}
	},
	func(v *model.Schema) []string { return []string{formLabel(v)} },
	func(v *model.Schema) []string { return constants(v.Resolved()) },
	func(v *model.Schema) []string { return v.Resolved().Required },
	func(v *model.Schema) []string { return memberNames(v.Resolved()) },
}

// labelByDifference gives each variant that is not nil the first of its traits that no other has.
func labelByDifference(variants []*model.Schema, labels []string) {
	taken := map[string]bool{"": true}
	for _, label := range labels {
		taken[label] = true
	}
	for _, trait := range traits {
		uses := map[string]int{}
		for _, v := range variants {
			if v != nil {
				for _, label := range trait(v) {
					uses[label]++
				}
			}
		}
		for i, v := range variants {
			if v == nil || labels[i] != "" {
				continue
			}
			own := trait(v)
			if at := slices.IndexFunc(own, func(label string) bool { return uses[label] == 1 && !taken[label] }); at >= 0 {
				labels[i], taken[own[at]] = own[at], true
			}
		}
	}
	for i, v := range variants {
		if v != nil && labels[i] == "" {
			labels[i] = formLabel(v)
		}
	}
}

// shortTitle gives a schema's title, unless that is a sentence.
func shortTitle(s *model.Schema) string {
	const mostWords = 5
	if count := len(second.Split(s.Title)); count == 0 || count > mostWords {
		return ""
	}
	return s.Title
}

func formLabel(v *model.Schema) string {
	switch form := v.Form(); {
	case form == model.StructForm:
		return "object"
	case form == model.MapForm:
		return "map"
	case form == model.TupleForm:
		return "tuple"
	case form == model.UnionForm:
		return "union"
	case len(v.Resolved().Enum) > 0:
		return "enum"
	}
	return cmp.Or(string(v.Resolved().Type), "value")
}

// memberNames lists an object's properties, or an enum's members.
func memberNames(s *model.Schema) (all []string) {
	for _, p := range s.Properties {
		all = append(all, p.Name)
	}
	for _, member := range s.Enum {
		all = append(all, fmt.Sprint(member))
	}
	slices.Sort(all)
	return all
}
