package cel_test

import (
	"path/filepath"
	"slices"
	"testing"

	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// TestKubernetes138 has the results that the release's source gives, since the judge runs the release before it.
func TestKubernetes138(t *testing.T) {
	g := &group{Kind: "Newest"}
	schema := v1.JSONSchemaProps{Type: "object", Properties: map[string]v1.JSONSchemaProps{
		"network": {Type: "string", XValidations: v1.ValidationRules{{Rule: "cidr(self).isMask()"}}},
		"data":    {Type: "string", Format: "byte", XValidations: v1.ValidationRules{{Rule: `self == b'\x6b\xe6\xff'`}}},
	}}
	dir := harness.WorkDir(t, filepath.Join("cel", "newest"))
	writeJSON(t, filepath.Join(dir, "crd.json"), g.definition(schema))
	harness.Generate(t, "--strict", "--emit", "zod="+filepath.Join(dir, "gen"), filepath.Join(dir, "crd.json"))

	valid := [][2]string{{"network", "10.0.0.0/8"}, {"network", "10.0.0.1/32"}, {"network", "::/0"}, {"network", "2001:db8::/32"}, {"data", "a+b/"}}
	invalid := [][2]string{{"network", "10.0.0.1/8"}, {"network", "10.128.0.0/8"}, {"network", "2001:db8::1/64"}, {"data", "a+b+"}}
	var objects []any
	for _, field := range slices.Concat(valid, invalid) {
		objects = append(objects, g.object(map[string]any{field[0]: field[1]}))
	}
	for i, issues := range parseAll(t, dir, objects) {
		if isValid := i < len(valid); isValid != (len(issues) == 0) {
			t.Errorf("%v gets the issues %q", objects[i], issues)
		}
	}
}
