//go:build corpus

package bench

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/judge"
	"github.com/crdbind/crdbind/golden/internal/plainschema"
)

var validatedProjects = []string{"gateway-api", "prometheus-operator", "cert-manager", "keda", "argo-workflows"}

// A validation runs crdbind on the CRDs themselves, and kubeconform on schemas that were converted beforehand.
type validation struct {
	b         *testing.B
	dir       string
	crds      []string
	converted string
	// examples has each project's own objects, as YAML with a placeholder for the name.
	examples []string
}

const namePlaceholder = "name-of-this-copy"

func newValidation(b *testing.B) *validation {
	v := &validation{b: b, dir: harness.WorkDir(b, "bench/validate")}
	v.converted = filepath.Join(v.dir, "schemas")
	for _, project := range validatedProjects {
		v.crds = append(v.crds, harness.Corpus(b, "crds", project))
	}
	plainschema.Write(b, v.converted, v.crds...)
	for _, project := range validatedProjects {
		harness.Must(b, judge.EachDocument(harness.Corpus(b, "examples", project), func(_ string, object map[string]any) error {
			metadata, isObject := object["metadata"].(map[string]any)
			schema := strings.Replace(fmt.Sprint(object["apiVersion"]), "/", fmt.Sprintf("/%s_", object["kind"]), 1) + ".json"
			if _, missing := os.Stat(filepath.Join(v.converted, strings.ToLower(schema))); !isObject || missing != nil {
				return nil
			}
			metadata["name"] = namePlaceholder
			text, err := yaml.Marshal(object)
			v.examples = append(v.examples, string(text))
			return err
		}))
	}
	return v
}

// manifests writes one file of count objects, which repeats the examples under new names.
func (v *validation) manifests(count int, examples []string) string {
	file, err := os.Create(filepath.Join(v.dir, fmt.Sprintf("%d.yaml", count)))
	harness.Must(v.b, err)
	defer file.Close()
	w := bufio.NewWriter(file)
	for i := range count {
		fmt.Fprint(w, "---\n", strings.Replace(examples[i%len(examples)], namePlaceholder, fmt.Sprintf("copy-%d", i), 1))
	}
	harness.Must(v.b, w.Flush())
	return file.Name()
}

func (v *validation) crdbind(manifests string) func() cost {
	args := []string{"validate", manifests}
	for _, dir := range v.crds {
		args = append(args, "--schemas", dir)
	}
	program := harness.Crdbind(v.b)
	return func() cost { return run(v.b, v.dir, 1, program, args...) }
}

func (v *validation) kubeconform(manifests string) func() cost {
	program := harness.Tool(v.b, "kubeconform")
	return func() cost {
		return run(v.b, v.dir, 1, program, "-strict", "-schema-location", plainschema.Location(v.converted), manifests)
	}
}

func BenchmarkValidateOne(b *testing.B) {
	v := newValidation(b)
	route := slices.IndexFunc(v.examples, func(text string) bool { return strings.Contains(text, "\nkind: HTTPRoute\n") })
	one := v.manifests(1, v.examples[route:])
	ours, theirs := beside(21, v.crdbind(one), v.kubeconform(one))
	row("validate one HTTPRoute, CPU", ours.cpu, "kubeconform", theirs.cpu, "s", 8)
}

func BenchmarkValidateMany(b *testing.B) {
	v := newValidation(b)
	many := v.manifests(10_000, v.examples)
	ours, theirs := beside(3, v.crdbind(many), v.kubeconform(many))
	row("validate 10,000 objects, CPU", ours.cpu, "kubeconform", theirs.cpu, "s", 0.2)
}

func BenchmarkValidateScale(b *testing.B) {
	v := newValidation(b)
	most, many := beside(1, v.crdbind(v.manifests(100_000, v.examples)), v.crdbind(v.manifests(10_000, v.examples)))
	row("validate 100,000 objects, CPU", most.cpu, "10,000 objects", many.cpu, "s", 10)
	row("validate 100,000 objects, peak memory", most.peak, "limit", 500, "MB", 1)
}
