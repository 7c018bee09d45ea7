package usage

import (
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	barn "github.com/crdbind/crdbind/golden/_work/go/fixtures/kubernetes2apply/barn/example.com/v1"
)

const barnIdentity = `{"kind":"Barn","apiVersion":"example.com/v1","metadata":{"name":"red","namespace":"farm"`

func TestOnlyWhatWasSetIsSent(t *testing.T) {
	wantJSON(t, barn.ApplyBarn("red", "farm").WithLabels(map[string]string{"a": "b"}), barnIdentity+`,"labels":{"a":"b"}}}`)
	wantJSON(t, barn.ApplyBarnSpec(), `{}`)
	wantJSON(t, barn.ApplyBarnSpec().WithDoors(0).WithTags().WithSigns(nil).WithMottoNull().WithRoof(barn.BarnRoofTin).WithVane(barn.ApplyBarnVane()),
		`{"doors":0,"motto":null,"roof":"tin","signs":{},"tags":[],"vane":{}}`)
	wantJSON(t, barn.ApplyBarnSpec().WithMottoNull().WithMotto("").WithTags("a").WithTags("b").WithTolerations(corev1ac.Toleration().WithKey("k")),
		`{"motto":"","tags":["a","b"],"tolerations":[{"key":"k"}]}`)
}

func TestExtractFollowsListAndMapTypes(t *testing.T) {
	object := decoded[barn.Barn](t, `{"metadata":{"name":"red","namespace":"farm","labels":{"ours":"1","theirs":"2"},"managedFields":[
		{"manager":"us","operation":"Update","fieldsV1":{"f:spec":{"f:doors":{}}}},
		{"manager":"them","operation":"Apply","subresource":"status","fieldsV1":{"f:status":{"f:conditions":{"k:{\"type\":\"Dry\"}":{"f:type":{}}}}}},
		{"manager":"us","operation":"Apply","subresource":"status","fieldsV1":{"f:status":{"f:conditions":{}}}},
		{"manager":"us","operation":"Apply","fieldsV1":{"f:metadata":{"f:labels":{"f:ours":{}}},"f:spec":{
			"f:motto":{},"f:paint":{},"f:vane":{},"f:water":{},"f:loads":{},"f:tags":{"v:\"old\"":{}},
			"f:stalls":{"k:{\"name\":\"b\",\"side\":\"left\"}":{".":{},"f:name":{},"f:resources":{"f:limits":{"f:memory":{}}}}}}}}]},
		"spec":{"doors":2,"motto":null,"paint":{"walls":"red"},"vane":{"shape":"arrow"},"water":{"depth":3},"loads":[1,2],"tags":["new","old"],
			"stalls":[{"name":"b","side":"right"},{"name":"b","side":"left","width":2,"resources":{"limits":{"cpu":"1","memory":"2g"}}}]},
		"status":{"conditions":[{"type":"Dry"}]}}`)
	extracted, err := barn.ExtractBarn(object, "us")
	must(t, err)
	wantJSON(t, extracted, `{"apiVersion":"example.com/v1","kind":"Barn","metadata":{"labels":{"ours":"1"},"name":"red","namespace":"farm"},`+
		`"spec":{"loads":[1,2],"motto":null,"paint":{"walls":"red"},"stalls":[{"name":"b","resources":{"limits":{"memory":"2g"}}}],`+
		`"tags":["old"],"vane":{"shape":"arrow"},"water":{}}}`)
	extracted, err = barn.ExtractBarnStatus(object, "us")
	must(t, err)
	wantJSON(t, extracted, barnIdentity+`},"status":{"conditions":[]}}`)
	extracted, err = barn.ExtractBarn(object, "nobody")
	must(t, err)
	wantJSON(t, extracted, barnIdentity+`}}`)
}

func TestFakeClientApplies(t *testing.T) {
	scheme := runtime.NewScheme()
	must(t, barn.AddToScheme(scheme))
	c := fake.NewClientBuilder().WithScheme(scheme).WithStatusSubresource(&barn.Barn{}).WithReturnManagedFields().Build()
	stalls := barn.ApplyBarnSpec().WithDoors(0).WithStalls(barn.ApplyBarnStall().WithName("a"))
	must(t, c.Apply(t.Context(), barn.ApplyBarn("red", "farm").WithSpec(stalls), client.FieldOwner("first")))
	must(t, c.Apply(t.Context(), barn.ApplyBarn("red", "farm").WithLabels(map[string]string{"a": "b"}), client.FieldOwner("labeller")))
	// The fake client takes a change through the plain struct, so one that sets the spec must set its required fields.
	motto := barn.ApplyBarnSpec().WithMotto("Dry").WithStalls(barn.ApplyBarnStall().WithName("a"))
	must(t, c.Apply(t.Context(), barn.ApplyBarn("red", "farm").WithSpec(motto), client.FieldOwner("second")))
	dry := barn.ApplyBarnStatus().WithConditions(barn.ApplyBarnStatusCondition().WithType("Dry").WithStatus("True"))
	must(t, c.Status().Apply(t.Context(), barn.ApplyBarn("red", "farm").WithStatus(dry), client.FieldOwner("first")))

	var object barn.Barn
	must(t, c.Get(t.Context(), client.ObjectKey{Namespace: "farm", Name: "red"}, &object))
	extracted, err := barn.ExtractBarn(&object, "second")
	must(t, err)
	wantJSON(t, []any{object.Labels, object.Spec, object.IsStatusConditionTrue("Dry"), extracted.Spec},
		`[{"a":"b"},{"doors":0,"motto":"Dry","stalls":[{"name":"a"}]},true,{"motto":"Dry","stalls":[{"name":"a"}]}]`)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
