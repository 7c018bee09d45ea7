package usage

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/_work/go/fixtures/kubernetes1/zoo"
)

// variant decodes a union, checks that it encodes to the same text, and names the field that is set.
func variant[Union any](t *testing.T, text string) string {
	t.Helper()
	var union Union
	if err := json.Unmarshal([]byte(text), &union); err != nil {
		return "error"
	}
	wantJSON(t, union, text)
	for field, value := range reflect.ValueOf(union).Fields() {
		if !value.IsNil() {
			return field.Name
		}
	}
	return "none"
}

func TestUnionsPickTheirVariant(t *testing.T) {
	for _, c := range []struct {
		decode     func(*testing.T, string) string
		text, want string
	}{
		{variant[zoo.Animal], `{"species":"dog"}`, "Dog"},
		{variant[zoo.Animal], `{"species":"cat","tricks":["sit"]}`, "Cat"},
		{variant[zoo.Animal], `{"species":"wolf","tricks":[]}`, "Dog"},
		{variant[zoo.Animal], `{"lives":9}`, "error"},
		{variant[zoo.Resident], `{"species":"cat","tricks":["sit"]}`, "Dog"},
		{variant[zoo.Resident], `{"lives":9,"species":"dog"}`, "Cat"},
		{variant[zoo.Resident], `{"lives":"nine","species":"cat"}`, "Dog"},
		{variant[zoo.Resident], `{"lives":null,"species":"cat"}`, "Dog"},
		{variant[zoo.Portion], `9007199254740993`, "Integer"},
		{variant[zoo.Portion], `0.5`, "Number"},
		{variant[zoo.Portion], `"small"`, "Size"},
		{variant[zoo.Portion], `""`, "String"},
		{variant[zoo.Portion], `[]`, "StringList"},
		{variant[zoo.Portion], `[{"species":"cat"}]`, "CatList"},
		{variant[zoo.Portion], `null`, "none"},
		{variant[zoo.Portion], `true`, "error"},
		{variant[zoo.Filter], `{"of":["a",{"of":[],"op":"all"}],"op":"any"}`, "Any"},
		{variant[zoo.Filter], `{"of":[],"op":"none"}`, "error"},
		// Were each level tried as both variants, this would never end.
		{variant[zoo.Filter], strings.Repeat(`{"of":[`, 100) + strings.Repeat(`],"op":"any"}`, 100), "Any"},
	} {
		if got := c.decode(t, c.text); got != c.want {
			t.Errorf("%.80s: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestUnionWritesOneVariant(t *testing.T) {
	wantJSON(t, zoo.Filter{All: &zoo.All{}}, `{"of":[],"op":"all"}`)
	if _, err := json.Marshal(zoo.Filter{All: &zoo.All{}, Any: &zoo.Any{}}); err == nil {
		t.Error("two variants were taken")
	}
}

func TestTuples(t *testing.T) {
	for _, text := range []string{`[0,0]`, `[1,2,null]`, `[1,2,"pond",{"species":"cat"},{"lives":1,"species":"cat"}]`} {
		var place zoo.Place
		if err := json.Unmarshal([]byte(text), &place); err != nil {
			t.Fatal(err)
		}
		wantJSON(t, place.DeepCopy(), text)
	}
	wantJSON(t, zoo.Place{Latitude: 1, Longitude: 2}, `[1,2]`)
	wantJSON(t, zoo.Pair{Item0: new("a"), Item1: &zoo.Pair{}}, `["a",[]]`)
	if err := json.Unmarshal([]byte(`["a",[],3]`), new(zoo.Pair)); err == nil {
		t.Error("a third item was dropped in silence")
	}
}

func TestOpenObjectsKeepUnknownKeys(t *testing.T) {
	var keeper zoo.Keeper
	if err := json.Unmarshal([]byte(`{"name":"Ada","Name":1}`), &keeper); err != nil {
		t.Fatal(err)
	}
	wantJSON(t, []any{keeper.Name, keeper.AdditionalProperties["Name"], keeper}, `["Ada",1,{"Name":1,"name":"Ada"}]`)
}

func TestSchemaWithNoTypeKeepsOtherValues(t *testing.T) {
	var signs []*zoo.Sign
	if err := json.Unmarshal([]byte(`[ {"text": "exit"}, [1], "arrow" ]`), &signs); err != nil {
		t.Fatal(err)
	}
	wantJSON(t, []any{signs[0].Text, signs[1].NonObject, signs}, `["exit",[1],[{"text":"exit"},[1],"arrow"]]`)
}

func TestRecursiveTypes(t *testing.T) {
	tree := zoo.Tree{"oak": {"branch": {}}}
	copied := *tree.DeepCopy()
	clear(copied["oak"])
	wantJSON(t, []any{tree, copied, zoo.Egg{}}, `[{"oak":{"branch":{}}},{"oak":{}},{"hen":{"egg":null}}]`)
}
