//go:build realstack

package sources

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crdbind/crdbind/golden/internal/cluster"
	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/upstream"
)

func TestCluster(t *testing.T) {
	c, u, bin := cluster.Start(t), upstream.NewUser(t), t.TempDir()
	harness.Must(t, os.Symlink(harness.Tool(t, "kubectl"), filepath.Join(bin, "kubectl")))
	u.AddToPath(bin)
	u.Env = append(u.Env, "KUBECONFIG="+c.Kubeconfig)
	fails(t, u, "cluster:", "no such CRD")
	fails(t, u, "cluster:other", "kubectl failed", "other")
	c.InstallCRDs(t, harness.Repo("fixtures", "releases", "1"))

	t.Run("CRDs", func(t *testing.T) {
		sameAsFolder(t, u, "cluster:", "cluster:test", "cluster:test//crds/example.com")
	})

	t.Run("built-in kinds", func(t *testing.T) {
		all := u.Crdbind(t, 0, "inspect", "cluster://openapi/v3").Stdout
		upstream.Contains(t, all, "Deployment", "ConfigMap", "CronJob")
		if strings.Contains(all, "Coop") {
			t.Error("a CRD's kind is among the built-in ones")
		}
		upstream.Contains(t, generate(t, u, "cluster://openapi/v3/coordination.k8s.io/v1")["zod/coordination.k8s.io/v1/Lease.ts"], "holderIdentity")
		fails(t, u, "cluster://openapi/v3/aps/v1", `did you mean "apps/v1"?`)
	})

	t.Run("live objects", func(t *testing.T) {
		// One more than a page holds.
		var hens strings.Builder
		for i := range 500 {
			fmt.Fprintf(&hens, "---\n{apiVersion: example.com/v1, kind: Hen, metadata: {name: hen-%d, namespace: default}}\n", i)
		}
		hens.WriteString("---\n{apiVersion: example.com/v1, kind: Hen, metadata: {name: last, namespace: kube-public}, spec: {breed: Silkie}}\n")
		crds := upstream.Release(t, "1")
		upstream.Files{
			"hens.yaml": hens.String(), "old.yaml": crds["hen.yaml"],
			"new.yaml": strings.Replace(crds["hen.yaml"], "breed: {type: string}", "breed: {type: string, maxLength: 3}", 1),
		}.Write(t, u.Dir)
		c.Kubectl(t, "create", "--validate=false", "--filename", filepath.Join(u.Dir, "hens.yaml"))
		for source, want := range map[string]int{"cluster:": 501, "cluster:test//namespaces/kube-public": 1} {
			report := u.Crdbind(t, 1, "diff", "--format=json", "--objects", source, "old.yaml", "new.yaml").Stdout
			if got := strings.Count(report, `"effect"`); got != want || strings.Count(report, `"refused"`) != 1 {
				t.Errorf("%s gives %d objects, want %d of which one is refused", source, got, want)
			}
			upstream.Contains(t, report, "hens.example.com/kube-public/last")
		}
	})

	t.Run("pinned", func(t *testing.T) {
		u.Crdbind(t, 0, "init", "--emit=cue", "cluster:test", "cluster:test//openapi/v3/coordination.k8s.io")
		u.Crdbind(t, 0, "generate")
		upstream.Contains(t, u.File(t, "crdbind.lock"), "version: v1.", "digest: sha256:")
		c.Kubectl(t, "annotate", "crd", "hens.example.com", "touched=yes")
		u.ClearCache(t)
		u.Crdbind(t, 0, "generate", "--check")

		c.InstallCRDs(t, harness.Repo("fixtures", "releases", "2"))
		u.Crdbind(t, 0, "generate", "--check")
		upstream.Contains(t, u.Crdbind(t, 0, "update", "--dry-run").Stdout, "field-removed", "kind-added")
		u.ClearCache(t)
		upstream.Contains(t, u.Crdbind(t, 2, "generate").Stderr, "the content has changed since it was pinned")
		upstream.Contains(t, u.Crdbind(t, 0, "update").Stdout, "not compared", "+ example.com/v1 Feeder\n")
		u.Crdbind(t, 0, "generate", "--check")
	})

	t.Run("real CRDs", func(t *testing.T) {
		folders := []string{harness.Corpus(t, "crds", "karpenter"), harness.Corpus(t, "crds", "traefik"), harness.Corpus(t, "crds", "cert-manager")}
		c.InstallCRDs(t, folders...)
		want := generate(t, u, folders...)
		if diff := cmp.Diff(want, generate(t, u, "cluster:", "--exclude=example.com/*")); diff != "" {
			t.Errorf("the cluster differs from the folders:\n%.5000s", diff)
		}
		t.Logf("both give the same %d files", len(want))
	})
}
