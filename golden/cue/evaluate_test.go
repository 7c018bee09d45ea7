package cue

import (
	"bytes"
	"encoding/json"
	"fmt"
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
	o.loaded, o.value, o.verdicts = pkg, cuecontext.New().BuildInstance(instance), 0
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
	value := definition.Unify(definition.Context().BuildExpr(syntax))
	return value, value.Validate(cue.Concrete(true))
}

// A tally compares verdicts with the judge's.
type tally struct {
	cases, refusals int
	// missed lists the objects that only the server refuses, and subsets counts the exports that took a whole default.
	missed  []string
	subsets int
}

// judge fails the test for an object that the server accepts, and that CUE refuses or exports differently.
func (o *output) judge(t *testing.T, cases []harness.Case) tally {
	t.Helper()
	var result tally
	for _, c := range cases {
		object := decode(t, c.Object)
		if c.AcceptStrict && losesNull(object, decode(t, c.Stored)) {
			continue
		}
		result.cases++
		name := fmt.Sprintf("%s from %s (%s)", c.Kind, c.Origin, c.Change)
		value, err := o.vet(t, c.APIVersion, c.Kind, c.Object)
		switch {
		case err != nil && c.AcceptStrict:
			t.Errorf("%s is wrongly refused: %.600s\n%.600s", name, cueerrors.Details(err, nil), c.Object)
		case err != nil && slices.Equal(c.Reasons, []string{"cel"}) && value.Validate() != nil:
			t.Errorf("%s breaks only a rule, which should wait for a concrete value: %.600v", name, err)
		case err != nil:
			result.refusals++
		case !c.AcceptStrict:
			result.missed = append(result.missed, fmt.Sprintf("%s: %.300s", name, c.Message))
		default:
			exported, err := value.MarshalJSON()
			harness.Must(t, err)
			if got, want := decode(t, exported), decode(t, c.Stored); !cmp.Equal(got, want) {
				if result.subsets++; !differsByDefault(object, got, want) {
					t.Errorf("%s is exported differently (-stored +exported):\n%s", name, cmp.Diff(want, got))
				}
			}
		}
	}
	return result
}

func decode(t *testing.T, data []byte) any {
	t.Helper()
	var value any
	harness.Must(t, json.Unmarshal(data, &value))
	return value
}

// children gives the members of an object or a list, by key or index.
func children(value any) map[string]any {
	members, _ := value.(map[string]any)
	if items, ok := value.([]any); ok {
		members = map[string]any{}
		for i, item := range items {
			members[fmt.Sprint(i)] = item
		}
	}
	return members
}

// losesNull reports whether the server dropped or replaced a null, which it does where a field is not nullable.
// It leaves the metadata of a whole object as it is, where it reads any null as an absent field.
func losesNull(object, stored any) bool {
	kept := children(stored)
	for key, member := range children(object) {
		after, present := kept[key]
		if member == nil && (!present || after != nil) || losesNull(member, after) {
			return true
		}
	}
	metadata := children(children(object)["metadata"])
	for key, member := range metadata {
		if children(object)["kind"] != nil && key != "creationTimestamp" && holdsNull(member) {
			return true
		}
	}
	return false
}

func holdsNull(value any) bool {
	for _, member := range children(value) {
		if holdsNull(member) {
			return true
		}
	}
	return value == nil
}

// differsByDefault reports whether the export differs from what is stored only by keys that it adds to objects that were
// written out, as it does when it takes the whole of a default. The server itself tidies embedded metadata.
func differsByDefault(object, exported, stored any) bool {
	written, got, want := children(object), children(exported), children(stored)
	if got == nil || want == nil || object == nil {
		return cmp.Equal(exported, stored)
	}
	for key, member := range want {
		if _, present := got[key]; !present || written[key] != nil && !differsByDefault(written[key], got[key], member) {
			return false
		}
	}
	return true
}

// warned lists the lines of the warnings that have an id.
func (o *output) warned(id string) []string {
	return slices.DeleteFunc(strings.Split(o.warnings, "\n"), func(line string) bool { return !strings.Contains(line, "warning["+id+"]") })
}
