//go:build realstack

package openapi

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/crdbind/crdbind/golden/internal/cluster"
	"github.com/crdbind/crdbind/golden/internal/harness"
)

func TestDocumentsOfARealServer(t *testing.T) {
	server := cluster.Start(t)
	t.Run("a published CRD means what the CRD does", func(t *testing.T) { checkPublishedCRDs(t, server) })
	t.Run("built-in kinds get the server's verdicts", func(t *testing.T) { checkBuiltInKinds(t, server) })
}

// published saves the document of a group and version, once it lists the kind.
func published(t *testing.T, server *cluster.Cluster, dir, apiVersion, kind string) string {
	for range 100 {
		result := harness.Try(t, server.Command(t, "get", "--raw", "/openapi/v3/apis/"+apiVersion))
		if strings.Contains(result.Stdout, `"kind":"`+kind+`"`) {
			path := filepath.Join(dir, "published.json")
			harness.WriteFile(t, path, result.Stdout)
			return path
		}
		time.Sleep(200 * time.Millisecond)
	}
	t.Fatalf("the server does not publish %s", apiVersion)
	return ""
}

func checkPublishedCRDs(t *testing.T, server *cluster.Cluster) {
	server.InstallCRDs(t, harness.Corpus(t, "crds", "keda"), harness.Corpus(t, "crds", "gateway-api"))
	for _, c := range []struct{ project, apiVersion, kind string }{
		{"keda", "keda.sh/v1alpha1", "TriggerAuthentication"}, {"gateway-api", "gateway.networking.k8s.io/v1", "HTTPRoute"},
	} {
		document := published(t, server, t.TempDir(), c.apiVersion, c.kind)
		report := harness.Run(t, "", harness.Crdbind(t), "diff", "--format", "json", "--fail-on", "none", "--include", c.apiVersion+"/*",
			harness.Corpus(t, "crds", c.project), document).Stdout
		var diff struct {
			Findings []struct{ Rule, Severity, Kind, Path, Message string }
		}
		harness.Must(t, json.Unmarshal([]byte(report), &diff))
		for _, f := range diff.Findings {
			inSchema := strings.HasPrefix(f.Path, "spec") || strings.HasPrefix(f.Path, "status")
			if f.Severity != "cosmetic" && (inSchema || strings.Contains(f.Rule, "scope") || strings.Contains(f.Rule, "plural")) {
				t.Errorf("%+v", f)
			}
		}
	}
}

const deployment = `{"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"}, "spec": {
	"selector": {"matchLabels": {"app": "web"}}, "strategy": {"rollingUpdate": {"maxSurge": 1, "maxUnavailable": "25%"}},
	"template": {"metadata": {"labels": {"app": "web"}}, "spec": {"containers": [
		{"name": "web", "image": "web", "ports": [{"containerPort": 80}], "resources": {"limits": {"cpu": 0.5, "memory": "1Gi"}}}]}}}}`

func checkBuiltInKinds(t *testing.T, server *cluster.Cluster) {
	dir := harness.WorkDir(t, "openapi-server")
	harness.Generate(t, "--emit", "cue="+dir, "--include", "apps/v1/Deployment", published(t, server, t.TempDir(), "apps/v1", "Deployment"))
	path := filepath.Join(dir, "object.json")
	isValid := func(object string) bool {
		harness.WriteFile(t, path, object)
		vet := exec.Command(harness.CUE(t), "vet", "-c", "-d", "#Deployment", "./apps/v1", path)
		vet.Dir = dir
		return harness.Try(t, vet).Code == 0
	}
	for _, change := range [][2]string{
		{"0.5", "2"}, {"0.5", `"500m"`}, {"0.5", "true"}, {`"1Gi"`, `"1 GB"`}, {`"maxSurge": 1`, `"maxSurge": 1.5`},
		{`"image"`, `"imag"`}, {`{"containerPort": 80}`, "{}"}, {": 80", `: "80"`}, {`{"name": "web", "image"`, `{"image"`},
	} {
		object := strings.Replace(deployment, change[0], change[1], 1)
		got := isValid(object)
		created := harness.Try(t, server.Command(t, "create", "--dry-run=server", "--validate=strict", "-o", "json", "--show-managed-fields", "-f", path))
		if got != (created.Code == 0) {
			t.Errorf("with %s for %s, valid is %t; the server says: %s", change[1], change[0], got, created.Stderr)
		}
		if created.Code == 0 && !isValid(created.Stdout) {
			t.Errorf("what the server stores is refused:\n%s", created.Stdout)
		}
	}
}
