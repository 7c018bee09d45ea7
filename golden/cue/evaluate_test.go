package cue

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/cuecontext"
	cueerrors "cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/format"
	"cuelang.org/go/cue/parser"
	cuejson "cuelang.org/go/encoding/json"
	"github.com/google/go-cmp/cmp"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// An output is the folder that one run wrote, which is also a CUE module.
type output struct {
	dir, warnings string

	// loaded is the package that was asked for last, and verdicts counts those that it has given.
	loaded   string
	context  *cue.Context
	value    cue.Value
	verdicts int
}

func generate(t *testing.T, name string, args ...string) *output {
	t.Helper()
	o := newOutput(t, name)
	cmd := exec.Command(harness.Crdbind(t), append([]string{"generate", "--emit", "cue=" + o.dir}, args...)...)
	cmd.Env = append(os.Environ(), "CRDBIND_ALL_DIAGNOSTICS=1")
	result := harness.Try(t, cmd)
	if result.Code != 0 {
		t.Fatalf("exit %d\n%.4000s", result.Code, result.Stderr)
	}
	o.warnings = result.Stderr
	return o
}

func newOutput(t *testing.T, name string) *output {
	t.Helper()
	dir := harness.WorkDir(t, filepath.Join("cue", name))
	harness.WriteFile(t, filepath.Join(dir, "cue.mod", "module.cue"), "module: \"example.com/gen\"\nlanguage: version: \"v0.16.0\"\n")
	return &output{dir: dir}
}

// files gives the content of each generated file, by its path.
func (o *output) files(t *testing.T) map[string]string {
	t.Helper()
	files := map[string]string{}
	harness.Must(t, filepath.WalkDir(o.dir, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".cue" && filepath.Base(filepath.Dir(path)) != "cue.mod" {
			files[path] = harness.ReadFile(t, path)
		}
		return err
	}))
	if len(files) == 0 {
		t.Fatal("no file was generated")
	}
	return files
}

func (o *output) checkFormat(t *testing.T) {
	t.Helper()
	for path, content := range o.files(t) {
		formatted, err := format.Source([]byte(content))
		harness.Must(t, err)
		if string(formatted) != content {
			t.Errorf("%s is not formatted:\n%.2000s", path, cmp.Diff(content, string(formatted)))
		}
	}
}

// load builds a package. A context keeps all that it has evaluated, so it is replaced now and then.
func (o *output) load(t *testing.T, pkg string) cue.Value {
	t.Helper()
	if o.verdicts++; o.loaded == pkg && o.verdicts < 500 {
		return o.value
	}
	paths, err := filepath.Glob(filepath.Join(o.dir, pkg, "*.cue"))
	harness.Must(t, err)
	instance := build.NewContext().NewInstance(pkg, nil)
	for _, path := range paths {
		file, err := parser.ParseFile(path, nil)
		harness.Must(t, err)
		harness.Must(t, instance.AddSyntax(file))
	}
	o.context = cuecontext.New()
	o.loaded, o.value, o.verdicts = pkg, o.context.BuildInstance(instance), 0
	if err := o.value.Validate(); err != nil {
		t.Fatalf("%s: %.2000s", pkg, cueerrors.Details(err, nil))
	}
	return o.value
}

// vet does what cue vet -d does, and gives the value that cue export would write.
func (o *output) vet(t *testing.T, pkg, name string, data []byte) (cue.Value, error) {
	t.Helper()
	definition := o.load(t, pkg).LookupPath(cue.MakePath(cue.Def(name)))
	if !definition.Exists() {
		t.Fatalf("%s has no #%s", pkg, name)
	}
	syntax, err := cuejson.Extract("data.json", bytes.ReplaceAll(data, []byte("\ufeff"), []byte(`\ufeff`))) // CUE refuses a bare one
	harness.Must(t, err)
	value := definition.Unify(o.context.BuildExpr(syntax))
	return value, value.Validate(cue.Concrete(true))
}

// warned lists the lines of the warnings that have an id.
func (o *output) warned(id string) []string {
	return slices.DeleteFunc(strings.Split(o.warnings, "\n"), func(line string) bool { return !strings.Contains(line, "warning["+id+"]") })
}

func (o *output) enforcesEveryRule(t *testing.T) {
	t.Helper()
	for _, warning := range o.warned("cel-not-enforced") {
		t.Error(warning)
	}
}
