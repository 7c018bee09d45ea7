package helpers

import (
	"encoding/json"
	"testing"
)

// barn is written as the emitter would write a kind.
type barn struct {
	Metadata  json.RawMessage `json:"metadata,omitzero"`
	Stalls    []stall         `json:"stalls,omitzero"`
	Undecoded *DecodeError    `json:"-"`
}

type stall struct {
	Name  string `json:"name"`
	Width *int32 `json:"width,omitempty"`
}

func (in barn) MarshalJSON() ([]byte, error) { return encodeKind(&in, in.Undecoded) }

func (in *barn) UnmarshalJSON(data []byte) (err error) {
	in.Undecoded, err = decodeKind(data, in)
	return err
}

type plainBarn barn

func (in barn) encodeFields() ([]byte, error)   { return json.Marshal(plainBarn(in)) }
func (in *barn) decodeFields(data []byte) error { return json.Unmarshal(data, (*plainBarn)(in)) }

func wantJSON(t *testing.T, value any, want string) {
	t.Helper()
	if got, err := json.Marshal(value); err != nil || string(got) != want {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}

func TestAnUndecodedValueMovesWithItsItem(t *testing.T) {
	var b barn
	if err := json.Unmarshal([]byte(`{"metadata":{"name":"red"},"stalls":[{"name":"a"},{"name":"b","width":4294967296}]}`), &b); err != nil {
		t.Fatal(err)
	}
	b.Stalls = b.Stalls[1:]
	wantJSON(t, []any{b.Undecoded.DeepCopy().Error(), b},
		`["red: stalls[1].width: number 4294967296 does not fit int32",{"metadata":{"name":"red"},"stalls":[{"name":"b","width":4294967296}]}]`)
}

func TestExtractTakesOnlyWhatTheManagerOwns(t *testing.T) {
	stored := json.RawMessage(`{"stalls":[{"name":"a"},{"name":"b","width":2}],"metadata":{"managedFields":[
		{"manager":"us","operation":"Apply","fieldsV1":{"f:stalls":{"k:{\"name\":\"b\"}":{"f:name":{}}}}}]}}`)
	owned, err := extractOwned(stored, &barn{Metadata: json.RawMessage(`{"name":"red"}`)}, mergeTable{"Barn.stalls": "granular"}, "Barn", "us", "")
	wantJSON(t, []any{owned, err}, `[{"metadata":{"name":"red"},"stalls":[{"name":"b"}]},null]`)
}

func TestSettersCanSetWhatIsEmpty(t *testing.T) {
	wantJSON(t, []any{
		appendValues[int](nil, nil), appendPointees([]int{1}, []*int{new(2)}), mergeEntries[int](nil, nil), addNullField(addNullField(nil, "a"), "a"),
	}, `[[],[1,2],{},["a"]]`)
}

func TestOnlyAnUnsetFieldGetsItsConstant(t *testing.T) {
	var unset []int
	set := []int{2}
	wantJSON(t, []any{fillConstant(&unset, `[1]`), fillConstant(&set, `[1]`), &unset, &set}, `[null,null,[1],[2]]`)
}
