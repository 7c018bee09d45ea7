package admit_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diff/internal/admit"
	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/model"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// The fixtures hold objects that a real server takes or refuses. A certain answer must be the server's.
func TestFixtures(t *testing.T) {
	certain, total := 0, 0
	for _, input := range must(filepath.Glob("../../../../fixtures/cases/*/input.yaml")) {
		m, _, err := generator.Load(t.Context(), []string{input}, generator.LoadOptions{})
		if err != nil {
			t.Fatal(err)
		}
		kinds := map[[2]string]*model.Kind{}
		for _, p := range m.Packages {
			for _, k := range p.Kinds {
				kinds[[2]string{k.APIVersion(), k.Name}] = k
			}
		}
		for name, valid := range map[string]bool{"valid.yaml": true, "invalid.yaml": false} {
			file := filepath.Join(filepath.Dir(input), name)
			check := func(d document.Document) {
				k := kinds[[2]string{d.Root.Get("apiVersion").String(), d.Root.Get("kind").String()}]
				if k == nil {
					return
				}
				_, problems := (&admit.Checker{Budget: 1 << 20}).Admit(shape.Resource(k), d.Root.Value())
				if total++; len(problems) > 0 && !problems.Refused() {
					return
				}
				if certain++; problems.Refused() == valid {
					t.Errorf("%s: refused is %t", d.Root.Pos(), problems.Refused())
				}
			}
			for _, part := range must(document.Split(file, must(os.ReadFile(file)))) {
				if err := part.Read(check); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
	if t.Logf("certain of %d of %d objects", certain, total); certain*10 < total*8 || total == 0 {
		t.Error("want a certain answer for at least 80%")
	}
}
