package usage

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/_work/go/fixtures/kubernetes1/zoo"
	gears1 "github.com/crdbind/crdbind/golden/_work/go/fixtures/none1/openapi-named-integer-enum/input"
	barn "github.com/crdbind/crdbind/golden/_work/go/fixtures/none2apply/barn/example.com/v1"
	gears "github.com/crdbind/crdbind/golden/_work/go/fixtures/none2apply/openapi-named-integer-enum/input"
	meters "github.com/crdbind/crdbind/golden/_work/go/fixtures/none2apply/openapi-unsigned-64-bit/input"
)

func TestSpecAndStatusAreValues(t *testing.T) {
	var object barn.Barn
	wantJSON(t, object, `{"spec":{"stalls":[]}}`)
	for _, text := range []string{`{}`, `{"status":{}}`, `{"spec":{"motto":null,"stalls":[]}}`} {
		wantJSON(t, decoded[barn.Barn](t, text), text)
	}
	object = *decoded[barn.Barn](t, `{}`)
	object.Spec.Doors = new(int32(0))
	wantJSON(t, object, `{"spec":{"doors":0,"stalls":[]}}`)
}

func TestOwnConditions(t *testing.T) {
	object := decoded[barn.Barn](t, `{"status":{"conditions":[{"type":"Dry","status":"True"},{"type":"Warm","status":"False"},{"type":"Clean"}]}}`)
	object.FindStatusCondition("Clean").Smell = new("hay")
	wantJSON(t, []any{
		object.IsStatusConditionTrue("Dry"), object.IsStatusConditionTrue("Warm"), object.IsStatusConditionTrue("Clean"),
		new(barn.Barn).IsStatusConditionTrue("Dry"), object.FindStatusCondition("Tall"), object.Status.Conditions[2].Smell,
	}, `[true,false,false,false,null,"hay"]`)
}

func TestSingleValuedFieldsAreWrittenAsTheirValue(t *testing.T) {
	wantJSON(t, gears1.State{Forward: &gears1.Forward{}}, `{"gear":1}`)
	wantJSON(t, barn.BarnVane{}, `{"shape":"arrow"}`)
	wantJSON(t, zoo.Badge{}, `{"colours":["red"],"ratio":0.5,"shape":{"sides":3},"worn":true}`)
}

func TestIntegerEnumsHaveTheirDocumentsNames(t *testing.T) {
	wantJSON(t, []any{gears.GearParked, gears.GearForward, gears.GearReverse, gears.LampDark, gears.LampLit}, `[0,1,2,0,1]`)
}

func TestIntegersHoldWhatTheBoundsAllow(t *testing.T) {
	const text = `{"bytes":18446744073709551615,"index":9223372036854775808,"serial":4000000000,"ticks":18446744073709551615}`
	wantJSON(t, decoded[meters.Meter](t, text), text)
}

func TestUnionErrorsAreOneLineWithAPath(t *testing.T) {
	for text, want := range map[string]string{
		`{"pens":{"north":[{"species":"cat"},{"lives":9}]}}`: "object that suits no variant into Go struct field Park.pens.north[1] of type zoo.Animal",
		`{"pens":{"north":[{"species":"cat","lives":"x"}]}}`: "string into Go struct field Park.pens.north[0].lives of type int64",
	} {
		if err := json.Unmarshal([]byte(text), new(zoo.Park)); err == nil || !strings.HasSuffix(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}
