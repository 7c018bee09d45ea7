package cel_test

import (
	"encoding/json"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/judge"
)

// An issue is one complaint about an object.
type issue struct {
	Path    []string
	Message string
}

// TestRulesAgreeWithKubernetes compares, for every rule and value, whether the rule passes, fails or is an error,
// and the message and place of a failure.
func TestRulesAgreeWithKubernetes(t *testing.T) {
	groups := loadGroups(t)
	dir := generate(t, groups)
	t.Run("compile", func(t *testing.T) { typeCheck(t, dir) })
	var objects []any
	for _, g := range groups {
		for _, value := range g.Values {
			objects = append(objects, g.object(value))
		}
	}
	found := parseAll(t, dir, objects)
	rules, outcomes := 0, 0
	for _, g := range groups {
		rules += len(g.Schema.XValidations)
		outcomes += len(g.Schema.XValidations) * len(g.Values)
		t.Run(g.Kind, func(t *testing.T) { compare(t, g, found) })
		found = found[len(g.Values):]
	}
	t.Logf("compared %d outcomes of %d rules", outcomes, rules)
}

// generate runs crdbind, for which a rule that is not compiled is a failure.
func generate(t *testing.T, groups []*group) string {
	t.Helper()
	dir := harness.WorkDir(t, filepath.Join("cel", "differential"))
	for _, g := range groups {
		writeJSON(t, filepath.Join(dir, "crds", g.Kind+".json"), g.definition(g.Schema))
	}
	harness.Generate(t, "--strict", "--emit", "zod="+filepath.Join(dir, "gen"), filepath.Join(dir, "crds"))
	return dir
}

func writeJSON(t *testing.T, path string, value any) {
	t.Helper()
	text, err := json.MarshalIndent(value, "", " ")
	harness.Must(t, err)
	harness.WriteFile(t, path, string(text))
}

func typeCheck(t *testing.T, dir string) {
	t.Helper()
	writeJSON(t, filepath.Join(dir, "tsconfig.json"), map[string]any{"include": []string{"gen"}, "compilerOptions": map[string]any{
		"strict": true, "exactOptionalPropertyTypes": true, "noUncheckedIndexedAccess": true, "noUnusedLocals": true,
		"noImplicitOverride": true, "erasableSyntaxOnly": true, "declaration": true, "noEmit": true, "skipLibCheck": true,
		"target": "es2020", "lib": []string{"es2020"}, "module": "nodenext", "types": []string{},
	}})
	if harness.Run(t, dir, "node", harness.TypeScript7.Script(t), "-p", "."); harness.Full() {
		harness.Run(t, dir, "node", harness.TypeScript5.Script(t), "-p", ".")
	}
}

// parseAll gives the issues that the schemas in dir/gen find in each object.
func parseAll(t *testing.T, dir string, objects []any) [][]issue {
	t.Helper()
	writeJSON(t, filepath.Join(dir, "objects.json"), objects)
	var found [][]issue
	harness.Must(t, json.Unmarshal([]byte(harness.Run(t, "", "node", filepath.Join("testdata", "parse.mjs"), dir).Stdout), &found))
	return found
}

func structural(t *testing.T, props *v1.JSONSchemaProps) *schema.Structural {
	t.Helper()
	var internal apiextensions.JSONSchemaProps
	harness.Must(t, v1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(props, &internal, nil))
	s, err := schema.NewStructural(&internal)
	harness.Must(t, err)
	return s
}

// kubernetes gives a function that lists the server's issues with a value. The judge gives only the first, so it does
// the steps before the rules.
func kubernetes(t *testing.T, g *group) func(value any) []issue {
	t.Helper()
	plain := g.Schema
	plain.XValidations = nil
	crd := g.definition(plain)
	server, err := judge.NewServer(crd, crd.Spec.Versions[0])
	harness.Must(t, err)
	s := structural(t, &g.Schema)
	validator := cel.NewValidator(s, s.XEmbeddedResource, celconfig.PerCallLimit)
	return func(value any) []issue {
		verdict := server.Create(g.object(value))
		if !verdict.Accept {
			t.Fatalf("%v does not reach the rules: %s", value, verdict.Message)
		}
		errs, _ := validator.Validate(t.Context(), field.NewPath("spec"), s, verdict.Stored.(map[string]any)["spec"], nil, math.MaxInt64)
		var issues []issue
		for _, err := range errs {
			if strings.HasPrefix(err.Detail, "rule compile") {
				t.Fatal(err.Detail)
			}
			path := strings.FieldsFunc(err.Field, func(r rune) bool { return strings.ContainsRune(".[]", r) })
			issues = append(issues, issue{path, err.Detail})
		}
		return issues
	}
}

var errorMessage = regexp.MustCompile(`(?s)^.* (?:evaluating|for) rule: (.*)$`)

// outcomes words each issue without the cause of an error, which is ours to word.
func outcomes(issues []issue) []string {
	var texts []string
	for _, i := range issues {
		texts = append(texts, errorMessage.ReplaceAllString(i.Message, "$1 is an error")+" @"+strings.Join(i.Path, "."))
	}
	return texts
}

func compare(t *testing.T, g *group, found [][]issue) {
	t.Helper()
	server := kubernetes(t, g)
	// Both are by rule. One difference is enough to show.
	differences, printed := map[string]string{}, map[string]bool{}
	for i, value := range g.Values {
		want, got := outcomes(server(value)), outcomes(found[i])
		for _, outcome := range slices.Concat(want, got) {
			name, rest, _ := strings.Cut(outcome, " ")
			printed[name] = printed[name] || strings.HasPrefix(rest, "[")
			if inKubernetes := slices.Contains(want, outcome); inKubernetes != slices.Contains(got, outcome) {
				shown, _ := json.Marshal(value)
				differences[name] = fmt.Sprintf("on %s, Kubernetes says %q and Zod %q", shown, about(name, want), about(name, got))
			}
		}
	}
	for _, rule := range g.Schema.XValidations {
		difference, isKnown := differences[rule.Message], slices.Contains(lines(g.Differs), rule.Rule)
		delete(differences, rule.Message)
		switch {
		case isKnown && difference == "":
			t.Errorf("%s no longer differs; move it to the tests", rule.Rule)
		case !isKnown && difference != "":
			t.Errorf("%s %s\n%s", rule.Rule, rule.MessageExpression, difference)
		case strings.HasPrefix(rule.MessageExpression, "'#") && !printed[rule.Message]:
			t.Errorf("%s never has a value to compare; move it to the tests", rule.MessageExpression)
		}
	}
	for _, difference := range differences {
		t.Error(difference)
	}
}

func about(name string, outcomes []string) []string {
	return slices.DeleteFunc(slices.Clone(outcomes), func(outcome string) bool { return !strings.HasPrefix(outcome, name+" ") })
}
