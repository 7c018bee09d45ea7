//go:build corpus || realstack

package cdktf_test

import (
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// examples gives a project's own example objects that strict validation accepts.
func examples(t *testing.T, name string, classes constructs) []object {
	var objects []object
	for _, c := range harness.CorpusCases(t, name, 1) {
		if c.AcceptStrict && c.Change == "" && c.Origin != "made from the schema" {
			objects = append(objects, classes.object(t, c.Origin, decode[fields](t, string(c.Object))))
		}
	}
	return objects
}
