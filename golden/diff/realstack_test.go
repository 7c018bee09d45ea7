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
