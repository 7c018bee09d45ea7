//go:build corpus

package cue

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"cuelang.org/go/cue/literal"
	"github.com/google/go-cmp/cmp"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/oracle"
)

// checkCommands runs cue fmt and cue vet of both releases.
func (o *output) checkCommands(t *testing.T) {
	t.Helper()
	for _, cue := range []string{harness.CUE(t), harness.Tool(t, "cue")} {
		harness.Run(t, o.dir, cue, "fmt", "--check", "--files", ".")
		harness.Run(t, o.dir, cue, "vet", "./...")
	}
}

func TestCorpus(t *testing.T) {
	var total tally
	enforced := map[string]bool{}
	for _, project := range harness.Projects(t) {
		t.Run(project, func(t *testing.T) {
			crds := harness.Corpus(t, "crds", project)
			o := generate(t, "corpus/"+project, crds)
			o.checkCommands(t)
			attributes := o.attributes(t)
			eachSchemaObject(t, crds, func(schema map[string]any) {
				o.noteDefault(t, schema)
				noteRules(schema, attributes, enforced)
			})
			result := o.judge(t, harness.CorpusCases(t, project, 1))
			for _, missed := range result.missed {
				t.Log("wrongly accepted: ", missed)
			}
			total.cases, total.refusals, total.subsets = total.cases+result.cases, total.refusals+result.refusals, total.subsets+result.subsets
			total.missed = append(total.missed, result.missed...)
		})
	}
	share := 1 - float64(len(total.missed))/float64(total.cases)
	t.Logf("%d cases, of which %d are refused: %.3f%% of the verdicts match, and %d exports take a whole default", total.cases, total.refusals, 100*share, total.subsets)
	if share < 0.998 {
		t.Error("want at least 99.8% of the verdicts")
	}

	count := 0
	for rule, ok := range enforced {
		if ok {
			count++
		} else {
			t.Log("not enforced: ", rule)
		}
	}
	t.Logf("%d of %d distinct create-time rules are enforced wherever they stand", count, len(enforced))
	if 10*count < 9*len(enforced) {
		t.Error("want at least 90% of the rules")
	}
}

// attributes gives the lines that hold a rule which is not enforced.
func (o *output) attributes(t *testing.T) string {
	t.Helper()
	var lines strings.Builder
	for _, content := range o.files(t) {
		for line := range strings.Lines(content) {
			if strings.Contains(line, "@cel(") {
				lines.WriteString(line)
			}
		}
	}
	return lines.String()
}

// noteRules records, for each of a schema's rules that a create runs, whether it is enforced in every place.
func noteRules(schema map[string]any, attributes string, enforced map[string]bool) {
	for _, entry := range children(schema["x-kubernetes-validations"]) {
		rule, _ := children(entry)["rule"].(string)
		if !strings.Contains(rule, "oldSelf") || children(entry)["optionalOldSelf"] == true {
			key := strings.Join(strings.Fields(rule), " ")
			soFar, seen := enforced[key]
			enforced[key] = (soFar || !seen) && !strings.Contains(attributes, "rule="+literal.String.Quote(rule))
		}
	}
}

func TestCorpusDocuments(t *testing.T) {
	for _, d := range oracle.Documents(t) {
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
	suite.Check(t, verdicts, 0.80, suiteGaps)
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
