package instance

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
)

func (c *check) list(s *model.Schema, items []any) {
	c.size(s, model.Array, len(items))
	var contained tally
	for i, item := range items {
		switch {
		case i < len(s.PrefixItems) || s.Items != nil:
			c.value(shape.Item(s, i), item)
		case s.UnevaluatedItems != nil:
			c.unevaluated(s, s.UnevaluatedItems, item)
		}
		if s.Contains != nil {
			contained.add(c.try(s.Contains, item))
		}
	}
	if s.Contains != nil {
		ok, certain := contained.between(*cmp.Or(s.MinContains, new(int64(1))), *cmp.Or(s.MaxContains, new(int64(math.MaxInt64))))
		c.expect(s, ok, certain)
	}
	if s.UniqueItems || s.ListType == model.SetList || s.ListType == model.MapList {
		seen := map[string]bool{}
		for _, item := range items {
			identity := jsonvalue.Text(identity(s, item))
			c.require(s, !seen[identity])
			seen[identity] = true
		}
	}
}

// identity gives what no two items of a list may share.
func identity(s *model.Schema, item any) any {
	object, isObject := item.(map[string]any)
	if s.ListType != model.MapList || !isObject {
		return item
	}
	keys := map[string]any{}
	for _, key := range s.ListMapKeys {
		if member, present := object[key]; present {
			keys[key] = member
		}
	}
	return keys
}

// unevaluated checks a member that s does not describe itself. One of its combinators may, which is not followed.
func (c *check) unevaluated(s, rest *model.Schema, member any) {
	alone := len(s.AllOf)+len(s.AnyOf)+len(s.OneOf)+len(s.DependentSchemas) == 0 && s.If == nil && s.Contains == nil
	valid, certain := c.try(rest, member)
	c.expect(s, valid, certain && (valid || alone))
}

func (c *check) object(s *model.Schema, object map[string]any) {
	c.size(s, model.Object, len(object))
	if !c.spend(len(s.Required) / 4) {
		return
	}
	requireKeys := func(keys []string) {
		for _, key := range keys {
			_, present := object[key]
			c.require(s, present)
		}
	}
	requireKeys(s.Required)
	for _, key := range slices.Sorted(maps.Keys(object)) {
		c.member(s, key, object[key])
		requireKeys(s.DependentRequired[key])
	}
	for _, dependent := range s.DependentSchemas {
		if _, present := object[dependent.Name]; present {
			c.value(dependent.Schema, object)
		}
	}
}

func (c *check) member(s *model.Schema, key string, member any) {
	if s.PropertyNames != nil {
		c.value(s.PropertyNames, key)
	}
	declared := s.Property(key)
	described := declared != nil
	if described {
		c.value(declared, member)
	}
	for _, p := range s.PatternProperties {
		switch matches, certain := match(p.Name, key); {
		case !certain:
			c.doubt(s)
			return
		case matches:
			described = true
			c.value(p.Schema, member)
		}
	}
	switch {
	case described:
	case s.AdditionalProperties != nil:
		c.value(s.AdditionalProperties, member)
	case s.UnevaluatedProperties != nil:
		c.unevaluated(s, s.UnevaluatedProperties, member)
	default:
		c.require(s, !s.Closed)
	}
}
