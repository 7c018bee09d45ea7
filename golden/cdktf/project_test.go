// Package cdktf_test compiles, synthesises and applies generated constructs.
package cdktf_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// A project is a user's TypeScript folder, with the files of testdata that it names.
type project struct {
	t   *testing.T
	dir string
}

// A moduleSystem is the type in a package.json.
type moduleSystem string

const (
	commonJS moduleSystem = "commonjs"
	esm      moduleSystem = "module"
)

const tsconfig = `{
  "compilerOptions": {
    "strict": true, "exactOptionalPropertyTypes": true, "noUncheckedIndexedAccess": true, "noImplicitOverride": true,
    "noImplicitReturns": true, "noUnusedLocals": true, "noUnusedParameters": true, "noPropertyAccessFromIndexSignature": true,
    "isolatedModules": true, "target": "es2020", "module": "nodenext", "types": ["node"], "skipLibCheck": true,
    "rootDir": ".", "outDir": "js"
  }
}`

func newProject(t *testing.T, testdata ...string) project {
	p := project{t, harness.WorkDir(t, filepath.Join("cdktf", t.Name()))}
	p.write("tsconfig.json", tsconfig)
	for _, name := range testdata {
		p.write(name, harness.ReadFile(t, filepath.Join("testdata", name)))
	}
	return p
}

func (p project) write(name, content string) {
	harness.WriteFile(p.t, filepath.Join(p.dir, name), content)
}

// A construct is a generated class.
type construct struct{ module, class, scope string }

// constructs are keyed by "apiVersion kind".
type constructs map[string]construct

var classSyntax = regexp.MustCompile(`(?m)^export class (\w+) .*\n.*\n.*\n +apiVersion: "(.*)",\n +kind: "(.*)",\n(?: +scope: "(\w+)")?`)

// generate runs the emitter into a folder of the project.
func (p project) generate(folder string, args ...string) constructs {
	p.t.Helper()
	harness.Generate(p.t, append([]string{"--emit", "cdktf=" + filepath.Join(p.dir, folder)}, args...)...)
	found := constructs{}
	harness.Must(p.t, fs.WalkDir(os.DirFS(p.dir), folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Ext(path) != ".ts" {
			return err
		}
		if m := classSyntax.FindStringSubmatch(harness.ReadFile(p.t, filepath.Join(p.dir, path))); m != nil {
			found[m[2]+" "+m[3]] = construct{"./" + strings.TrimSuffix(path, ".ts") + ".js", m[1], m[4]}
		}
		return nil
	}))
	return found
}

// compile checks every file, and writes the JavaScript that run needs.
func (p project) compile(compiler harness.Compiler, modules moduleSystem, flags ...string) {
	p.t.Helper()
	p.write("package.json", fmt.Sprintf(`{"type": %q}`, modules))
	harness.Run(p.t, p.dir, "node", append([]string{compiler.Script(p.t), "--project", "."}, flags...)...)
}

func (p project) run(name string) string {
	p.t.Helper()
	return harness.Run(p.t, p.dir, "node", filepath.Join("js", name+".js")).Stdout
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	harness.Must(t, json.Unmarshal([]byte(text), &value))
	return value
}

func encode(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	harness.Must(t, err)
	return string(text)
}
