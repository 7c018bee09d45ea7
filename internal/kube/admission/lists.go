package admission

import (
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
	"github.com/crdbind/crdbind/internal/kube/field"
)

// repeatedItems checks every list of type set or map in a value.
func repeatedItems(root *model.Schema, value any) (errs field.Errors) {
	walk(root, value, nil, func(s *model.Schema, value any, at *field.Path) {
		if items, isList := value.([]any); isList && (s.ListType == model.SetList || s.ListType == model.MapList) {
			errs = append(errs, repeatsIn(s, items, at)...)
		}
	})
	return errs
}

// repeatsIn reports the second use of each identity, and no later one.
func repeatsIn(s *model.Schema, items []any, at *field.Path) (errs field.Errors) {
	const reported = -1
	first := map[string]int{}
	for i, item := range items {
		identity := item
		if s.ListType == model.MapList {
			object, isObject := item.(map[string]any)
			if !isObject && item != nil {
				return field.Errors{failure(s, at.Index(i), field.Invalid, "must be an object, as the list has keys")}
			}
			identity = keysOf(s, object)
		}
		if len(items) == 1 {
			break
		}
		text := jsonvalue.Text(identity)
		if earlier, seen := first[text]; !seen {
			first[text] = i
		} else if earlier != reported {
			first[text] = reported
			errs = append(errs, failure(s, at.Index(i), field.Duplicate, "repeats item %d, %s, which this list forbids", earlier, abridged(text)))
		}
	}
	return errs
}

func keysOf(list *model.Schema, item map[string]any) map[string]any {
	keys := make(map[string]any, len(list.ListMapKeys))
	for _, key := range list.ListMapKeys {
		if member, present := item[key]; present {
			keys[key] = member
		}
	}
	return keys
}

func abridged(json string) string {
	const longest = 100
	if len(json) > longest {
		return "with the same value"
	}
	return json
}
