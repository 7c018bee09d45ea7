package helpers

import (
	"encoding/json"
	"fmt"
	"reflect"
)

// marshalTuple writes the fields of the struct that in points to as an array, without the optional ones that end it unset.
func marshalTuple(in any) ([]byte, error) {
	tuple := reflect.ValueOf(in).Elem()
	items, length := []any{}, 0
	for i := range tuple.NumField() {
		field, role := tuple.Field(i), tuple.Type().Field(i).Tag.Get("tuple")
		if role == "rest" {
			for _, item := range field.Seq2() {
				items = append(items, item.Addr().Interface())
				length = len(items)
			}
			break
		}
		items = append(items, field.Addr().Interface())
		if role != "optional" || !field.IsZero() {
			length = len(items)
		}
	}
	return json.Marshal(items[:length])
}

// unmarshalTuple fills the fields of the struct that out points to from an array.
func unmarshalTuple(data []byte, out any) error {
	var items []json.RawMessage
	if err := json.Unmarshal(data, &items); err != nil {
		return err
	}
	tuple := reflect.ValueOf(out).Elem()
	tuple.SetZero()
	for i, item := range items {
		at := min(i, tuple.NumField()-1)
		field := tuple.Field(at)
		if tuple.Type().Field(at).Tag.Get("tuple") == "rest" {
			field.Set(reflect.Append(field, reflect.Zero(field.Type().Elem())))
			field = field.Index(field.Len() - 1)
		} else if i > at {
			return fmt.Errorf("%s takes at most %d items", tuple.Type().Name(), tuple.NumField())
		}
		if err := decodeMember(item, field); err != nil {
			return errorAtIndex(i, err)
		}
	}
	return nil
}
