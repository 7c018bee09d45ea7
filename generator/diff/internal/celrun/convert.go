package celrun

import (
	"encoding/base64"
	"maps"
	"slices"
	"time"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"

	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celfield"
)

// undecided stands for a value that the server may see differently. It spreads to any result that depends on it.
func undecided() ref.Val { return types.NewUnknown(0, nil) }

// convert gives a stored value as a rule sees it.
func convert(s *model.Schema, v any) ref.Val {
	s = s.Resolved()
	switch v := v.(type) {
	case string:
		return convertString(s, v)
	case int64:
		if s.Type == model.Number {
			return types.Double(v)
		}
	case []any:
		items := make([]ref.Val, len(v))
		for i, item := range v {
			items[i] = convert(shape.Item(s, i), item)
		}
		list := types.NewRefValList(types.DefaultTypeAdapter, items)
		if s.ListType == model.SetList || s.ListType == model.MapList {
			return unorderedList{list}
		}
		return list
	case map[string]any:
		return convertObject(s, v)
	}
	return types.DefaultTypeAdapter.NativeToValue(v)
}

func convertString(s *model.Schema, text string) ref.Val {
	var converted any
	var err error
	switch Kind(s) {
	case "duration":
		converted, err = time.ParseDuration(text)
	case "date":
		converted, err = time.Parse(time.DateOnly, text)
	case "date-time":
		converted, err = time.Parse(time.RFC3339, text)
	case "byte":
		converted, err = base64.URLEncoding.DecodeString(text)
	default:
		return types.String(text)
	}
	if err != nil {
		return undecided()
	}
	return types.DefaultTypeAdapter.NativeToValue(converted)
}

// Kind names what a rule sees a value of s as: its type, or the format that turns a string into something else.
func Kind(s *model.Schema) string {
	if s = s.Resolved(); s.Type == model.String && slices.Contains([]string{"duration", "date", "date-time", "byte"}, s.Format) {
		return s.Format
	}
	return string(s.Type)
}

func convertObject(s *model.Schema, object map[string]any) ref.Val {
	hasFields := len(s.Properties) > 0
	members := make(map[ref.Val]ref.Val, len(object))
	for key, member := range object {
		schema := shape.Member(s, key)
		if schema == nil || hasFields && member == nil {
			continue
		}
		converted := convert(schema, member)
		if hasFields {
			// A reserved word is reached both as it is and escaped.
			if celfield.IsReserved(key) {
				members[types.String(key)] = converted
			}
			key = celfield.Escape(key)
		}
		members[types.String(key)] = converted
	}
	return sortedMap{types.NewRefValMap(types.DefaultTypeAdapter, members), object}
}

// A sortedMap yields its keys in a fixed order, so that a rule gives the same result on every run.
type sortedMap struct {
	traits.Mapper
	object map[string]any
}

func (m sortedMap) Iterator() traits.Iterator {
	return types.NewStringList(types.DefaultTypeAdapter, slices.Sorted(maps.Keys(m.object))).Iterator()
}

func (m sortedMap) Equal(other ref.Val) ref.Val {
	if other, ok := other.(sortedMap); ok {
		return m.Mapper.Equal(other.Mapper)
	}
	return m.Mapper.Equal(other)
}

// An unorderedList is a set or map list, for which the server ignores order in comparisons and merges in sums.
type unorderedList struct{ traits.Lister }

func (l unorderedList) Add(ref.Val) ref.Val { return undecided() }

func (l unorderedList) Equal(other ref.Val) ref.Val {
	list, ok := other.(traits.Lister)
	if !ok || list.Size() != l.Size() {
		return types.False
	}
	for items := l.Iterator(); items.HasNext() == types.True; {
		if found := list.Contains(items.Next()); found != types.True {
			return found
		}
	}
	return types.True
}
