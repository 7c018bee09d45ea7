// Package validate tests the ways to run validate that the manual gives.
package validate

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// TestRecipes runs the pre-commit hook and the manual's workflow in a repository whose last commit moves a CRD to
// another scope, which only an update shows.
func TestRecipes(t *testing.T) {
	dir, crd := t.TempDir(), harness.ReadFile(t, harness.Repo("examples", "coop", "crd.yaml"))
	harness.Run(t, dir, "git", "init", "-q")
	for _, scope := range []string{"Namespaced", "Cluster"} {
		harness.WriteFile(t, filepath.Join(dir, "deploy", "crd.yaml"), strings.Replace(crd, "Namespaced", scope, 1))
		harness.Run(t, dir, "git", "add", ".")
		harness.Run(t, dir, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-q", "-m", scope)
	}

	var hooks []struct {
		ID, Entry string
		Args      []string
	}
	harness.Must(t, yaml.Unmarshal([]byte(harness.ReadFile(t, harness.Repo(".pre-commit-hooks.yaml"))), &hooks))
	manual := harness.ReadFile(t, harness.Repo("docs", "validate.md"))
	if !strings.Contains(manual, "- id: "+hooks[0].ID+"\n") {
		t.Errorf("the manual does not name the hook %s", hooks[0].ID)
	}
	harness.Run(t, dir, harness.Crdbind(t), append(strings.Fields(hooks[0].Entry)[1:], hooks[0].Args...)...)

	step := exec.Command(harness.Crdbind(t), strings.Fields(regexp.MustCompile(`run: go tool crdbind (.*)`).FindStringSubmatch(manual)[1])...)
	step.Dir, step.Env = dir, append(os.Environ(), "GITHUB_WORKSPACE="+dir)
	if result := harness.Try(t, step); result.Code != 1 || !strings.HasPrefix(result.Stdout, "::error file=deploy/crd.yaml,line=6,") {
		t.Errorf("the workflow gives %+v", result)
	}
}

// TestFakeClientExample runs the example with this module's versions, so that little is compiled for it alone.
func TestFakeClientExample(t *testing.T) {
	dir := harness.WorkDir(t, "examples")
	harness.Must(t, os.CopyFS(dir, os.DirFS(harness.Repo("examples"))))
	dir = filepath.Join(dir, "fakeclient")
	const module = "github.com/crdbind/crdbind"
	goMod := strings.Replace(harness.ReadFile(t, harness.Repo("golden", "go.mod")), module+"/golden", "example.com/fakeclient", 1)
	harness.WriteFile(t, filepath.Join(dir, "go.mod"), goMod+"\nrequire "+module+" v0.1.0\n\nreplace "+module+" => "+harness.Repo()+"\n")
	harness.WriteFile(t, filepath.Join(dir, "go.sum"), harness.ReadFile(t, harness.Repo("go.sum"))+harness.ReadFile(t, harness.Repo("golden", "go.sum")))
	if out := harness.Run(t, dir, "go", "test", "-mod=mod", "-v", ".").Stdout; !strings.Contains(out, "PASS: Example") {
		t.Errorf("the example did not run:\n%s", out)
	}
}
