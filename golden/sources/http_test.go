package sources

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/upstream"
)

func TestURLRoutes(t *testing.T) {
	u, crds := upstream.NewUser(t), upstream.Release(t, "1")
	plain, secure := newSite(t), newSecureSite(t, u)
	plain.put("/install.yaml", crds.Bundle())
	secure.put("/install.yaml", crds.Bundle())
	secure.put("/crds.zip", crds.Zip(t))
	secure.put("/tarball/main", crds.Under("farm-main/config/crd").With("farm-main/broken.yaml", "{").TarGz(t))
	secure.handle("/moved", http.RedirectHandler("/install.yaml", http.StatusFound).ServeHTTP)
	secure.handle("/downgrade", http.RedirectHandler(plain.URL+"/install.yaml", http.StatusFound).ServeHTTP)

	sameAsFolder(t, u, plain.URL+"/install.yaml", secure.URL+"/moved", secure.URL+"/crds.zip", secure.URL+"/tarball/main//config/crd")
	fails(t, u, secure.URL+"/downgrade", "from https to plain http")
	fails(t, upstream.NewUser(t), secure.URL+"/install.yaml", "certificate")
}

func refuse(code int, header, value string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set(header, value)
		w.WriteHeader(code)
	}
}

func TestDownloadsThatFail(t *testing.T) {
	bundle := upstream.Release(t, "1").Bundle()
	half := func(w http.ResponseWriter) {
		w.Header().Set("Content-Length", "100000")
		_, _ = w.Write([]byte(bundle))
		w.(http.Flusher).Flush()
	}
	for name, test := range map[string]struct {
		serve    http.HandlerFunc
		want     string
		requests int32
	}{
		"not found":    {http.NotFound, "404 Not Found", 1},
		"unavailable":  {func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) }, "503 Service Unavailable; tried 3 times", 3},
		"rate limit":   {refuse(http.StatusForbidden, "X-RateLimit-Remaining", "0"), "403 Forbidden, as its rate limit is reached; tried 3 times", 3},
		"long pause":   {refuse(http.StatusTooManyRequests, "Retry-After", "3600"), "try again in 1h0m0s", 1},
		"no reply":     {func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, "the server sent nothing for 500ms", 3},
		"stalled body": {func(w http.ResponseWriter, r *http.Request) { half(w); <-r.Context().Done() }, "the server sent nothing for 500ms", 3},
		"cut off":      {func(w http.ResponseWriter, _ *http.Request) { half(w) }, "the reply was cut off", 3},
		"too large":    {func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "300000000") }, "256 MiB", 1},
		"a web page":   {func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("\n<!DOCTYPE html><html>")) }, "raw file", 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u, s := upstream.NewUser(t), newSite(t)
			if strings.Contains(test.want, "500ms") {
				u.Env = append(u.Env, "CRDBIND_TIMEOUT=500ms")
			}
			var requests atomic.Int32
			s.handle("/crds.yaml", func(w http.ResponseWriter, r *http.Request) { requests.Add(1); test.serve(w, r) })
			source := strings.Replace(s.URL, "//", "//user:"+secret+"@", 1) + "/crds.yaml?token=" + secret
			keepsSecret(t, fails(t, u, source, s.URL+"/crds.yaml", test.want))
			if s.Close(); requests.Load() != test.requests {
				t.Errorf("%d requests, want %d", requests.Load(), test.requests)
			}
		})
	}
}

func TestADownloadIsTriedAgain(t *testing.T) {
	s := newSite(t)
	s.handle("/crds.yaml", func(w http.ResponseWriter, _ *http.Request) {
		s.put("/crds.yaml", upstream.Release(t, "1").Bundle())
		w.WriteHeader(http.StatusBadGateway)
	})
	sameAsFolder(t, upstream.NewUser(t), s.URL+"/crds.yaml")
}

