package model

import (
	"encoding/json"
	"reflect"
	"strings"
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

func TestNumbersAsTheServerReadsThem(t *testing.T) {
	for name, test := range map[string]struct {
		schema       Schema
		whole, unfit bool
	}{
		"a minimum is cut":           {Schema{Type: Number, Minimum: new(1.5)}, true, false},
		"but not in JSON Schema":     {Schema{Dialect: JSONSchema, Type: Number, Minimum: new(1.5)}, false, false},
		"a huge maximum wraps":       {Schema{Type: Number, Maximum: new(1e19)}, false, false},
		"beyond a float":             {Schema{Type: Number, Format: "float", Minimum: new(-1e39)}, true, true},
		"beyond an int32":            {Schema{Type: Integer, Format: "int32", Maximum: new(3e9)}, true, true},
		"a fraction is not an int64": {Schema{Type: Integer, MultipleOf: new(0.5)}, true, true},
	} {
		if _, unfit := test.schema.UnfitLimit(); unfit != test.unfit || test.schema.WholeBounds().Contains(1) != test.whole {
			t.Errorf("%s: unfit is %v, and whole numbers meet %v", name, unfit, test.schema.WholeBounds())
		}
	}
}

func TestJSONSaysWhatASchemaMeans(t *testing.T) {
	text, err := json.Marshal(&Schema{Type: Number, Minimum: new(0.5), Default: int64(2)})
	const want = `"meaning":{"form":"scalar","dropsNull":true,"appliedDefault":2,"wholeBounds":{"minimum":0}}`
	if err != nil || !strings.Contains(string(text), want) {
		t.Errorf("got %s, %v", text, err)
	}
}
