// Package harness runs crdbind, and the programs that its output is tested with, from tests.
// A missing program or folder fails a test; nothing here skips one.
package harness

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// checkout is found from the folder that a test starts in, since a build with -trimpath does not know its source's.
var checkout = func() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "golden", "go.mod")); err == nil {
			return dir
		}
	}
	panic("the tests must run inside the checkout")
}()

// Repo gives a path in the checkout.
func Repo(parts ...string) string {
	return filepath.Join(append([]string{checkout}, parts...)...)
}

// Corpus gives a path in the corpus of real CRDs and documents, which sits beside the checkout.
// Only tests with the corpus or realstack build tag may use it.
func Corpus(t testing.TB, parts ...string) string {
	t.Helper()
	path := Repo(append([]string{"..", "shared", "corpus"}, parts...)...)
	_, err := os.Stat(path)
	Must(t, err)
	return path
}

// Projects lists the names of the corpus's CRD projects. CRDBIND_PROJECTS, a comma-separated list, narrows them.
func Projects(t testing.TB) []string {
	t.Helper()
	if chosen := os.Getenv("CRDBIND_PROJECTS"); chosen != "" {
		return strings.Split(chosen, ",")
	}
	return Folders(t, Corpus(t, "crds"))
}

// SomeProjects is for a slow test of what another test tries on all projects. Outside the full matrix it gives a few,
// which between them have rules, quantities and pod templates.
func SomeProjects(t testing.TB) []string {
	t.Helper()
	few := []string{"cert-manager", "flink", "gateway-api", "keda"}
	return slices.DeleteFunc(Projects(t), func(project string) bool { return !Full() && !slices.Contains(few, project) })
}

// Full reports whether the whole matrix of seeds, editions and versions is wanted, as by make test-full.
// Otherwise a test tries every project and target once.
func Full() bool { return os.Getenv("CRDBIND_FULL") != "" }

// Seeds lists the seeds for the judge's cases.
func Seeds() []int {
	if Full() {
		return []int{1, 2, 3}
	}
	return []int{1}
}

// Folders lists the names of the folders in dir.
func Folders(t testing.TB, dir string) []string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	Must(t, err)
	var names []string
	for _, entry := range entries {
		if entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// WorkDir gives an empty folder inside the golden module, so that code in it finds that module's Go and npm
// dependencies. The path is the same on every run, which lets Go's build cache work, and is kept for inspection.
func WorkDir(t testing.TB, name string) string {
	t.Helper()
	dir := Repo("golden", "_work", name)
	Must(t, os.RemoveAll(dir))
	Must(t, os.MkdirAll(dir, 0o755))
	return dir
}

// WriteFile writes a file, making its folders.
func WriteFile(t testing.TB, path, content string) {
	t.Helper()
	Must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	Must(t, os.WriteFile(path, []byte(content), 0o644))
}

// ReadFile gives a file's content.
func ReadFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	Must(t, err)
	return string(data)
}

// A Result is how a program ended.
type Result struct {
	Stdout, Stderr string
	Code           int
}

// Try runs a command to its end, whatever its exit code.
func Try(t testing.TB, cmd *exec.Cmd) Result {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// Run runs a program in dir, and ends the test unless it succeeds.
func Run(t testing.TB, dir, program string, args ...string) Result {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	result := Try(t, cmd)
	if result.Code != 0 {
		const most = 8000
		t.Fatalf("%.300s: exit %d\n%.*s\n%.*s", cmd, result.Code, most, result.Stdout, most, result.Stderr)
	}
	return result
}

// Generate runs crdbind generate, and gives what it printed on stderr.
func Generate(t testing.TB, args ...string) string {
	t.Helper()
	return Run(t, "", Crdbind(t), append([]string{"generate"}, args...)...).Stderr
}

// Crdbind gives the path of the command, built from the checkout.
func Crdbind(t testing.TB) string {
	t.Helper()
	return Build(t, Repo(), "./cmd/crdbind")
}

var built sync.Map

// Build builds a Go command of the module in dir, once for each test binary, and gives its path.
func Build(t testing.TB, dir, pkg string) string {
	t.Helper()
	path := Repo("golden", "_work", "bin", filepath.Base(pkg))
	Must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	// Test binaries run side by side, and only the first should link.
	unlock, err := lockedfile.MutexAt(path + ".lock").Lock()
	Must(t, err)
	defer unlock()
	if _, done := built.Load(path); !done {
		Run(t, dir, "go", "build", "-o", path, pkg)
		built.Store(path, true)
	}
	return path
}
