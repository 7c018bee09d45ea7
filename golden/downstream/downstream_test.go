// Package downstream tests crdbind as a repository that depends on upstream CRDs uses it.
package downstream

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/upstream"
)

// newModule gives a git repository with a Go module that has the checkout as its crdbind tool.
// The version is that of the installation test, so that the two share their compiled packages.
func newModule(t *testing.T) upstream.Repository {
	const tool = "github.com/crdbind/crdbind"
	r := upstream.NewRepository(t)
	goMod := strings.Replace(harness.ReadFile(t, harness.Repo("go.mod")), tool, "example.com/downstream", 1)
	upstream.Files{
		"go.mod": goMod + "\ntool " + tool + "/cmd/crdbind\n\nrequire " + tool + " v0.1.0\n\nreplace " + tool + " => " + harness.Repo() + "\n",
		"go.sum": harness.ReadFile(t, harness.Repo("go.sum")),
	}.Write(t, r.Dir)
	return r
}

func docBlocks(t *testing.T, page, language string) []string {
	var blocks []string
	for _, match := range regexp.MustCompile("(?s)```"+language+"(?: [^\n]*)?\n(.*?)```").FindAllStringSubmatch(harness.ReadFile(t, harness.Repo("docs", page)), -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

// setUp follows the manual's first steps against release 1.
func setUp(t *testing.T) (down, up upstream.Repository) {
	down, up = newModule(t), upstream.NewRepository(t)
	up.Publish(t, upstream.Release(t, "1").Under("config/crd"), "v1.2.3")
	steps := strings.ReplaceAll(docBlocks(t, "upgrading.md", "sh")[0], "https://example.com/org/operator", up.Dir)
	down.Run(t, "bash", "-ec", steps)
	down.Run(t, "git", "add", "--all")
	down.Run(t, "git", "commit", "--quiet", "--message=Generate")
	return down, up
}

func TestFromInitToAGreenCheckAfterAnUpdate(t *testing.T) {
	down, up := setUp(t)
	upstream.Contains(t, down.File(t, "api/example.com/v1/coop_types.go"), "Legacy")
	down.Crdbind(t, 0, "generate", "--check")

	upstream.Files{"internal/deep/doc.go": "package deep\n\n//go:generate go tool crdbind generate\n"}.Write(t, down.Dir)
	first := upstream.Read(t, down.Dir)
	harness.Must(t, os.RemoveAll(filepath.Join(down.Dir, "api")))
	down.Crdbind(t, 1, "generate", "--check")
	down.Run(t, "go", "generate", "./internal/deep")

	up.Publish(t, upstream.Release(t, "2").Under("config/crd"), "v1.3.0")
	down.Crdbind(t, 0, "generate", "--check")
	preview := down.Crdbind(t, 1, "update", "--dry-run", "--fail-on", "breaking").Stdout
	if diff := cmp.Diff(first, upstream.Read(t, down.Dir)); diff != "" {
		t.Fatalf("the project changed before its update:\n%s", diff)
	}

	summary := down.Crdbind(t, 0, "update").Stdout
	if summary != preview {
		t.Errorf("the dry run said:\n%s\nand the update:\n%s", preview, summary)
	}
	upstream.Contains(t, summary, "`v1.2.3` → `v1.3.0`", "field-removed", "enum-value-added", "! example.com/v1 CoopSpec.")
	upstream.Contains(t, summary, "\n- example.com/v1 CoopSpec.Legacy: *string\n", "\n+ example.com/v1 Feeder\n")
	if diff := cmp.Diff(strings.Replace(first["crdbind.yaml"], up.Dir+"//config/crd@v1.2.3", up.Dir+"//config/crd@v1.3.0", 1), down.File(t, "crdbind.yaml")); diff != "" {
		t.Errorf("more than the version changed in the config:\n%s", diff)
	}
	upstream.Contains(t, down.File(t, "api/example.com/v1/feeder_types.go"), "Grams")
	down.Crdbind(t, 0, "generate", "--check")
	upstream.Contains(t, down.Crdbind(t, 0, "update", "--fail-on", "any").Stdout, "stays at `v1.3.0`", "Generated names: no change")
}

// runWorkflow runs the steps of a GitHub workflow that are scripts, as a runner does, and gives the last exit code.
func runWorkflow(t *testing.T, u *upstream.User, text string) int {
	var workflow struct {
		Jobs map[string]struct{ Steps []struct{ Run string } }
	}
	harness.Must(t, yaml.Unmarshal([]byte(text), &workflow))
	for _, job := range workflow.Jobs {
		for _, step := range job.Steps {
			if result := harness.Try(t, u.Command("bash", "-ec", step.Run)); result.Code != 0 {
				t.Logf("%s: exit %d\n%s%s", step.Run, result.Code, result.Stdout, result.Stderr)
				return result.Code
			}
		}
	}
	return 0
}

func TestTheWorkflowsInTheManual(t *testing.T) {
	workflows := docBlocks(t, "upgrading.md", "yaml")
	drift, upgrade := workflows[0], workflows[1]
	down, up := setUp(t)
	origin, runner := t.TempDir(), t.TempDir()
	down.Run(t, "git", "init", "--quiet", "--bare", origin)
	down.Run(t, "git", "remote", "add", "origin", origin)
	const gh = "#!/bin/sh\n[ \"$2\" = create ] && [ -e \"$RUNNER_TEMP/create\" ] && exit 1\nfor body; do :; done\ncp \"$body\" \"$RUNNER_TEMP/$2\"\n"
	harness.Must(t, os.WriteFile(filepath.Join(runner, "gh"), []byte(gh), 0o755))
	down.AddToPath(runner)
	down.Env = append(down.Env, "RUNNER_TEMP="+runner)
	run := func(workflow string, want int) {
		t.Helper()
		down.ClearCache(t)
		if code := runWorkflow(t, down.User, workflow); code != want {
			t.Fatalf("the workflow ended with %d, want %d", code, want)
		}
	}

	run(drift, 0)
	const edited = "api/example.com/v1/hen_types.go"
	upstream.Files{edited: down.File(t, edited) + "// An edit.\n"}.Write(t, down.Dir)
	run(drift, 1)
	down.Run(t, "git", "restore", ".")

	run(upgrade, 0)
	if branches := down.Run(t, "git", "ls-remote", "origin").Stdout; branches != "" {
		t.Fatalf("with no new release, the workflow pushed %s", branches)
	}
	for _, release := range []struct{ tag, request string }{{"v1.3.0", "create"}, {"v1.4.0", "edit"}} {
		up.Publish(t, upstream.Release(t, "2").Under("config/crd"), release.tag)
		down.Run(t, "git", "switch", "--quiet", "main")
		run(upgrade, 0)
		upstream.Contains(t, harness.ReadFile(t, filepath.Join(runner, release.request)), "`v1.2.3` → `"+release.tag+"`", "field-removed")
		upstream.Contains(t, down.Run(t, "git", "-C", origin, "show", "crdbind-update:crdbind.lock").Stdout, "version: "+release.tag)
		run(drift, 0)
	}
}
