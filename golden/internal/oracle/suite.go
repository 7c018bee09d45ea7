package oracle

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// A Suite is the official JSON Schema tests, with each schema in a file of its own.
type Suite []*SuiteSchema

// A SuiteSchema is one schema of the suite. Its type is the Root of its package.
type SuiteSchema struct {
	// Package is the suite's file and the schema's index in it, such as "ref_6".
	Package     string
	Description string
	Path        string
	Instances   []Instance
	// Diagnostics holds the lines that crdbind printed about the schema.
	Diagnostics []string
	// Refused is set when one of them is an error, so that the schema has no package.
	Refused bool
}

// GenerateSuite writes the suite's schemas into dir, and generates all that crdbind takes in one run.
// args are the run's flags, such as "--emit", "zod=DIR".
func GenerateSuite(t testing.TB, dir string, args ...string) Suite {
	t.Helper()
	suite := WriteSuite(t, dir)
	if result := suite.Run(t, append([]string{"generate"}, args...)...); result.Code != 0 {
		t.Fatalf("exit %d\n%.8000s", result.Code, result.Stderr)
	}
	return suite
}

// WriteSuite writes the suite's schemas into dir, and finds those that crdbind refuses.
func WriteSuite(t testing.TB, dir string) Suite {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(harness.Corpus(t, "json-schema-suite"), "*.json"))
	harness.Must(t, err)
	var suite Suite
	for _, path := range paths {
		var groups []struct {
			Description string
			Schema      json.RawMessage
			Tests       []struct {
				Description string
				Data        json.RawMessage
				Valid       bool
			}
		}
		harness.Must(t, json.Unmarshal([]byte(harness.ReadFile(t, path)), &groups))
		for i, group := range groups {
			name := fmt.Sprintf("%s_%d", strings.ReplaceAll(strings.ToLower(stem(path)), "-", "_"), i)
			s := &SuiteSchema{Package: name, Description: group.Description, Path: filepath.Join(dir, name+".json")}
			harness.WriteFile(t, s.Path, string(group.Schema))
			for _, test := range group.Tests {
				value, err := json.Marshal(test.Data) // on one line, with its numbers as they were written
				harness.Must(t, err)
				s.Instances = append(s.Instances, Instance{Package: name, Type: rootName, Value: value, Valid: test.Valid, Origin: test.Description})
			}
			suite = append(suite, s)
		}
	}
	suite.Run(t, "inspect")
	return suite
}

// Run runs crdbind on the schemas that it has not refused, and notes what it says about each.
func (suite Suite) Run(t testing.TB, args ...string) harness.Result {
	t.Helper()
	cmd := exec.Command(harness.Crdbind(t), args...)
	cmd.Env = append(os.Environ(), "CRDBIND_ALL_DIAGNOSTICS=1")
	byPath := map[string]*SuiteSchema{}
	for _, s := range suite {
		if !s.Refused {
			cmd.Args, byPath[s.Path], s.Diagnostics = append(cmd.Args, s.Path), s, nil
		}
	}
	result := harness.Try(t, cmd)
	for line := range strings.Lines(result.Stderr) {
		path, _, _ := strings.Cut(line, ":")
		if s := byPath[path]; s != nil {
			s.Diagnostics, s.Refused = append(s.Diagnostics, strings.TrimSpace(line)), s.Refused || strings.Contains(line, ": error[")
		}
	}
	return result
}

// Instances lists the values of the schemas that have a package.
func (suite Suite) Instances() []Instance {
	var all []Instance
	for _, s := range suite {
		if !s.Refused {
			all = append(all, s.Instances...)
		}
	}
	return all
}

// loaderGaps holds the schemas that no target gets right, each with the reason.
var loaderGaps = map[string]string{
	"defs_0": needsDownload, "ref_6": needsDownload,
	"dynamicref_13": needsDownload, "dynamicref_14": needsDownload, "dynamicref_15": needsDownload,
	"dynamicref_16": needsDownload, "dynamicref_17": needsDownload,
	"dynamicref_11": needsDynamicScope, "dynamicref_12": needsDynamicScope, "dynamicref_20": needsDynamicScope,
}

const (
	needsDownload     = "it refers to a URL, which is not followed by default"
	needsDynamicScope = "its $dynamicRef depends on the way to it, and a type has one meaning"
)

// Check compares a target's verdicts, one for each of [Suite.Instances], with the suite's. A refused schema counts
// as wrong. It fails if fewer than the least share are right, if a wrong one had no warning, or if the schemas with
// a wrong verdict are not exactly the known gaps: the loader's own, and the given ones by package, with their reasons.
func (suite Suite) Check(t testing.TB, verdicts []bool, least float64, gaps map[string]string) {
	t.Helper()
	if len(verdicts) != len(suite.Instances()) {
		t.Fatalf("got %d verdicts for %d instances", len(verdicts), len(suite.Instances()))
	}
	known := maps.Clone(loaderGaps)
	maps.Copy(known, gaps)
	right, total := 0, 0
	for _, s := range suite {
		var wrong []string
		for _, instance := range s.Instances {
			if s.Refused || verdicts[0] != instance.Valid {
				wrong = append(wrong, fmt.Sprintf("%s (%s, valid: %t)", instance.Origin, instance.Value, instance.Valid))
			}
			if !s.Refused {
				verdicts = verdicts[1:]
			}
		}
		right, total = right+len(s.Instances)-len(wrong), total+len(s.Instances)
		s.checkGap(t, wrong, known[s.Package])
		delete(known, s.Package)
	}
	for _, name := range slices.Sorted(maps.Keys(known)) {
		t.Errorf("the known gap %s is not in the suite", name)
	}
	share := float64(right) / float64(total)
	t.Logf("JSON Schema suite: %d of %d verdicts (%.1f%%)", right, total, 100*share)
	if share < least {
		t.Errorf("want at least %.0f%% of the verdicts", 100*least)
	}
}

func (s *SuiteSchema) checkGap(t testing.TB, wrong []string, reason string) {
	t.Helper()
	switch {
	case wrong == nil && reason != "":
		t.Errorf("%s now passes; remove it from the known gaps", s.Package)
	case wrong != nil && s.Diagnostics == nil:
		t.Errorf("%s (%s) gave no warning, and is wrong on: %s", s.Package, s.Description, strings.Join(wrong, "; "))
	case wrong != nil && reason == "":
		t.Errorf("%s (%s) is no known gap, and is wrong on: %s\n\t%s", s.Package, s.Description, strings.Join(wrong, "; "), s.Diagnostics[0])
	}
}
