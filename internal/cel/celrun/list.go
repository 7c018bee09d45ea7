package celrun

import (
	"fmt"
	"slices"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celfield"
	"github.com/crdbind/crdbind/internal/cel/cellib"
)

// A list is a JSON array. One of type set or map is equal to another in any order, and + merges into it.
type list struct {
	traits.Lister
	schema *model.Schema
}

// itemsOf converts the items of a list as they are read.
type itemsOf struct{ schema *model.Schema }

func (i itemsOf) NativeToValue(item any) ref.Val { return convert(i.schema, item) }

func newList(s *model.Schema, items []any) ref.Val {
	return list{types.NewDynamicList(itemsOf{s.Items}, items), s}
}

// Value gives converted items, so that they keep their types in a slice or a reversal, which cel-go makes from it.
func (l list) Value() any { return slices.Collect(cellib.Members(l)) }

func (l list) unordered() bool {
	return l.schema.ListType == model.SetList || l.schema.ListType == model.MapList
}

// identities gives what tells the items of an unordered list apart, or an error.
func (l list) identities(items []ref.Val) ([]string, ref.Val) {
	identities := make([]string, len(items))
	for i, item := range items {
		mapper, isMap := item.(traits.Mapper)
		if _, isList := item.(traits.Lister); l.schema.ListType == model.SetList {
			if isList || isMap {
				return nil, types.NewErr("only sets of scalars can be compared or joined")
			}
			identities[i] = fmt.Sprintf("%T %v", item, item.Value())
			if types.IsError(item) {
				identities[i] = fmt.Sprint("the error at ", i) // an item of the wrong type equals no other
			}
			continue
		}
		for _, key := range l.schema.ListMapKeys {
			var part any
			if isMap {
				if member, found := mapper.Find(types.String(celfield.Escape(key))); found {
					part = member.Value()
				}
			}
			identities[i] += fmt.Sprintf("%#v,", part)
		}
	}
	return identities, nil
}

func (l list) Equal(other ref.Val) ref.Val {
	lister, isList := other.(traits.Lister)
	if !isList {
		return types.MaybeNoSuchOverloadErr(other)
	}
	if l.Size() != lister.Size() {
		return types.False
	}
	ours, theirs := slices.Collect(cellib.Members(l)), slices.Collect(cellib.Members(lister))
	if l.unordered() {
		return l.equalInAnyOrder(ours, theirs)
	}
	for i, item := range ours {
		if equal := item.Equal(theirs[i]); equal != types.True {
			return equal
		}
	}
	return types.True
}

func (l list) equalInAnyOrder(ours, theirs []ref.Val) ref.Val {
	identities, err := l.identities(slices.Concat(ours, theirs))
	if err != nil {
		return err
	}
	known, matched := map[string]ref.Val{}, map[string]bool{}
	for i, item := range ours {
		known[identities[i]] = item
	}
	for i, identity := range identities[len(ours):] {
		if known[identity] == nil {
			return types.False
		}
		if l.schema.ListType == model.MapList {
			if equal := known[identity].Equal(theirs[i]); equal != types.True {
				return equal
			}
		}
		matched[identity] = true
	}
	return types.Bool(len(matched) == len(known))
}

func (l list) Add(other ref.Val) ref.Val {
	lister, isList := other.(traits.Lister)
	if !isList {
		return types.MaybeNoSuchOverloadErr(other)
	}
	ours, theirs := slices.Collect(cellib.Members(l)), slices.Collect(cellib.Members(lister))
	if !l.unordered() {
		return types.NewRefValList(types.DefaultTypeAdapter, append(ours, theirs...))
	}
	identities, err := l.identities(slices.Concat(ours, theirs))
	if err != nil {
		return err
	}
	indexes := map[string]int{}
	for i := range ours {
		indexes[identities[i]] = i
	}
	for i, identity := range identities[len(ours):] {
		if at, known := indexes[identity]; known {
			ours[at] = theirs[i]
			continue
		}
		// The server merges repeats within the right side only for a set.
		if l.schema.ListType == model.SetList {
			indexes[identity] = len(ours)
		}
		ours = append(ours, theirs[i])
	}
	return list{types.NewRefValList(types.DefaultTypeAdapter, ours), l.schema}
}

func (l list) Contains(sought ref.Val) ref.Val {
	var outcome ref.Val = types.False
	for item := range cellib.Members(l) {
		if equal := item.Equal(sought); equal == types.True {
			return equal
		} else if outcome == types.False {
			outcome = equal
		}
	}
	return outcome
}
