package harness

import (
	"os"
	"path/filepath"
	"testing"
)

// Tools gives the folder that .ci/install fills.
func Tools(t testing.TB) string {
	t.Helper()
	if dir := os.Getenv("CRDBIND_TOOLS"); dir != "" {
		return dir
	}
	cache, err := os.UserCacheDir()
	Must(t, err)
	return filepath.Join(cache, "crdbind-tools")
}

// Tool gives the path of a program that .ci/install provides: etcd, kube-apiserver, kubectl, helm, tofu or cue 0.16.
// Only tests with the corpus or realstack build tag may use it.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Tools(t), "bin", name)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%v; run .ci/install", err)
	}
	return path
}

// CUE gives the path of the cue command at the version that crdbind is built with.
func CUE(t testing.TB) string {
	t.Helper()
	return Build(t, Repo("golden"), "cuelang.org/go/cmd/cue")
}

// Npm gives a path under golden/node_modules.
func Npm(t testing.TB, parts ...string) string {
	t.Helper()
	path := Repo(append([]string{"golden", "node_modules"}, parts...)...)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%v; run npm ci in golden", err)
	}
	return path
}

// A Compiler is the npm name of a TypeScript release.
type Compiler string

// The TypeScript releases that output must pass.
const (
	TypeScript5 Compiler = "typescript"
	TypeScript7 Compiler = "ts7"
)

// Script gives the script that node runs as this release's tsc.
func (c Compiler) Script(t testing.TB) string {
	t.Helper()
	return Npm(t, string(c), "bin", "tsc")
}
