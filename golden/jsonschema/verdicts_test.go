package jsonschema

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/conformance"
	"github.com/crdbind/crdbind/golden/internal/harness"
)

var allowUnknown = []string{"--opt", "jsonschema.unknownFields=allow"}

func generate(t *testing.T, name string, args ...string) (dir string) {
	t.Helper()
	dir = harness.WorkDir(t, filepath.Join("jsonschema", name))
	harness.Generate(t, append([]string{"--emit", "jsonschema=" + dir}, args...)...)
	return dir
}

// A question asks whether a value fits the schema in a file.
type question struct {
	File  string          `json:"file"`
	Value json.RawMessage `json:"value"`
}

func ajv(t *testing.T, questions []question) (answers []conformance.Answer) {
	t.Helper()
	harness.Npm(t, "ajv")
	input, err := json.Marshal(questions)
	harness.Must(t, err)
	cmd := exec.Command("node", filepath.Join("testdata", "ajv.cjs"))
	cmd.Stdin = strings.NewReader(string(input))
	result := harness.Try(t, cmd)
	if err := json.Unmarshal([]byte(result.Stdout), &answers); err != nil {
		t.Fatalf("%v\n%.2000s", err, result.Stderr)
	}
	return answers
}

func askAjv(options ...string) func(*testing.T, []conformance.Suite) []conformance.Answer {
	return func(t *testing.T, suites []conformance.Suite) []conformance.Answer {
		var questions []question
		for _, suite := range suites {
			dir := generate(t, suite.Name, append(options, suite.CRDs)...)
			for _, c := range suite.Cases {
				var object struct{ Kind string }
				harness.Must(t, json.Unmarshal(c.Object, &object))
				group, version, _ := strings.Cut(c.APIVersion, "/")
				questions = append(questions, question{File: filepath.Join(dir, strings.ToLower(group+"/"+object.Kind+"_"+version+".json")), Value: c.Object})
			}
		}
		return ajv(t, questions)
	}
}

// wronglyAccepted makes a gap of the objects that the server refuses for one reason, with a message that has a part.
func wronglyAccepted(name, why, reason string, parts ...string) conformance.Gap {
	return conformance.Gap{Name: name, Reason: why, Covers: func(c harness.Case, a conformance.Answer) bool {
		reasons := slices.DeleteFunc(slices.Clone(c.Reasons), func(r string) bool { return r == "unknown" })
		return a.Accept && slices.Equal(reasons, []string{reason}) && slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(c.Message, part) })
	}}
}

var leftToValidate = []conformance.Gap{
	wronglyAccepted("a CEL rule", "JSON Schema cannot compare two fields, or call a function", "cel", ""),
	wronglyAccepted("list keys", "JSON Schema compares only whole items", "list", "Duplicate value: {"),
}

func TestFixturesGetTheServersVerdict(t *testing.T) {
	suites := conformance.Fixtures(t)
	conformance.Target{Strict: true, Ask: askAjv(), Gaps: leftToValidate}.Run(t, suites)
	conformance.Target{Ask: askAjv(allowUnknown...), Gaps: leftToValidate}.Run(t, suites)
}

func TestRandomCRDsGetTheServersVerdict(t *testing.T) {
	countsKeys := wronglyAccepted("a combinator that counts keys", "nulls and defaults change the count", "schema", "(allOf)", "(anyOf)", "(oneOf)", "(not)")
	withDefaults := wronglyAccepted("a count of keys beside defaults", "the server counts the defaults too", "schema", "Too many", "properties")
	objectEnum := wronglyAccepted("an enum of objects", "the server compares them without nulls and with defaults", "schema", "Unsupported value: {")
	prototype := conformance.Gap{
		Name: "a field called __proto__", Reason: "Ajv passes over that one entry of properties",
		Covers: func(c harness.Case, _ conformance.Answer) bool {
			return bytes.Contains(c.Object, []byte(`"__proto__":`))
		},
	}
	conformance.Target{Strict: true, Ask: askAjv(), Gaps: append(leftToValidate, countsKeys, withDefaults, objectEnum, prototype)}.Run(t, conformance.Random(t))
}

func TestKindsOfADocumentTakeAnyName(t *testing.T) {
	file := filepath.Join(generate(t, "document-kinds", harness.Repo("fixtures", "documents", "aviary.yaml")), "v1", "flock_v1.json")
	const start = `{"apiVersion": "v1", "kind": "Flock", "metadata": `
	answers := ajv(t, []question{{file, []byte(start + `{"name": "system:x"}}`)}, {file, []byte(start + `{"labels": {"a": "+"}}}`)}})
	if !answers[0].Accept || answers[1].Accept {
		t.Errorf("want only the name to pass: %+v", answers)
	}
}
