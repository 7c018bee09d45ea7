//go:build realstack

package golang_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/cluster"
	"github.com/crdbind/crdbind/golden/internal/harness"
)

// TestController builds a module that generates its bindings with go tool, and runs it against an API server.
func TestController(t *testing.T) {
	const crdbind = "github.com/crdbind/crdbind"
	dir := newOutput(t, "controller").dir
	harness.Must(t, os.CopyFS(dir, os.DirFS("testdata/controller")))
	// Starting from this module's requirements keeps its versions, which are downloaded and mostly compiled already.
	harness.WriteFile(t, filepath.Join(dir, "go.mod"), harness.ReadFile(t, harness.Repo("golden", "go.mod")))
	harness.WriteFile(t, filepath.Join(dir, "go.sum"), harness.ReadFile(t, harness.Repo("golden", "go.sum"))+harness.ReadFile(t, harness.Repo("go.sum")))
	harness.Run(t, dir, "go", "mod", "edit", "-module=example.com/controller",
		"-require="+crdbind+"@v0.0.0", "-replace="+crdbind+"="+harness.Repo(), "-tool="+crdbind+"/cmd/crdbind")
	harness.Run(t, dir, "go", "list", "-mod=mod", "-deps", "tool")
	harness.Run(t, dir, "go", "generate", ".")
	harness.Run(t, dir, "go", "build", "-mod=mod", "-o", "controller", ".")

	c := cluster.Start(t)
	c.InstallCRDs(t, filepath.Join(dir, "hives.yaml"))
	t.Log(harness.Run(t, dir, filepath.Join(dir, "controller"), "-kubeconfig", c.Kubeconfig).Stdout)
}
