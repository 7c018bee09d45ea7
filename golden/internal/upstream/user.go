package upstream

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// A User has a working folder, an empty crdbind cache, and no login, proxy, chart repository or cluster.
type User struct {
	Dir, Cache string
	// Env is added to the environment of each program. A later entry wins.
	Env []string
}

// NewUser gives a user with crdbind on PATH.
func NewUser(t testing.TB) *User {
	t.Helper()
	home := t.TempDir()
	u := &User{Dir: t.TempDir(), Cache: filepath.Join(home, "cache")}
	u.Env = []string{
		"CRDBIND_CACHE=" + u.Cache, "NETRC=" + filepath.Join(home, "netrc"), "KUBECONFIG=" + filepath.Join(home, "kubeconfig"),
		"HELM_CACHE_HOME=" + home, "HELM_CONFIG_HOME=" + home, "HELM_DATA_HOME=" + home, "DOCKER_CONFIG=" + home,
		"GOPROXY=off", "GOSUMDB=off", "GOPRIVATE=", "GONOPROXY=", "GOTOOLCHAIN=local", "no_proxy=*", "NO_PROXY=*",
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_TERMINAL_PROMPT=0",
		"GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@example.com",
		"PATH=" + os.Getenv("PATH"),
	}
	u.AddToPath(filepath.Dir(harness.Crdbind(t)))
	return u
}

// AddToPath puts a folder first on the user's PATH.
func (u *User) AddToPath(dir string) {
	for i, entry := range u.Env {
		if rest, ok := strings.CutPrefix(entry, "PATH="); ok {
			u.Env[i] = "PATH=" + dir + string(os.PathListSeparator) + rest
		}
	}
}

// Command prepares a run of a program in the user's folder.
func (u *User) Command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = u.Dir
	cmd.Env = append(cmd.Environ(), u.Env...)
	return cmd
}

// Run ends the test unless the program succeeds.
func (u *User) Run(t testing.TB, program string, args ...string) harness.Result {
	t.Helper()
	return u.exits(t, 0, program, args)
}

// Crdbind ends the test unless crdbind ends with that exit code.
func (u *User) Crdbind(t testing.TB, code int, args ...string) harness.Result {
	t.Helper()
	return u.exits(t, code, harness.Crdbind(t), args)
}

func (u *User) exits(t testing.TB, code int, program string, args []string) harness.Result {
	t.Helper()
	result := harness.Try(t, u.Command(program, args...))
	if result.Code != code {
		t.Fatalf("%s %q: exit %d, want %d\n%s%s", filepath.Base(program), args, result.Code, code, result.Stdout, result.Stderr)
	}
	return result
}

// File gives the content of a file in the user's folder.
func (u *User) File(t testing.TB, path string) string {
	t.Helper()
	return harness.ReadFile(t, filepath.Join(u.Dir, path))
}

// ClearCache makes the user one who has just cloned the project.
func (u *User) ClearCache(t testing.TB) {
	t.Helper()
	harness.Must(t, os.RemoveAll(u.Cache))
}

// Contains fails the test for each part that the text lacks.
func Contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}
