package model

import (
	"reflect"
	"testing"
)

func TestNulls(t *testing.T) {
	enum := &Type{Schema: &Schema{Type: String, Enum: []any{"a"}}}
	for name, test := range map[string]struct {
		schema         Schema
		accepts, drops bool
	}{
		"plain":                       {Schema{Type: String}, false, true},
		"nullable":                    {Schema{Type: String, Nullable: true}, true, false},
		"nullable use of an enum":     {Schema{Ref: enum, Nullable: true}, false, false},
		"no type":                     {Schema{PreserveUnknownFields: true}, true, true},
		"nullable enum of only null":  {Schema{Type: String, Nullable: true, Never: true}, false, false},
		"int-or-string":               {Schema{IntOrString: true}, false, true},
		"JSON Schema":                 {Schema{Dialect: JSONSchema, Type: String}, false, false},
		"JSON Schema's nullable enum": {Schema{Dialect: JSONSchema, Enum: []any{"a"}, Nullable: true}, true, false},
	} {
		if accepts, drops := test.schema.AcceptsNull(), test.schema.DropsNull(); accepts != test.accepts || drops != test.drops {
			t.Errorf("%s: accepts %v, drops %v", name, accepts, drops)
		}
	}
}

func TestAppliedDefaultIsPrunedAndFilledIn(t *testing.T) {
	item := &Schema{Type: Object, Default: map[string]any{}, Properties: []Property{
		{Name: "note", Schema: &Schema{Type: String}},
		{Name: "port", Schema: &Schema{Type: Integer, Default: int64(80)}},
	}}
	list := &Schema{Type: Array, Items: item, Default: []any{nil, map[string]any{"note": nil, "port": int64(1), "unknown": true}}}
	want := []any{map[string]any{"port": int64(80)}, map[string]any{"port": int64(1)}}
	if got := list.AppliedDefault(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
	if got := (&Schema{Dialect: JSONSchema, Default: "a"}).AppliedDefault(); got != nil {
		t.Errorf("a JSON Schema default is applied: %v", got)
	}
}
