package harness

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/lockedfile"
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

// A Request is a whole create, or an update that replaces Old, and all that the API server says to it.
type Request struct {
	APIVersion string          `json:"apiVersion"`
	Kind       string          `json:"kind"`
	Origin     string          `json:"origin"`
	Change     string          `json:"change,omitempty"`
	Object     json.RawMessage `json:"object"`
	Old        json.RawMessage `json:"old,omitempty"`
	// Accept is the verdict under strict validation.
	Accept  bool     `json:"accept"`
	Errors  []Cause  `json:"errors,omitempty"`
	Unknown []string `json:"unknown,omitempty"`
}

// A Cause is one reason for a refusal.
type Cause struct{ Path, Type, Message string }

// Judge asks the API server's code about the objects in examples (a file, a folder or ""), about a few made from each
// schema in crds, and about so many mutants of those for each kind and version.
func Judge(t testing.TB, crds, examples string, seed, mutants int) []Case {
	t.Helper()
	return ask[Case](t, "", crds, examples, seed, mutants)
}

// JudgeRequests is [Judge] for whole creates and updates.
func JudgeRequests(t testing.TB, crds, examples string, seed, mutants int) []Request {
	t.Helper()
	return ask[Request](t, "-requests", crds, examples, seed, mutants)
}

// JudgeDefinitions asks about the create of each CRD, and of so many mutants of it.
func JudgeDefinitions(t testing.TB, crds string, seed, mutants int) []Request {
	t.Helper()
	return ask[Request](t, "-definitions", crds, "", seed, mutants)
}

const corpusMutants = 100

// CorpusCases gives the judge's cases for a corpus project.
func CorpusCases(t testing.TB, project string, seed int) []Case {
	t.Helper()
	return Judge(t, Corpus(t, "crds", project), Corpus(t, "examples", project), seed, corpusMutants)
}

// CorpusRequests gives the judge's creates and updates for a corpus project.
func CorpusRequests(t testing.TB, project string, seed int) []Request {
	t.Helper()
	return JudgeRequests(t, Corpus(t, "crds", project), Corpus(t, "examples", project), seed, corpusMutants)
}

// ask runs the judge, or reads what it gave another test for the same code, inputs and arguments.
func ask[T any](t testing.TB, mode, crds, examples string, seed, mutants int) []T {
	t.Helper()
	args := append(strings.Fields(mode), "-seed", strconv.Itoa(seed), "-n", strconv.Itoa(mutants))
	key := digest(t, strings.Join(args, " "), Repo("golden", "internal", "judge"), Repo("golden", "cmd", "judge"), Repo("golden", "go.mod"), crds, examples)
	path := Repo("golden", "_work", "cases", key+".jsonl")
	Must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	unlock, err := lockedfile.MutexAt(path + ".lock").Lock()
	Must(t, err)
	defer unlock()
	if _, err := os.Stat(path); err != nil {
		judge := Build(t, Repo("golden"), "./cmd/judge")
		WriteFile(t, path+".partial", Run(t, "", judge, append(args, "-crds", crds, "-examples", examples)...).Stdout)
		Must(t, os.Rename(path+".partial", path))
	}
	var all []T
	for line := range strings.Lines(ReadFile(t, path)) {
		all = append(all, *new(T))
		Must(t, json.Unmarshal([]byte(line), &all[len(all)-1]))
	}
	if len(all) == 0 {
		t.Fatal("the judge gave no case")
	}
	return all
}

// digest covers a text, and the names and contents of the files under some paths.
func digest(t testing.TB, text string, roots ...string) string {
	t.Helper()
	hash := sha256.New()
	fmt.Fprintln(hash, text)
	for _, root := range roots {
		if fmt.Fprintln(hash); root == "" {
			continue
		}
		Must(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				content := ReadFile(t, path)
				fmt.Fprintln(hash, entry.Name(), len(content), content)
			}
			return err
		}))
	}
	return fmt.Sprintf("%.12x", hash.Sum(nil))
}
