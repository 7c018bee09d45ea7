package model

import (
	"encoding/json"
	"math"
)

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

// MarshalJSON writes a reference as the name of its type, which keeps recursive schemas finite, and adds what
// the schema means.
func (s *Schema) MarshalJSON() ([]byte, error) {
	type fields Schema
	var ref string
	if s.Ref != nil {
		ref = s.Ref.Name
	}
	return json.Marshal(struct {
		Ref string `json:"ref,omitempty"`
		*fields
		Meaning meaning `json:"meaning"`
	}{ref, (*fields)(s), meaningOf(s)})
}

// meaning gives a plugin the answers that an emitter in Go gets from the methods of the same names.
type meaning struct {
	Form           string   `json:"form"`
	AcceptsNull    bool     `json:"acceptsNull,omitempty"`
	DropsNull      bool     `json:"dropsNull,omitempty"`
	AppliedDefault any      `json:"appliedDefault,omitempty"`
	UnknownFields  string   `json:"unknownFields,omitempty"`
	Variants       string   `json:"variants,omitempty"`
	WholeBounds    *limits  `json:"wholeBounds,omitempty"`
	UnfitLimit     *float64 `json:"unfitLimit,omitempty"`
}

type limits struct {
	Minimum *float64 `json:"minimum,omitempty"`
	Maximum *float64 `json:"maximum,omitempty"`
}

var (
	formNames   = [...]string{"any", "never", "scalar", "int-or-string", "list", "tuple", "map", "struct", "union"}
	policyNames = [...]string{Prune: "prune", Keep: "keep", Refuse: "refuse"}
)

func meaningOf(s *Schema) meaning {
	form := s.Form()
	m := meaning{Form: formNames[form], AcceptsNull: s.AcceptsNull(), DropsNull: s.DropsNull(), AppliedDefault: s.AppliedDefault()}
	if s.Ref != nil {
		return m
	}
	switch {
	case form == UnionForm && len(s.OneOf) > 0:
		m.Variants = "oneOf"
	case form == UnionForm:
		m.Variants = "anyOf"
	case form == AnyForm || form == MapForm || form == StructForm:
		m.UnknownFields = policyNames[s.UnknownFields()]
	}
	if s.Minimum != nil || s.Maximum != nil {
		whole := s.WholeBounds()
		m.WholeBounds = &limits{finite(whole.Low), finite(whole.High)}
	}
	if limit, unfit := s.UnfitLimit(); unfit {
		m.UnfitLimit = &limit
	}
	return m
}

func finite(n float64) *float64 {
	if math.IsInf(n, 0) {
		return nil
	}
	return &n
}

func kindName(k *Kind) string {
	if k == nil {
		return ""
	}
	return k.Name
}
