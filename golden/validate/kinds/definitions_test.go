package kinds_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/install"
	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/registry/customresourcedefinition"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	serializer "k8s.io/apimachinery/pkg/runtime/serializer/json"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// TestSpoiltDefinitions compares creates and updates with the server's own strategy, on edits that the judge does not make.
func TestSpoiltDefinitions(t *testing.T) {
	v, server := newValidator(t, ""), newDefinitionServer()
	samples := sampleDefinitions(t)
	for _, seed := range harness.Seeds() {
		s, refused, total := newSpoiler(t, seed), 0, 0
		for i := range map[bool]int{false: 400, true: 3000}[harness.Full()] {
			var old object
			base, history := pick(s.random, samples), ""
			if i%3 == 0 {
				// The stored CRD may have a fault, as one does that an earlier server took.
				old, history = s.spoil(base, i%2)
				if _, causes := server.decode(t, old); causes != nil || old["metadata"].(object)["name"] != "coops.example.com" {
					continue
				}
				base = pick(s.random, []object{old, old, pick(s.random, samples)})
				history += "\nupdated with"
			}
			crd, changes := s.spoil(base, 1+i%7/4)
			want, ok := server.answer(t, old, crd)
			if !ok {
				continue
			}
			if total++; len(want) > 0 {
				refused++
			}
			if diff := differences(want, v.judge(old, crd).Errors); diff != "" {
				t.Errorf("%s%s\n%s", history, changes, diff)
			}
		}
		t.Logf("seed %d: the server refuses %d of %d", seed, refused, total)
		if refused < total/4 || refused > total*4/5 {
			t.Errorf("the server refuses %d of %d, so the edits test one side only", refused, total)
		}
	}
}

// differences compares the paths and types of two answers.
func differences(want, got []harness.Cause) string {
	is := func(types ...string) func(harness.Cause) bool {
		return func(c harness.Cause) bool { return slices.Contains(types, c.Type) }
	}
	// The server stops when it cannot decode, and names no field.
	if len(want) > 0 && is("BadRequest", unknownField)(want[0]) && slices.ContainsFunc(got, is(want[0].Type)) {
		return ""
	}
	// In a default, the server names no field for a failed allOf, anyOf, oneOf or not, or for a fraction. We name the true one.
	unnamed := slices.ContainsFunc(want, func(c harness.Cause) bool {
		return strings.HasSuffix(c.Path, ".default") && strings.HasPrefix(c.Message, `Invalid value: "": `) &&
			(strings.Contains(c.Message, " validate ") || strings.Contains(c.Message, "Checked value"))
	})
	// With selectable fields, it refuses a keyword of JSON Schema a second time at the root.
	if len(want) > 1 {
		want = slices.DeleteFunc(slices.Clone(want), func(c harness.Cause) bool {
			return strings.HasSuffix(c.Path, "schema.openAPIV3Schema") && strings.Contains(c.Message, "OpenAPIV3Schema '") && !strings.Contains(c.Message, "'schema'")
		})
	}
	comparable := func(causes []harness.Cause) []string {
		causes = slices.Clone(causes)
		for i, c := range causes {
			if schema, _, inDefault := strings.Cut(c.Path, ".default"); inDefault && unnamed {
				causes[i].Path, causes[i].Type = schema+".default", ""
			}
			// Among rules that cost the same, the server picks the dearest in the order of a Go map.
			if strings.Contains(c.Message, "contributed to") || strings.Contains(c.Message, "dearest") {
				causes[i].Path = "a dear rule"
			}
		}
		return causeSet(causes)
	}
	wanted, given := comparable(want), comparable(got)
	if slices.Equal(wanted, given) {
		return ""
	}
	diff := "server:\n\t" + strings.Join(wanted, "\n\t") + "\nours:\n\t" + strings.Join(given, "\n\t") + "\n"
	for _, c := range want {
		diff += "server: " + c.Message[max(0, len(c.Message)-200):] + "\n"
	}
	for _, c := range got {
		diff += "ours: " + c.Message + "\n"
	}
	return diff
}

// A definitionServer runs the server's code for CRDs, with the strict decoder that kubectl asks for.
type definitionServer struct {
	scheme  *runtime.Scheme
	decoder runtime.Decoder
}

func newDefinitionServer() definitionServer {
	scheme := runtime.NewScheme()
	install.Install(scheme)
	return definitionServer{scheme, serializer.NewSerializerWithOptions(serializer.DefaultMetaFactory, scheme, scheme, serializer.SerializerOptions{Strict: true})}
}

func (s definitionServer) decode(t testing.TB, o object) (*apiextensions.CustomResourceDefinition, []harness.Cause) {
	text, err := json.Marshal(o)
	harness.Must(t, err)
	var external v1.CustomResourceDefinition
	if _, _, err := s.decoder.Decode(text, nil, &external); runtime.IsStrictDecodingError(err) {
		return nil, []harness.Cause{{Type: unknownField, Message: err.Error()}}
	} else if err != nil {
		return nil, []harness.Cause{{Type: "BadRequest", Message: err.Error()}}
	}
	s.scheme.Default(&external)
	var crd apiextensions.CustomResourceDefinition
	harness.Must(t, s.scheme.Convert(&external, &crd, nil))
	rest.FillObjectMetaSystemFields(&crd)
	crd.Namespace = ""
	return &crd, nil
}

// answer is not ok where the server panics, as it does on selectable fields in a schema that it cannot read.
func (s definitionServer) answer(t testing.TB, old, o object) (causes []harness.Cause, ok bool) {
	defer func() { ok = recover() == nil }()
	crd, causes := s.decode(t, o)
	if causes != nil {
		return causes, true
	}
	strategy, ctx := customresourcedefinition.NewStrategy(s.scheme), request.WithNamespace(t.Context(), "")
	var err error
	if old == nil {
		err = rest.BeforeCreate(strategy, ctx, crd)
	} else {
		stored, _ := s.decode(t, old)
		stored.Status.Conditions = []apiextensions.CustomResourceDefinitionCondition{{Type: apiextensions.Established, Status: apiextensions.ConditionTrue}}
		stored.ResourceVersion, crd.ResourceVersion, crd.UID = "1", "1", stored.UID
		err = rest.BeforeUpdate(strategy, ctx, crd, stored)
	}
	if status, isStatus := errors.AsType[*apierrors.StatusError](err); isStatus && apierrors.IsInvalid(err) {
		for _, cause := range status.ErrStatus.Details.Causes {
			causes = append(causes, harness.Cause{Path: cause.Field, Type: string(cause.Type), Message: cause.Message})
		}
		return causes, true
	}
	harness.Must(t, err)
	return nil, true
}
