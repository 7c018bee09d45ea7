// Package diff_test runs crdbind diff, and puts its findings and witnesses to the API server's own code.
package diff_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/judge"
)

type object = map[string]any

type finding struct {
	Rule, Severity, Group, Version, Kind, Document, Path, Message string
	Old, New                                                      any
	Witness, WitnessOld                                           json.RawMessage
}

func (f finding) String() string {
	return fmt.Sprintf("%s %s %s/%s/%s %s: %s", f.Severity, f.Rule, f.Group, f.Version, f.Kind, f.Path, f.Message)
}

func (f finding) alarming() bool { return f.Severity == "breaking" || f.Severity == "risky" }

func run(t *testing.T, args ...string) harness.Result {
	t.Helper()
	return harness.Try(t, exec.Command(harness.Crdbind(t), append([]string{"diff"}, args...)...))
}

func findings(t *testing.T, before, after string) []finding {
	t.Helper()
	result := run(t, "--format", "json", "--fail-on", "none", before, after)
	if result.Code != 0 {
		t.Fatalf("exit %d: %s", result.Code, result.Stderr)
	}
	var report struct{ Findings []finding }
	harness.Must(t, json.Unmarshal([]byte(result.Stdout), &report))
	return report.Findings
}

func encode(t *testing.T, v any) string {
	t.Helper()
	data, err := json.Marshal(v)
	harness.Must(t, err)
	return string(data)
}

// servers holds a release's servers by "group/version Kind".
type servers map[string]*judge.Server

func loadServers(t *testing.T, path string) servers {
	t.Helper()
	all, err := judge.LoadServers(path)
	harness.Must(t, err)
	return all
}

func decode(t *testing.T, text []byte) (o object) {
	t.Helper()
	harness.Must(t, utiljson.Unmarshal(text, &o))
	return o
}

func kindOf(o object) string { return fmt.Sprint(o["apiVersion"], " ", o["kind"]) }

// takes reports whether a server takes the create of an object under strict validation, and then its status.
func takes(server *judge.Server, o object) bool {
	return server != nil && server.Answer(o, nil).Accept && server.Create(o).AcceptStrict
}

// confirm checks that the old release accepts a finding's witness under strict validation, and that the new one
// refuses it or stores it differently.
func confirm(t *testing.T, f finding, before, after servers) {
	t.Helper()
	witness := decode(t, f.Witness)
	was, is := before[kindOf(witness)], after[kindOf(witness)]
	switch {
	case !takes(was, witness):
		t.Errorf("%s: the old release refuses the witness %.2000s", f, f.Witness)
	case f.WitnessOld != nil:
		if stored := decode(t, f.WitnessOld); !takes(was, stored) || !was.Answer(witness, stored).Accept {
			t.Errorf("%s: the old release refuses the update of %.2000s to %.2000s", f, f.WitnessOld, f.Witness)
		} else if is.Answer(witness, was.Create(stored).Stored.(object)).Accept {
			t.Errorf("%s: the new release takes the update of %.2000s to %.2000s", f, f.WitnessOld, f.Witness)
		}
	case takes(is, witness) && reflect.DeepEqual(was.Create(witness).Stored, is.Create(witness).Stored):
		t.Errorf("%s: the new release stores the witness as before: %.2000s", f, f.Witness)
	}
}

// A coverage holds the breaking findings about a schema that have no witness, and counts the others.
type coverage struct {
	witnessed, updates int
	lacking            []string
}

func (c *coverage) add(t *testing.T, f finding, before, after servers) {
	t.Helper()
	if f.Witness != nil {
		confirm(t, f, before, after)
	}
	switch {
	case f.Severity != "breaking" || f.Path == "" || f.Rule == "definition-refused":
	case f.Witness == nil:
		c.lacking = append(c.lacking, f.String())
	case f.WitnessOld != nil:
		c.updates++
		fallthrough
	default:
		c.witnessed++
	}
}

func (c coverage) check(t *testing.T) {
	t.Helper()
	t.Logf("%d of %d breaking schema findings have a witness, %d of them an update", c.witnessed, c.witnessed+len(c.lacking), c.updates)
	if c.witnessed == 0 || len(c.lacking) > 0 {
		t.Errorf("no witness for:\n%s", strings.Join(c.lacking, "\n"))
	}
}
