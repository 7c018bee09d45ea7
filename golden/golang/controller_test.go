//go:build realstack

package golang_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/cluster"
	"github.com/crdbind/crdbind/golden/internal/harness"
)

// TestControllers runs programs that use generated bindings against an API server.
func TestControllers(t *testing.T) {
	c := cluster.Start(t)
	run := func(t *testing.T, out output, crds ...string) string {
		harness.Run(t, out.dir, "go", "build", "-o", "program", "-ldflags=-s -w", ".")
		c.InstallCRDs(t, crds...)
		return harness.Run(t, out.dir, filepath.Join(out.dir, "program"), "-kubeconfig", c.Kubeconfig).Stdout
	}
	t.Run("create, watch and update", func(t *testing.T) {
		out, crd := newOutput(t, "controller"), harness.Repo("golden", "golang", "testdata", "controller", "hives.yaml")
		harness.Must(t, os.CopyFS(out.dir, os.DirFS("testdata/controller")))
		out.generate(t, "api", reusing1, crd)
		t.Log(run(t, out, crd))
	})
	t.Run("third-party kinds", func(t *testing.T) {
		out := newOutput(t, "operators")
		harness.Must(t, os.CopyFS(out.dir, os.DirFS("testdata/operators")))
		var crds []string
		for _, file := range []string{
			"cert-manager/cert-manager.io_certificates.yaml", "prometheus-operator/monitoring.coreos.com_servicemonitors.yaml",
			"gateway-api/gateway.networking.k8s.io_httproutes.yaml", "keda/keda.sh_scaledobjects.yaml", "flink/flinkdeployments.flink.apache.org-v1.yaml",
		} {
			crds = append(crds, harness.Corpus(t, "crds", file))
		}
		out.generate(t, "api", variant{1, "kubernetes", true}, crds...)
		t.Log(run(t, out, crds...))
	})
	t.Run("walk-through", func(t *testing.T) {
		out, crd := newOutput(t, "walkthrough"), harness.Repo("examples", "coop", "crd.yaml")
		program := regexp.MustCompile("(?s)\n(package main\n.*?)```").FindStringSubmatch(harness.ReadFile(t, harness.Repo("docs", "walkthrough.md")))[1]
		// The page's controller runs until it is stopped, and this one until it has applied.
		program = strings.NewReplacer("example.com/farm/", workPackages+"/walkthrough/", "ctrl.SetupSignalHandler()", "untilApplied(manager)").Replace(program)
		harness.WriteFile(t, filepath.Join(out.dir, "main.go"), program)
		harness.WriteFile(t, filepath.Join(out.dir, "until.go"), harness.ReadFile(t, "testdata/walkthrough/until.go"))
		out.generate(t, "api", reusing2, crd)
		c.Kubectl(t, "create", "configmap", "north", "--from-literal=roof=open")
		run(t, out, crd)
		if spec := c.Kubectl(t, "get", "coop", "north", "--output=jsonpath={.spec}"); spec != `{"hens":6,"perches":2,"roof":"open"}` {
			t.Errorf("the controller applied %s", spec)
		}
	})
}
