package helpers

import (
	"bytes"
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

// An objectLayout sorts the fields of a struct by their tags.
type objectLayout struct {
	fields []objectField
	// additional is the map for all other keys, if the struct has one.
	additional reflect.Value
	// nonObject is the field for a value of another type, if the struct has one.
	nonObject *json.RawMessage
}

func layoutOf(object reflect.Value) (layout objectLayout) {
	for i := range object.NumField() {
		tag, value := object.Type().Field(i).Tag, object.Field(i)
		requiredKey, isRequired := tag.Lookup("requiredKey")
		optionalKey, isOptional := tag.Lookup("optionalKey")
		switch key, options, _ := strings.Cut(tag.Get("json"), ","); {
		case isRequired || isOptional:
			layout.fields = append(layout.fields, objectField{requiredKey + optionalKey, isOptional, value})
		case tag.Get("nonObject") != "":
			layout.nonObject = value.Addr().Interface().(*json.RawMessage)
		case key == "-":
			layout.additional = value
		case key == "":
			layout.fields = append(layout.fields, layoutOf(value).fields...)
		default:
			layout.fields = append(layout.fields, objectField{key, options != "", value})
		}
	}
	return layout
}

// marshalObject writes the struct that in points to. A declared field wins over an additional property with its key.
func marshalObject(in any) ([]byte, error) {
	layout := layoutOf(reflect.ValueOf(in).Elem())
	if layout.nonObject != nil && *layout.nonObject != nil {
		return *layout.nonObject, nil
	}
	members := map[string]any{}
	if layout.additional.IsValid() {
		for key, value := range layout.additional.Seq2() {
			members[key.String()] = value.Interface()
		}
	}
	for _, field := range layout.fields {
		if !field.optional || !field.value.IsZero() {
			members[field.key] = field.value.Addr().Interface()
		}
	}
	return json.Marshal(members)
}

// unmarshalObject fills the struct that out points to. Unlike encoding/json, it tells keys apart by case.
func unmarshalObject(data []byte, out any) error {
	layout := layoutOf(reflect.ValueOf(out).Elem())
	if layout.nonObject != nil {
		if *layout.nonObject = nil; !bytes.HasPrefix(data, []byte("{")) {
			return layout.nonObject.UnmarshalJSON(data)
		}
	}
	var members map[string]json.RawMessage
	if err := json.Unmarshal(data, &members); err != nil {
		return err
	}
	for _, field := range layout.fields {
		if member, ok := members[field.key]; ok {
			if err := json.Unmarshal(member, field.value.Addr().Interface()); err != nil {
				return fmt.Errorf("%s: %w", field.key, err)
			}
			delete(members, field.key)
		}
	}
	if !layout.additional.IsValid() {
		return nil
	}
	layout.additional.SetZero()
	if len(members) == 0 {
		return nil
	}
	rest, err := json.Marshal(members)
	if err != nil {
		return err
	}
	return json.Unmarshal(rest, layout.additional.Addr().Interface())
}
