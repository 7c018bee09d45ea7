package golang_test

import (
	"path"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/randomcrd"
)

func TestRandomCRDsRoundTrip(t *testing.T) {
	o := newOutput(t, "random")
	var trips []trip
	warnings := map[string]string{}
	for _, seed := range harness.Seeds() {
		crds, cases := randomcrd.Cases(t, int64(seed))
		for _, v := range byDefault(reusing1, exact2) {
			warnings[path.Join(v.String(), cases[0].APIVersion)] = o.generate(t, v.String(), v, crds)
			trips = append(trips, storedTrips(v.String(), cases)...)
		}
	}
	checkFormatting(t, o.files(t, ""))
	checkTrips(t, trips, o.drive(t, trips), func(pkg string) string { return warnings[pkg] })
}
