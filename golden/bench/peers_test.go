//go:build corpus

package bench

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

func BenchmarkBesideCueGetCRD(b *testing.B) {
	ours, theirs := filepath.Join(generated(b, "cue", benchSet(b)...), "cue"), harness.WorkDir(b, "bench/cue-get")
	peer, least := beside(1, func() (total cost) {
		for group, paths := range filesByGroup(b) {
			dir := filepath.Join(theirs, group)
			harness.Must(b, os.MkdirAll(dir, 0o755))
			total.cpu += run(b, dir, 0, harness.CUE(b), append([]string{"get", "crd", "--group", group}, paths...)...).cpu
		}
		return total
	}, floor(b, "yaml", benchSet(b)...))
	row("cue get crd, CPU", peer.cpu, "floor", least.cpu, "s", 0)
	row("CUE output", megabytes(b, ours), "cue get crd's", megabytes(b, theirs), "MB", 0.25)

	for _, vet := range []struct {
		project, apiVersion, kind string
		target                    float64
	}{{"argo-workflows", "argoproj.io/v1alpha1", "Workflow", 1}, {"gateway-api", "gateway.networking.k8s.io/v1", "HTTPRoute", 4}} {
		vetArgs := func(examples string) []string { return []string{"vet", "-c", "-d", "#" + vet.kind, ".", examples} }
		// cue vet stops at the first object that it refuses, so time those that both sides take.
		examples := filepath.Join(harness.WorkDir(b, "bench/examples"), "examples.yaml")
		taken := slices.DeleteFunc(examplesOf(b, vet.project, vet.apiVersion, vet.kind), func(example string) bool {
			harness.WriteFile(b, examples, example)
			cmd := exec.Command(harness.CUE(b), vetArgs(examples)...)
			cmd.Dir = filepath.Join(theirs, vet.apiVersion)
			return harness.Try(b, cmd).Code != 0
		})
		harness.WriteFile(b, examples, strings.Join(taken, "\n---\n"))
		vetIn := func(dir string) func() cost {
			return func() cost {
				return run(b, filepath.Join(dir, vet.apiVersion), 0, harness.CUE(b), vetArgs(examples)...)
			}
		}
		c, peer := beside(5, vetIn(ours), vetIn(theirs))
		row(fmt.Sprintf("cue vet of %d %s examples, CPU", len(taken), vet.kind), c.cpu, "cue get crd's", peer.cpu, "s", vet.target)
	}
}

// filesByGroup sorts the bench set for cue get crd, which takes one group at a time.
func filesByGroup(b *testing.B) map[string][]string {
	groups := map[string][]string{}
	listing := harness.Run(b, "", harness.Crdbind(b), append([]string{"inspect"}, benchSet(b)...)...).Stdout
	for _, match := range regexp.MustCompile(`(?m)^(\S+)/\S+ .* (\S+):\d+:\d+$`).FindAllStringSubmatch(listing, -1) {
		if group, path := match[1], match[2]; !slices.Contains(groups[group], path) {
			groups[group] = append(groups[group], path)
		}
	}
	return groups
}

// examplesOf gives a project's valid examples of one kind, with the name and namespace that cue get crd demands.
func examplesOf(b *testing.B, project, apiVersion, kind string) []string {
	var examples []string
	for _, c := range harness.CorpusCases(b, project, 1) {
		isExample := c.Change == "" && filepath.Ext(c.Origin) != ""
		if c.APIVersion != apiVersion || c.Kind != kind || !isExample || !c.AcceptStrict {
			continue
		}
		var object map[string]json.RawMessage
		harness.Must(b, json.Unmarshal(c.Object, &object))
		object["metadata"] = json.RawMessage(`{"name": "example", "namespace": "default"}`)
		data, err := json.Marshal(object)
		harness.Must(b, err)
		examples = append(examples, string(data))
	}
	return examples
}

