//go:build realstack

package cdk8s_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/cluster"
	"github.com/crdbind/crdbind/golden/internal/conformance"
)

func TestSampleAppliesToAServer(t *testing.T) {
	const eachProject = 6
	t.Setenv("CRDBIND_PROJECTS", "cert-manager,flux-source-controller,keda")
	p := newProject(t)
	var sample []example
	var crds []string
	for _, suite := range conformance.Corpus(t) {
		p.generate(suite.Name, validate, suite.CRDs)
		all := examples(t, suite)
		for i := range eachProject {
			e := all[i*len(all)/eachProject]
			e.object["metadata"] = fields{"name": fmt.Sprint("object-", len(sample))}
			sample = append(sample, e)
		}
		crds = append(crds, suite.CRDs)
	}
	p.checkExamples(sample)

	server := cluster.Start(t)
	server.InstallCRDs(t, crds...)
	manifests := filepath.Join(p.dir, "out", "app.k8s.yaml")
	server.Kubectl(t, "apply", "--validate=strict", "--filename", manifests)
	if stored := strings.Fields(server.Kubectl(t, "get", "--filename", manifests, "--output", "name")); len(stored) != len(sample) {
		t.Errorf("the server has %d of %d objects: %s", len(stored), len(sample), stored)
	}
}
