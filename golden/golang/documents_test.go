package golang_test

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"testing"

	"github.com/crdbind/crdbind/golden/golang/driver"
	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/oracle"
)

func TestFixtureDocuments(t *testing.T) {
	checkDocuments(t, newOutput(t, "fixture-documents"), oracle.Fixtures(t), 150, nil)
}

// checkDocuments compiles the Go for each document, and takes the valid instances of its schemas through it.
func checkDocuments(t *testing.T, out output, documents []oracle.Document, perSchema int, instances []oracle.Instance) {
	t.Helper()
	for _, d := range documents {
		exact, reusing := path.Join("none", d.Package), path.Join("kubernetes", d.Package)
		out.generate(t, exact, "none", d.Args()...)
		out.generate(t, reusing, "kubernetes", d.Args()...)
		// Reuse concerns kinds alone, so the document's own package needs testing only once.
		if !maps.Equal(out.files(t, path.Join(exact, d.Package)), out.files(t, path.Join(reusing, d.Package))) {
			t.Errorf("go.reuse changes the package %s", d.Package)
		}
		harness.Must(t, os.RemoveAll(filepath.Join(out.dir, reusing, d.Package)))
		instances = append(instances, oracle.Instances(t, d, 1, perSchema)...)
	}
	out.vet(t)
	var trips []trip
	for _, instance := range instances {
		if instance.Valid {
			request := driver.Request{Package: path.Join("none", instance.Package, instance.Package), Type: instance.Type, Value: instance.Value}
			trips = append(trips, trip{request, instance.Origin})
		}
	}
	checkTrips(t, trips, out.drive(t, trips), func(string) string { return "" })
}
