//go:build corpus

package cel_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// TestCorpusRules checks that every rule is compiled, and that an object which only a rule refuses gets the server's
// message. The tests of Zod compare the verdicts on all other objects, and run tsc on the output.
func TestCorpusRules(t *testing.T) {
	t.Setenv("CRDBIND_ALL_DIAGNOSTICS", "1")
	distinct, refusals := map[string]bool{}, 0
	for _, project := range harness.Projects(t) {
		dir := harness.WorkDir(t, filepath.Join("cel", "corpus", project))
		for line := range strings.Lines(harness.Generate(t, "--emit", "zod="+filepath.Join(dir, "gen"), harness.Corpus(t, "crds", project))) {
			if strings.Contains(line, "warning[cel-") {
				t.Error(line)
			}
		}
		tests := compiledTests(t, dir)
		for _, test := range tests {
			distinct[test] = true
		}
		if len(tests) > 0 {
			refusals += compareRefusals(t, dir, harness.CorpusCases(t, project, int(seed(t))))
		}
	}
	if refusals == 0 {
		t.Fatal("no rule refused an object")
	}
	t.Logf("the rules compile to %d distinct tests; compared the messages of %d refusals", len(distinct), refusals)
}

var compiledTest = regexp.MustCompile(`\btest: \(\w*\) => .*`)

func compiledTests(t *testing.T, dir string) []string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(dir, "gen", "*", "*", "*.ts"))
	harness.Must(t, err)
	var tests []string
	for _, file := range files {
		tests = append(tests, compiledTest.FindAllString(harness.ReadFile(t, file), -1)...)
	}
	return tests
}

func compareRefusals(t *testing.T, dir string, cases []harness.Case) int {
	t.Helper()
	cases = slices.DeleteFunc(cases, func(c harness.Case) bool { return !slices.Contains(c.Reasons, "cel") })
	objects := make([]any, len(cases))
	for i, c := range cases {
		objects[i] = c.Object
	}
	for i, issues := range parseAll(t, dir, objects) {
		c := cases[i]
		if !slices.ContainsFunc(issues, func(found issue) bool { return isSaidIn(c.Message, found) }) {
			t.Errorf("%s, %s: the server says %q, and Zod %q", c.Origin, c.Change, c.Message, issues)
		}
	}
	return len(cases)
}

func isSaidIn(serverMessage string, found issue) bool {
	rule := errorMessage.ReplaceAllString(found.Message, "$1")
	return strings.HasSuffix(serverMessage, rule) && errorMessage.MatchString(found.Message) == errorMessage.MatchString(serverMessage)
}
