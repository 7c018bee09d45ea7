//go:build realstack

package diff_test

import (
	"strings"
	"testing"
	"time"

	"github.com/crdbind/crdbind/golden/internal/cluster"
	"github.com/crdbind/crdbind/golden/internal/harness"
)

func TestWitnessesGoToKubectl(t *testing.T) {
	const name = "diff-enum-and-cel-added"
	oldFile, newFile := harness.Repo("fixtures", "cases", name, "old.yaml"), harness.Repo("fixtures", "cases", name, "new.yaml")
	var witnesses []string
	for _, f := range findings(t, oldFile, newFile) {
		if f.Witness != nil {
			witnesses = append(witnesses, string(f.Witness))
		}
	}
	c := cluster.Start(t)
	create := func(witness string) harness.Result {
		cmd := c.Command(t, "create", "--dry-run=server", "--validate=strict", "-f", "-")
		cmd.Stdin = strings.NewReader(witness)
		return harness.Try(t, cmd)
	}
	c.InstallCRDs(t, oldFile)
	for _, witness := range witnesses {
		if result := create(witness); result.Code != 0 {
			t.Errorf("the old release refuses %s: %s", witness, result.Stderr)
		}
	}
	c.InstallCRDs(t, newFile)
	for _, witness := range witnesses {
		// The server takes up a changed CRD a moment after it is stored.
		result := create(witness)
		for deadline := time.Now().Add(10 * time.Second); result.Code == 0 && time.Now().Before(deadline); {
			result = create(witness)
		}
		if !strings.Contains(result.Stderr, "is invalid") {
			t.Errorf("the new release does not refuse %s: %s%s", witness, result.Stdout, result.Stderr)
		}
	}
	if t.Logf("%d witnesses", len(witnesses)); len(witnesses) != 3 {
		t.Error("want 3")
	}
}

// Each break of these cases shows only on a server, which stores objects and has a CRD's history.
func TestBreaksOnARealServer(t *testing.T) {
	c := cluster.Start(t)
	kubectl := func(input string, args ...string) harness.Result {
		cmd := c.Command(t, append(args, "-f", "-")...)
		cmd.Stdin = strings.NewReader(input)
		return harness.Try(t, cmd)
	}
	for _, name := range []string{"diff-ill-typed-rule-added", "diff-limit-raised-past-cel-cost", "diff-storage-version-removed"} {
		c.InstallCRDs(t, caseFile(t, name, "old"))
		if result := kubectl(harness.ReadFile(t, caseFile(t, name, "new")), "apply", "--server-side"); !strings.Contains(result.Stderr, "is invalid") {
			t.Errorf("%s: the server does not refuse the new CRD: %s%s", name, result.Stdout, result.Stderr)
		}
	}

	oldFile, newFile := caseFile(t, confirmedByARealServer, "old"), caseFile(t, confirmedByARealServer, "new")
	f := findings(t, oldFile, newFile)[0]
	update := func() harness.Result { return kubectl(string(f.Witness), "replace", "--dry-run=server") }
	c.InstallCRDs(t, oldFile)
	if created, updated := kubectl(string(f.WitnessOld), "create"), update(); created.Code+updated.Code != 0 {
		t.Fatalf("the old release refuses the witness: %s%s", created.Stderr, updated.Stderr)
	}
	c.InstallCRDs(t, newFile)
	result := update()
	for deadline := time.Now().Add(10 * time.Second); result.Code == 0 && time.Now().Before(deadline); {
		result = update()
	}
	if !strings.Contains(result.Stderr, "spec is immutable") {
		t.Errorf("the new release does not refuse the update: %s%s", result.Stdout, result.Stderr)
	}
	t.Setenv("KUBECONFIG", c.Kubeconfig)
	if _, live := impacts(t, oldFile, newFile, "cluster:"); len(live) != 1 || live[0].Effect != "none" || len(live[0].Findings) == 0 {
		t.Errorf("the live objects are %+v", live)
	}
}
