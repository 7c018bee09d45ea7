package sources

import (
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/upstream"
)

// inRepository adds what a source must not read, and attributes that would spoil an archive or a checkout.
func inRepository(t *testing.T, release string) upstream.Files {
	return upstream.Release(t, release).Under("config/crd").With("broken.yaml", "{").With(".gitattributes", "*.yaml export-ignore\n")
}

// serveGit gives the URL of the repository behind git's own HTTP server.
func serveGit(t *testing.T, r upstream.Repository) (*httptest.Server, string) {
	git, err := exec.LookPath("git")
	harness.Must(t, err)
	server := httptest.NewServer(&cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + r.Dir, "GIT_HTTP_EXPORT_ALL=1"}})
	t.Cleanup(server.Close)
	return server, server.URL + "/.git"
}

func TestGitRoutes(t *testing.T) {
	u, r := upstream.NewUser(t), upstream.NewRepository(t)
	first := r.Publish(t, inRepository(t, "1"), "v1.0.0")
	r.Run(t, "git", "branch", "release/1")
	r.Publish(t, inRepository(t, "2"), "v2.0.0-rc.1", "chart-3.0.0")
	_, url := serveGit(t, r)
	relative, err := filepath.Rel(u.Dir, r.Dir)
	harness.Must(t, err)
	sameAsFolder(t, u,
		"git:"+url+"//config/crd/@v1.0.0", "git:"+url+"//config/crd", "git:file://"+r.Dir+"//config/crd@release/1",
		"git:"+relative+"//config@"+first, "git:"+r.Dir+"//config/crd@"+first[:8])
	upstream.Contains(t, u.Crdbind(t, 1, "diff", "git:"+url+"//config/crd/coop.yaml@v1.0.0", "git:"+url+"//config/crd/coop.yaml@main").Stdout, "spec.legacy")

	fails(t, u, "git:"+url+"//config/crd@v1.0.1", `no tag or branch "v1.0.1"; its newest release is "v1.0.0"`)
	fails(t, u, "git:"+url+"//config/crds@v1.0.0", "there is no file or folder")
	keepsSecret(t, fails(t, u, "git:"+strings.Replace(url, "//", "//"+secret+"@", 1)+"/missing", "git failed"))
}

func TestGitReadsWhatLinksAndReferencesLeadTo(t *testing.T) {
	u, r := upstream.NewUser(t), upstream.NewRepository(t)
	upstream.Files{
		"api/pets.yaml":    "openapi: 3.0.0\ninfo: {title: Pets, version: '1'}\npaths: {}\ncomponents:\n  schemas:\n    Pet: {$ref: '../common/pet.yaml'}\n",
		"common/pet.yaml":  "type: object\nproperties: {whiskers: {type: integer}}\n",
		"api/outside.yaml": "openapi: 3.0.0\ninfo: {title: Out, version: '1'}\npaths: {}\ncomponents:\n  schemas:\n    Pet: {$ref: '" + filepath.Join(r.Dir, "common/pet.yaml") + "'}\n",
	}.Write(t, r.Dir)
	inRepository(t, "1").Write(t, r.Dir)
	harness.Must(t, os.Symlink("config/crd", filepath.Join(r.Dir, "linked")))
	r.Run(t, "git", "add", "--all")
	r.Run(t, "git", "commit", "--quiet", "--message=Release")

	sameAsFolder(t, u, "git:"+r.Dir+"//linked")
	upstream.Contains(t, generate(t, u, "git:"+r.Dir+"//api/pets.yaml").Bundle(), "whiskers")
	u.Crdbind(t, 2, "inspect", "git:"+r.Dir+"//api/outside.yaml")
}

func TestAGitTagIsPinnedAndUpdated(t *testing.T) {
	u, r := upstream.NewUser(t), upstream.NewRepository(t)
	commit := r.Publish(t, inRepository(t, "1"), "api/v1.9.0")
	server, url := serveGit(t, r)
	livesWithUpstream(t, u, pinnedSource{
		source: "git:" + url + "//config/crd@api/v1.9.0", pinned: "digest: git:" + commit, moved: "@api/v1.10.0",
		release: func() { r.Publish(t, inRepository(t, "2"), "api/v1.10.0", "api/v2.0.0-rc.1", "v3.0.0") },
		tamper: func() {
			r.Run(t, "git", "reset", "--quiet", "--hard", commit)
			r.Publish(t, inRepository(t, "1"), "api/v1.10.0", "api/v2.0.0-rc.1", "v3.0.0")
			r.Run(t, "git", "reflog", "expire", "--expire=now", "--all")
			r.Run(t, "git", "prune")
		},
		vanish: server.Close,
	})
}

