package cue

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/conformance"
	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/oracle"
)

func TestFixturesGetTheServersVerdict(t *testing.T) {
	suites := conformance.Fixtures(t)
	for _, defaults := range defaultModes {
		(&trialRun{defaults: defaults}).conform(t, suites)
	}
}

func TestMetadataAndScaleMatchTheServer(t *testing.T) {
	crds := filepath.Join("testdata", "resources.yaml")
	cases := harness.Judge(t, crds, filepath.Join("testdata", "resources-objects.yaml"), 1, 0)
	(&trialRun{defaults: "fill"}).conform(t, []conformance.Suite{{Name: "resources", CRDs: crds, Cases: cases}})
}

func TestFixtureDocumentsGetTheValidatorsVerdict(t *testing.T) {
	matching := oracle.Document{Package: "matching", Path: harness.Repo("golden", "cue", "testdata", "matching.yaml")}
	for _, d := range slices.Concat(oracle.Fixtures(t), oracle.Cases(t), []oracle.Document{matching}) {
		t.Run(d.Package, func(t *testing.T) {
			o := generate(t, "documents/"+d.Package, d.Args()...)
			o.checkFormat(t)
			o.agree(t, oracle.Instances(t, d, 1, 60))
		})
	}
}

func TestNestedLayoutKeepsTheVerdicts(t *testing.T) {
	d := oracle.Document{Package: "settings", Path: harness.Repo("fixtures", "documents", "settings.yaml")}
	o := generate(t, "nested-settings", append([]string{"--opt", "cue.layout=nested"}, d.Args()...)...)
	o.checkFormat(t)
	o.agree(t, slices.DeleteFunc(oracle.Instances(t, d, 1, 150), func(i oracle.Instance) bool { return i.Type != "Root" }))
}

func TestRecursiveUnionsAreFollowedToAnyDepth(t *testing.T) {
	o := generate(t, "recursion", filepath.Join("testdata", "filters.yaml"))
	o.checkFormat(t)
	for _, name := range []string{"Closed", "Open", "Tagged", "Listed"} {
		outer, end := `{"op": "not", "not": `, "}"
		if name == "Listed" {
			outer, end = `{"all": [`, "]}"
		}
		for leaf, valid := range map[string]bool{`{"op": "is", "is": "a"}`: true, `{"op": "is", "is": 1}`: false, `{}`: false} {
			if _, err := o.vet(t, "filters", name, []byte(strings.Repeat(outer, 6)+leaf+strings.Repeat(end, 6))); (err == nil) != valid {
				t.Errorf("%s around %s: %v", name, leaf, err)
			}
		}
	}
	if warnings := o.warned("recursion-limited"); len(warnings) != 2 || !strings.Contains(warnings[0], ": Open:") || !strings.Contains(warnings[1], ": Loose:") {
		t.Errorf("want warnings for Open and Loose:\n%s", o.warnings)
	}
}

// agree fails the test for each instance that gets another verdict than the validator's.
func (o *output) agree(t *testing.T, instances []oracle.Instance) {
	t.Helper()
	right := 0
	for _, instance := range instances {
		if _, err := o.vet(t, instance.Package, instance.Type, instance.Value); (err == nil) == instance.Valid {
			right++
		} else {
			t.Errorf("%s (%s): got %.300v, want %.300q\n%.600s", instance.Type, instance.Origin, err, instance.Reason, instance.Value)
		}
	}
	t.Logf("%d of %d verdicts match", right, len(instances))
}

func TestKindsOfADocumentTakeAnyName(t *testing.T) {
	o := generate(t, "document-kinds", harness.Repo("fixtures", "documents", "aviary.yaml"))
	for metadata, valid := range map[string]bool{`{"name": "system:x"}`: true, `{"labels": {"a": "+"}}`: false} {
		if _, err := o.vet(t, "core/v1", "Flock", []byte(`{"metadata": `+metadata+`}`)); (err == nil) != valid {
			t.Errorf("%s: %v", metadata, err)
		}
	}
}
