package helpers

import (
	"encoding/json"
	"reflect"
)

// fillConstant gives an unset field the one value that its schema allows.
func fillConstant[T any](field *T, constant string) error {
	if !reflect.ValueOf(field).Elem().IsZero() {
		return nil
	}
	return json.Unmarshal([]byte(constant), field)
}
