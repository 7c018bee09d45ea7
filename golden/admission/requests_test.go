package admission

import (
	"encoding/json"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/randomcrd"
)

type result struct {
	Verdict string
	Errors  []harness.Cause
}

// validate gives crdbind's result for each object, judged as an update where old is given.
func validate(t *testing.T, crds string, old, objects []json.RawMessage) []result {
	t.Helper()
	if len(objects) == 0 {
		return nil
	}
	write := func(documents []json.RawMessage) string {
		path := filepath.Join(t.TempDir(), "objects.json")
		var stream strings.Builder
		for _, document := range documents {
			fmt.Fprintf(&stream, "%s\n", document)
		}
		harness.WriteFile(t, path, stream.String())
		return path
	}
	args := []string{"validate", "--format", "json", "--schemas", crds, write(objects)}
	if old != nil {
		args = append(args, "--old", write(old))
	}
	run := harness.Try(t, exec.Command(harness.Crdbind(t), args...))
	var report struct{ Results []result }
	if err := json.Unmarshal([]byte(run.Stdout), &report); err != nil || len(report.Results) != len(objects) {
		t.Fatalf("%d results for %d objects: %v\n%.2000s", len(report.Results), len(objects), err, run.Stderr)
	}
	return report.Results
}

// agree fails unless every request gets the judge's verdict, and its set of paths and types.
func agree(t *testing.T, crds string, requests []harness.Request) {
	t.Helper()
	var creates, updates []harness.Request
	var created, old, updated []json.RawMessage
	for _, r := range requests {
		if r.Old == nil {
			creates, created = append(creates, r), append(created, r.Object)
		} else {
			updates, old, updated = append(updates, r), append(old, r.Old), append(updated, r.Object)
		}
	}
	results, wrong := append(validate(t, crds, nil, created), validate(t, crds, old, updated)...), 0
	for i, r := range append(creates, updates...) {
		if want, got := causes(r, results[i]); r.Accept != (results[i].Verdict == "valid") || !slices.Equal(want, got) {
			if wrong++; wrong <= 3 {
				t.Errorf("%s, %s: %.1500s\nreplacing %.1500s\nthe judge: %.1500s %q\ncrdbind: %.1500s", r.Kind, r.Change, r.Object, r.Old, fmt.Sprint(r.Errors), r.Unknown, fmt.Sprint(results[i]))
			}
		}
	}
	if wrong > 0 {
		t.Errorf("%d of %d requests differ", wrong, len(requests))
	}
}

// causes gives the paths and types of both sides. Where the server names no field, crdbind names the true one: so each
// such error of the judge's excuses one of ours of the same type. A body that does not decode has no other errors.
func causes(r harness.Request, ours result) (want, got []string) {
	theirs, nameless := map[string]bool{}, map[string]int{}
	for _, e := range r.Errors {
		switch {
		case e.Type == "BadRequest":
			if slices.ContainsFunc(ours.Errors, func(c harness.Cause) bool { return c.Type == e.Type }) {
				return nil, nil
			}
			return []string{e.Type}, nil
		case e.Path != "<nil>":
			theirs[e.Path+" "+e.Type] = true
		case !strings.Contains(e.Message, "rules were not checked"):
			nameless[e.Type]++
		}
	}
	for _, path := range r.Unknown {
		theirs[path+" UnknownField"] = true
	}
	found := map[string]bool{}
	for _, e := range ours.Errors {
		found[e.Path+" "+e.Type] = true
	}
	for _, cause := range slices.Sorted(maps.Keys(found)) {
		if kind := cause[strings.LastIndex(cause, " ")+1:]; !theirs[cause] && nameless[kind] > 0 {
			nameless[kind]--
		} else {
			got = append(got, cause)
		}
	}
	return slices.Sorted(maps.Keys(theirs)), got
}

func TestFixturesGetTheServersAnswers(t *testing.T) {
	for _, fixture := range harness.Fixtures(t) {
		if fixture.IsCRD {
			t.Run(fixture.Name, func(t *testing.T) {
				agree(t, fixture.Input, harness.JudgeRequests(t, fixture.Input, filepath.Dir(fixture.Input), 1, 100))
			})
		}
	}
}

// TestCornersGetTheServersAnswers tries what real CRDs seldom have: limits that do not fit, ratcheting under
// combinators, transition rules in keyed lists, cost limits.
func TestCornersGetTheServersAnswers(t *testing.T) {
	crds := filepath.Join("testdata", "corners.yaml")
	for _, seed := range harness.Seeds() {
		agree(t, crds, harness.JudgeRequests(t, crds, filepath.Join("testdata", "objects.yaml"), seed, 400))
	}
}

func TestRandomCRDsGetTheServersAnswers(t *testing.T) {
	for seed := range int64(4 * len(harness.Seeds())) {
		crds, objects := randomcrd.Files(t, seed)
		agree(t, crds, harness.JudgeRequests(t, crds, objects, 1, 60))
	}
}

func TestRulesStopAtTheServersCostLimits(t *testing.T) {
	crds, objects := filepath.Join("testdata", "corners.yaml"), filepath.Join(t.TempDir(), "costly.yaml")
	var stream strings.Builder
	// Twenty rows pass the budget of an object between 7,000 and 7,100 characters, and one row that of a rule at 8,500.
	for _, size := range [][2]int{{20, 7000}, {20, 7100}, {1, 8499}, {1, 8500}} {
		rows := strings.Repeat("{text: "+strings.Repeat("x", size[1])+"},", size[0])
		fmt.Fprintf(&stream, "---\n{apiVersion: example.com/v1, kind: Spender, metadata: {name: a}, spec: {rows: [%s]}}\n", rows)
	}
	harness.WriteFile(t, objects, stream.String())
	requests := slices.DeleteFunc(harness.JudgeRequests(t, crds, objects, 1, 0), func(r harness.Request) bool { return r.Origin != "costly.yaml" })
	for i, r := range requests {
		if r.Accept != (i%2 == 0) {
			t.Fatalf("object %d is on the wrong side of its limit: %v", i, r.Errors)
		}
	}
	agree(t, crds, requests)
}
