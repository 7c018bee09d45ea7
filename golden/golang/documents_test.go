package golang_test

import (
	"maps"
	"path"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/golang/driver"
	"github.com/crdbind/crdbind/golden/internal/oracle"
)

func TestFixtureDocuments(t *testing.T) {
	checkDocuments(t, newOutput(t, "fixture-documents"), append(oracle.Fixtures(t), oracle.Cases(t)...), 150, nil)
}

// checkDocuments compiles the Go for each document, and takes the valid instances of its schemas through it.
func checkDocuments(t *testing.T, out output, documents []oracle.Document, perSchema int, instances []oracle.Instance) {
	t.Helper()
	// The instances name their types as edition 1 does, so the other variants are only compiled.
	scratch, checker := newOutput(t, out.name+"-variants"), newTypeChecker(t)
	warnings := map[string]string{}
	for _, d := range documents {
		exact := path.Join(exact1.String(), d.Package)
		warnings[exact] = out.generate(t, exact, exact1, d.Args()...)
		for _, v := range byDefault(variant{1, "kubernetes", true}, exact2) {
			folder := path.Join(v.String(), d.Package)
			scratch.generate(t, folder, v, d.Args()...)
			checker.check(t, folder, scratch.files(t, folder))
			if v.edition == 1 && !maps.Equal(out.files(t, path.Join(exact, d.Package)), scratch.files(t, path.Join(folder, d.Package))) {
				t.Errorf("the options of %s change the package %s, which has no kind", v, d.Package)
			}
		}
		files := out.files(t, exact)
		checker.check(t, exact, files)
		checkFormatting(t, files)
		checkFileLengths(t, files)
		instances = append(instances, oracle.Instances(t, d, 1, perSchema)...)
	}
	var trips []trip
	for _, instance := range instances {
		if instance.Valid {
			request := driver.Request{Package: path.Join(exact1.String(), instance.Package, instance.Package), Type: instance.Type, Value: instance.Value}
			trips = append(trips, trip{request, instance.Origin})
		}
	}
	checkTrips(t, trips, out.drive(t, trips), func(pkg string) string { return warnings[path.Dir(pkg)] })
}

func checkFileLengths(t *testing.T, files map[string]string) {
	t.Helper()
	const mostLines = 5000
	for name, content := range files {
		if lines := strings.Count(content, "\n"); lines > mostLines {
			t.Errorf("%s has %d lines, which is more than an editor opens at ease", name, lines)
		}
	}
}
