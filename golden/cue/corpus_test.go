//go:build corpus

package cue

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crdbind/crdbind/golden/internal/conformance"
	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/oracle"
)

// checkCommands runs cue fmt and cue vet of the older release. The library stands for the newer one.
func (o *output) checkCommands(t *testing.T) {
	t.Helper()
	commands := []string{harness.Tool(t, "cue")}
	if harness.Full() {
		commands = append(commands, harness.CUE(t))
	}
	for _, cue := range commands {
		harness.Run(t, o.dir, cue, "fmt", "--check", "--files", ".")
		harness.Run(t, o.dir, cue, "vet", "./...")
	}
}

func TestCorpus(t *testing.T) {
	rules := map[string]bool{}
	filled := &trialRun{defaults: "fill", inspect: func(suite conformance.Suite, o *output) {
		o.checkCommands(t)
		o.enforcesEveryRule(t)
		eachSchemaObject(t, suite.CRDs, func(schema map[string]any) { noteRules(schema, rules) })
	}}
	var gaps []conformance.Gap
	if harness.Full() { // the first seed has no such case
		gaps = append(gaps, filled.invalidPartOfDefault(t))
	}
	filled.conform(t, conformance.Corpus(t), gaps...)
	t.Logf("%d distinct create-time rules", len(rules))
}

// Only defaults make the two modes differ, so by default the project whose rules read the most of them stands for all.
func TestCorpusWithoutDefaults(t *testing.T) {
	suites := slices.DeleteFunc(conformance.Corpus(t), func(s conformance.Suite) bool { return s.Name != "gateway-api" && !harness.Full() })
	if len(suites) > 0 {
		(&trialRun{defaults: "none", inspect: func(_ conformance.Suite, o *output) {
			o.checkCommands(t)
			o.enforcesEveryRule(t)
		}}).conform(t, suites)
	}
}

// noteRules records those of a schema's rules that a create runs.
func noteRules(schema map[string]any, rules map[string]bool) {
	for _, entry := range children(schema["x-kubernetes-validations"]) {
		rule, _ := children(entry)["rule"].(string)
		if !strings.Contains(rule, "oldSelf") || children(entry)["optionalOldSelf"] == true {
			rules[strings.Join(strings.Fields(rule), " ")] = true
		}
	}
}

func TestCorpusDocuments(t *testing.T) {
	for _, d := range oracle.DistinctDocuments(t) {
		t.Run(d.Package, func(t *testing.T) {
			o := generate(t, "documents/"+d.Package, d.Args()...)
			o.checkCommands(t)
			if !strings.HasPrefix(d.Package, "kube") || d.Package == "kubeapps" {
				o.agree(t, oracle.Instances(t, d, 1, 3))
			}
		})
	}
}

func TestArgoExamples(t *testing.T) {
	d, examples := oracle.ArgoExamples(t)
	generate(t, "argo", d.Args()...).agree(t, examples)
}

func TestNestedLayout(t *testing.T) {
	d, examples := oracle.ArgoExamples(t)
	o := generate(t, "nested", "--opt", "cue.layout=nested", "--package", "workflows", "--root", "Workflow", "--closed", d.Path)
	o.checkCommands(t)
	files := o.files(t)
	content := files[filepath.Join(o.dir, "workflows", "workflow.cue")]
	for _, part := range []string{
		"#Workflow: {\n\t@jsonschema(schema=", "\t@jsonschema(id=", "\tmatchN(1, [\n", "\t\t#.\"io.argoproj.workflow.v1alpha1.CronWorkflow\",\n",
		"\t#: \"io.argoproj.workflow.v1alpha1.Template\": {\n\t\t// ", "meta.v1.Time\": time.Time\n",
	} {
		if !strings.Contains(content, part) || len(files) != 1 {
			t.Errorf("want one file, with %q", part)
		}
	}

	// The definitions are those that cue import writes.
	imported := harness.Run(t, "", harness.CUE(t), "import", "-p", "workflows", "-l", "#Workflow:", "-o", "-", "jsonschema:", d.Path).Stdout
	labels := regexp.MustCompile(`(?m)^\t#: \S+`)
	if diff := cmp.Diff(labels.FindAllString(imported, -1), labels.FindAllString(content, -1)); diff != "" {
		t.Error(diff)
	}

	const workflow = `{"kind": "Workflow", "metadata": {}, "spec": {"templates": [{"%s": "a"}]}}`
	for key, valid := range map[string]bool{"name": true, "title": false} {
		if _, err := o.vet(t, "workflows", "Workflow", fmt.Appendf(nil, workflow, key)); (err == nil) != valid {
			t.Errorf("a template with the key %s: %v", key, err)
		}
	}
	for i := range examples {
		examples[i].Package, examples[i].Type = "workflows", "Workflow"
	}
	o.agree(t, examples[:20])
}

func TestSuite(t *testing.T) {
	o := newOutput(t, "suite")
	suite := oracle.GenerateSuite(t, t.TempDir(), "--emit", "cue="+o.dir)
	o.checkCommands(t)
	var verdicts []bool
	for _, instance := range suite.Instances() {
		_, err := o.vet(t, instance.Package, instance.Type, instance.Value)
		verdicts = append(verdicts, err == nil)
	}
	suite.Check(t, verdicts, 1217.0/1263, suiteGaps)
}

const needsBranch = "what is left unevaluated depends on the branches that match, which a constraint cannot see"

var suiteGaps = map[string]string{
	"multipleof_3": "CUE divides to 34 digits",

	"unevaluateditems_8": needsBranch, "unevaluateditems_11": needsBranch, "unevaluateditems_12": needsBranch,
	"unevaluateditems_14": needsBranch, "unevaluateditems_21": needsBranch, "unevaluateditems_22": needsBranch,
	"unevaluateditems_23": needsBranch, "unevaluateditems_24": needsBranch, "unevaluateditems_27": needsBranch,
	"unevaluatedproperties_11": needsBranch, "unevaluatedproperties_14": needsBranch, "unevaluatedproperties_15": needsBranch,
	"unevaluatedproperties_17": needsBranch, "unevaluatedproperties_35": needsBranch, "unevaluatedproperties_40": needsBranch,
}
