//go:build realstack

package kinds_test

import (
	"fmt"
	"math/rand"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/crdbind/crdbind/golden/internal/cluster"
	"github.com/crdbind/crdbind/golden/internal/harness"
)

func TestRealServer(t *testing.T) {
	server := cluster.Start(t).Client(t)
	t.Run("built-in kinds", func(t *testing.T) { builtInKinds(t, server) })
	t.Run("custom resources", func(t *testing.T) { customResources(t, server) })
	t.Run("definitions", func(t *testing.T) { definitions(t, server) })
}

func sampleSize(usual int) int {
	if harness.Full() {
		return usual * 5
	}
	return usual
}

// storable lists the kinds that the test stores, to update them. None sets the server to work.
var storable = []string{"Deployment", "StatefulSet", "CronJob", "Secret", "Ingress", "HorizontalPodAutoscaler", "RoleBinding", "StorageClass"}

// builtInKinds spoils good objects. We must take all that the server takes, and refuse all that it cannot decode.
func builtInKinds(t *testing.T, server *cluster.Client) {
	v, samples := newValidator(t, fmt.Sprintf("1.%d", server.Minor(t))), readObjects(t, "testdata/builtin.yaml")
	var spots []spot
	for _, sample := range samples {
		if answer, ours := server.TryCreate(t, sample), v.judge(nil, sample); !answer.Accept || ours.Verdict != "valid" {
			t.Fatalf("the sample %s is refused: %s %v", sample["kind"], answer.Message, ours)
		}
		spots = append(spots, spotsIn(sample, nil, sample)...)
	}
	stored := map[any]bool{}
	var taken, refused, caught int
	for _, seed := range harness.Seeds() {
		random := rand.New(rand.NewSource(int64(seed)))
		for i := range sampleSize(400) {
			at := pick(random, spots)
			spoilt, change := at.spoil(random)
			var old object
			var answer cluster.Answer
			if kind := at.sample["kind"]; i%4 == 0 && slices.Contains(storable, kind.(string)) && at.steps[0] != "metadata" {
				if old = at.sample; !stored[kind] {
					stored[kind] = mustTake(t, server.Create(t, old))
				}
				answer = server.TryUpdate(t, spoilt)
			} else {
				answer = server.TryCreate(t, spoilt)
			}
			ours := v.judge(old, spoilt)
			switch {
			case answer.Accept && ours.Verdict != "valid":
				t.Errorf("%s: the server takes it, and we say %v", change, ours.Errors)
			case answer.Code == http.StatusBadRequest && ours.Verdict != "invalid":
				t.Errorf("%s: we take it, and the server says %s", change, answer.Message)
			case answer.Accept:
				taken++
			case ours.Verdict == "invalid":
				caught++
				fallthrough
			default:
				refused++
			}
		}
	}
	t.Logf("the server takes %d, as we do; it refuses %d, and we refuse %d of those", taken, refused, caught)
	if taken == 0 || caught == 0 {
		t.Error("the changes test one side only")
	}
}

func mustTake(t *testing.T, answer cluster.Answer) bool {
	t.Helper()
	if !answer.Accept {
		t.Fatal(answer.Message)
	}
	return true
}

// A spot is a value in a sample.
type spot struct {
	sample object
	steps  []any
}

func spotsIn(sample object, steps []any, value any) []spot {
	var all []spot
	if len(steps) > 0 {
		// These say where the request goes.
		if steps[0] == "apiVersion" || steps[0] == "kind" || slices.Equal(steps, []any{"metadata", "namespace"}) {
			return nil
		}
		all = append(all, spot{sample, steps})
	}
	switch value := value.(type) {
	case object:
		for _, key := range keys(value) {
			all = append(all, spotsIn(sample, append(slices.Clone(steps), key), value[key])...)
		}
	case []any:
		for i, item := range value {
			all = append(all, spotsIn(sample, append(slices.Clone(steps), i), item)...)
		}
	}
	return all
}

var replacements = []any{nil, "", "Bogus", "a:b", "a.b", "1a", "5", int64(0), int64(1) << 31, 1.5, true, object{}, []any{}, []any{nil}, object{"bogus": "a"}}

func (s spot) spoil(random *rand.Rand) (object, string) {
	spoilt, value := runtime.DeepCopyJSON(s.sample), runtime.DeepCopyJSONValue(pick(random, replacements))
	var change func(parent any, steps []any)
	change = func(parent any, steps []any) {
		switch parent := parent.(type) {
		case []any:
			if len(steps) > 1 {
				change(parent[steps[0].(int)], steps[1:])
			} else {
				parent[steps[0].(int)] = value
			}
		case object:
			key := steps[0].(string)
			_, isText := parent[key].(string)
			switch roll := random.Intn(3); {
			case len(steps) > 1:
				change(parent[key], steps[1:])
			case roll == 0:
				value = "removed"
				delete(parent, key)
			case roll == 1 && isText:
				value = pick(random, []string{"", "Bogus"})
				fallthrough
			default:
				parent[key] = value
			}
		}
	}
	change(spoilt, s.steps)
	return spoilt, fmt.Sprintf("%s %v: %#v", s.sample["kind"], s.steps, value)
}

