// Package sources tests every kind of source against the real program or server, on loopback.
package sources

import (
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/upstream"
)

const secret = "s3cr3t-t0ken"

func generate(t *testing.T, u *upstream.User, sources ...string) upstream.Files {
	t.Helper()
	dir := t.TempDir()
	args := append([]string{"generate"}, sources...)
	for _, emitter := range []string{"go", "zod", "cue", "cdktf"} {
		args = append(args, "--emit", emitter+"="+filepath.Join(dir, emitter))
	}
	u.Crdbind(t, 0, args...)
	return upstream.Read(t, dir)
}

// sameAsFolder checks that each source gives, in every target, the bytes that the folder of release 1 gives.
func sameAsFolder(t *testing.T, u *upstream.User, sources ...string) {
	t.Helper()
	want := generate(t, u, harness.Repo("fixtures", "releases", "1"))
	for _, source := range sources {
		if diff := cmp.Diff(want, generate(t, u, source)); diff != "" {
			t.Errorf("%s differs from the folder:\n%s", source, diff)
		}
	}
	t.Logf("%d routes give the same %d files", len(sources), len(want))
}

func fails(t *testing.T, u *upstream.User, source string, parts ...string) string {
	t.Helper()
	stderr := u.Crdbind(t, 2, "inspect", source).Stderr
	upstream.Contains(t, stderr, parts...)
	return stderr
}

func keepsSecret(t *testing.T, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(text, secret) {
			t.Errorf("the credential is in:\n%s", text)
		}
	}
}

func start(t *testing.T, u *upstream.User, sources ...string) {
	t.Helper()
	u.Crdbind(t, 0, append([]string{"init", "--emit", "cue"}, sources...)...)
	u.Crdbind(t, 0, "generate")
}

// A pinnedSource starts at release 1, and can publish release 2, tamper with its newest release, and go away.
type pinnedSource struct {
	source                  string
	pinned, moved           string
	release, tamper, vanish func()
}

// livesWithUpstream walks a source through all that a pin promises.
func livesWithUpstream(t *testing.T, u *upstream.User, s pinnedSource) {
	t.Helper()
	start(t, u, s.source)
	upstream.Contains(t, u.File(t, "crdbind.lock"), s.pinned, "digest: ")

	s.release()
	u.ClearCache(t)
	u.Crdbind(t, 0, "generate", "--check")

	u.ClearCache(t)
	upstream.Contains(t, u.Crdbind(t, 0, "update").Stdout, "field-removed", "kind-added")
	upstream.Contains(t, u.File(t, "crdbind.lock"), s.moved)
	u.Crdbind(t, 0, "generate", "--check")

	s.tamper()
	before := upstream.Read(t, u.Dir)
	fresh := *u
	fresh.Env = append(fresh.Env[:len(u.Env):len(u.Env)], "CRDBIND_CACHE="+t.TempDir())
	upstream.Contains(t, fresh.Crdbind(t, 2, "generate").Stderr, "the content has changed since it was pinned")

	s.vanish()
	u.Crdbind(t, 0, "generate", "--check")
	u.Crdbind(t, 2, "update")
	if diff := cmp.Diff(before, upstream.Read(t, u.Dir)); diff != "" {
		t.Errorf("runs that failed changed the project:\n%s", diff)
	}
}

// A site serves files that a test can replace.
type site struct {
	*httptest.Server
	files sync.Map
}

func newSite(t *testing.T) *site {
	s := &site{}
	s.Server = httptest.NewServer(s)
	t.Cleanup(s.Close)
	return s
}

// newSecureSite serves HTTPS, under a certificate that the user trusts.
func newSecureSite(t *testing.T, u *upstream.User) *site {
	s := &site{}
	s.Server = httptest.NewTLSServer(s)
	t.Cleanup(s.Close)
	authority := filepath.Join(t.TempDir(), "ca.pem")
	harness.WriteFile(t, authority, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: s.Certificate().Raw})))
	u.Env = append(u.Env, "SSL_CERT_FILE="+authority)
	return s
}

func (s *site) put(path, content string) { s.files.Store(path, content) }

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch content, _ := s.files.Load(r.URL.Path); content := content.(type) {
	case string:
		_, _ = w.Write([]byte(content))
	case http.HandlerFunc:
		content(w, r)
	default:
		http.NotFound(w, r)
	}
}

func (s *site) handle(path string, handler http.HandlerFunc) { s.files.Store(path, handler) }

func TestAMissingProgramIsNamed(t *testing.T) {
	u := upstream.NewUser(t)
	u.Env = append(u.Env, "PATH="+t.TempDir())
	upstream.Files{"chart/Chart.yaml": "name: farm\n"}.Write(t, u.Dir)
	for source, program := range map[string]string{
		"git:./repository@v1.0.0": "git", "go:example.com/farm@v1.0.0": "go", "chart": "helm", "helm:farm/farm": "helm", "cluster:test": "kubectl",
	} {
		fails(t, u, source, "the program "+program+" is needed")
	}
}

func TestLocalRoutes(t *testing.T) {
	u, crds := upstream.NewUser(t), upstream.Release(t, "1")
	upstream.Files{
		"bundle.yaml": crds.Bundle(),
		"crds.ZIP":    crds.Zip(t),
		"farm.tar.gz": crds.Under("farm-1.0.0/config/crd").With("farm-1.0.0/broken.yaml", "{").TarGz(t),
	}.Write(t, u.Dir)
	sameAsFolder(t, u, "bundle.yaml", "crds.ZIP", "farm.tar.gz//config/crd")
}
