package harness

import (
	"bytes"
	"os"
	"testing"
)

// A Fixture is a folder of fixtures/cases: an input, with objects that are valid and invalid for it.
type Fixture struct {
	Name string
	// Input, Valid and Invalid are paths.
	Input, Valid, Invalid string
	// IsCRD is false for an OpenAPI or JSON Schema document.
	IsCRD bool
}

// Fixtures lists the cases that have one input, which leaves out the pairs for diff.
func Fixtures(t testing.TB) []Fixture {
	t.Helper()
	var fixtures []Fixture
	for _, name := range Folders(t, Repo("fixtures", "cases")) {
		path := func(file string) string { return Repo("fixtures", "cases", name, file) }
		if input, err := os.ReadFile(path("input.yaml")); err == nil {
			isCRD := bytes.Contains(input, []byte("CustomResourceDefinition"))
			fixtures = append(fixtures, Fixture{name, path("input.yaml"), path("valid.yaml"), path("invalid.yaml"), isCRD})
		}
	}
	return fixtures
}