func BenchmarkBesideCdk8s(b *testing.B) {
	dir := harness.WorkDir(b, "bench/cdk8s")
	cdk8s := harness.Repo("golden", "bench", "node_modules", "cdk8s-cli", "bin", "cdk8s")
	var total float64
	for _, project := range benchSet(b) {
		var documents []string
		for _, path := range files(b, project) {
			documents = append(documents, harness.ReadFile(b, path))
		}
		bundle := filepath.Base(project) + ".yaml"
		harness.WriteFile(b, filepath.Join(dir, bundle), strings.Join(documents, "\n---\n"))
		total += run(b, dir, 0, "node", cdk8s, "import", bundle, "--language", "typescript", "--no-save", "--no-check-upgrade").cpu
	}
	row("cdk8s import, CPU", total, "floor", floor(b, "yaml", benchSet(b)...)().cpu, "s", 0)
}

// BenchmarkBesideJSONSchemaToZod compares what users of Argo's Workflow wait for: tsc, and the import.
func BenchmarkBesideJSONSchemaToZod(b *testing.B) {
	paths, err := filepath.Glob(filepath.Join(harness.Corpus(b, "crds", "argo-workflows"), "*_workflows.yaml"))
	harness.Must(b, err)
	dir := generated(b, "zod", paths[0])
	ours, theirs := filepath.Join("zod", "argoproj.io", "v1alpha1", "Workflow"), "theirs"

	var crd struct {
		Spec struct {
			Versions []struct {
				Schema struct{ OpenAPIV3Schema json.RawMessage }
			}
		}
	}
	harness.Must(b, yaml.Unmarshal([]byte(harness.ReadFile(b, paths[0])), &crd))
	harness.WriteFile(b, filepath.Join(dir, "schema.json"), string(crd.Spec.Versions[0].Schema.OpenAPIV3Schema))
	c := run(b, dir, 0, "node", harness.Npm(b, ".bin", "json-schema-to-zod"),
		"--input", "schema.json", "--output", theirs+".ts", "--name", "WorkflowSchema", "--type", "Workflow", "--module", "esm")
	row("json-schema-to-zod on Workflow alone, CPU", c.cpu, "floor of that CRD", floor(b, "yaml", paths[0])().cpu, "s", 0)

	harness.WriteFile(b, filepath.Join(dir, "package.json"), `{"type": "module"}`)
	harness.WriteFile(b, filepath.Join(dir, "empty.ts"), `export { string } from "zod";`)
	for _, compiler := range []harness.Compiler{harness.TypeScript5, harness.TypeScript7} {
		check := func(name string) func() cost {
			return func() cost {
				harness.WriteFile(b, filepath.Join(dir, "tsconfig.json"), fmt.Sprintf(`{"files": ["%s.ts"], "compilerOptions": {"strict": true,
					"skipLibCheck": true, "module": "nodenext", "target": "es2022", "types": [], "rootDir": ".", "outDir": "js"}}`, name))
				return run(b, dir, 0, "node", compiler.Script(b))
			}
		}
		release := map[harness.Compiler]string{harness.TypeScript5: "5.9", harness.TypeScript7: "7"}[compiler]
		// What a file costs that only imports Zod is no part of either side's work.
		beyondZod := func(name string) func() cost {
			return func() cost { return cost{cpu: check(name)().cpu - check("empty")().cpu} }
		}
		c, peer := beside(5, beyondZod(ours), beyondZod(theirs))
		row("Workflow, tsc "+release+" beyond importing Zod, CPU", c.cpu, "json-schema-to-zod's", peer.cpu, "s", 0.5)
	}
	c, peer := beside(rounds, importTime(b, dir, ours), importTime(b, dir, theirs))
	row("Workflow, import with zod loaded", c.wall, "json-schema-to-zod's", peer.wall, "ms", 0.2)
}

func importTime(b *testing.B, dir, name string) func() cost {
	script := fmt.Sprintf(`await import("zod"); const start = performance.now();
		(await import("./js/%s.js")).WorkflowSchema.safeParse.name; console.log(performance.now() - start);`, name)
	return func() (c cost) {
		_, err := fmt.Sscan(harness.Run(b, dir, "node", "--input-type=module", "--eval", script).Stdout, &c.wall)
		harness.Must(b, err)
		return c
	}
}
