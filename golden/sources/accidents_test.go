package sources

import (
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/upstream"
)

func wantUnchanged(t *testing.T, u *upstream.User, before upstream.Files) {
	t.Helper()
	if diff := cmp.Diff(before, upstream.Read(t, u.Dir)); diff != "" {
		t.Errorf("the project changed:\n%s", diff)
	}
}

func TestAnUpdateUndoesNothingThatHappenedMeanwhile(t *testing.T) {
	for name, meanwhile := range map[string]func(*testing.T, *upstream.User){
		"an edit": func(t *testing.T, u *upstream.User) {
			upstream.Files{"crdbind.yaml": u.File(t, "crdbind.yaml") + "# Mine.\n"}.Write(t, u.Dir)
		},
		"another update": func(t *testing.T, u *upstream.User) { u.Crdbind(t, 0, "update", "hen@1.1.0") },
	} {
		t.Run(name, func(t *testing.T) {
			u, s, crds := upstream.NewUser(t), newSite(t), upstream.Release(t, "1")
			for _, path := range []string{"1.0.0/coop.yaml", "1.0.0/hen.yaml", "1.1.0/hen.yaml"} {
				s.put("/"+path, crds[path[len("1.0.0/"):]])
			}
			start(t, u, s.URL+"/1.0.0/coop.yaml", s.URL+"/1.0.0/hen.yaml")
			asked, done := make(chan bool), make(chan bool)
			s.handle("/2.0.0/coop.yaml", func(w http.ResponseWriter, _ *http.Request) {
				close(asked)
				<-done
				_, _ = w.Write([]byte(upstream.Release(t, "2")["coop.yaml"]))
			})
			var stderr strings.Builder
			update := u.Command(harness.Crdbind(t), "update", "coop@2.0.0")
			update.Stderr = &stderr
			harness.Must(t, update.Start())
			<-asked
			meanwhile(t, u)
			before := upstream.Read(t, u.Dir)
			close(done)
			if _ = update.Wait(); update.ProcessState.ExitCode() != 2 {
				t.Errorf("update ended with %s", update.ProcessState)
			}
			upstream.Contains(t, stderr.String(), "was changed while crdbind ran")
			wantUnchanged(t, u, before)
		})
	}
}

func TestASourceThatGoesEmptyChangesNothing(t *testing.T) {
	u, s, crds := upstream.NewUser(t), newSite(t), upstream.Release(t, "1")
	s.put("/hen.yaml", crds["hen.yaml"])
	s.put("/other.yaml", strings.ReplaceAll(crds["hen.yaml"], "example.com", "other.example"))
	crds.Write(t, u.Dir)
	start(t, u, "coop.yaml", s.URL+"/hen.yaml", s.URL+"/other.yaml")

	s.put("/hen.yaml", `{"message": "API rate limit exceeded"}`)
	before := upstream.Read(t, u.Dir)
	upstream.Contains(t, u.Crdbind(t, 2, "update").Stderr, "error[no-crd]", "/hen.yaml holds no CRD", "example.com/v1 Hen would be deleted")
	wantUnchanged(t, u, before)

	upstream.Files{"coop.yaml": ""}.Write(t, u.Dir)
	upstream.Contains(t, u.Crdbind(t, 2, "generate").Stderr, "coop.yaml holds no CRD")
	wantUnchanged(t, u, before.With("coop.yaml", ""))
}

func TestWhatAReferenceLeadsToIsPinned(t *testing.T) {
	u, s := upstream.NewUser(t), newSite(t)
	s.put("/egg.yaml", "type: object\nproperties: {weight: {type: integer}}\n")
	upstream.Files{
		"farm.yaml":    "openapi: 3.0.0\ninfo: {title: Farm, version: '1'}\npaths: {}\ncomponents:\n  schemas:\n    Egg: {$ref: '" + s.URL + "/egg.yaml?token=" + secret + "'}\n",
		"crdbind.yaml": "version: 1\nsources: [{source: farm.yaml, allowRemoteRefs: true}]\ntargets: [cue]\n",
	}.Write(t, u.Dir)
	u.Crdbind(t, 0, "generate")
	upstream.Contains(t, u.File(t, "crdbind.lock"), "references:", "/egg.yaml", "sha256:")
	keepsSecret(t, u.File(t, "crdbind.lock"))

	s.put("/egg.yaml", "type: object\nproperties: {weight: {type: string}}\n")
	u.Crdbind(t, 0, "generate", "--check")
	fresh := *u
	fresh.Env = append(fresh.Env[:len(u.Env):len(u.Env)], "CRDBIND_CACHE="+t.TempDir())
	upstream.Contains(t, fresh.Crdbind(t, 2, "generate").Stderr, "the content has changed since it was pinned")

	upstream.Contains(t, u.Crdbind(t, 0, "update").Stdout, "type-changed")
	s.Close()
	u.Crdbind(t, 0, "generate", "--check")
}
