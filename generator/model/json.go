package model

import "encoding/json"

// JSONVersion is the version of the model's JSON form, which inspect prints and plugins read.
// Keys may be added within a version; none is removed or changes its meaning.
const JSONVersion = 1

// MarshalJSON adds the format's version.
func (m *Model) MarshalJSON() ([]byte, error) {
	type fields Model
	return json.Marshal(struct {
		Version int `json:"version"`
		*fields
	}{JSONVersion, (*fields)(m)})
}

// MarshalJSON writes the kinds that the type points to by name.
func (t *Type) MarshalJSON() ([]byte, error) {
	type fields Type
	return json.Marshal(struct {
		*fields
		Kind  string `json:"kind,omitempty"`
		Owner string `json:"owner,omitempty"`
	}{(*fields)(t), kindName(t.Kind), kindName(t.Owner)})
}

// MarshalJSON writes a reference as the name of its type, which keeps recursive schemas finite.
func (s *Schema) MarshalJSON() ([]byte, error) {
	type fields Schema
	var ref string
	if s.Ref != nil {
		ref = s.Ref.Name
	}
	return json.Marshal(struct {
		Ref string `json:"ref,omitempty"`
		*fields
	}{ref, (*fields)(s)})
}

func kindName(k *Kind) string {
	if k == nil {
		return ""
	}
	return k.Name
}
