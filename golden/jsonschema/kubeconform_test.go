//go:build corpus

package jsonschema

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/conformance"
	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/oracle"
	"github.com/crdbind/crdbind/golden/internal/plainschema"
)

// A report is what kubeconform says of one file.
type report struct {
	Filename, Status, Msg string
	ValidationErrors      []struct{ Path, Msg string }
}

// kubeconform validates each object, in a file of its own, against the schemas in a folder and no others.
func kubeconform(t *testing.T, schemas string, objects []json.RawMessage) []report {
	t.Helper()
	dir := t.TempDir()
	for i, object := range objects {
		harness.WriteFile(t, filepath.Join(dir, fmt.Sprint(i, ".json")), string(object))
	}
	cmd := exec.Command(harness.Tool(t, "kubeconform"), "-n", "1", "-verbose", "-output", "json", "-schema-location", plainschema.Location(schemas), dir)
	var output struct{ Resources []report }
	harness.Must(t, json.Unmarshal([]byte(harness.Try(t, cmd).Stdout), &output))
	reports := make([]report, len(objects))
	for _, r := range output.Resources {
		var i int
		_, err := fmt.Sscan(strings.TrimSuffix(filepath.Base(r.Filename), ".json"), &i)
		harness.Must(t, err)
		if reports[i] = r; strings.Contains(r.Msg, "could not find schema") {
			t.Fatalf("kubeconform cannot load a schema in %s: %s", schemas, r.Msg)
		}
	}
	return reports
}

func askKubeconform(options ...string) func(*testing.T, []conformance.Suite) []conformance.Answer {
	return func(t *testing.T, suites []conformance.Suite) (answers []conformance.Answer) {
		for _, suite := range suites {
			var objects []json.RawMessage
			for _, c := range suite.Cases {
				objects = append(objects, c.Object)
			}
			for _, r := range kubeconform(t, generate(t, suite.Name, append(options, suite.CRDs)...), objects) {
				answers = append(answers, conformance.Answer{Accept: r.Status == "statusValid", Detail: r.Msg})
			}
		}
		return answers
	}
}

func TestCorpus(t *testing.T) {
	suites := conformance.Corpus(t)
	conformance.Target{Strict: true, Ask: askKubeconform(), Gaps: leftToValidate}.Run(t, suites)
	if harness.Full() {
		conformance.Target{Ask: askKubeconform(allowUnknown...), Gaps: leftToValidate}.Run(t, suites)
	}
}

func TestFixturesWithKubeconform(t *testing.T) {
	conformance.Target{Strict: true, Ask: askKubeconform(), Gaps: leftToValidate}.Run(t, conformance.Fixtures(t))
}

func TestErrorsNameTheField(t *testing.T) {
	const prefix = `{"apiVersion": "monitoring.coreos.com/v1", "kind": "Alertmanager", `
	schemas := generate(t, "errors", "--include", "*/*/Alertmanager", harness.Corpus(t, "crds", "prometheus-operator"))
	// The list of errors stops where a repeated shape is a reference.
	references := map[string]string{"/spec/containers/0/ports/0/containerPort": "/spec/containers/0"}
	for path, rest := range map[string]string{
		"/metadata/name":                           `"metadata": {"name": "My_App"}, "spec": {}}`,
		"/metadata/labels/app":                     `"metadata": {"labels": {"app": "1.2.3+build5"}}, "spec": {}}`,
		"/spec/replicas":                           `"spec": {"replicas": -1}}`,
		"/spec/storage/emptyDir/sizeLimit":         `"spec": {"storage": {"emptyDir": {"sizeLimit": "1 GB"}}}}`,
		"/spec/containers/0/ports/0/containerPort": `"spec": {"containers": [{"name": "a", "ports": [{"containerPort": "80"}]}]}}`,
	} {
		r := kubeconform(t, schemas, []json.RawMessage{[]byte(prefix + rest)})[0]
		if !strings.Contains(r.Msg, "at '"+path+"'") || len(r.ValidationErrors) != 1 || r.ValidationErrors[0].Path != cmp.Or(references[path], path) {
			t.Errorf("want an error at %s: %+v", path, r)
		}
	}
}

func TestKindsOfADocumentAreWhereKubeconformLooks(t *testing.T) {
	var document string
	for _, d := range oracle.Documents(t) {
		if d.Package == "kubeapps" {
			document = d.Path
		}
	}
	const deployment = `{"apiVersion": "apps/v1", "kind": "Deployment", "spec": {"selector": {}, "template": {"spec": {"containers": [%s]}}}}`
	reports := kubeconform(t, generate(t, "built-in", document), []json.RawMessage{
		fmt.Appendf(nil, deployment, `{"name": "a", "image": null}`), fmt.Appendf(nil, deployment, `{"name": "a", "imge": "b"}`),
	})
	if reports[0].Status != "statusValid" || !strings.Contains(reports[1].Msg, "imge") {
		t.Errorf("%+v", reports)
	}
}
