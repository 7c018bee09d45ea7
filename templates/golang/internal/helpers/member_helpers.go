package helpers

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// decodeMember is json.Unmarshal, with the index or key of a list's or a map's element in the path of its error.
func decodeMember(data []byte, out reflect.Value) error {
	_, hasMethod := out.Addr().Interface().(json.Unmarshaler)
	var items []json.RawMessage
	var entries map[string]json.RawMessage
	switch {
	case hasMethod:
	case out.Kind() == reflect.Slice && json.Unmarshal(data, &items) == nil && items != nil:
		out.Set(reflect.MakeSlice(out.Type(), len(items), len(items)))
		for i, item := range items {
			if err := decodeMember(item, out.Index(i)); err != nil {
				return errorAtIndex(i, err)
			}
		}
		return nil
	case out.Kind() == reflect.Map && json.Unmarshal(data, &entries) == nil && entries != nil:
		return decodeEntries(out.Type(), entries, out)
	}
	return json.Unmarshal(data, out.Addr().Interface())
}

// decodeEntries adds entries to the map out, which is or belongs to a value of the type holder.
func decodeEntries(holder reflect.Type, entries map[string]json.RawMessage, out reflect.Value) error {
	if out.IsNil() {
		out.Set(reflect.MakeMapWithSize(out.Type(), len(entries)))
	}
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		value := reflect.New(out.Type().Elem()).Elem()
		if err := decodeMember(entries[key], value); err != nil {
			return errorAt(holder, key, err)
		}
		out.SetMapIndex(reflect.ValueOf(key), value)
	}
	return nil
}

func errorAtIndex(index int, err error) error {
	return errorAt(nil, "["+strconv.Itoa(index)+"]", err)
}

// errorAt puts a step before the path of an error. encoding/json does the same for the structs that it decodes.
func errorAt(holder reflect.Type, step string, err error) error {
	var mismatch *json.UnmarshalTypeError
	if !errors.As(err, &mismatch) {
		return fmt.Errorf("%s: %w", step, err)
	}
	if mismatch.Field != "" && !strings.HasPrefix(mismatch.Field, "[") {
		step += "."
	}
	mismatch.Struct, mismatch.Field = "", step+mismatch.Field
	if holder != nil {
		mismatch.Struct = holder.Name()
	}
	return mismatch
}
