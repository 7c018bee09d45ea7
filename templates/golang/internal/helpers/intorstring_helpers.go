package helpers

import (
	"bytes"
	"encoding/json"
	"strconv"
)

// IntOrString is a 64-bit integer or a string. Its zero value is the integer 0.
//
// +kubebuilder:validation:Type=""
// +kubebuilder:validation:XIntOrString
type IntOrString struct {
	// IsString says which of StrVal and IntVal is meant.
	IsString bool   `json:"-"`
	StrVal   string `json:"-"`
	IntVal   int64  `json:"-"`
}

// String gives the string, or the integer in decimal.
func (v IntOrString) String() string {
	if v.IsString {
		return v.StrVal
	}
	return strconv.FormatInt(v.IntVal, 10)
}

// MarshalJSON implements json.Marshaler.
func (v IntOrString) MarshalJSON() ([]byte, error) {
	if v.IsString {
		return json.Marshal(v.StrVal)
	}
	return json.Marshal(v.IntVal)
}

// UnmarshalJSON implements json.Unmarshaler.
func (v *IntOrString) UnmarshalJSON(data []byte) error {
	*v = IntOrString{IsString: bytes.HasPrefix(data, []byte(`"`))}
	if v.IsString {
		return json.Unmarshal(data, &v.StrVal)
	}
	return json.Unmarshal(data, &v.IntVal)
}
