// Package meta reads and checks an object's metadata as the API server does, whatever a schema says of it.
package meta

import (
	"maps"
	"slices"
	"time"

	"github.com/crdbind/crdbind/internal/kube/field"
)

// Decode gives metadata as the server writes it back: without unknown fields, nulls and empty values.
// The errors are of type [field.Unknown], or [field.BadRequest] for a value of the wrong type, which is left out.
func Decode(metadata any, at *field.Path) (map[string]any, field.Errors) {
	var errs field.Errors
	return objectMeta(metadata, at, &errs).(map[string]any), errs
}

// A decoder gives a value as its Go type would hold it. A null leaves the type's zero value.
type decoder func(value any, at *field.Path, errs *field.Errors) any

var objectMeta = record(map[string]decoder{
	"name": text, "generateName": text, "namespace": text, "selfLink": text, "uid": text, "resourceVersion": text,
	"generation": whole, "creationTimestamp": timestamp, "deletionTimestamp": timestamp, "deletionGracePeriodSeconds": whole,
	"labels": texts, "annotations": texts, "finalizers": list(text),
	"ownerReferences": list(record(map[string]decoder{
		"apiVersion": text, "kind": text, "name": text, "uid": text, "controller": flag, "blockOwnerDeletion": flag,
	})),
	"managedFields": list(record(map[string]decoder{
		"manager": text, "operation": text, "apiVersion": text, "time": timestamp, "fieldsType": text, "subresource": text,
		"fieldsV1": func(value any, _ *field.Path, _ *field.Errors) any { return value },
	})),
})

func expect[T any](value any, what string, at *field.Path, errs *field.Errors) (T, bool) {
	typed, ok := value.(T)
	if !ok && value != nil {
		errs.Addf(at, field.BadRequest, "must be %s, not %s", what, field.Describe(value))
	}
	return typed, ok
}

func text(value any, at *field.Path, errs *field.Errors) any {
	if _, ok := value.(string); ok {
		return value
	}
	if value != nil {
		errs.Addf(at, field.BadRequest, "%s", field.NotAString(value))
	}
	return ""
}

func whole(value any, at *field.Path, errs *field.Errors) any {
	if _, ok := expect[int64](value, "a whole number", at, errs); !ok {
		return nil
	}
	return value
}

func flag(value any, at *field.Path, errs *field.Errors) any {
	if _, ok := expect[bool](value, "true or false", at, errs); !ok {
		return nil
	}
	return value
}

func timestamp(value any, at *field.Path, errs *field.Errors) any {
	written, _ := value.(string)
	t, err := time.Parse(time.RFC3339, written)
	if err != nil && value != nil {
		errs.Addf(at, field.BadRequest, "must be a time such as 2024-01-01T00:00:00Z, not %s", field.Describe(value))
	}
	if t.IsZero() {
		return nil
	}
	return t.UTC().Format(time.RFC3339)
}

func texts(value any, at *field.Path, errs *field.Errors) any {
	entries, _ := expect[map[string]any](value, "an object", at, errs)
	if len(entries) == 0 {
		return nil
	}
	decoded := make(map[string]any, len(entries))
	for key, entry := range entries {
		decoded[key] = text(entry, at.Key(key), errs)
	}
	return decoded
}

func list(item decoder) decoder {
	return func(value any, at *field.Path, errs *field.Errors) any {
		items, _ := expect[[]any](value, "a list", at, errs)
		if len(items) == 0 {
			return nil
		}
		decoded := make([]any, len(items))
		for i, member := range items {
			decoded[i] = item(member, at.Index(i), errs)
		}
		return decoded
	}
}

func record(fields map[string]decoder) decoder {
	return func(value any, at *field.Path, errs *field.Errors) any {
		object, _ := expect[map[string]any](value, "an object", at, errs)
		decoded := make(map[string]any, len(object))
		for key, member := range object {
			if decode := fields[key]; decode == nil {
				*errs = append(*errs, field.UnknownField(at, key, slices.Sorted(maps.Keys(fields))))
			} else if member = decode(member, at.Child(key), errs); member != nil && member != "" {
				decoded[key] = member
			}
		}
		return decoded
	}
}
