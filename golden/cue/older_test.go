//go:build corpus

package cue

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// The verdicts in the other tests come from the library of CUE 0.17.
func TestOlderReleaseGivesTheSameVerdicts(t *testing.T) {
	trials := readTrials(t, "keywords.yaml")
	for i, trial := range ruleTrials(t, "rules.yaml") {
		if i%7 == 0 || harness.Full() {
			trials = append(trials, trial)
		}
	}
	suite := try(t, "older", trials)
	o, cases := generate(t, "older", suite.CRDs), suite.Cases
	o.checkCommands(t)
	for batch := range slices.Chunk(cases, 1200) {
		refused := o.refusals(t, harness.Tool(t, "cue"), batch)
		for i, c := range batch {
			if refused[fmt.Sprint("case", i)] == c.AcceptStrict {
				t.Errorf("%s on %s: want acceptance to be %t", c.Origin, c.Change, c.AcceptStrict)
			}
		}
	}
	t.Logf("%d cases", len(cases))
}

// refusals vets all cases in one file. Some errors hide others, so it goes on without the refused ones until none is.
func (o *output) refusals(t *testing.T, cue string, cases []harness.Case) map[string]bool {
	t.Helper()
	refused := map[string]bool{}
	for {
		var file strings.Builder
		file.WriteString("package cases\n\nimport \"example.com/gen/example.com/v1\"\n\n")
		for i, c := range cases {
			if name := fmt.Sprint("case", i); !refused[name] {
				fmt.Fprintf(&file, "%s: v1.#%s & %s\n", name, c.Kind, c.Object)
			}
		}
		harness.WriteFile(t, filepath.Join(o.dir, "cases", "cases.cue"), file.String())
		cmd := exec.Command(cue, "vet", "-c", "--all-errors", "./cases")
		cmd.Dir = o.dir
		result, before := harness.Try(t, cmd), len(refused)
		if result.Code == 0 {
			return refused
		}
		for _, name := range regexp.MustCompile(`(?m)^case\d+`).FindAllString(result.Stderr, -1) {
			refused[name] = true
		}
		if len(refused) == before {
			t.Fatalf("%.2000s", result.Stderr)
		}
	}
}
