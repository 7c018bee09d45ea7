package validate_test

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/generator/validate"
)

type object = map[string]any

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, source string) *model.Model {
	t.Helper()
	m, _, err := generator.Load(t.Context(), []string{source}, generator.LoadOptions{})
	must(t, err)
	return m
}

func validator(t *testing.T, m *model.Model) *validate.Validator {
	t.Helper()
	v, err := validate.New(m, validate.Options{})
	must(t, err)
	return v
}

func named(apiVersion, kind string, spec any) object {
	return object{"apiVersion": apiVersion, "kind": kind, "metadata": map[string]string{"name": "a"}, "spec": spec}
}

func TestEachSortOfKind(t *testing.T) {
	v := validator(t, load(t, "testdata/coop.yaml"))
	var all sync.WaitGroup
	for _, c := range []struct {
		apiVersion, kind string
		verdict          validate.Verdict
		firstPath        string
	}{
		{"example.com/v1", "Coop", validate.Valid, ""},
		{"example.com/v1beta1", "Coop", validate.Invalid, "apiVersion"},
		{"example.com/v1", "Barn", validate.Skipped, ""},
		{"", "Pod", validate.Skipped, ""},
		{"v1", "Namespace", validate.Valid, ""},
		{"v1", "Pod", validate.Invalid, "spec.containers"},
		{"batch/v1beta1", "CronJob", validate.Invalid, "apiVersion"},
		{"apiextensions.k8s.io/v1", "CustomResourceDefinition", validate.Invalid, "metadata.name"},
		{"apiextensions.k8s.io/v1beta1", "CustomResourceDefinition", validate.Invalid, "apiVersion"},
	} {
		all.Go(func() {
			if r := v.Create(named(c.apiVersion, c.kind, object{})); r.Verdict != c.verdict || c.firstPath != "" && r.Errors[0].Path != c.firstPath {
				t.Errorf("%s %s: got %s %v", c.apiVersion, c.kind, r.Verdict, r.Errors)
			}
		})
	}
	all.Wait()
	if _, err := validate.New(nil, validate.Options{Kubernetes: "1.12"}); err == nil {
		t.Error("a release that is not known is taken")
	}
}

func TestGoValuesCountAsTheirJSON(t *testing.T) {
	v := validator(t, load(t, "testdata/coop.yaml"))
	type spec struct {
		Hens  *int32   `json:"hens"`
		Names []string `json:"names"`
	}
	want := object{"hens": int64(2), "names": []any{"a"}}
	for _, given := range []any{
		object{"hens": 2, "names": []string{"a"}}, object{"hens": 2.0, "names": []any{"a"}}, object{"hens": uint8(2), "names": [1]string{"a"}},
		object{"hens": json.Number("2e0"), "names": json.RawMessage(`["a"]`)}, spec{new(int32(2)), []string{"a"}},
	} {
		o := named("example.com/v1", "Coop", given)
		if r := v.Update(o, o); r.Verdict != validate.Valid || !reflect.DeepEqual(r.Stored["spec"], want) {
			t.Errorf("%#v: got %+v", given, r)
		}
		if _, kept := o["metadata"].(map[string]string); !kept {
			t.Errorf("%#v: the object was changed", given)
		}
	}
	cycle := object{}
	cycle["self"] = cycle
	for _, value := range []any{math.NaN(), make(chan int), cycle} {
		if r := v.Create(object{"spec": value}); r.Verdict != validate.Invalid || r.Errors[0].Type != "BadRequest" {
			t.Errorf("%T: got %s", value, r.Verdict)
		}
	}
}

// A keeper is an emitter that keeps the shared model.
type keeper struct{ shared *model.Model }

func (k *keeper) Emit(m *model.Model) ([]generator.File, []diag.Diagnostic, error) {
	k.shared = m
	return nil, nil, nil
}

func TestSharedAndLoadedModelsAgree(t *testing.T) {
	files, err := filepath.Glob("../../fixtures/cases/*/*valid.yaml")
	must(t, err)
	compared := 0
	for _, file := range files {
		input := filepath.Join(filepath.Dir(file), "input.yaml")
		if text, _ := os.ReadFile(input); !strings.Contains(string(text), "kind: CustomResourceDefinition") {
			continue
		}
		m, k := load(t, input), &keeper{}
		_, _, err := generator.Generate(m, []generator.Target{{Name: "keeper", Emitter: k, Dir: t.TempDir()}}, generator.GenerateOptions{})
		must(t, err)
		loaded, shared := validator(t, m), validator(t, k.shared)
		text, err := os.ReadFile(file)
		must(t, err)
		for document := range strings.SplitSeq(string(text), "\n---\n") {
			var o object
			must(t, yaml.Unmarshal([]byte(document), &o))
			if want, got := loaded.Create(o), shared.Create(o); !reflect.DeepEqual(got, want) {
				t.Errorf("%s:\nshared %+v\nloaded %+v", file, got, want)
			}
			compared++
		}
	}
	if compared < 100 {
		t.Errorf("only %d objects were compared", compared)
	}
}
