//go:build corpus

package sources

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/upstream"
)

// chart has one CRD in a template that a value turns on, the rest in crds, and a secret that differs on each rendering.
func chart(t *testing.T, version, release string) upstream.Files {
	crds := upstream.Release(t, release)
	hen := crds["hen.yaml"]
	delete(crds, "hen.yaml")
	return crds.Under("crds").
		With("Chart.yaml", "apiVersion: v2\nname: farm\nversion: "+version+"\n").
		With("values.yaml", "hens: true\ngroup: example.com\n").
		With("templates/_helpers.tpl", `{{- define "group" }}{{ .Values.group }}{{ end }}`).
		With("templates/hen.yaml", "{{- if .Values.hens }}\n"+strings.ReplaceAll(hen, "example.com", `{{ include "group" . }}`)+"{{- end }}\n").
		With("templates/secret.yaml", "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: {key: {{ randAlphaNum 9 | quote }}}\n")
}

// userWithHelm gets helm alone from the folder of tools, which may hold other builds of common programs.
func userWithHelm(t *testing.T) *upstream.User {
	u, bin := upstream.NewUser(t), t.TempDir()
	harness.Must(t, os.Symlink(harness.Tool(t, "helm"), filepath.Join(bin, "helm")))
	u.AddToPath(bin)
	return u
}

// A chartSite is both a chart repository and an OCI registry.
type chartSite struct {
	*site
	archives string
	tags     []string
}

func newChartSite(t *testing.T) *chartSite {
	s := &chartSite{site: newSite(t), archives: t.TempDir()}
	s.put("/v2/", "{}")
	return s
}

func (s *chartSite) registry() string {
	return strings.Replace(s.URL, "http", "oci", 1) + "/charts/farm"
}

// publish gives the digest of the chart's manifest.
func (s *chartSite) publish(t *testing.T, version, release string) string {
	name, archive := "farm-"+version+".tgz", chart(t, version, release).Under("farm").TarGz(t)
	harness.WriteFile(t, filepath.Join(s.archives, name), archive)
	userWithHelm(t).Run(t, harness.Tool(t, "helm"), "repo", "index", s.archives)
	s.put("/stable/index.yaml", harness.ReadFile(t, filepath.Join(s.archives, "index.yaml")))
	s.put("/stable/"+name, archive)

	const base = "/v2/charts/farm/"
	digest := func(content string) string { return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(content))) }
	serve := func(path, mediaType, content string) string {
		s.handle(base+path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", mediaType)
			w.Header().Set("Content-Length", fmt.Sprint(len(content)))
			w.Header().Set("Docker-Content-Digest", digest(content))
			_, _ = w.Write([]byte(content))
		})
		return fmt.Sprintf(`{"mediaType": %q, "digest": %q, "size": %d}`, mediaType, digest(content), len(content))
	}
	config := fmt.Sprintf(`{"apiVersion": "v2", "name": "farm", "version": %q}`, version)
	manifest := fmt.Sprintf(`{"schemaVersion": 2, "config": %s, "layers": [%s]}`,
		serve("blobs/"+digest(config), "application/vnd.cncf.helm.config.v1+json", config),
		serve("blobs/"+digest(archive), "application/vnd.cncf.helm.chart.content.v1.tar+gzip", archive))
	for _, reference := range []string{version, digest(manifest)} {
		serve("manifests/"+reference, "application/vnd.oci.image.manifest.v1+json", manifest)
	}
	s.tags = append(s.tags, version)
	s.put(base+"tags/list", `{"name": "charts/farm", "tags": ["`+strings.Join(s.tags, `", "`)+`"]}`)
	return digest(manifest)
}

func TestChartRoutes(t *testing.T) {
	u, s, r := userWithHelm(t), newChartSite(t), upstream.NewRepository(t)
	digest := s.publish(t, "1.0.0", "1")
	s.publish(t, "2.0.0", "2")
	files := chart(t, "1.0.0", "1")
	files.Write(t, filepath.Join(u.Dir, "deploy", "farm"))
	r.Publish(t, files.Under("charts/farm"), "v1.0.0")
	u.Run(t, harness.Tool(t, "helm"), "package", "deploy/farm")
	u.Run(t, harness.Tool(t, "helm"), "repo", "add", "stable", s.URL+"/stable")

	sameAsFolder(t, u,
		"deploy/farm", "deploy", "farm-1.0.0.tgz", s.URL+"/stable/farm-1.0.0.tgz", "git:"+r.Dir+"//charts/farm@v1.0.0",
		"helm:"+s.URL+"/stable/farm@1.0.0", "helm:stable/farm@^1", s.registry()+":1.0.0", s.registry()+"@"+digest)
	for _, source := range []string{"helm:stable/farm//crds@1.0.0", "helm:" + s.URL + "/stable/farm//crds@1.0.0", s.registry() + "//crds@1.0.0", s.registry() + ":1.0.0//crds"} {
		if kinds := u.Crdbind(t, 0, "inspect", source).Stdout; !strings.Contains(kinds, "Coop") || strings.Contains(kinds, "Hen") {
			t.Errorf("%s gives:\n%s", source, kinds)
		}
	}
	fails(t, u, "helm:"+s.URL+"/stable/farm@3.0.0", "helm failed", "3.0.0")
	keepsSecret(t, fails(t, u, "helm:"+strings.Replace(s.URL, "//", "//user:"+secret+"@", 1)+"/missing/farm#set=key="+secret, "helm failed"))
}

