package diff_test

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	utilyaml "k8s.io/apimachinery/pkg/util/yaml"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/judge"
)

// A ruleCase is one pair of fixtures/diff, which its README describes.
type ruleCase struct {
	At       string
	Old, New object
	In, Want []string

	rule, name string
}

func ruleCases(t *testing.T) []ruleCase {
	files, err := filepath.Glob(harness.Repo("fixtures", "diff", "*.yaml"))
	harness.Must(t, err)
	var all []ruleCase
	for _, file := range files {
		var byRule map[string][]ruleCase
		harness.Must(t, utilyaml.Unmarshal([]byte(harness.ReadFile(t, file)), &byRule))
		for _, rule := range slices.Sorted(maps.Keys(byRule)) {
			for i, c := range byRule[rule] {
				c.rule, c.name = rule, fmt.Sprintf("%s%s%d", strings.TrimSuffix(filepath.Base(file), ".yaml"), strings.ReplaceAll(rule, "-", ""), i+1)
				all = append(all, c)
			}
		}
	}
	return all
}

// source gives the CRD or the document for one side.
func (c ruleCase) source(side object) object {
	if c.At == "document" {
		operation, content := object{}, object{"content": object{"application/json": object{"schema": object{"$ref": "#/components/schemas/A"}}}}
		if slices.Contains(c.In, "requests") {
			operation["requestBody"] = content
		}
		if slices.Contains(c.In, "responses") {
			operation["responses"] = object{"200": content}
		}
		return object{
			"openapi": "3.1.0", "info": object{"title": "Case", "version": "1"},
			"paths": object{"/a": object{"post": operation}}, "components": object{"schemas": side},
		}
	}
	root := object{"type": "object"}
	spec := object{"group": c.name + ".example.com", "scope": "Namespaced", "versions": []any{object{"name": "v1", "storage": true}}}
	metadata := object{"name": "cases." + c.name + ".example.com"}
	switch c.At {
	case "crd":
		maps.Copy(spec, side)
	case "metadata":
		maps.Copy(metadata, side)
	case "version":
		maps.Copy(spec["versions"].([]any)[0].(object), side)
	case "root":
		maps.Copy(root, side)
	default:
		root["properties"] = object{"spec": side}
	}
	names, _ := spec["names"].(object)
	spec["names"] = withDefaults(names, object{"kind": "Case", "plural": "cases"})
	versions := slices.Clone(spec["versions"].([]any))
	for i, version := range versions {
		versions[i] = withDefaults(version.(object), object{"served": true, "storage": false, "schema": object{"openAPIV3Schema": root}})
	}
	spec["versions"] = versions
	return object{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": metadata, "spec": spec}
}

func withDefaults(given, defaults object) object {
	maps.Copy(defaults, given)
	return defaults
}

func (f finding) summary() string {
	parts := []string{f.Severity, f.Rule, f.Path}
	if f.Document != "" {
		parts[2] = strings.Trim(f.Kind+"."+f.Path, ".")
	}
	if f.Witness != nil {
		parts = append(parts, "witness")
	}
	if f.WitnessOld != nil {
		parts = append(parts, "update")
	}
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

func TestRules(t *testing.T) {
	cases, dir := ruleCases(t), t.TempDir()
	for _, c := range cases {
		for name, side := range map[string]object{"old": c.Old, "new": c.New} {
			if side != nil {
				harness.WriteFile(t, filepath.Join(dir, name, c.name+".json"), encode(t, c.source(side)))
			}
		}
	}
	before, after := loadServers(t, filepath.Join(dir, "old")), loadServers(t, filepath.Join(dir, "new"))
	got, messages := map[string][]string{}, map[string][]string{}
	for _, f := range findings(t, filepath.Join(dir, "old"), filepath.Join(dir, "new")) {
		name := cmp.Or(f.Document, strings.TrimSuffix(f.Group, ".example.com"))
		got[name], messages[name] = append(got[name], f.summary()), append(messages[name], f.Message+" "+string(f.Witness))
		if f.Witness != nil && f.Document == "" {
			confirm(t, f, before, after)
		} else if f.Witness != nil {
			confirmInDocument(t, f, filepath.Join(dir, "old", name+".json"), filepath.Join(dir, "new", name+".json"))
		}
	}
	for _, c := range cases {
		if !slices.Equal(slices.Sorted(slices.Values(got[c.name])), slices.Sorted(slices.Values(c.Want))) {
			t.Errorf("%s:\n got %q\nwant %q\n%s", c.name, got[c.name], c.Want, strings.Join(messages[c.name], "\n"))
		}
	}
	for _, c := range cases {
		accepts := func(side object) bool {
			return judge.CreateDefinition(decode(t, []byte(encode(t, c.source(side))))).Accept
		}
		if slices.ContainsFunc(c.Want, func(want string) bool { return strings.Contains(want, "definition-refused") }) && (!accepts(c.Old) || accepts(c.New)) {
			t.Errorf("%s: the server does not take the old CRD and refuse the new", c.name)
		}
	}
	t.Logf("%d pairs", len(cases))
}

// The catalogue is read from the manual, which a test beside the code keeps in step with it.
func TestEachRuleHasAPairAndANearMiss(t *testing.T) {
	trips, misses := map[string]bool{}, map[string]bool{}
	for _, c := range ruleCases(t) {
		if slices.ContainsFunc(c.Want, func(want string) bool { return strings.Fields(want)[1] == c.rule }) {
			trips[c.rule] = true
		} else {
			misses[c.rule] = true
		}
	}
	rules := regexp.MustCompile("(?m)^\\| `([a-z-]+)` \\|").FindAllStringSubmatch(harness.ReadFile(t, harness.Repo("docs", "diff-rules.md")), -1)
	for _, match := range rules {
		if rule := match[1]; !trips[rule] || !misses[rule] {
			t.Errorf("%s: has a pair that trips it: %t; has a near miss: %t", rule, trips[rule], misses[rule])
		}
	}
	if t.Logf("%d rules", len(rules)); len(rules) != len(trips) {
		t.Errorf("the manual lists %d rules, and the fixtures trip %d", len(rules), len(trips))
	}
}

// cases holds, for each folder of fixtures/cases, its findings and the effect on its stored.json if it has one.
var cases = map[string]struct {
	want   []string
	effect string
}{
	"diff-cosmetic-only": {want: []string{"cosmetic annotation-changed", "cosmetic description-changed spec", "cosmetic description-changed spec.wall"}},
	"diff-enum-and-cel-added": {want: []string{
		"breaking enum-added spec.feed witness", "safe enum-removed spec.floor",
		"breaking cel-rule-added spec.perches witness", "breaking enum-value-removed spec.roof witness",
	}},
	"diff-required-under-new-parent":       {want: []string{"safe field-added spec.orders[].delivery", "breaking required-added spec.oven.racks witness"}},
	"diff-openapi-response-field-optional": {want: []string{"breaking required-removed Fault.text"}},
	"diff-server-defaults-of-a-crd":        {},
	"diff-default-outside-storage-version": {[]string{"breaking field-added spec.mode witness update"}, "changed"},
	"diff-ill-typed-rule-added":            {[]string{"breaking definition-refused spec.b", "safe field-added spec.b"}, "none"},
	"diff-limit-raised-past-cel-cost": {[]string{
		"breaking definition-refused", "breaking definition-refused spec", "breaking definition-refused spec",
		"safe limit-loosened spec.names", "safe limit-loosened spec.names[]",
	}, "none"},
	"diff-minimum-under-scale":          {[]string{"safe limit-tightened spec.replicas"}, "invalid"},
	"diff-scale-added":                  {[]string{"breaking scale-subresource-added witness"}, "refused"},
	"diff-status-required-with-default": {[]string{"breaking required-added status witness"}, "refused"},
	"diff-storage-version-removed":      {[]string{"safe storage-version-changed", "breaking version-removed"}, "none"},
	"diff-version-added-prunes":         {[]string{"risky version-added"}, "none"},
}

// The judge has no storage, so it cannot see a stored object take another version's defaults. A real server does.
const confirmedByARealServer = "diff-default-outside-storage-version"

func caseFile(t *testing.T, name, side string) string {
	files, err := filepath.Glob(harness.Repo("fixtures", "cases", name, side+".*"))
	harness.Must(t, err)
	return files[0]
}

func TestCases(t *testing.T) {
	folders, err := filepath.Glob(harness.Repo("fixtures", "cases", "diff-*"))
	if harness.Must(t, err); len(folders) != len(cases) {
		t.Errorf("there are %d folders, and %d cases", len(folders), len(cases))
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			oldFile, newFile := caseFile(t, name, "old"), caseFile(t, name, "new")
			var got []string
			code := 0
			for _, f := range findings(t, oldFile, newFile) {
				if got = append(got, f.summary()); f.Witness != nil && name != confirmedByARealServer {
					confirm(t, f, loadServers(t, oldFile), loadServers(t, newFile))
				}
				if f.alarming() {
					code = 1
				}
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("got %q\nwant %q", got, c.want)
			}
			if result := run(t, oldFile, newFile); result.Code != code {
				t.Errorf("exit %d, want %d", result.Code, code)
			}
			if c.effect == "" {
				return
			}
			stored := caseFile(t, name, "stored")
			if _, objects := impacts(t, oldFile, newFile, stored); objects[0].Effect != c.effect {
				t.Errorf("the stored object is %s, want %s", objects[0].Effect, c.effect)
			}
			if result := run(t, "--objects", stored, oldFile, newFile); result.Code != code {
				t.Errorf("exit %d with the stored object, want %d", result.Code, code)
			}
		})
	}
}

func TestMutatedFixtures(t *testing.T) {
	var crds []object
	for _, fixture := range harness.Fixtures(t) {
		crds = append(crds, definitions(t, fixture.Input)...)
	}
	checkMutations(t, crds, 300)
}

func definitions(t *testing.T, path string) []object {
	var crds []object
	harness.Must(t, judge.EachDocument(path, func(_ string, document object) error {
		if document["kind"] == "CustomResourceDefinition" && document["apiVersion"] == "apiextensions.k8s.io/v1" {
			crds = append(crds, document)
		}
		return nil
	}))
	return crds
}
