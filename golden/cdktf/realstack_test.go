//go:build realstack

package cdktf_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crdbind/crdbind/golden/internal/cluster"
	"github.com/crdbind/crdbind/golden/internal/harness"
)

var (
	appliedProjects = []string{"cert-manager", "flux-source-controller", "gateway-api", "karpenter", "keda", "traefik"}
	appliedFixtures = []string{"terraform-literals-and-tokens", "terraform-manifest-without-status", "empty-and-zero-values",
		"enum-symbols-and-empty", "no-spec-at-root", "punctuated-property-names", "required-with-default"}
)

// examplesForEachProject keeps the plan short: the provider reads the cluster's whole schema for each object.
const examplesForEachProject = 3

func TestStacksApplyAndSettle(t *testing.T) {
	p := newProject(t, "synth.ts", "apply.ts")
	p.generate("gen", validate, "testdata/crds.yaml")
	crds := []string{"testdata/crds.yaml"}
	var objects []object
	for _, name := range appliedProjects {
		source := harness.Corpus(t, "crds", name)
		all := examples(t, name, p.generate(name, source))
		for i := range examplesForEachProject {
			objects = append(objects, all[i*len(all)/examplesForEachProject])
		}
		crds = append(crds, source)
	}
	for _, name := range appliedFixtures {
		source := harness.Repo("fixtures", "cases", name, "input.yaml")
		classes := p.generate(name, validate, source)
		for _, document := range readDocuments(t, filepath.Join(filepath.Dir(source), "valid.yaml")) {
			objects = append(objects, classes.object(t, name, document))
		}
		crds = append(crds, source)
	}
	for i, o := range objects {
		o.metadata()["name"] = fmt.Sprint("object-", i)
		if o.scope == "Namespaced" {
			o.metadata()["namespace"] = "default"
		}
	}
	p.writeObjects(objects, nil)
	p.compile(harness.TypeScript7, commonJS)
	p.run("apply")

	server := cluster.Start(t)
	server.InstallCRDs(t, crds...)
	t.Setenv("KUBE_CONFIG_PATH", server.Kubeconfig)
	mirrorProvider(t)
	stack := filepath.Join(p.dir, "out", "stacks", "stack")
	tofu(t, stack, "init")
	tofu(t, stack, "apply", "-auto-approve", "-concise")
	tofu(t, stack, "plan", "-detailed-exitcode", "-concise")

	want := decode[[]fields](t, harness.ReadFile(t, filepath.Join(p.dir, "expected.json")))
	for _, o := range objects {
		want = append(want, o.manifest)
	}
	checkArrival(p, server, want)
	t.Logf("%d objects from %d projects and %d fixtures arrive equal, and a second plan is empty", len(want), len(appliedProjects), len(appliedFixtures)+1)
}

// checkArrival compares each stored object with what the server makes of the same manifest from kubectl, defaults included.
func checkArrival(p project, server *cluster.Cluster, manifests []fields) {
	items := func(args ...string) []fields {
		p.write("list.json", encode(p.t, fields{"apiVersion": "v1", "kind": "List", "items": manifests}))
		args = append(args, "--filename", filepath.Join(p.dir, "list.json"), "--output", "json")
		return readObjects(p.t, server.Kubectl(p.t, args...))
	}
	arrived := items("get")
	for _, manifest := range manifests {
		metadata := manifest["metadata"].(fields)
		metadata["name"] = fmt.Sprint(metadata["name"], "-twin")
	}
	twins := items("create", "--dry-run=server", "--validate=false")
	if len(arrived) != len(manifests) || len(twins) != len(manifests) {
		p.t.Fatalf("%d objects arrived and %d twins were made, of %d", len(arrived), len(twins), len(manifests))
	}
	for i := range manifests {
		if difference := cmp.Diff(twins[i], arrived[i]); difference != "" {
			p.t.Errorf("%v: -kubectl +tofu\n%s", manifests[i]["metadata"], difference)
		}
	}
}

// readObjects reads kubectl's output, which is a list or a stream, without what differs between twins.
func readObjects(t *testing.T, output string) []fields {
	objects := decode[[]fields](t, "["+strings.ReplaceAll(output, "\n}\n{", "},{")+"]")
	if objects[0]["kind"] == "List" {
		objects = decode[struct{ Items []fields }](t, output).Items
	}
	for _, o := range objects {
		for _, key := range []string{"name", "uid", "resourceVersion", "creationTimestamp"} {
			delete(o["metadata"].(fields), key)
		}
	}
	return objects
}

// The fork's provider package is made here from the provider's own schema, by the fork's generator.
func TestCdktnCompilesAndSynthesises(t *testing.T) {
	p := newBehaviourProject(t, "--opt=cdktf.runtime=cdktn")
	for _, name := range []string{"synth.ts", "types.ts", "behaviour.ts"} {
		p.write(name, strings.NewReplacer(`"cdktf"`, `"cdktn"`, `"@cdktf/`, `"@cdktn/`).Replace(harness.ReadFile(t, filepath.Join(p.dir, name))))
	}
	probe := mirrorProvider(t)
	tofu(t, probe, "init")
	p.write("schema.json", tofu(t, probe, "providers", "schema", "-json"))
	harness.Run(t, p.dir, "node", harness.Repo("golden", "cdktf", "testdata", "bindings.cjs"), harness.TypeScript7.Script(t))

	for _, modules := range []moduleSystem{commonJS, esm} {
		p.compile(harness.TypeScript7, modules)
		p.run("behaviour")
	}
}

// mirrorProvider has OpenTofu take the installed provider and ask no registry. It gives a folder that needs just that.
func mirrorProvider(t *testing.T) (probe string) {
	probe, mirror, config := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "tofurc")
	harness.WriteFile(t, filepath.Join(probe, "main.tf"), `provider "kubernetes" {}`)
	harness.WriteFile(t, config, fmt.Sprintf("provider_installation {\n  filesystem_mirror { path = %q }\n}\n", mirror))
	t.Setenv("TF_CLI_CONFIG_FILE", config)
	t.Setenv("TF_INPUT", "0")
	t.Setenv("TF_CLI_ARGS", "-no-color")

	// The provider is installed under Terraform's default host, and OpenTofu has another.
	address := regexp.MustCompile(`provider\[(.*)\]`).FindStringSubmatch(tofu(t, probe, "providers"))
	installed, err := filepath.Glob(filepath.Join(harness.Tools(t), "plugins", "*", "hashicorp", "kubernetes"))
	if err != nil || len(installed) == 0 || address == nil {
		t.Fatalf("found the provider at %v for the address %v (%v); run .ci/install", installed, address, err)
	}
	harness.Must(t, os.CopyFS(filepath.Join(mirror, address[1]), os.DirFS(installed[0])))
	return probe
}

func tofu(t *testing.T, dir string, args ...string) string {
	t.Helper()
	return harness.Run(t, dir, harness.Tool(t, "tofu"), args...).Stdout
}
