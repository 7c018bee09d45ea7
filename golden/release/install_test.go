//go:build corpus

package release

import (
	"debug/elf"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

const module = "github.com/crdbind/crdbind"

// mainJob generates all four targets in dir, which is outside the checkout.
func mainJob(t *testing.T, dir string, command ...string) {
	t.Helper()
	args := append(command[1:], "generate", "--emit", "go", "--emit", "zod", "--emit", "cue", "--emit", "cdktf",
		harness.Repo("fixtures", "cases", "cel-rules-and-list-types", "input.yaml"))
	harness.Run(t, dir, command[0], args...)
	for _, file := range []string{"go/example.com/v1/register.go", "zod/example.com/v1/Roster.ts", "cue/example.com/v1", "cdktf/com/example/roster/v1.ts"} {
		if _, err := os.Stat(filepath.Join(dir, "gen", file)); err != nil {
			t.Error(err)
		}
	}
}

func TestTheArchiveRunsAlone(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PLATFORMS", runtime.GOOS+"/"+runtime.GOARCH)
	harness.Run(t, dir, harness.Repo("scripts", "dist"), "v1.2.3", dir)
	harness.Run(t, dir, "shasum", "--check", "checksums.txt")
	name := fmt.Sprintf("crdbind_v1.2.3_%s_%s", runtime.GOOS, runtime.GOARCH)
	harness.Run(t, dir, "tar", "-xzf", name+".tar.gz")
	harness.Run(t, dir, "bash", "-n", filepath.Join(name, "completions", "crdbind.bash"))

	program := filepath.Join(dir, name, "crdbind")
	if version := harness.Run(t, dir, program, "version").Stdout; !strings.HasPrefix(version, "crdbind v1.2.3 ") {
		t.Errorf("version prints %q", version)
	}
	if binary, err := elf.Open(program); err == nil {
		defer binary.Close()
		if libraries, _ := binary.ImportedLibraries(); len(libraries) > 0 {
			t.Errorf("the program needs %v", libraries)
		}
	}
	mainJob(t, dir, "env", "-i", program)
}

// publish commits the checkout's files to a new repository, and makes the go command fetch the module from there.
func publish(t *testing.T) {
	repository := t.TempDir()
	git := []string{"-c", "user.name=test", "-c", "user.email=test@example.com", "--git-dir", filepath.Join(repository, ".git"), "--work-tree", harness.Repo()}
	harness.Run(t, repository, "git", "init", "--quiet")
	for _, step := range [][]string{{"add", "--all"}, {"commit", "--quiet", "--message", "Release"}, {"tag", "v0.1.0"}} {
		harness.Run(t, harness.Repo(), "git", append(git, step...)...)
	}
	goEnv := func(name string) string { return strings.TrimSpace(harness.Run(t, "", "go", "env", name).Stdout) }
	// The real module cache serves as a proxy, and so never learns of this made-up release.
	t.Setenv("GOPROXY", "file://"+goEnv("GOMODCACHE")+"/cache/download,"+goEnv("GOPROXY"))
	t.Setenv("GOMODCACHE", t.TempDir())
	t.Setenv("GOPRIVATE", module)
	t.Setenv("GOSUMDB", "off")
	// These are the archive's settings, so that the libraries are compiled once.
	t.Setenv("GOFLAGS", goEnv("GOFLAGS")+" -modcacherw -trimpath")
	t.Setenv("CGO_ENABLED", "0")
	t.Setenv("GIT_ALLOW_PROTOCOL", "file")
	t.Setenv("GIT_CONFIG_COUNT", "1")
	t.Setenv("GIT_CONFIG_KEY_0", "url.file://"+repository+".insteadOf")
	t.Setenv("GIT_CONFIG_VALUE_0", "https://"+module)
}

func TestTheGoCommandInstallsIt(t *testing.T) {
	publish(t)

	bin := t.TempDir()
	t.Setenv("GOBIN", bin)
	harness.Run(t, bin, "go", "install", module+"/cmd/crdbind@v0.1.0")
	if version := harness.Run(t, bin, "./crdbind", "version").Stdout; !strings.HasPrefix(version, "crdbind v0.1.0 ") {
		t.Errorf("version prints %q", version)
	}
	mainJob(t, bin, "./crdbind")

	user := t.TempDir()
	harness.Run(t, user, "go", "mod", "init", "example.com/user")
	harness.Run(t, user, "go", "get", "-tool", module+"/cmd/crdbind@v0.1.0")
	// go tool ignores GOFLAGS, and would compile every library again. The tests in downstream run it.
	harness.Run(t, user, "go", "build", "tool")
	mainJob(t, user, "./crdbind")
	for path := range strings.FieldsSeq(harness.ReadFile(t, filepath.Join(user, "go.mod"))) {
		if strings.HasPrefix(path, "k8s.io/") {
			t.Errorf("go get -tool added %s", path)
		}
	}
}
