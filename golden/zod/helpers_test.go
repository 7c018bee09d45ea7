// Package zod_test compiles and runs the output of the Zod emitter.
package zod_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// A flavour is one setting of the options that change what a schema does.
type flavour struct {
	major  int
	strict bool
}

var (
	zod4     = flavour{major: 4}
	zod3     = flavour{major: 3}
	flavours = []flavour{zod4, {major: 4, strict: true}, zod3, {major: 3, strict: true}}
)

func (f flavour) mode() string {
	if f.strict {
		return "strict"
	}
	return "prune"
}

func (f flavour) String() string { return fmt.Sprintf("zod%d-%s", f.major, f.mode()) }

// folder gives an empty folder in which "zod" is the flavour's release.
func (f flavour) folder(t *testing.T, name string) string {
	t.Helper()
	dir := harness.WorkDir(t, filepath.Join("zod", name, f.String()))
	harness.WriteFile(t, filepath.Join(dir, "package.json"), `{"type": "module"}`)
	if f.major == 3 {
		harness.Must(t, os.Mkdir(filepath.Join(dir, "node_modules"), 0o755))
		harness.Must(t, os.Symlink(harness.Npm(t, "zod3"), filepath.Join(dir, "node_modules", "zod")))
	}
	return dir
}

// flags asks for the flavour's output in dir.
func (f flavour) flags(dir string) []string {
	return []string{"--emit", "zod=" + dir, "--opt", fmt.Sprintf("zod.major=%d", f.major), "--opt", "zod.unknownFields=" + f.mode()}
}

// generate writes the flavour's output to dir, and gives what the command printed.
func (f flavour) generate(t *testing.T, dir string, args ...string) string {
	t.Helper()
	return harness.Generate(t, append(f.flags(dir), args...)...)
}

func testdata(parts ...string) string {
	return harness.Repo(append([]string{"golden", "zod", "testdata"}, parts...)...)
}

func copyTestdata(t *testing.T, dir, name string) {
	t.Helper()
	harness.WriteFile(t, filepath.Join(dir, name), harness.ReadFile(t, testdata(name)))
}

// strictest holds the flags beyond --strict that a project may have turned on.
var strictest = map[string]any{
	"exactOptionalPropertyTypes": true, "noUncheckedIndexedAccess": true, "noUnusedLocals": true, "noImplicitOverride": true,
	"noImplicitReturns": true, "noPropertyAccessFromIndexSignature": true, "verbatimModuleSyntax": true, "erasableSyntaxOnly": true,
}

// compile checks every .ts file under dir with --strict --declaration and the given options.
func compile(t *testing.T, dir string, compiler harness.Compiler, extras ...map[string]any) {
	t.Helper()
	options := map[string]any{
		"strict": true, "declaration": true, "noEmit": true, "skipLibCheck": true,
		"target": "es2020", "lib": []string{"es2020"}, "module": "nodenext", "types": []string{},
	}
	for _, extra := range extras {
		maps.Copy(options, extra)
	}
	config, err := json.Marshal(map[string]any{"compilerOptions": options})
	harness.Must(t, err)
	harness.WriteFile(t, filepath.Join(dir, "tsconfig.json"), string(config))
	harness.Run(t, dir, "node", "--max-old-space-size=8192", compiler.Script(t), "-p", ".")
}

// A probe is a value, and what a schema must make of it.
type probe struct {
	// Module is the path of the file that exports Schema.
	Module string          `json:"module"`
	Schema string          `json:"schema"`
	Value  json.RawMessage `json:"value"`
	Accept bool            `json:"accept"`
	// Stored is the result of a parse, if one is expected.
	Stored json.RawMessage `json:"stored,omitempty"`
	// Label names the probe in a failure.
	Label string `json:"label"`
}

// A mismatch is a probe that a schema got wrong.
type mismatch struct {
	Index  int
	Label  string
	Detail string
}

func (m mismatch) String() string { return fmt.Sprintf("%s: %.600s", m.Label, m.Detail) }

// judged turns the judge's cases into probes of the output under dir.
func (f flavour) judged(dir string, cases []harness.Case) []probe {
	probes := make([]probe, len(cases))
	for i, c := range cases {
		probes[i] = probe{
			Module: filepath.Join(dir, c.APIVersion, "index.ts"), Schema: c.Kind + "Schema", Value: c.Object,
			Accept: c.Accept && (c.AcceptStrict || !f.strict), Stored: c.Stored,
			Label: fmt.Sprintf("%s %s, %s, %s (the server: %s)", c.APIVersion, c.Kind, c.Origin, c.Change, c.Message),
		}
	}
	return probes
}

// run parses all probes in one process.
func run(t *testing.T, dir string, probes []probe) []mismatch {
	t.Helper()
	if len(probes) == 0 {
		t.Fatal("there is nothing to parse")
	}
	var lines strings.Builder
	for _, p := range probes {
		harness.Must(t, json.NewEncoder(&lines).Encode(p))
	}
	input := filepath.Join(dir, "probes.jsonl")
	harness.WriteFile(t, input, lines.String())
	var mismatches []mismatch
	harness.Must(t, json.Unmarshal([]byte(harness.Run(t, dir, "node", testdata("probe.mjs"), input).Stdout), &mismatches))
	return mismatches
}

// expectAll fails the test for the probes that a schema gets wrong.
func expectAll(t *testing.T, dir string, probes []probe) {
	t.Helper()
	mismatches := run(t, dir, probes)
	t.Logf("%d of %d verdicts and values match", len(probes)-len(mismatches), len(probes))
	for _, m := range mismatches[:min(len(mismatches), 30)] {
		t.Error(m)
	}
}

// execute bundles a TypeScript program in dir, and runs it.
func execute(t *testing.T, dir, name string) {
	t.Helper()
	harness.Run(t, dir, harness.Npm(t, ".bin", "esbuild"), name, "--bundle", "--platform=node", "--outfile=program.cjs", "--log-level=warning")
	harness.Run(t, dir, "node", "program.cjs")
}
