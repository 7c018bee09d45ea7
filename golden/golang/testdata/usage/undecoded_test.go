package usage

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"

	barn1 "github.com/crdbind/crdbind/golden/_work/go/fixtures/kubernetes1/barn/example.com/v1"
	caches "github.com/crdbind/crdbind/golden/_work/go/fixtures/kubernetes1/int-or-string-bytes/farm.example.com/v1"
	barn2 "github.com/crdbind/crdbind/golden/_work/go/fixtures/kubernetes2apply/barn/example.com/v1"
)

func decoded[T any](t *testing.T, text string) *T {
	t.Helper()
	value := new(T)
	if err := json.Unmarshal([]byte(text), value); err != nil {
		t.Fatal(err)
	}
	return value
}

const (
	badStall  = `{"name":"b","resources":{"limits":{"memory":"2g"}}}`
	barnStart = `{"kind":"Barn","metadata":{"name":"red","namespace":"farm"},"spec":{"stalls":[`
	badBarn   = barnStart + `{"name":"a"},` + badStall + `]}}`
)

func TestOneBadObjectFailsNoList(t *testing.T) {
	list := decoded[barn2.BarnList](t, `{"items":[{"spec":{"doors":2}},`+badBarn+`]}`)
	good, bad := list.Items[0], list.Items[1]
	if good.Undecoded != nil || len(bad.Spec.Stalls) != 2 {
		t.Fatalf("got %+v", list)
	}
	if got, want := bad.Undecoded.Error(), "Barn farm/red: spec.stalls[1].resources.limits.memory: quantities must match"; !strings.HasPrefix(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	wantJSON(t, bad.Undecoded.Fields[0].Value, `"2g"`)
	wantJSON(t, bad.DeepCopy(), badBarn)
	// CreateOrUpdate compares like this, which panics at an unexported field.
	if !equality.Semantic.DeepEqual(&bad, bad.DeepCopy()) {
		t.Error("the copy differs")
	}
	if err := json.Unmarshal([]byte(`{}`), &bad); err != nil || bad.Undecoded != nil {
		t.Errorf("decoding a good object into it left %v (%v)", bad.Undecoded, err)
	}
}

func TestUndecodedValuesFollowTheProgramsChanges(t *testing.T) {
	for stalls, change := range map[string]func(*barn1.Barn){
		badStall + `,{"name":"a"}`:  func(b *barn1.Barn) { slices.Reverse(b.Spec.Stalls) },
		badStall:                    func(b *barn1.Barn) { b.Spec.Stalls = b.Spec.Stalls[1:] },
		`{"name":"a"}`:              func(b *barn1.Barn) { b.Spec.Stalls = b.Spec.Stalls[:1] },
		`{"name":"a"},{"name":"b"}`: func(b *barn1.Barn) { b.Spec.Stalls[1].Resources = nil },
		`{"name":"a"},{"name":"c","resources":{}}`:                                   func(b *barn1.Barn) { b.Spec.Stalls[1].Name = "c" },
		`{"name":"a"},{"name":"b","resources":{}}`:                                   func(b *barn1.Barn) { b.Undecoded = nil },
		`{"name":"a"},{"name":"b","resources":{"limits":{"memory":"2g"}},"width":3}`: func(b *barn1.Barn) { b.Spec.Stalls[1].Width = new(int64(3)) },
		`{"name":"a"},{"name":"b","resources":{"limits":{"memory":"2G"}}}`: func(b *barn1.Barn) {
			b.Spec.Stalls[1].Resources.Limits[corev1.ResourceMemory] = resource.MustParse("2G")
		},
	} {
		barn := decoded[barn1.Barn](t, badBarn)
		change(barn)
		wantJSON(t, barn, barnStart+stalls+`]}}`)
	}
}

func TestEveryBadValueIsKept(t *testing.T) {
	// A stored value can have any type, once the CRD has changed under it.
	const text = `{"spec":{"built":"2020-01-02t03:04:05z","doors":"two","loads":[1,{},2],"stalls":[],"tags":7}}`
	barn := decoded[barn1.Barn](t, text)
	var paths []string
	for _, field := range barn.Undecoded.Fields {
		paths = append(paths, field.Path)
	}
	wantJSON(t, []any{paths, barn}, `[["spec.built","spec.doors","spec.loads[1]","spec.tags"],`+text+`]`)

	cache := decoded[caches.Cache](t, `{"spec":{"limit":4294967296}}`)
	wantJSON(t, []any{cache.Undecoded.Fields[0].Reason, cache}, `["number 4294967296 does not fit int32",{"spec":{"limit":4294967296}}]`)
}

func TestWhatNoServerStoresIsAnError(t *testing.T) {
	for _, text := range []string{`[]`, `{"metadata":{"labels":{"a":1}}}`, `{"kind":1}`} {
		if err := json.Unmarshal([]byte(text), new(barn2.Barn)); err == nil {
			t.Errorf("%s decoded", text)
		}
	}
}