func TestADownloadWaitsAsLongAsItIsTold(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	opens := sync.OnceValue(func() time.Time { return time.Now().Add(2 * time.Second) })
	s.handle("/crds.yaml", func(w http.ResponseWriter, r *http.Request) {
		if time.Until(opens()) > 0 {
			refuse(http.StatusForbidden, "Retry-After", "2")(w, r)
			return
		}
		_, _ = w.Write([]byte(upstream.Release(t, "1").Bundle()))
	})
	upstream.NewUser(t).Crdbind(t, 0, "inspect", s.URL+"/crds.yaml")
}

func TestADigestIsThatOfTheFileHoweverItIsSent(t *testing.T) {
	crds, s := upstream.Release(t, "1"), newSite(t)
	archive := crds.TarGz(t)
	digest := func(file string) string { return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(file))) }
	for _, test := range []struct{ path, body, file string }{
		{"/crds.yaml", upstream.Gzip(t, crds.Bundle()), crds.Bundle()},
		{"/twice.tgz", upstream.Gzip(t, archive), archive},
		{"/once.tgz", archive, archive},
	} {
		s.handle(test.path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Encoding", "gzip")
			w.Header().Set("Content-Type", "application/octet-stream")
			_, _ = w.Write([]byte(test.body))
		})
		u := upstream.NewUser(t)
		start(t, u, s.URL+test.path)
		upstream.Contains(t, u.File(t, "crdbind.lock"), digest(test.file))
		if test.body == archive {
			// Older locks have the digest of what the client had decoded.
			upstream.Files{"crdbind.lock": strings.Replace(u.File(t, "crdbind.lock"), digest(archive), digest(crds.Tar(t)), 1)}.Write(t, u.Dir)
			u.Crdbind(t, 0, "generate", "--check")
		}
	}
}

func TestCredentialsAreUsedAndNeverKept(t *testing.T) {
	s := newSite(t)
	s.handle("/crds.yaml", func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != secret && r.FormValue("token") != secret {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		_, _ = w.Write([]byte(upstream.Release(t, "1").Bundle()))
	})
	address := s.URL + "/crds.yaml"
	for _, source := range []string{strings.Replace(address, "//", "//user:"+secret+"@", 1), address + "?token=" + secret} {
		u := upstream.NewUser(t)
		initialised := u.Crdbind(t, 0, "init", source)
		upstream.Contains(t, initialised.Stderr, "config-credential")
		for _, r := range []harness.Result{initialised, u.Crdbind(t, 0, "generate"), u.Crdbind(t, 0, "update"), u.Crdbind(t, 0, "inspect", "--format=json", source)} {
			keepsSecret(t, r.Stdout, r.Stderr)
		}
		keepsSecret(t, upstream.Read(t, u.Dir).With("crdbind.yaml", "").Bundle(), upstream.Read(t, u.Cache).Bundle())
	}

	u := upstream.NewUser(t)
	fails(t, u, address, "401", ".netrc")
	u.Env = append(u.Env, "NETRC=netrc")
	for _, password := range []string{secret, `"` + secret + `"`} {
		upstream.Files{"netrc": "machine other.example login a password \"b \\\" c\"\nmacdef init\ncd /\nls\n\n# Ours\nmachine 127.0.0.1\r\n  login user\r\n  password " + password}.Write(t, u.Dir)
		u.Crdbind(t, 0, "inspect", address)
	}
}

// The site is also a repository, at the place where a forge has it.
func TestAReleaseURLIsPinnedAndUpdated(t *testing.T) {
	u, s, repository := upstream.NewUser(t), newSite(t), upstream.NewRepository(t)
	publish := func(version string, crds upstream.Files) {
		repository.Publish(t, crds, "v"+version)
		repository.Run(t, "git", "update-server-info")
		s.put("/org/farm/info/refs", repository.File(t, ".git/info/refs"))
		s.put("/org/farm/releases/download/v"+version+"/farm-"+version+"-crds.yaml", crds.Bundle())
	}
	publish("1.9.0", upstream.Release(t, "1"))
	livesWithUpstream(t, u, pinnedSource{
		source: s.URL + "/org/farm/releases/download/v1.9.0/farm-1.9.0-crds.yaml", pinned: "version: v1.9.0", moved: "v1.10.0/farm-1.10.0-crds.yaml",
		release: func() { publish("1.10.0", upstream.Release(t, "2")) },
		tamper:  func() { publish("1.10.0", upstream.Release(t, "1")) },
		vanish:  s.Close,
	})
}

