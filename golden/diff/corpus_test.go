//go:build corpus

package diff_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

func release(t *testing.T, project, side string) string {
	return harness.Corpus(t, "history", project, side)
}

func TestFlink(t *testing.T) {
	before, after := release(t, "flink", "old"), release(t, "flink", "new")
	got := map[string]int{}
	for _, f := range findings(t, before, after) {
		message := f.Message[strings.LastIndex(f.Message, ":")+1:]
		got[strings.Join(strings.Fields(fmt.Sprint(f.Severity, " ", f.Rule, " ", f.Path, " ", message)), " ")]++
	}
	want := map[string]int{
		`safe enum-value-added spec.flinkVersion enum gained "v2_3", "v2_4"`:               1,
		`safe enum-value-added spec.template.spec.flinkVersion enum gained "v2_3", "v2_4"`: 1,
		`cosmetic printer-column-changed description removed`:                              7,
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
	result := run(t, before, after)
	lines := strings.Count(result.Stdout+result.Stderr, "\n")
	if t.Logf("%d lines", lines); result.Code != 0 || lines >= 20 {
		t.Errorf("exit %d, with:\n%s%s", result.Code, result.Stdout, result.Stderr)
	}
}

// The counts were checked against the YAML of each pair. Going back a release puts other rules to work.
func TestHistory(t *testing.T) {
	var witnesses coverage
	for project, want := range map[string]map[string]int{
		"flux-source-controller": {"breaking required-added": 8, "breaking version-removed": 4, "risky storage-version-changed": 4},
		"gateway-api": {
			"breaking cel-rule-added": 8, "breaking default-changed": 2, "breaking limit-tightened": 2, "breaking pattern-tightened": 2,
			"breaking type-changed": 2, "breaking version-removed": 2, "risky list-type-changed": 2,
		},
		"karpenter": {
			"breaking cel-rule-added": 8, "breaking default-added": 1, "breaking limit-tightened": 1, "breaking pattern-tightened": 3,
			"breaking version-removed": 3,
		},
		"keda":    {"breaking default-added": 41, "breaking enum-added": 5, "breaking field-removed": 2, "breaking list-type-changed": 15, "breaking required-added": 1},
		"traefik": {"breaking cel-rule-added": 1, "breaking enum-added": 11, "breaking limit-tightened": 23, "breaking pattern-tightened": 9},
	} {
		oldDir, newDir := release(t, project, "old"), release(t, project, "new")
		before, after := loadServers(t, oldDir), loadServers(t, newDir)
		got := map[string]int{}
		for _, f := range findings(t, oldDir, newDir) {
			if witnesses.add(t, f, before, after); f.alarming() {
				got[f.Severity+" "+f.Rule]++
			}
		}
		if !maps.Equal(got, want) {
			t.Errorf("%s: got %v\nwant %v", project, got, want)
		}
		for _, f := range findings(t, newDir, oldDir) {
			witnesses.add(t, f, after, before)
		}
	}
	witnesses.check(t)
}

func TestEffectsOnTheJudgesObjects(t *testing.T) {
	counts := map[string]int{}
	for _, project := range harness.Folders(t, harness.Corpus(t, "history")) {
		oldDir, newDir := release(t, project, "old"), release(t, project, "new")
		before, after := loadServers(t, oldDir), loadServers(t, newDir)
		for _, seed := range harness.Seeds() {
			var objects []judgedObject
			for _, c := range harness.Judge(t, oldDir, "", seed, 40) {
				if o := decode(t, c.Object); kindOf(o) == c.APIVersion+" "+c.Kind {
					objects = append(objects, judgeObject(o, before[kindOf(o)], after[kindOf(o)]))
				}
			}
			// Those objects seldom reach a field that is gone.
			for _, f := range findings(t, oldDir, newDir) {
				if f.Witness != nil {
					o := decode(t, f.Witness)
					objects = append(objects, judgeObject(o, before[kindOf(o)], after[kindOf(o)]))
				}
			}
			checkEffects(t, oldDir, newDir, objects, counts)
		}
	}
	if t.Log(counts); len(counts) != 6 {
		t.Error("want objects with each effect, and some that ratcheting spares")
	}
}

func TestKEDAIsShort(t *testing.T) {
	report := run(t, release(t, "keda", "old"), release(t, "keda", "new")).Stdout
	own, _, folded := strings.Cut(report, "PodSpec follows Kubernetes 1.28 → 1.31, in 89 changes (59 breaking, 30 safe)")
	if !folded || strings.Count(own, "[enum-added]") != 3 || strings.Count(report, "\n") > 60 {
		t.Errorf("got:\n%s", report)
	}
}

func TestTheServersCopiesGiveNoFinding(t *testing.T) {
	for _, project := range harness.Folders(t, harness.Corpus(t, "history")) {
		original, copied := release(t, project, "new"), t.TempDir()
		for i, crd := range definitions(t, original) {
			var typed v1.CustomResourceDefinition
			harness.Must(t, json.Unmarshal([]byte(encode(t, crd)), &typed))
			v1.SetObjectDefaults_CustomResourceDefinition(&typed)
			harness.WriteFile(t, filepath.Join(copied, fmt.Sprint(i, ".json")), encode(t, typed))
		}
		if found := findings(t, original, copied); len(found) > 0 {
			t.Errorf("%s: %s", project, found)
		}
	}
}

func TestShuffledCopiesGiveNoFinding(t *testing.T) {
	r := rand.New(rand.NewPCG(*seed, 0))
	for _, project := range harness.Projects(t) {
		original, copied := harness.Corpus(t, "crds", project), filepath.Join(t.TempDir(), project)
		crds := definitions(t, original)
		r.Shuffle(len(crds), func(i, j int) { crds[i], crds[j] = crds[j], crds[i] })
		// Two to a file, as JSON documents in a YAML stream.
		for i, some := range slices.Collect(slices.Chunk(crds, 2)) {
			var b strings.Builder
			for _, crd := range some {
				b.WriteString("---\n" + shuffled(t, crd, "", r) + "\n")
			}
			harness.WriteFile(t, filepath.Join(copied, fmt.Sprint(i, ".yaml")), b.String())
		}
		if found := findings(t, original, copied); len(found) > 0 {
			t.Errorf("%s: %s", project, found)
		}
	}
	t.Logf("%d projects", len(harness.Projects(t)))
}

// shuffled writes a value with its keys, and every list whose order means nothing, in a random order.
func shuffled(t *testing.T, v any, key string, r *rand.Rand) string {
	var parts []string
	shuffle := func() { r.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] }) }
	switch v := v.(type) {
	case object:
		for _, name := range slices.Sorted(maps.Keys(v)) {
			parts = append(parts, encode(t, name)+": "+shuffled(t, v[name], name, r))
		}
		shuffle()
		return "{" + strings.Join(parts, ", ") + "}"
	case []any:
		// Versions with one schema get one order, since the server refuses some CRDs whose versions differ even in that.
		seed := r.Uint64()
		for _, item := range v {
			if key == "versions" {
				parts = append(parts, shuffled(t, item, "", rand.New(rand.NewPCG(seed, 0))))
			} else {
				parts = append(parts, shuffled(t, item, "", r))
			}
		}
		if slices.Contains([]string{"required", "enum", "versions", "shortNames", "categories", "anyOf", "oneOf", rulesKey, "x-kubernetes-list-map-keys"}, key) {
			shuffle()
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return encode(t, v)
}

func TestMutatedCorpus(t *testing.T) {
	var crds []object
	for _, project := range harness.Projects(t) {
		crds = append(crds, definitions(t, harness.Corpus(t, "crds", project))...)
	}
	count := 150
	if harness.Full() {
		count = 3000
	}
	checkMutations(t, crds, count)
}
