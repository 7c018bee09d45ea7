package helpers

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
)

// An objectField is a struct field and its key. A key that a json tag cannot spell is in a requiredKey or optionalKey tag.
type objectField struct {
	key      string
	optional bool
	value    reflect.Value
	// omitZero and keepZero point to the flag that says whether a zero value is written, if the struct has one.
	omitZero, keepZero *bool
}

func (f objectField) writesZero() bool {
	return !f.optional || f.omitZero != nil && !*f.omitZero || f.keepZero != nil && *f.keepZero
}

// An objectLayout sorts the fields of a struct by their tags.
type objectLayout struct {
	fields []objectField
	// additional is the map for all other keys, if the struct has one.
	additional reflect.Value
	// nonObject is the field for a value of another type, if the struct has one.
	nonObject *json.RawMessage
	// nullFields lists the keys that are null, if the struct keeps track of them.
	nullFields *[]string
}

func (l objectLayout) field(key string) *objectField {
	return &l.fields[slices.IndexFunc(l.fields, func(f objectField) bool { return f.key == key })]
}

func layoutOf(object reflect.Value) (layout objectLayout) {
	for i := range object.NumField() {
		tag, value := object.Type().Field(i).Tag, object.Field(i)
		requiredKey, isRequired := tag.Lookup("requiredKey")
		optionalKey, isOptional := tag.Lookup("optionalKey")
		switch key, options, _ := strings.Cut(tag.Get("json"), ","); {
		case isRequired || isOptional:
			layout.fields = append(layout.fields, objectField{key: requiredKey + optionalKey, optional: isOptional, value: value})
		case tag.Get("nonObject") != "":
			layout.nonObject = value.Addr().Interface().(*json.RawMessage)
		case tag.Get("nullFields") != "":
			layout.nullFields = value.Addr().Interface().(*[]string)
		case tag.Get("omitZero") != "":
			layout.field(tag.Get("omitZero")).omitZero = value.Addr().Interface().(*bool)
		case tag.Get("keepZero") != "":
			layout.field(tag.Get("keepZero")).keepZero = value.Addr().Interface().(*bool)
		case key == "-" && value.Kind() == reflect.Map:
			layout.additional = value
		case key == "-":
		case key == "":
			layout.fields = append(layout.fields, layoutOf(value).fields...)
		default:
			layout.fields = append(layout.fields, objectField{key: key, optional: options != "", value: value})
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
		switch isZero := field.value.IsZero(); {
		case isZero && layout.nullFields != nil && slices.Contains(*layout.nullFields, field.key):
			members[field.key] = nil
		case !isZero || field.writesZero():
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
	if layout.nullFields != nil {
		*layout.nullFields = nil
	}
	object := reflect.TypeOf(out).Elem()
	for _, field := range layout.fields {
		if err := layout.decode(field, members[field.key]); err != nil {
			return errorAt(object, field.key, err)
		}
		delete(members, field.key)
	}
	if !layout.additional.IsValid() {
		return nil
	}
	layout.additional.SetZero()
	if len(members) == 0 {
		return nil
	}
	return decodeEntries(object, members, layout.additional)
}

// decode fills one field from its member, which is nil if the object has none.
func (l objectLayout) decode(field objectField, member json.RawMessage) error {
	isAbsent, isNull := member == nil, string(member) == "null"
	if !isAbsent {
		if err := decodeMember(member, field.value); err != nil {
			return err
		}
	}
	if field.omitZero != nil {
		*field.omitZero = isAbsent
	}
	if field.keepZero != nil {
		*field.keepZero = !isAbsent && !isNull && field.value.IsZero()
	}
	if isNull && l.nullFields != nil && field.optional && field.value.IsZero() {
		*l.nullFields = append(*l.nullFields, field.key)
	}
	return nil
}
