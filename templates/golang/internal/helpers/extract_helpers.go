package helpers

import (
	"encoding/json"
	"maps"
	"reflect"
	"strconv"
	"strings"
)

// A mergeTable holds what managed fields do not say: whether the owner of a list or an object owns what is in it.
// It maps a site, such as "PodSpec.containers" or "PodSpec.containers[]", to the name of the type there, and a site or
// a type to "atomic" or "granular". A list that it lacks is atomic, and an object granular.
type mergeTable map[string]string

// extractOwned adds to out, which names the object, the fields that a manager has applied.
func extractOwned[T any](object any, out *T, table mergeTable, kind, manager, subresource string) (*T, error) {
	stored, err := json.Marshal(object)
	if err != nil {
		return nil, err
	}
	var header struct {
		Metadata struct {
			ManagedFields []struct {
				Manager, Operation, Subresource string
				FieldsV1                        map[string]any
			}
		}
	}
	if err := json.Unmarshal(stored, &header); err != nil {
		return nil, err
	}
	var fields managedFields
	for _, entry := range header.Metadata.ManagedFields {
		if entry.Manager == manager && entry.Operation == "Apply" && entry.Subresource == subresource {
			fields.own = entry.FieldsV1
		} else {
			fields.others = append(fields.others, entry.FieldsV1)
		}
	}
	whole, _ := jsonTree(stored).(map[string]any)
	return out, decodeOwned(table.ownedMembers(kind, whole, fields), out)
}

// managedFields holds the field sets of one value: the manager's own, which is nil if it has none, and the others'.
type managedFields struct {
	own    map[string]any
	others []map[string]any
}

func (f managedFields) inside(element string) (inside managedFields) {
	inside.own, _ = f.own[element].(map[string]any)
	for _, other := range f.others {
		if set, _ := other[element].(map[string]any); len(set) > 0 {
			inside.others = append(inside.others, set)
		}
	}
	return inside
}

// decodeOwned fills out with the owned fields, and keeps the name and kind that it has.
func decodeOwned(owned map[string]any, out any) error {
	data, err := json.Marshal(out)
	if err != nil {
		return err
	}
	identity, _ := jsonTree(data).(map[string]any)
	metadata, _ := identity["metadata"].(map[string]any)
	ownedMetadata, _ := owned["metadata"].(map[string]any)
	maps.Copy(metadata, ownedMetadata)
	maps.Copy(owned, identity)
	if data, err = json.Marshal(owned); err != nil {
		return err
	}
	return json.Unmarshal(data, out)
}

// ownedPart gives what a set of managed fields covers of the value at a site.
func (t mergeTable) ownedPart(site string, value any, fields managedFields) any {
	if name := t[site]; name != "" && name != "atomic" && name != "granular" {
		site = name
	}
	switch value := value.(type) {
	case map[string]any:
		if t[site] != "atomic" {
			return t.ownedMembers(site, value, fields)
		}
	case []any:
		// The fake client knows no list type, and a list of which nobody owns an item comes from there.
		if len(fields.own) > 0 || t[site] == "granular" && len(fields.others) > 0 {
			return t.ownedItems(site, value, fields)
		}
	}
	return value
}

func (t mergeTable) ownedMembers(site string, object map[string]any, fields managedFields) map[string]any {
	owned := map[string]any{}
	for key, member := range object {
		if inside := fields.inside("f:" + key); inside.own != nil {
			step := "." + key
			if t[site+".*"] != "" {
				step = ".*"
			}
			owned[key] = t.ownedPart(site+step, member, inside)
		}
	}
	return owned
}

func (t mergeTable) ownedItems(site string, list []any, fields managedFields) []any {
	owned := []any{}
	for index, item := range list {
		for element := range fields.own {
			if !namesItem(element, index, item) {
				continue
			}
			// The owner of a granular item owns its keys at least, so an item with nothing listed is owned whole.
			if inside := fields.inside(element); len(inside.own) > 0 {
				item = t.ownedPart(site+"[]", item, inside)
			}
			owned = append(owned, item)
			break
		}
	}
	return owned
}

// namesItem reports whether an element of a field set means the item: by its keys, its value or its index.
func namesItem(element string, index int, item any) bool {
	switch by, text, _ := strings.Cut(element, ":"); by {
	case "k":
		object, _ := item.(map[string]any)
		keys, _ := jsonTree([]byte(text)).(map[string]any)
		for key, value := range keys {
			// A type of Kubernetes' own drops a key that is zero.
			if member, ok := object[key]; !reflect.DeepEqual(member, value) && (ok || value != "") {
				return false
			}
		}
		return true
	case "v":
		return reflect.DeepEqual(jsonTree([]byte(text)), item)
	case "i":
		return text == strconv.Itoa(index)
	}
	return false
}
