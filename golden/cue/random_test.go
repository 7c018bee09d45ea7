package cue

import (
	"fmt"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/randomcrd"
)

// Some objects that the server refuses pass, by a rule with no translation or by taking the whole of a default.
func TestRandomCRDsTakeWhatTheServerTakes(t *testing.T) {
	var total, missed int
	for seed := range int64(4) {
		crds, cases := randomcrd.Cases(t, seed)
		o := generate(t, fmt.Sprint("random/", seed), crds)
		o.checkFormat(t)
		eachSchemaObject(t, crds, func(schema map[string]any) {
			// A schema with no type may have a default too.
			o.noteDefault(t, map[string]any{"type": "", "default": schema["default"]})
		})
		result := o.judge(t, cases)
		total, missed = total+result.cases, missed+len(result.missed)
	}
	t.Logf("%d of %d verdicts match", total-missed, total)
	if 100*missed > 2*total {
		t.Error("want at least 98% of the verdicts")
	}
}
