package harness

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// A Case is one object and what the API server makes of it. The objects stay JSON text, which keeps their integers.
type Case struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	// Origin is the file that the object, or the one that it was made from, came from.
	Origin string `json:"origin"`
	// Change says how a mutant differs from its origin.
	Change       string          `json:"change,omitempty"`
	Object       json.RawMessage `json:"object"`
	Accept       bool            `json:"accept"`
	AcceptStrict bool            `json:"acceptStrict"`
	Reasons      []string        `json:"reasons,omitempty"`
	Message      string          `json:"message,omitempty"`
	Stored       json.RawMessage `json:"stored,omitempty"`
}

// Judge asks the API server's code about the objects in examples (a file, a folder or ""), about a few made from each
// schema in crds, and about so many mutants of those for each kind and version.
func Judge(t testing.TB, crds, examples string, seed, mutants int) []Case {
	t.Helper()
	return decodeCases(t, runJudge(t, crds, examples, seed, mutants))
}

// CorpusCases gives the judge's cases for a corpus project. They are kept in the work folder for other tests.
func CorpusCases(t testing.TB, project string, seed int) []Case {
	t.Helper()
	const mutants = 100
	judge, err := os.Stat(judgeCommand(t))
	Must(t, err)
	path := Repo("golden", "_work", "cases", strconv.FormatInt(judge.Size(), 10), project+"."+strconv.Itoa(seed)+".jsonl")
	if data, err := os.ReadFile(path); err == nil {
		return decodeCases(t, string(data))
	}
	examples := filepath.Join(Corpus(t, "examples"), project)
	if _, err := os.Stat(examples); err != nil {
		examples = ""
	}
	lines := runJudge(t, Corpus(t, "crds", project), examples, seed, mutants)
	partial := path + "." + strconv.Itoa(os.Getpid())
	WriteFile(t, partial, lines)
	Must(t, os.Rename(partial, path))
	return decodeCases(t, lines)
}

func judgeCommand(t testing.TB) string {
	t.Helper()
	return Build(t, Repo("golden"), "./cmd/judge")
}

func runJudge(t testing.TB, crds, examples string, seed, mutants int) string {
	t.Helper()
	return Run(t, "", judgeCommand(t), "-crds", crds, "-examples", examples, "-seed", strconv.Itoa(seed), "-n", strconv.Itoa(mutants)).Stdout
}

func decodeCases(t testing.TB, lines string) []Case {
	t.Helper()
	var cases []Case
	for line := range strings.Lines(lines) {
		var c Case
		Must(t, json.Unmarshal([]byte(line), &c))
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		t.Fatal("the judge gave no case")
	}
	return cases
}

// A Fixture is a folder of fixtures/cases: an input, with objects that are valid and invalid for it.
type Fixture struct {
	Name string
	// Input, Valid and Invalid are paths.
	Input, Valid, Invalid string
	// IsCRD is false for an OpenAPI or JSON Schema document.
	IsCRD bool
}

// Fixtures lists the cases that have one input, which leaves out the pairs for diff.
func Fixtures(t testing.TB) []Fixture {
	t.Helper()
	var fixtures []Fixture
	for _, name := range Folders(t, Repo("fixtures", "cases")) {
		path := func(file string) string { return Repo("fixtures", "cases", name, file) }
		if input, err := os.ReadFile(path("input.yaml")); err == nil {
			isCRD := bytes.Contains(input, []byte("CustomResourceDefinition"))
			fixtures = append(fixtures, Fixture{name, path("input.yaml"), path("valid.yaml"), path("invalid.yaml"), isCRD})
		}
	}
	return fixtures
}
