package zod_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/conformance"
	"github.com/crdbind/crdbind/golden/internal/harness"
)

// ownSuite reads a folder of testdata, whose objects are made of the corners of the server's behaviour.
func ownSuite(t *testing.T, name string, mutants int) conformance.Suite {
	suite := conformance.Suite{Name: name, CRDs: testdata(name, "input.yaml")}
	suite.Cases = harness.Judge(t, suite.CRDs, testdata(name), 1, mutants)
	for _, c := range suite.Cases {
		if c.Change == "" && strings.HasSuffix(c.Origin, ".yaml") && c.AcceptStrict != (filepath.Base(c.Origin) == "valid.yaml") {
			t.Errorf("%s does not belong in %s: %s", c.Object, c.Origin, c.Message)
		}
	}
	return suite
}

func TestFixturesAndRandomCRDsGetTheServersVerdicts(t *testing.T) {
	suites := append(conformance.Fixtures(t), ownSuite(t, "corners", 2000), ownSuite(t, "barn", 300))
	suites = append(suites, conformance.Random(t)...)
	for _, f := range flavours() {
		t.Run(f.String(), func(t *testing.T) {
			dir := f.conform(t, "fixtures", suites)
			compile(t, dir, harness.TypeScript7, strictest)
			if harness.Full() {
				checkClasses(t, dir)
			}
		})
	}
}
