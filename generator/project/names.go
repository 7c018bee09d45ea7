package project

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
)

// A nameChange is one line of what an update does to the generated names.
type nameChange struct {
	pkg, name string
	// old and new say what the name stands for. One is empty on the side that lacks it.
	old, new string
}

func (c nameChange) effect() effect {
	switch {
	case c.new == "":
		return removed
	case c.old == "":
		return added
	}
	return changed
}

// The effects are ordered by how likely they are to break a user's code.
type effect int

const (
	removed effect = iota
	changed
	added
)

// compareNames finds the types that come, go or split in the names of the lock, which is always at hand. What
// changed inside a type needs the earlier output, which may be nil.
func compareNames(locked generator.Names, before, after *generator.Output) []nameChange {
	var all []nameChange
	was, now := byPackage(locked), byPackage(after.Names)
	for _, pkg := range keysOfBoth(was, now) {
		all = append(all, compareSites(pkg, was[pkg], now[pkg])...)
	}
	if before != nil {
		earlier, later := typesByName(before.Model), typesByName(after.Model)
		for key, was := range earlier {
			if now := later[key]; now != nil {
				all = append(all, compareType(key, was, now)...)
			}
		}
	}
	sortNameChanges(all)
	return all
}

// byPackage drops the edition from the keys of names. Of a package that has names in two, it keeps the first's.
func byPackage(names generator.Names) generator.Names {
	plain := generator.Names{}
	for _, key := range slices.Backward(slices.Sorted(maps.Keys(names))) {
		pkg, _, _ := strings.Cut(key, " ")
		plain[pkg] = names[key]
	}
	return plain
}

func compareSites(pkg string, before, after map[string][]string) []nameChange {
	namesAt := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(after)) {
		for _, site := range after[name] {
			namesAt[site] = append(namesAt[site], name)
		}
	}
	var all []nameChange
	for _, name := range keysOfBoth(before, after) {
		if _, existed := before[name]; !existed {
			all = append(all, nameChange{pkg, name, "", "type"})
		} else if _, exists := after[name]; !exists {
			all = append(all, nameChange{pkg, name, "type", ""})
		}
		for _, site := range before[name] {
			if now := namesAt[site]; len(now) > 0 && !slices.Contains(now, name) {
				all = append(all, nameChange{pkg, site, name, now[0]})
			}
		}
	}
	return all
}

type typeKey struct{ pkg, name string }

func typesByName(m *model.Model) map[typeKey]*model.Type {
	types := map[typeKey]*model.Type{}
	for _, p := range m.Packages {
		for _, t := range p.Types {
			types[typeKey{p.Path, t.Name}] = t
			for _, alias := range t.Aliases {
				types[typeKey{p.Path, alias}] = t
			}
		}
	}
	return types
}

func compareType(key typeKey, before, after *model.Type) []nameChange {
	var all []nameChange
	if before.Name != key.name {
		return nil // It was an alias, whose type is compared under its own name.
	}
	if after.Name != key.name {
		all = append(all, nameChange{key.pkg, key.name, "type", "alias of " + after.Name})
	}
	earlier, later := members(before), members(after)
	for _, member := range keysOfBoth(earlier, later) {
		was, existed := earlier[member]
		now, exists := later[member]
		switch name := key.name + member; {
		case !existed:
			all = append(all, nameChange{key.pkg, name, "", now.named})
		case !exists:
			all = append(all, nameChange{key.pkg, name, was.named, ""})
		case was.unnamed != now.unnamed:
			all = append(all, nameChange{key.pkg, name, was.named, now.named})
		}
	}
	return all
}

// A memberType is a type in words, with and without the names in it: compareSites reports a change of those.
type memberType struct{ named, unnamed string }

// members describes a type itself under "", and its fields and enum members under what follows its name.
func members(t *model.Type) map[string]memberType {
	describe := func(prefix string, s *model.Schema) memberType {
		return memberType{prefix + typeInWords(s, true), prefix + typeInWords(s, false)}
	}
	all := map[string]memberType{"": describe("", t.Schema)}
	for _, p := range t.Schema.Properties {
		prefix := "optional "
		if t.Schema.Requires(p.Name) {
			prefix = ""
		}
		all["."+p.Name] = describe(prefix, p.Schema)
	}
	for _, member := range t.Schema.Enum {
		all[" = "+jsonvalue.Text(member)] = memberType{named: "value"}
	}
	return all
}

func typeInWords(s *model.Schema, withNames bool) string {
	if s == nil {
		return "any"
	}
	var text string
	switch form := s.Form(); {
	case s.Ref != nil && withNames:
		text = s.Ref.Name
	case s.Ref != nil:
		text = "named"
	case form == model.ListForm:
		text = "[]" + typeInWords(s.Items, withNames)
	case form == model.MapForm:
		text = "map[string]" + typeInWords(s.AdditionalProperties, withNames)
	case form == model.IntOrStringForm:
		text = "int-or-string"
	case form == model.UnionForm:
		text = "union"
	default:
		text = strings.TrimSuffix(cmp.Or(string(s.Type), "any")+"/"+s.Format, "/")
	}
	if s.Nullable {
		text += " or null"
	}
	return text
}

func keysOfBoth[V any](a, b map[string]V) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b)))))
}
