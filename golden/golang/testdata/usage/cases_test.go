package usage

import (
	"encoding/json"
	"math/big"
	"net"
	"reflect"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	awkward "github.com/crdbind/crdbind/golden/_work/go/fixtures/none1/awkward/example.com/v1"
	comments "github.com/crdbind/crdbind/golden/_work/go/fixtures/none1/descriptions-that-break-comments/example.com/v1"
	embedded "github.com/crdbind/crdbind/golden/_work/go/fixtures/none1/embedded-resource/example.com/v1"
	zeros "github.com/crdbind/crdbind/golden/_work/go/fixtures/none1/empty-and-zero-values/example.com/v1"
	numbers "github.com/crdbind/crdbind/golden/_work/go/fixtures/none1/enum-non-string/example.com/v1"
	symbols "github.com/crdbind/crdbind/golden/_work/go/fixtures/none1/enum-symbols-and-empty/example.com/v1"
	stream "github.com/crdbind/crdbind/golden/_work/go/fixtures/none1/mixed-document-stream/example.com/v1"
	nulls "github.com/crdbind/crdbind/golden/_work/go/fixtures/none1/nullable-versus-absent/example.com/v1"
	oneof "github.com/crdbind/crdbind/golden/_work/go/fixtures/none1/oneof-required-only/example.com/v1"
	punctuated "github.com/crdbind/crdbind/golden/_work/go/fixtures/none1/punctuated-property-names/example.com/v1"
	defaults "github.com/crdbind/crdbind/golden/_work/go/fixtures/none1/required-with-default/example.com/v1"
	twins "github.com/crdbind/crdbind/golden/_work/go/fixtures/none1/snake-and-camel-twins/example.com/v1"
	overrides "github.com/crdbind/crdbind/golden/_work/go/fixtures/overrides/api/example.com/v1"
)

func wantJSON(t *testing.T, value any, want string) {
	t.Helper()
	if got, err := json.Marshal(value); err != nil || string(got) != want {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}

func TestZerosAreWrittenAndUnsetFieldsAreNot(t *testing.T) {
	wantJSON(t, zeros.FenceSpec{}, `{"gates":[],"posts":0}`)
	wantJSON(t, zeros.FenceSpec{Electrified: new(false), Motto: new(""), Visitors: []string{}, Signs: map[string]string{}},
		`{"electrified":false,"gates":[],"motto":"","posts":0,"signs":{},"visitors":[]}`)
	wantJSON(t, zeros.Fence{}, `{}`)
}

func TestRequiredFieldsWithDefaultsMayBeLeftOut(t *testing.T) {
	wantJSON(t, defaults.FurnaceSpec{Site: "north"}, `{"site":"north"}`)
	wantJSON(t, defaults.FurnaceSpec{Vented: new(false)}, `{"site":"","vented":false}`)
}

func TestAbsentNullAndValue(t *testing.T) {
	wantJSON(t, nulls.LedgerSpec{}, `{"closedBy":null,"title":""}`)
	wantJSON(t, nulls.LedgerSpec{Ceiling: nulls.Nullable[int64]{Null: true}}, `{"ceiling":null,"closedBy":null,"title":""}`)
	wantJSON(t, nulls.LedgerSpec{Ceiling: nulls.Nullable[int64]{Value: new(int64(0))}, Readings: []*float64{nil, new(0.0)}},
		`{"ceiling":0,"closedBy":null,"readings":[null,0],"title":""}`)
}

func TestOneOfLeavesOneTypedObject(t *testing.T) {
	wantJSON(t, oneof.LockerSpec{Label: "a", Pin: new(int64(0))}, `{"label":"a","pin":0}`)
}

func TestEnumConstantsKeepTheirValues(t *testing.T) {
	wantJSON(t, []any{numbers.GearboxGearMinus1, numbers.GearboxGear1, numbers.GearboxRatio1_5, numbers.GearboxRatio15, numbers.GearboxSealedTrue},
		`[-1,1,1.5,15,true]`)
	wantJSON(t, []any{symbols.SieveUnitEmptyValue, symbols.SieveUnitEmpty, symbols.SieveUnit1_4, symbols.SieveUnit1Dot4, symbols.SieveUnit14, symbols.SieveUnitµm},
		`["","Empty","1/4","1.4","14","µm"]`)
	wantJSON(t, []any{symbols.SieveCompareEqualEqual, symbols.SieveVerbStar, symbols.SieveVerbReadAll, symbols.SieveVerbReadDashAll},
		`["==","*","read:all","read-all"]`)
}

func TestEveryPropertyIsAnExportedField(t *testing.T) {
	for value, want := range map[any]int{punctuated.KilnSpec{}: 10, comments.ArchiveSpec{}: 5, twins.CourierSpec{}: 6} {
		exported := 0
		for field := range reflect.TypeOf(value).Fields() {
			if field.IsExported() {
				exported++
			}
		}
		if exported != want {
			t.Errorf("%T has %d exported fields, want %d", value, exported, want)
		}
	}
	wantJSON(t, twins.CourierSpec{DepotUrl: new(true), RetryUnderscoreLimit: new("never")}, `{"depotUrl":true,"retry_limit":"never"}`)
}

func TestEmbeddedResourceHasItsOwnIdentity(t *testing.T) {
	var spec embedded.SatchelSpec
	if err := json.Unmarshal([]byte(`{"payload":{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"notes"},"data":{}}}`), &spec); err != nil {
		t.Fatal(err)
	}
	wantJSON(t, []any{spec.Payload.Kind, spec.Payload.Metadata.Name, spec.Payload.AdditionalProperties}, `["ConfigMap","notes",{"data":{}}]`)
}

func TestOwnFieldsDoNotHideMetadata(t *testing.T) {
	object := &awkward.Test{NameField: new("own")}
	object.Name = "meta"
	wantJSON(t, []any{metav1.Object(object).GetName(), object}, `["meta",{"metadata":{"name":"meta"},"name":"own"}]`)
}

func TestOwnTypesAreCopiedInDepth(t *testing.T) {
	spec := overrides.FenceSpec{Stakes: *big.NewInt(7), Visitors: []net.IP{net.IPv4(10, 0, 0, 1)}}
	copied := spec.DeepCopy()
	copied.Stakes.SetInt64(8)
	copied.Visitors[0][15] = 2
	wantJSON(t, []any{spec, copied}, `[{"gates":[],"posts":7,"visitors":["10.0.0.1"]},{"gates":[],"posts":8,"visitors":["10.0.0.2"]}]`)
}

func TestSchemeKnowsEveryKindAndList(t *testing.T) {
	scheme := runtime.NewScheme()
	if err := stream.AddToScheme(scheme); err != nil {
		t.Fatal(err)
	}
	for _, kind := range []string{"Ferry", "FerryList", "Pier", "PierList", "WatchEvent"} {
		if !scheme.Recognizes(stream.GroupVersion.WithKind(kind)) {
			t.Errorf("%s is not registered", kind)
		}
	}
	wantJSON(t, stream.PierGroupVersionResource, `{"Group":"example.com","Version":"v1","Resource":"piers"}`)
	if object := (*stream.Pier)(nil).DeepCopyObject(); object != nil {
		t.Errorf("the copy of nil is %#v", object)
	}
}
