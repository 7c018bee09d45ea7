package jsonschema

import (
	"bytes"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/dlclark/regexp2"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/oracle"
)

type ecmaScript struct{ *regexp2.Regexp }

func (e ecmaScript) MatchString(text string) bool {
	matches, _ := e.Regexp.MatchString(text)
	return matches
}

// newCompiler reads local files only. A pattern that Go cannot read is one that only JavaScript has a spelling for.
func newCompiler() *jsonschema.Compiler {
	c := jsonschema.NewCompiler()
	c.UseRegexpEngine(func(source string) (jsonschema.Regexp, error) {
		if compiled, err := regexp.Compile(source); err == nil {
			return compiled, nil
		}
		compiled, err := regexp2.Compile(source, regexp2.ECMAScript)
		return ecmaScript{compiled}, err
	})
	return c
}

func validate(t *testing.T, c *jsonschema.Compiler, location string, instance oracle.Instance) error {
	t.Helper()
	schema, err := c.Compile(location)
	harness.Must(t, err)
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(instance.Value))
	harness.Must(t, err)
	return schema.Validate(value)
}

// agreeOnDocuments holds the schemas of documents to the verdicts of the validator that reads the originals.
func agreeOnDocuments(t *testing.T, documents []oracle.Document, perSchema int) {
	t.Helper()
	count := 0
	for _, d := range documents {
		compiler, file := newCompiler(), filepath.Join(generate(t, "documents/"+d.Package, d.Args()...), d.Package+".json")
		for _, instance := range oracle.Instances(t, d, 1, perSchema) {
			if err := validate(t, compiler, file+"#/$defs/"+url.PathEscape(instance.Type), instance); (err == nil) != instance.Valid {
				t.Errorf("%s %s (%s): got %.300v, want %.300q\n%.600s", d.Package, instance.Type, instance.Origin, err, instance.Reason, instance.Value)
			}
			count++
		}
	}
	t.Logf("%d instances", count)
}

func TestFixtureDocumentsGetTheValidatorsVerdict(t *testing.T) {
	matching := oracle.Document{Package: "matching", Path: harness.Repo("golden", "cue", "testdata", "matching.yaml")}
	agreeOnDocuments(t, slices.Concat(oracle.Fixtures(t), oracle.Cases(t), []oracle.Document{matching}), 60)
}
