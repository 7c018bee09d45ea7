// Package kinds_test holds validate to the API server for CRDs themselves and for built-in kinds.
package kinds_test

import (
	stdjson "encoding/json"
	"errors"
	"maps"
	"math/rand"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

type object = map[string]any

func decode(t testing.TB, text []byte) (o object) {
	t.Helper()
	harness.Must(t, json.Unmarshal(text, &o))
	return o
}

func readObjects(t testing.TB, path string) []object {
	t.Helper()
	var all []object
	for document := range strings.SplitSeq(harness.ReadFile(t, path), "\n---\n") {
		text, err := yaml.YAMLToJSON([]byte(document))
		harness.Must(t, err)
		if o := decode(t, text); o != nil {
			all = append(all, o)
		}
	}
	return all
}

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.Intn(len(choices))] }

func keys[T any](m map[string]T) []string { return slices.Sorted(maps.Keys(m)) }

// causeSet lists "path type" for each cause, once and in order.
func causeSet(causes []harness.Cause) []string {
	set := map[string]bool{}
	for _, c := range causes {
		set[c.Path+" "+c.Type] = true
	}
	return keys(set)
}

const unknownField = "UnknownField"

// A validator is package validate, in a process of its own since this module does not require crdbind's.
type validator struct {
	t   testing.TB
	in  *stdjson.Encoder
	out *stdjson.Decoder
}

type result struct {
	Verdict string
	Errors  []harness.Cause
}

var builtAnswer sync.Once

func newValidator(t testing.TB, release string, sources ...string) validator {
	t.Helper()
	program := harness.Repo("golden", "_work", "bin", "answer")
	builtAnswer.Do(func() {
		harness.Run(t, harness.Repo(), "go", "build", "-o", program, harness.Repo("golden", "validate", "kinds", "testdata", "answer", "main.go"))
	})
	cmd := exec.Command(program, append([]string{release}, sources...)...)
	cmd.Stderr = os.Stderr
	in, err := cmd.StdinPipe()
	harness.Must(t, err)
	out, err := cmd.StdoutPipe()
	harness.Must(t, err)
	harness.Must(t, cmd.Start())
	t.Cleanup(func() { harness.Must(t, errors.Join(in.Close(), cmd.Wait())) })
	return validator{t, stdjson.NewEncoder(in), stdjson.NewDecoder(out)}
}

// judge asks about an update or, with a nil old, a create.
func (v validator) judge(old, o object) (r result) {
	v.t.Helper()
	harness.Must(v.t, v.in.Encode(object{"old": old, "object": o}))
	harness.Must(v.t, v.out.Decode(&r))
	return r
}
