package helpers

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

// sample is written as the emitter would write an open object.
type sample struct {
	Name       string                     `json:"name"`
	Port       Nullable[IntOrString]      `json:"port,omitzero"`
	Comma      *bool                      `json:"-" optionalKey:"a,b"`
	Additional map[string]json.RawMessage `json:"-"`
}

func (in sample) MarshalJSON() ([]byte, error)     { return marshalObject(&in) }
func (in *sample) UnmarshalJSON(data []byte) error { return unmarshalObject(data, in) }

type pair struct {
	First  string
	Second *int64 `tuple:"optional"`
	Rest   []bool `tuple:"rest"`
}

func (in pair) MarshalJSON() ([]byte, error)     { return marshalTuple(&in) }
func (in *pair) UnmarshalJSON(data []byte) error { return unmarshalTuple(data, in) }

type either struct {
	Sample *sample
	Pair   *pair
	JSON   json.RawMessage
}

func (in either) MarshalJSON() ([]byte, error) { return marshalUnion(in) }

func (in *either) UnmarshalJSON(data []byte) error {
	*in = either{}
	return unmarshalUnion[either](data, "", []unionVariant{{field: &in.JSON}, {field: &in.Sample}, {field: &in.Pair}})
}

func TestUnionPrefersTheTypedVariantThatLosesNothing(t *testing.T) {
	for text, want := range map[string]string{
		`{"Name":1,"a,b":false,"name":"x","port":null}`: "Sample",
		`{"name":"","port":"80"}`:                       "Sample",
		`{"name":"","port":4294967296}`:                 "Sample",
		`{"port":80}`:                                   "JSON",
		`["a"]`:                                         "Pair",
		`["a",0,true,false]`:                            "Pair",
		`["a",null]`:                                    "JSON",
	} {
		var union either
		if err := json.Unmarshal([]byte(text), &union); err != nil {
			t.Fatal(err)
		}
		if again, err := json.Marshal(union); string(again) != text || reflect.ValueOf(union).FieldByName(want).IsNil() {
			t.Errorf("%s gave %+v and then %s (%v), want a %s", text, union, again, err, want)
		}
	}
}

func TestOnlyAListVariantIsJudgedByItems(t *testing.T) {
	list := []any{map[string]any{}}
	if (unionVariant{field: new([]sample), required: []string{"name"}}).admits(list) {
		t.Error("a list variant admits an item that lacks a required key")
	}
	if !(unionVariant{field: new(*sample), required: []string{"name"}}).admits(list) {
		t.Error("a struct variant, whose schema may state no type, is ruled out by a list's items")
	}
}

func TestErrorsNameTheirPlace(t *testing.T) {
	for place, err := range map[string]error{
		"sample.port of": json.Unmarshal([]byte(`{"port":1.5}`), new(sample)),
		"[2] of":         json.Unmarshal([]byte(`["a",1,2]`), new(pair)),
	} {
		if err == nil || !strings.Contains(err.Error(), place) {
			t.Errorf("got %v, want an error at %q", err, place)
		}
	}
}

func TestCopiesShareNothingAndKeepNilApartFromEmpty(t *testing.T) {
	type tree = map[string][]*int
	copyLeaf := func(in, out **int) { *out = clonePointer(*in) }
	copyBranch := func(in, out *[]*int) { *out = deepCopySlice(*in, copyLeaf) }
	copyTree := func(in, out *tree) { *out = deepCopyMap(*in, copyBranch) }
	for _, copyInto := range []func(in, out *tree){copyTree, deepCopyBound[tree]} {
		original := tree{"nil": nil, "empty": {}, "some": {nil, new(1)}}
		copied := *deepCopyPointer(&original, copyInto)
		if !reflect.DeepEqual(copied, original) || copied["some"][1] == original["some"][1] {
			t.Errorf("%v was copied as %v", original, copied)
		}
	}
}
