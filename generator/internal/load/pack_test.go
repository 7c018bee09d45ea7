package load

import (
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/crdbind/crdbind/generator/internal/packed"
	"github.com/crdbind/crdbind/generator/internal/share"
	"github.com/crdbind/crdbind/generator/internal/source"
)

func TestPackingChangesNothing(t *testing.T) {
	inputs, _ := filepath.Glob("../../../fixtures/cases/*/input.yaml")
	kinds := 0
	for _, input := range inputs {
		files, err := source.Files(t.Context(), input, source.Options{})
		if err != nil {
			t.Fatal(err)
		}
		want, _, err := Files(t.Context(), files, Options{})
		if err != nil || want.Packages[0].Document != nil {
			continue
		}
		// Copies of a CRD are compared, packed or not.
		got, _, err := Files(t.Context(), slices.Concat(files, files), Options{PackAfter: 1})
		if err != nil {
			t.Fatalf("%s: %v", input, err)
		}
		for i, p := range got.Packages {
			if whole := packed.Package(p); whole != p && reflect.DeepEqual(whole, want.Packages[i]) {
				kinds += len(p.Kinds)
			} else if len(p.Types) == 0 {
				t.Errorf("%s: %s is not packed, or differs once unpacked", input, p.Path)
			}
		}
		gotShared, _, _ := share.Models(got, []int{1}, nil)
		if wantShared, _, _ := share.Models(want, []int{1}, nil); !reflect.DeepEqual(gotShared, wantShared) {
			t.Errorf("%s differs once shared", input)
		}
	}
	if kinds == 0 {
		t.Error("no kind was packed")
	}
}
