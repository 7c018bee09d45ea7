package admission

import (
	"reflect"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
	"github.com/crdbind/crdbind/internal/jsonvalue"
)

// A correlation pairs a value with the stored one that it replaces. Nil stands for a value that has no partner: all on
// a create, a new field, or an item of a list that has no keys.
type correlation struct {
	schema     *model.Schema
	old, value any
	isRoot     bool
	// holdsSystemFields marks the root's metadata, where the server keeps fields that no schema describes.
	holdsSystemFields bool

	oldItems *itemsByKey
	equal    *bool
}

func (c *correlation) key(key string) *correlation {
	if c == nil || c.isRoot && (key == "apiVersion" || key == "kind") {
		return nil
	}
	oldObject, _ := c.old.(map[string]any)
	object, _ := c.value.(map[string]any)
	old, wasPresent := oldObject[key]
	value, present := object[key]
	schema := c.schema.Property(key)
	if schema == nil {
		schema = celcheck.Values(c.schema)
	}
	if !wasPresent || !present || schema == nil {
		return nil
	}
	return &correlation{schema: schema, old: old, value: value, holdsSystemFields: c.isRoot && key == "metadata"}
}

func (c *correlation) index(i int) *correlation {
	if c == nil {
		return nil
	}
	s := c.schema.Resolved()
	if c.oldItems == nil {
		c.oldItems = indexItems(s, c.old)
	}
	item := c.value.([]any)[i]
	if old := c.oldItems.partner(item); old != nil && s.Items != nil {
		return &correlation{schema: s.Items, old: old, value: item}
	}
	return nil
}

// unchanged reports whether ratcheting applies. A value that holds a key with no schema always counts as changed.
func (c *correlation) unchanged() bool {
	if c == nil || c.isRoot || c.holdsSystemFields {
		return false
	}
	if c.equal == nil {
		c.equal = new(c.compare())
	}
	return *c.equal
}

func (c *correlation) compare() bool {
	switch value := c.value.(type) {
	case map[string]any:
		if old, isObject := c.old.(map[string]any); !isObject || len(old) != len(value) {
			return false
		}
		for key := range value {
			if !c.key(key).unchanged() {
				return false
			}
		}
		return true
	case []any:
		if old, isList := c.old.([]any); !isList || len(old) != len(value) {
			return false
		}
		if c.schema.Resolved().ListType != model.MapList {
			break
		}
		for i := range value {
			if !c.index(i).unchanged() {
				return false
			}
		}
		return true
	}
	return reflect.DeepEqual(c.old, c.value)
}

// itemsByKey finds the items of a list of type map. Of those with the same keys, the first counts.
type itemsByKey struct {
	list  *model.Schema
	items map[string]any
}

func indexItems(list *model.Schema, value any) *itemsByKey {
	index := &itemsByKey{list: list}
	if items, _ := value.([]any); list.ListType == model.MapList && len(items) > 0 {
		index.items = make(map[string]any, len(items))
		for _, item := range items {
			if key, ok := index.keyOf(item); ok && index.items[key] == nil {
				index.items[key] = item
			}
		}
	}
	return index
}

func (x *itemsByKey) keyOf(item any) (string, bool) {
	object, _ := item.(map[string]any)
	parts := make([]any, len(x.list.ListMapKeys))
	for i, key := range x.list.ListMapKeys {
		if parts[i] = object[key]; parts[i] == nil || jsonvalue.IsComposite(parts[i]) {
			return "", false
		}
	}
	return jsonvalue.Text(parts), len(parts) > 0
}

func (x *itemsByKey) partner(item any) any {
	if x.items == nil {
		return nil
	}
	key, _ := x.keyOf(item)
	return x.items[key]
}
