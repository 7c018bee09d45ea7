package formats

import (
	"testing"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/pattern"
)

func TestOutlinesArePortableAndTakeTheirSamples(t *testing.T) {
	for _, format := range All() {
		outline := format.Outline()
		for i, source := range append(outline.Match, outline.Reject) {
			portable, err := pattern.Portable(source, model.Kubernetes)
			if err != nil {
				t.Fatalf("%s: %v", format.Name, err)
			}
			if mustMatch := i < len(outline.Match); source != "" && pattern.Compile(portable).MatchString(format.Sample) != mustMatch {
				t.Errorf("%s: %s is wrong about %s", format.Name, portable, format.Sample)
			}
		}
	}
}
