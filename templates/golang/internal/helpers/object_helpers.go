package helpers

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
)

// An objectField is a struct field and its key. A key that a json tag cannot spell is in a requiredKey or optionalKey tag.
type objectField struct {
	key      string
	optional bool
	value    reflect.Value
}

// objectFields lists the fields of a struct that have a key, and gives the map for all other keys if there is one.
func objectFields(object reflect.Value) (fields []objectField, additional reflect.Value) {
	for i := range object.NumField() {
		tag, value := object.Type().Field(i).Tag, object.Field(i)
		if key, ok := tag.Lookup("requiredKey"); ok {
			fields = append(fields, objectField{key, false, value})
		} else if key, ok := tag.Lookup("optionalKey"); ok {
			fields = append(fields, objectField{key, true, value})
		} else if key, options, _ := strings.Cut(tag.Get("json"), ","); key == "" {
			inline, _ := objectFields(value)
			fields = append(fields, inline...)
		} else if key == "-" {
			additional = value
		} else {
			fields = append(fields, objectField{key, options != "", value})
		}
	}
	return fields, additional
}

// marshalObject writes the struct that in points to. A declared field wins over an additional property with its key.
func marshalObject(in any) ([]byte, error) {
	fields, additional := objectFields(reflect.ValueOf(in).Elem())
	members := map[string]any{}
	if additional.IsValid() {
		for key, value := range additional.Seq2() {
			members[key.String()] = value.Interface()
		}
	}
	for _, field := range fields {
		if !field.optional || !field.value.IsZero() {
			members[field.key] = field.value.Addr().Interface()
		}
	}
	return json.Marshal(members)
}

// unmarshalObject fills the struct that out points to. Unlike encoding/json, it tells keys apart by case.
func unmarshalObject(data []byte, out any) error {
	var members map[string]json.RawMessage
	if err := json.Unmarshal(data, &members); err != nil {
		return err
	}
	fields, additional := objectFields(reflect.ValueOf(out).Elem())
	for _, field := range fields {
		if member, ok := members[field.key]; ok {
			if err := json.Unmarshal(member, field.value.Addr().Interface()); err != nil {
				return fmt.Errorf("%s: %w", field.key, err)
			}
			delete(members, field.key)
		}
	}
	if !additional.IsValid() {
		return nil
	}
	additional.SetZero()
	if len(members) == 0 {
		return nil
	}
	rest, err := json.Marshal(members)
	if err != nil {
		return err
	}
	return json.Unmarshal(rest, additional.Addr().Interface())
}
