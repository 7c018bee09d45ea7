package validate

import (
	"bytes"
	"encoding/json"
	"math"

	"github.com/crdbind/crdbind/internal/kube/field"
)

// objectAsJSON gives an object in the form that package model describes. It copies only one that is in another.
func objectAsJSON(object map[string]any) (map[string]any, field.Errors) {
	if object == nil || isJSON(object, 0) {
		return object, nil
	}
	var decoded map[string]any
	text, err := json.Marshal(object)
	if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber()
		err = decoder.Decode(&decoded)
	}
	if err != nil {
		return nil, field.Errors{field.Errorf(nil, field.BadRequest, "the object has no JSON form: %v", err)}
	}
	readNumbers(decoded)
	return decoded, nil
}

// deepest ends the walk of a value that holds itself. It is the depth at which the server's decoder stops too.
const deepest = 10_000

func isJSON(value any, depth int) bool {
	switch value := value.(type) {
	case nil, bool, int64, string:
		return true
	case float64:
		return !math.IsInf(value, 0) && !math.IsNaN(value) && !isInt64(value)
	case []any:
		for _, item := range value {
			if depth > deepest || !isJSON(item, depth+1) {
				return false
			}
		}
		return value != nil
	case map[string]any:
		for _, member := range value {
			if depth > deepest || !isJSON(member, depth+1) {
				return false
			}
		}
		return value != nil
	}
	return false
}

func isInt64(number float64) bool { return number == math.Trunc(number) && math.Abs(number) < 1<<63 }

// readNumbers replaces each json.Number, in place.
func readNumbers(value any) any {
	switch value := value.(type) {
	case json.Number:
		if whole, err := value.Int64(); err == nil {
			return whole
		}
		number, _ := value.Float64()
		if isInt64(number) {
			return int64(number)
		}
		return number
	case []any:
		for i, item := range value {
			value[i] = readNumbers(item)
		}
	case map[string]any:
		for key, member := range value {
			value[key] = readNumbers(member)
		}
	}
	return value
}