func TestAGitBranchIsPinnedToACommit(t *testing.T) {
	u, r := upstream.NewUser(t), upstream.NewRepository(t)
	r.Publish(t, inRepository(t, "1"), "v1.0.0")
	start(t, u, "git:"+r.Dir+"//config/crd@main")
	config := u.File(t, "crdbind.yaml")
	tip := r.Publish(t, inRepository(t, "2"))
	u.ClearCache(t)
	u.Crdbind(t, 0, "generate", "--check")
	upstream.Contains(t, u.Crdbind(t, 0, "update").Stdout, tip[:12], "field-removed")
	if u.File(t, "crdbind.yaml") != config {
		t.Error("the config left its branch")
	}
}

func TestUpdateComparesWithThePinAfterTheConfigIsEdited(t *testing.T) {
	u, r := upstream.NewUser(t), upstream.NewRepository(t)
	r.Publish(t, inRepository(t, "1"), "v1.0.0")
	r.Publish(t, upstream.Release(t, "2").Under("moved"), "v2.0.0")
	start(t, u, "git:"+r.Dir+"//config/crd@v1.0.0")
	upstream.Files{"crdbind.yaml": strings.Replace(u.File(t, "crdbind.yaml"), "//config/crd@v1.0.0", "//moved@v2.0.0", 1)}.Write(t, u.Dir)
	upstream.Contains(t, u.Crdbind(t, 1, "generate", "--check").Stdout, "stale: crdbind.lock")
	upstream.Contains(t, u.Crdbind(t, 0, "update").Stdout, "`v1.0.0` → `v2.0.0`", "field-removed")
}

func TestAPinnedCommitOutlivesItsTag(t *testing.T) {
	u, r := upstream.NewUser(t), upstream.NewRepository(t)
	r.Publish(t, inRepository(t, "1"), "v1.0.0")
	_, url := serveGit(t, r)
	start(t, u, "git:"+url+"//config/crd@v1.0.0")
	r.Publish(t, inRepository(t, "2"), "v1.0.0")
	u.ClearCache(t)
	u.Crdbind(t, 0, "generate", "--check")
	upstream.Contains(t, u.Crdbind(t, 0, "update").Stdout, "field-removed")
}

func TestAnLFSFileIsReadOrRefused(t *testing.T) {
	r, crds := upstream.NewRepository(t), upstream.Release(t, "1")
	const pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"
	r.Publish(t, crds.With("hen.yaml", pointer).Under("crds").With(".gitattributes", "hen.yaml filter=lfs\n"))
	for _, source := range []string{"crds", "git:.//crds"} {
		fails(t, r.User, source, "hen.yaml is a Git LFS pointer")
	}
	crds.Under("crds").With("stored.yaml", crds["hen.yaml"]).Write(t, r.Dir)
	upstream.Contains(t, r.Crdbind(t, 2, "diff", "--base=HEAD", "crds").Stderr, "Git LFS pointer")
	r.Run(t, "git", "config", "filter.lfs.smudge", "cat stored.yaml")
	r.Crdbind(t, 0, "diff", "--base=HEAD", "--fail-on=any", "crds")
}

func TestASubmoduleIsReadOrRefused(t *testing.T) {
	r, inner, crds := upstream.NewRepository(t), upstream.NewRepository(t), upstream.Release(t, "1")
	inner.Publish(t, upstream.Files{"coop.yaml": crds["coop.yaml"]})
	r.Publish(t, upstream.Files{"crds/hen.yaml": crds["hen.yaml"]})
	r.Run(t, "git", "-c", "protocol.file.allow=always", "submodule", "--quiet", "add", inner.Dir, "crds/coops")
	r.Run(t, "git", "commit", "--quiet", "--message=Add coops")
	for _, path := range []string{"crds", "crds/coops", "crds/coops/coop.yaml"} {
		fails(t, r.User, "git:.//"+path, "crds/coops", "git submodule")
	}
	r.Crdbind(t, 0, "inspect", "git:.//crds/hen.yaml")

	r.Crdbind(t, 0, "diff", "--base=HEAD", "--fail-on=any", "crds")
	upstream.Files{"crds/coops/coop.yaml": upstream.Release(t, "2")["coop.yaml"]}.Write(t, r.Dir)
	upstream.Contains(t, r.Crdbind(t, 1, "diff", "--base=HEAD", "crds").Stdout, "field-removed")
	r.Run(t, "git", "submodule", "--quiet", "deinit", "--force", "--all")
	upstream.Contains(t, r.Crdbind(t, 2, "diff", "--base=HEAD", "crds").Stderr, "git submodule")
}
