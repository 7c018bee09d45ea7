// Package diff_test runs crdbind diff, and puts its findings and witnesses to the API server's own code.
package diff_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"reflect"
	"testing"

	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/judge"
)

type object = map[string]any

type finding struct {
	Rule, Severity, Group, Version, Kind, Document, Path, Message string
	Old, New                                                      any
	Witness                                                       json.RawMessage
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

// confirm checks that the old release accepts a finding's witness under strict validation, and that the new one
// refuses it or stores it differently.
func confirm(t *testing.T, f finding, before, after servers) {
	t.Helper()
	var witness object
	harness.Must(t, utiljson.Unmarshal(f.Witness, &witness))
	key := fmt.Sprint(witness["apiVersion"], " ", witness["kind"])
	if before[key] == nil {
		t.Errorf("%s: the old release does not serve the witness %s", f, f.Witness)
		return
	}
	was := before[key].Create(witness)
	if !was.AcceptStrict {
		t.Errorf("%s: the old release refuses the witness %.2000s: %s", f, f.Witness, was.Message)
		return
	}
	if after[key] == nil {
		return
	}
	if is := after[key].Create(witness); is.Accept && reflect.DeepEqual(was.Stored, is.Stored) {
		t.Errorf("%s: the new release stores the witness as before: %.2000s", f, f.Witness)
	}
}

// A coverage counts the breaking findings about a schema, and those with a witness.
type coverage struct{ breaking, witnessed int }

func (c *coverage) add(t *testing.T, f finding, before, after servers) {
	t.Helper()
	if f.Witness != nil {
		confirm(t, f, before, after)
	}
	if f.Severity != "breaking" || f.Path == "" {
		return
	}
	if c.breaking++; f.Witness != nil {
		c.witnessed++
	} else {
		t.Logf("no witness: %s", f)
	}
}

func (c coverage) check(t *testing.T) {
	t.Helper()
	t.Logf("%d of %d breaking schema findings have a witness", c.witnessed, c.breaking)
	if c.breaking == 0 || c.witnessed*10 < c.breaking*9 {
		t.Error("want a witness for at least 90%")
	}
}
