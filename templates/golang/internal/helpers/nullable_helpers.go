package helpers

import "encoding/json"

// Nullable is a field that is absent, null or has a value. Its zero value is absent.
type Nullable[T any] struct {
	// Value is nil when the field is absent or null.
	Value *T
	// Null is set for an explicit null. Value wins over it.
	Null bool
}

// MarshalJSON implements json.Marshaler.
func (n Nullable[T]) MarshalJSON() ([]byte, error) {
	return json.Marshal(n.Value)
}

// UnmarshalJSON implements json.Unmarshaler.
func (n *Nullable[T]) UnmarshalJSON(data []byte) error {
	*n = Nullable[T]{Null: string(data) == "null"}
	return json.Unmarshal(data, &n.Value)
}