func TestAReleaseURLFollowsItsTag(t *testing.T) {
	u, s, repository, crds := upstream.NewUser(t), newSite(t), upstream.NewRepository(t), upstream.Release(t, "1")
	repository.Publish(t, crds, "0.9.0", "v1.0.0", "v1.3", "v1.3.0")
	repository.Run(t, "git", "update-server-info")
	s.put("/org/farm/info/refs", repository.File(t, ".git/info/refs"))
	const downloads = "/org/farm/releases/download/"
	for _, tag := range []string{"0.9.0", "v1.0.0", "v1.3.0"} {
		s.put(downloads+tag+"/crds.yaml", crds.Bundle())
	}
	start(t, u, s.URL+downloads+"0.9.0/crds.yaml")
	for _, step := range [][2]string{{"farm", "v1.3.0"}, {"farm@0.9.0", "0.9.0"}, {"farm@v1.0.0", "v1.0.0"}, {"farm@1.3.0", "v1.3.0"}} {
		u.Crdbind(t, 0, "update", step[0])
		upstream.Contains(t, u.File(t, "crdbind.yaml"), downloads+step[1]+"/crds.yaml")
	}
}

func TestAURLWithNoListOfReleases(t *testing.T) {
	u, s := upstream.NewUser(t), newSite(t)
	s.put("/1.0.0/crds.yaml", upstream.Release(t, "1").Bundle())
	s.put("/2.0.0/crds.yaml", upstream.Release(t, "2").Bundle())
	start(t, u, s.URL+"/1.0.0/crds.yaml")
	upstream.Contains(t, u.Crdbind(t, 0, "update").Stderr, "update-needs-version")
	upstream.Contains(t, u.Crdbind(t, 0, "update", s.URL+"/1.0.0/crds.yaml@2.0.0").Stdout, "`1.0.0` → `2.0.0`", "field-removed")

	s.put("/2.0.0/crds.yaml", upstream.Release(t, "1").Bundle())
	u.ClearCache(t)
	summary := u.Crdbind(t, 0, "update").Stdout
	upstream.Contains(t, summary, "the content changed under the same version", "not compared", "- example.com/v1 Feeder\n")
	u.Crdbind(t, 0, "generate", "--check")
}

func TestADamagedCacheIsFetchedAgain(t *testing.T) {
	u, s := upstream.NewUser(t), newSite(t)
	s.put("/crds.yaml", upstream.Release(t, "1").Bundle())
	start(t, u, s.URL+"/crds.yaml")
	entries := upstream.Read(t, u.Cache)
	for path, entry := range entries {
		upstream.Files{path: strings.ReplaceAll(entry, "breed", "broke")}.Write(t, u.Cache)
	}
	u.Crdbind(t, 0, "generate", "--check")
	if diff := cmp.Diff(entries, upstream.Read(t, u.Cache)); len(entries) != 1 || diff != "" {
		t.Errorf("the cache's %d entries were not repaired:\n%s", len(entries), diff)
	}
}

func TestAnInterruptedUpdateChangesNothing(t *testing.T) {
	u, s := upstream.NewUser(t), newSite(t)
	s.put("/1.0.0/crds.yaml", upstream.Release(t, "1").Bundle())
	start(t, u, s.URL+"/1.0.0/crds.yaml")
	before := upstream.Read(t, u.Dir)

	asked := make(chan bool, 1)
	s.handle("/2.0.0/crds.yaml", func(_ http.ResponseWriter, r *http.Request) { asked <- true; <-r.Context().Done() })
	update := u.Command(harness.Crdbind(t), "update", "@2.0.0")
	harness.Must(t, update.Start())
	<-asked
	harness.Must(t, update.Process.Signal(os.Interrupt))
	if _ = update.Wait(); update.ProcessState.ExitCode() != 2 {
		t.Errorf("update ended with %s", update.ProcessState)
	}
	if diff := cmp.Diff(before, upstream.Read(t, u.Dir)); diff != "" {
		t.Error(diff)
	}
}
