// Package cel_test checks compiled CEL rules against Kubernetes' own evaluation of them.
package cel_test

import (
	"fmt"
	"maps"
	"math/rand"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// A group is expressions to evaluate on values of one schema. It becomes a kind, whose spec has that schema.
type group struct {
	Kind   string             `json:"kind"`
	Schema v1.JSONSchemaProps `json:"schema"`
	Values []any              `json:"values"`
	// Fields stands for an object with each combination of these values, and of optional fields left out.
	Fields map[string][]any `json:"fields"`
	// Splices is how many more strings to make from pieces of Values.
	Splices int `json:"splices"`

	// Tests holds a rule on each line, and Prints an expression whose value is compared as text.
	Tests  string `json:"tests"`
	Prints string `json:"prints"`
	// Mixtures is how many more rules to make by joining Tests with CEL's logic.
	Mixtures int `json:"mixtures"`
	// Differs holds rules on which we are known to disagree with Kubernetes.
	Differs string `json:"differs"`
}

// loadGroups reads testdata, and fills in each group's Values and the rules of its Schema.
func loadGroups(t *testing.T) []*group {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join("testdata", "*.yaml"))
	harness.Must(t, err)
	var all []*group
	for _, path := range paths {
		text, err := os.ReadFile(path)
		harness.Must(t, err)
		text, err = yaml.YAMLToJSONStrict(text)
		harness.Must(t, err)
		var groups []*group
		harness.Must(t, json.Unmarshal(text, &groups))
		all = append(all, groups...)
	}
	for _, g := range all {
		random := rand.New(rand.NewSource(seed(t)))
		g.addValues(random)
		g.addRules(random)
	}
	return all
}

// seed is CRDBIND_SEED, or 1.
func seed(t *testing.T) int64 {
	t.Helper()
	n := int64(1)
	if text := os.Getenv("CRDBIND_SEED"); text != "" {
		_, err := fmt.Sscan(text, &n)
		harness.Must(t, err)
	}
	return n
}

func (g *group) addValues(random *rand.Rand) {
	written := g.Values
	for range g.Splices {
		pick := func() []rune { return []rune(written[random.Intn(len(written))].(string)) }
		base, other := pick(), pick()
		at, from := random.Intn(len(base)+1), random.Intn(len(other)+1)
		piece := other[from:min(from+random.Intn(4), len(other))]
		g.Values = append(g.Values, string(slices.Concat(base[:at], piece, base[min(at+random.Intn(3), len(base)):])))
	}
	if g.Fields == nil {
		return
	}
	objects := []map[string]any{{}}
	for _, name := range slices.Sorted(maps.Keys(g.Fields)) {
		var grown []map[string]any
		for _, object := range objects {
			if !slices.Contains(g.Schema.Required, name) {
				grown = append(grown, object)
			}
			for _, value := range g.Fields[name] {
				with := maps.Clone(object)
				with[name] = value
				grown = append(grown, with)
			}
		}
		objects = grown
	}
	for _, object := range objects {
		g.Values = append(g.Values, object)
	}
}

// addRules gives each rule its number for a message, which tells its outcome from the others'.
func (g *group) addRules(random *rand.Rand) {
	add := func(rule v1.ValidationRule) {
		rule.Message = fmt.Sprintf("#%d", len(g.Schema.XValidations))
		if rule.MessageExpression != "" {
			rule.MessageExpression = fmt.Sprintf("'%s %%s'.format([[%s]])", rule.Message, rule.MessageExpression)
		}
		if strings.Contains(rule.Rule, "oldSelf") {
			rule.OptionalOldSelf = new(true)
		}
		g.Schema.XValidations = append(g.Schema.XValidations, rule)
	}
	tests := lines(g.Tests)
	for _, test := range slices.Concat(tests, lines(g.Differs)) {
		add(v1.ValidationRule{Rule: test})
	}
	for range g.Mixtures {
		add(v1.ValidationRule{Rule: mixture(random, tests, 3)})
	}
	for _, expression := range lines(g.Prints) {
		add(v1.ValidationRule{Rule: "false", MessageExpression: expression})
	}
}

func lines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}

func mixture(random *rand.Rand, tests []string, depth int) string {
	if depth == 0 || depth < 3 && random.Intn(4) == 0 {
		return tests[random.Intn(len(tests))]
	}
	forms := []string{
		"(_) && (_)", "(_) || (_)", "(_) && (_) && (_)", "(_) || (_) || (_)", "!(_)", "!(_) || (_)", "(_) ? (_) : (_)",
		"(_) == (_)", "(_) && [1, 2].all(i, _)", "(_) || [1].exists(i, _)",
	}
	parts := strings.Split(forms[random.Intn(len(forms))], "_")
	for i := range len(parts) - 1 {
		parts[i] += mixture(random, tests, depth-1)
	}
	return strings.Join(parts, "")
}

const apiVersion = "cel.example.com/v1"

// definition gives a CRD for the group's kind, with the given schema for its spec.
func (g *group) definition(spec v1.JSONSchemaProps) *v1.CustomResourceDefinition {
	crd := &v1.CustomResourceDefinition{}
	crd.APIVersion, crd.Kind = "apiextensions.k8s.io/v1", "CustomResourceDefinition"
	plural := strings.ToLower(g.Kind) + "s"
	crd.Name = plural + ".cel.example.com"
	root := &v1.JSONSchemaProps{Type: "object", Properties: map[string]v1.JSONSchemaProps{"spec": spec}}
	crd.Spec = v1.CustomResourceDefinitionSpec{
		Group: "cel.example.com", Scope: v1.ClusterScoped, Names: v1.CustomResourceDefinitionNames{Kind: g.Kind, Plural: plural},
		Versions: []v1.CustomResourceDefinitionVersion{
			{Name: "v1", Served: true, Storage: true, Schema: &v1.CustomResourceValidation{OpenAPIV3Schema: root}},
		},
	}
	return crd
}

func (g *group) object(spec any) map[string]any {
	return map[string]any{"apiVersion": apiVersion, "kind": g.Kind, "spec": spec}
}
