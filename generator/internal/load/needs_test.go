package load

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/generator/internal/source"
)

func TestACRDThatIsNotNeededIsNotRead(t *testing.T) {
	definition := func(kind, schema string) string {
		return fmt.Sprintf(`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  versions:
  - name: v1
    served: true
    schema:
      openAPIV3Schema:
# At the margin.
        type: %s
  group: example.com
  names: {kind: %s, plural: all}
---
`, schema, kind)
	}
	const listed = `{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinitionList", "items": [{"spec": {"group": "example.com", "names": {"kind": "Nest"}}}]}`
	text := definition("Coop", "object") + definition("Hen", "[not YAML") + listed
	files := []source.File{{Name: "in.yaml", Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }}}
	for needed, want := range map[string]string{"Coop": "1 <nil>", "Other": "0 <nil>", "Hen": "error[syntax]", "Nest": "error[invalid-crd]"} {
		m, _, err := Files(t.Context(), files, Options{Needs: func(group, kind string) bool { return group == "example.com" && kind == needed }})
		got := fmt.Sprint(err)
		if m != nil {
			got = fmt.Sprint(len(m.Packages), " ", err)
		}
		if !strings.Contains(got, want) {
			t.Errorf("with %s needed: got %s, want %s", needed, got, want)
		}
	}
}