func TestChartsThatShareFiles(t *testing.T) {
	u := userWithHelm(t)
	r := upstream.Repository{User: u}
	r.Run(t, "git", "init", "--quiet")
	chart(t, "1.0.0", "1").Under("charts/farm").
		With("charts/common/Chart.yaml", "apiVersion: v2\nname: common\nversion: 1.0.0\ntype: library\n").
		With("charts/common/templates/_name.yaml", `{{ define "name" }}{{ end }}`).Write(t, u.Dir)
	for link, target := range map[string]string{"crds": "bases", "templates/_helpers.tpl": "../../../helpers.tpl", "templates/hen.yaml": "../../../hen.tpl"} {
		link = filepath.Join(u.Dir, "charts", "farm", link)
		harness.Must(t, os.Rename(link, filepath.Join(filepath.Dir(link), target)))
		harness.Must(t, os.Symlink(target, link))
	}
	r.Run(t, "git", "add", "--all")
	r.Run(t, "git", "commit", "--quiet", "--message=Release")

	sameAsFolder(t, u, "charts", "git:.//charts", "git:.//charts/farm")
	u.Crdbind(t, 0, "diff", "--base=HEAD", "--fail-on=any", "charts/farm")
	r.Run(t, "git", "rm", "--quiet", "hen.tpl")
	r.Run(t, "git", "commit", "--quiet", "--message=Break a link")
	fails(t, u, "git:.//charts/farm", "templates/hen.yaml", "links to")
}

func TestChartValues(t *testing.T) {
	u := userWithHelm(t)
	off := chart(t, "1.0.0", "1").With("values.yaml", "hens: false\ngroup: wrong.example\n")
	off.Under("farm").With("on.yaml", "hens: true\n").Write(t, u.Dir)
	sameAsFolder(t, u, "farm#set=hens=true,group=example.com", "farm#values=on.yaml#set=group=example.com#kube-version=1.30")

	harness.Must(t, os.RemoveAll(filepath.Join(u.Dir, "farm", "crds")))
	fails(t, u, "farm", "the chart renders no CRD", "#set=")
	upstream.Files{"farm/templates/bad.yaml": `{{ required "name a barn" .Values.barn }}`}.Write(t, u.Dir)
	fails(t, u, "farm", "cannot render the chart", "name a barn")
}

func TestAChartMovesFromOnePreReleaseToTheNext(t *testing.T) {
	u, s := userWithHelm(t), newChartSite(t)
	s.publish(t, "1.0.0-rc.1", "1")
	start(t, u, "helm:"+s.URL+"/stable/farm@1.0.0-rc.1")
	s.publish(t, "1.0.0-rc.2", "2")
	upstream.Contains(t, u.Crdbind(t, 0, "update", "farm").Stdout, "`1.0.0-rc.1` → `1.0.0-rc.2`")
}

func TestAChartIsPinnedAndUpdated(t *testing.T) {
	for name, source := range map[string]func(*chartSite) string{
		"repository": func(s *chartSite) string { return "helm:" + s.URL + "/stable/farm" },
		"registry":   (*chartSite).registry,
	} {
		t.Run(name, func(t *testing.T) {
			u, s := userWithHelm(t), newChartSite(t)
			s.publish(t, "1.9.0", "1")
			livesWithUpstream(t, u, pinnedSource{
				source: source(s) + "@1.9.0#set=password=" + secret, pinned: "version: 1.9.0", moved: "@1.10.0",
				release: func() { s.publish(t, "1.10.0", "2") },
				tamper:  func() { s.publish(t, "1.10.0", "1") },
				vanish:  s.Close,
			})
			upstream.Contains(t, u.File(t, "crdbind.yaml"), "@1.10.0#set=password=")
			keepsSecret(t, u.File(t, "crdbind.lock"))
		})
	}
}