// installable gives the good CRD with its first version alone, and no webhook.
func installable(t *testing.T) object {
	crd := sampleDefinitions(t)[1]
	delete(crd["spec"].(object), "conversion")
	return crd
}

// customResources sends the judge's creates and updates. To reach ratcheting, the old objects go in under a CRD that
// takes anything, which is then replaced.
func customResources(t *testing.T, server *cluster.Client) {
	crd, lax := installable(t), installable(t)
	lax["spec"].(object)["versions"] = []any{object{"name": "v1", "served": true, "storage": true,
		"schema": object{"openAPIV3Schema": object{"type": "object", "x-kubernetes-preserve-unknown-fields": true}}}}
	text, err := json.Marshal(crd)
	harness.Must(t, err)
	file := filepath.Join(t.TempDir(), "crd.yaml")
	harness.WriteFile(t, file, string(text))
	v, requests := newValidator(t, "", file), harness.JudgeRequests(t, file, "", 1, sampleSize(60))
	// The judge seldom leaves a fault untouched.
	coop := `{"apiVersion": "example.com/v1", "kind": "Coop", "metadata": {"name": "ratchet"}, "spec": {"hens": %d, "roof": "straw"}}`
	requests = append(requests, harness.Request{Change: "ratchet", Old: fmt.Appendf(nil, coop, 1), Object: fmt.Appendf(nil, coop, 2)})

	invalid := object{"apiVersion": "example.com/v1", "kind": "Coop", "metadata": object{"name": "a"}, "spec": object{"roof": "straw"}}
	mustTake(t, server.Create(t, lax))
	await(t, func() bool { return server.TryCreate(t, invalid).Accept })
	for _, r := range requests {
		if r.Old != nil {
			mustTake(t, server.Create(t, decode(t, r.Old)))
		}
	}
	mustTake(t, server.Update(t, crd))
	await(t, func() bool { return server.TryCreate(t, invalid).Code == http.StatusUnprocessableEntity })

	seen := map[string]int{}
	for _, r := range requests {
		var old object
		o, sort, send := decode(t, r.Object), "create", server.TryCreate
		if r.Old != nil {
			old, sort, send = decode(t, r.Old), "update", server.TryUpdate
		}
		ours := v.judge(old, o)
		if old != nil && ours.Verdict == "valid" && v.judge(nil, o).Verdict == "invalid" {
			sort = "ratcheted update"
		}
		seen[sort+" "+ours.Verdict]++
		if answer := send(t, o); answer.Accept != (ours.Verdict == "valid") {
			t.Errorf("%s, %s: the server says %q, and we say %v", sort, r.Change, answer.Message, ours)
		}
	}
	if t.Log(seen); len(seen) != 5 {
		t.Error("a sort of case is missing")
	}
}

func await(t *testing.T, ready func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !ready(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the server does not serve the CRD")
		}
	}
}

// definitions sends spoilt CRDs, as creates and as updates of an established one.
func definitions(t *testing.T, server *cluster.Client) {
	v, s := newValidator(t, ""), newSpoiler(t, 1)
	named := func(crd object, plural string) object {
		crd["metadata"], crd["spec"].(object)["names"] = object{"name": plural + ".example.com"}, object{"plural": plural, "kind": "A" + plural}
		return crd
	}
	fresh, stored := named(sampleDefinitions(t)[0], "sheds"), named(installable(t), "barns")
	mustTake(t, server.Create(t, stored))
	await(t, func() bool { return server.Creates(t, "example.com/v1", "Abarns") })
	seen := map[string]int{}
	for i := range sampleSize(50) {
		var old object
		base, sort, send := fresh, "create", server.TryCreate
		if i%2 == 0 {
			old, base, sort, send = stored, stored, "update", server.TryUpdate
		}
		crd, changes := s.spoil(base, 1)
		if name, _ := crd["metadata"].(object)["name"].(string); old != nil && name != "barns.example.com" {
			continue
		}
		// A panic ends the connection.
		newest, answers := newDefinitionServer().answer(t, old, crd)
		if !answers {
			continue
		}
		ours := v.judge(old, crd)
		seen[sort+" "+ours.Verdict]++
		answer := send(t, crd)
		// An older server knows of no limit to the length of a name, and so finds some rules too costly.
		if newest == nil && strings.Contains(answer.Message, "estimated rule cost") && strings.Contains(changes, "name") {
			continue
		}
		if answer.Accept != (ours.Verdict == "valid") {
			t.Errorf("%s%s\nthe server says %q, and we say %v", sort, changes, answer.Message, ours)
		}
	}
	if t.Log(seen); len(seen) != 4 {
		t.Error("a sort of case is missing")
	}
}
