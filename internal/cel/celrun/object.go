package celrun

import (
	"maps"
	"reflect"
	"slices"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
	"github.com/crdbind/crdbind/internal/cel/celfield"
)

// An object is a JSON object: one with fields, whose names are escaped and whose nulls count as absent, or a map.
type object struct {
	schema  *model.Schema
	members map[string]any
}

func (o *object) hasFields() bool { return len(o.schema.Properties) > 0 || o.schema.EmbeddedResource }

func (o *object) schemaOf(key string) *model.Schema {
	if o.hasFields() {
		return celcheck.Field(o.schema, key)
	}
	return celcheck.Values(o.schema)
}

func (o *object) Find(key ref.Val) (ref.Val, bool) {
	text, isText := key.(types.String)
	if !isText {
		return types.MaybeNoSuchOverloadErr(key), true
	}
	name := string(text)
	if o.hasFields() {
		name = celfield.Unescape(name)
	}
	member, present := o.members[name]
	if !present || member == nil && o.hasFields() {
		return nil, false
	}
	if s := o.schemaOf(name); s != nil {
		return convert(s, member), true
	}
	return nil, false
}

func (o *object) Get(key ref.Val) ref.Val {
	if member, found := o.Find(key); found {
		return member
	}
	return types.ValOrErr(key, "no such key: %v", key)
}

func (o *object) Contains(key ref.Val) ref.Val {
	member, found := o.Find(key)
	if found && types.IsError(member) {
		return member
	}
	return types.Bool(found)
}

func (o *object) Iterator() traits.Iterator {
	keys := slices.Sorted(maps.Keys(o.members))
	for i, key := range keys {
		if o.hasFields() && celfield.Readable(key) {
			keys[i] = celfield.Escape(key)
		}
	}
	return types.NewStringList(types.DefaultTypeAdapter, keys).Iterator()
}

// Equal also compares what rules cannot see, but only under the keys that both sides have.
func (o *object) Equal(other ref.Val) ref.Val {
	mapper, isMap := other.(traits.Mapper)
	if !isMap {
		return types.MaybeNoSuchOverloadErr(other)
	}
	if o.Size() != mapper.Size() {
		return types.False
	}
	var failure ref.Val = types.True
	for key := range o.members {
		if equal := o.equalAt(key, mapper); equal == types.False {
			return equal
		} else if equal != types.True {
			failure = equal
		}
	}
	return failure
}

func (o *object) equalAt(key string, other traits.Mapper) ref.Val {
	if o.schemaOf(key) == nil {
		stored, isStored := other.(*object)
		if !isStored {
			return types.MaybeNoSuchOverloadErr(other)
		}
		theirs, present := stored.members[key]
		return types.Bool(!present || reflect.DeepEqual(o.members[key], theirs))
	}
	ours, found := o.Find(types.String(key))
	theirs, present := other.Find(types.String(key))
	if !found || !present {
		return types.Bool(found == present)
	}
	return ours.Equal(theirs)
}

func (o *object) Size() ref.Val  { return types.Int(len(o.members)) }
func (o *object) Type() ref.Type { return types.MapType }
func (o *object) Value() any     { return o.members }

func (o *object) ConvertToNative(to reflect.Type) (any, error) {
	if to.Kind() == reflect.Map {
		return o.members, nil
	}
	return nil, cannotBecome(to)
}

func (o *object) ConvertToType(to ref.Type) ref.Val {
	switch to {
	case types.MapType:
		return o
	case types.TypeType:
		return types.MapType
	}
	return types.WrapErr(cannotBecome(to))
}
