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

	"github.com/crdbind/crdbind/golden/internal/conformance"
	"github.com/crdbind/crdbind/golden/internal/harness"
)

// A flavour is one setting of the options that change what a schema does.
type flavour struct {
	major            int
	strict, describe bool
}

var (
	zod4 = flavour{major: 4}
	zod3 = flavour{major: 3}
)

// flavours tries each release and each option once, or each release in both modes.
func flavours() []flavour {
	some := []flavour{zod4, {major: 3, strict: true, describe: true}}
	if harness.Full() {
		return append(some, zod3, flavour{major: 4, strict: true, describe: true})
	}
	return some
}

// releases gives Zod 4, and for the whole matrix Zod 3 too.
func releases() []flavour {
	if harness.Full() {
		return []flavour{zod4, zod3}
	}
	return []flavour{zod4}
}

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
	return []string{
		"--emit=zod=" + dir, fmt.Sprint("--opt=zod.major=", f.major), "--opt=zod.unknownFields=" + f.mode(), fmt.Sprint("--opt=zod.describe=", f.describe),
	}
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

// A probe is a value to parse.
type probe struct {
	// Module is the path of the file that exports Schema.
	Module string          `json:"module"`
	Schema string          `json:"schema"`
	Value  json.RawMessage `json:"value"`
}

// ask parses all probes in one process.
func ask(t *testing.T, dir string, probes []probe) (answers []conformance.Answer) {
	t.Helper()
	var lines strings.Builder
	for _, p := range probes {
		harness.Must(t, json.NewEncoder(&lines).Encode(p))
	}
	input := filepath.Join(dir, "probes.jsonl")
	harness.WriteFile(t, input, lines.String())
	harness.Must(t, json.Unmarshal([]byte(harness.Run(t, dir, "node", testdata("probe.mjs"), input).Stdout), &answers))
	return answers
}

// conform holds the flavour's output to the server's verdicts, and gives the folder that has it.
func (f flavour) conform(t *testing.T, name string, suites []conformance.Suite) string {
	dir := f.folder(t, name)
	conformance.Target{Strict: f.strict, Ask: func(t *testing.T, suites []conformance.Suite) []conformance.Answer {
		var probes []probe
		for _, suite := range suites {
			output := filepath.Join(dir, suite.Name)
			if printed := f.generate(t, output, suite.CRDs); strings.Contains(printed, "not-enforced") || strings.Contains(printed, "not-compiled") {
				t.Errorf("%s is not enforced in full:\n%s", suite.Name, printed)
			}
			for _, c := range suite.Cases {
				probes = append(probes, probe{filepath.Join(output, c.APIVersion, "index.ts"), c.Kind + "Schema", c.Object})
			}
		}
		return ask(t, dir, probes)
	}}.Run(t, suites)
	return dir
}

// execute bundles a TypeScript program in dir, and runs it.
func execute(t *testing.T, dir, name string) {
	t.Helper()
	harness.Run(t, dir, harness.Npm(t, ".bin", "esbuild"), name, "--bundle", "--platform=node", "--outfile=program.cjs", "--log-level=warning")
	harness.Run(t, dir, "node", "program.cjs")
}
