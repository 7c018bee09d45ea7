package helpers

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// A unionVariant is one field of a union, and the marks by which its values are known without decoding them.
type unionVariant struct {
	// field points to the union's field.
	field any
	// pickedBy lists the values of the discriminator that choose the variant.
	pickedBy []any
	// enum lists the variant's values.
	enum []any
	// required lists the keys that an object must have, and tags the values that some of its keys may have.
	// For a list, they apply to each item.
	required []string
	tags     map[string][]any
}

func (v unionVariant) admits(value any) bool {
	switch value := value.(type) {
	case []any:
		isList := reflect.TypeOf(v.field).Elem().Kind() == reflect.Slice
		return !isList || !slices.ContainsFunc(value, func(item any) bool { return item != nil && !v.admits(item) })
	case map[string]any:
		for key, allowed := range v.tags {
			if tag := value[key]; tag != nil && !slices.Contains(allowed, tag) {
				return false
			}
		}
		return !slices.ContainsFunc(v.required, func(key string) bool { _, ok := value[key]; return !ok })
	}
	return v.enum == nil || slices.Contains(v.enum, value)
}

// A unionReading is a value as one variant decoded it.
type unionReading struct{ field, value reflect.Value }

func (v unionVariant) read(data []byte) (unionReading, error) {
	field := reflect.ValueOf(v.field).Elem()
	value := reflect.New(field.Type())
	return unionReading{field, value.Elem()}, decodeMember(data, value.Elem())
}

// marshalUnion writes the one field of the struct that is set, or null.
func marshalUnion(in any) ([]byte, error) {
	union := reflect.ValueOf(in)
	var chosen any
	for i := range union.NumField() {
		if field := union.Field(i); !field.IsNil() {
			if chosen != nil {
				return nil, fmt.Errorf("%s has more than one variant set", union.Type().Name())
			}
			chosen = field.Interface()
		}
	}
	return json.Marshal(chosen)
}

// unmarshalUnion sets the variant that the discriminator picks, or else the one that suits the value's shape best.
func unmarshalUnion[Union any](data []byte, discriminator string, variants []unionVariant) error {
	var value any
	if err := json.Unmarshal(data, &value); err != nil || value == nil {
		return err
	}
	object, _ := value.(map[string]any)
	picked := func(v unionVariant) bool { return slices.Contains(v.pickedBy, object[discriminator]) }
	candidates := slices.DeleteFunc(slices.Clone(variants), func(v unionVariant) bool { return !v.admits(value) })
	if i := slices.IndexFunc(candidates, picked); i >= 0 {
		candidates = candidates[i : i+1]
	} else if i := slices.IndexFunc(variants, picked); i >= 0 && len(candidates) == 0 {
		candidates = variants[i : i+1]
	}
	var readings []unionReading
	closest := &json.UnmarshalTypeError{Value: describeValue(value, discriminator), Type: reflect.TypeFor[Union]()}
	for _, candidate := range candidates {
		var mismatch *json.UnmarshalTypeError
		if reading, err := candidate.read(data); err == nil {
			readings = append(readings, reading)
		} else if errors.As(err, &mismatch) && len(mismatch.Field) > len(closest.Field) {
			// The variant that got furthest into the value is most likely the one that was meant.
			closest = mismatch
		}
	}
	if readings == nil {
		return closest
	}
	best := bestReading(readings, value)
	best.field.Set(best.value)
	return nil
}

// describeValue says in a few words what suited no variant.
func describeValue(value any, discriminator string) string {
	switch value := value.(type) {
	case []any:
		return "array that suits no variant"
	case map[string]any:
		if tag, ok := value[discriminator].(string); ok {
			return fmt.Sprintf("object with %s %.40q", discriminator, tag)
		}
		return "object that suits no variant"
	case string:
		return fmt.Sprintf("string %.40q", value)
	}
	return fmt.Sprint(value)
}

// bestReading picks, of the readings that encode to the value again, the first that leaves the least of it untyped.
func bestReading(readings []unionReading, value any) unionReading {
	if len(readings) == 1 {
		return readings[0]
	}
	exact := slices.DeleteFunc(slices.Clone(readings), func(r unionReading) bool {
		var again any
		data, err := json.Marshal(r.value.Interface())
		return err != nil || json.Unmarshal(data, &again) != nil || !reflect.DeepEqual(again, value)
	})
	if len(exact) > 0 {
		readings = exact
	}
	return slices.MinFunc(readings, func(a, b unionReading) int { return untypedBytes(a.value) - untypedBytes(b.value) })
}

func untypedBytes(value reflect.Value) int {
	total := 0
	switch kind := value.Kind(); {
	case kind == reflect.Pointer:
		return untypedBytes(value.Elem())
	case kind == reflect.Struct:
		for i := range value.NumField() {
			if value.Type().Field(i).IsExported() {
				total += untypedBytes(value.Field(i))
			}
		}
	case kind == reflect.Slice && value.Type() == reflect.TypeFor[json.RawMessage]():
		return value.Len()
	case kind == reflect.Slice, kind == reflect.Map:
		for _, element := range value.Seq2() {
			total += untypedBytes(element)
		}
	}
	return total
}
