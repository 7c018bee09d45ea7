package zod_test

import (
	"path/filepath"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/randomcrd"
)

func TestRandomCRDsGetTheServersVerdicts(t *testing.T) {
	for i, f := range []flavour{zod4, {major: 3, strict: true}} {
		dir := f.folder(t, "random")
		var probes []probe
		for seed := range int64(3) {
			crds, cases := randomcrd.Cases(t, 3*int64(i)+seed)
			output := filepath.Join(dir, "gen")
			f.generate(t, output, crds)
			probes = append(probes, f.judged(output, cases)...)
		}
		expectAll(t, dir, probes)
		compile(t, dir, harness.TypeScript7, strictest)
	}
}
