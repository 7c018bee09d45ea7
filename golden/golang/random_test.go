package golang_test

import (
	"path"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/randomcrd"
)

func TestRandomCRDsRoundTrip(t *testing.T) {
	o := newOutput(t, "random")
	var trips []trip
	warnings := map[string]string{}
	for seed := range int64(2) {
		crds, cases := randomcrd.Cases(t, seed)
		for _, reuse := range reuseModes {
			warnings[path.Join(reuse, cases[0].APIVersion)] = o.generate(t, reuse, reuse, crds)
			trips = append(trips, storedTrips(reuse, cases)...)
		}
	}
	o.vet(t)
	checkTrips(t, trips, o.drive(t, trips), func(pkg string) string { return warnings[pkg] })
}
