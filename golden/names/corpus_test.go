//go:build corpus

package names

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/oracle"
)

func TestNamesOfTheCorpus(t *testing.T) {
	total, flawed := 0, map[string]string{}
	check := func(name, source string, alsoFirstEdition bool) {
		t.Run(name, func(t *testing.T) {
			for key, names := range settledNames(t, source, 2) {
				total += len(names)
				for name, flaw := range flaws(names) {
					flawed[strings.Fields(key)[0]+" "+name] = flaw
				}
			}
			if alsoFirstEdition {
				settledNames(t, source, 1)
			}
		})
	}
	for _, project := range harness.Projects(t) {
		check(project, harness.Corpus(t, "crds", project), harness.Full())
	}
	for _, d := range oracle.Documents(t) {
		check(d.Package, d.Path, harness.Full() || !d.HasKinds)
	}
	t.Logf("%d of %d names are doubled, vague, numbered or spelt out", len(flawed), total)
	for _, name := range slices.Sorted(maps.Keys(flawed)) {
		t.Errorf("%s is %s", name, flawed[name])
	}
}

// settledNames generates from a config, checks that a second run would change nothing, and gives the lock's sites
// by package and name.
func settledNames(t *testing.T, source string, edition int) map[string]map[string]any {
	t.Helper()
	dir := t.TempDir()
	config := fmt.Sprintf("version: 1\nedition: %d\nsources: [%q]\ntargets: [{emit: cue}]\n", edition, source)
	harness.WriteFile(t, filepath.Join(dir, "crdbind.yaml"), config)
	harness.Run(t, dir, harness.Crdbind(t), "generate")
	harness.Run(t, dir, harness.Crdbind(t), "generate", "--check")
	var lock struct{ Names map[string]map[string]any }
	harness.Must(t, yaml.Unmarshal([]byte(harness.ReadFile(t, filepath.Join(dir, "crdbind.lock"))), &lock))
	if len(lock.Names) == 0 {
		t.Error("the lock has no names")
	}
	return lock.Names
}

// These judge a name by other code than made it.
var (
	word        = regexp.MustCompile(`[A-Z]+[a-z0-9]*`)
	punctuation = regexp.MustCompile(`[^\pL\d]`)
	vague       = regexp.MustCompile(`^(Shared|Common|Nested)?(Config|Data|Details|Entry|Enum|Info|Item|Key|Kind|List|Metadata|Mode|Name|Object|Options?|Ref|Settings|Spec|State|Status|Template|Type|Union|Value|Variant)\d*$`)
	number      = regexp.MustCompile(`[A-Za-z]\d+$`)
	speltOut    = regexp.MustCompile(`(Open|Close)(Bracket|Paren|Brace)|Underscore|Backtick|(Dash|Dot|Slash|Comma|Colon)[A-Z]|U[0-9A-F]{4}`)
)

// flaws says what is wrong with the names of a package. What a name has from its source is no flaw of ours: a
// document's own Status, or the number in OAuth2.
func flaws(sitesByName map[string]any) map[string]string {
	found := map[string]string{}
	for name, sites := range sitesByName {
		source := strings.ToUpper(punctuation.ReplaceAllString(fmt.Sprint(sites), ""))
		isOurs := func(part string) bool { return !strings.Contains(source, strings.ToUpper(part)) }
		switch {
		case strings.HasPrefix(fmt.Sprint(sites), "#") && !isOurs(name):
		case doubled(name) != "":
			found[name] = "doubled"
		case vague.MatchString(name):
			found[name] = "vague"
		case isOurs(number.FindString(name)):
			found[name] = "numbered"
		case isOurs(speltOut.FindString(name)), len(name) > 100:
			found[name] = "spelt out"
		}
	}
	return found
}

// doubled gives the word or phrase that a name says twice in a row, in the singular or the plural.
func doubled(name string) string {
	all := word.FindAllString(name, -1)
	for i := range all {
		all[i] = strings.TrimSuffix(all[i], "s")
	}
	for size := 1; 2*size <= len(all); size++ {
		for i := 0; i+2*size <= len(all); i++ {
			if slices.Equal(all[i:i+size], all[i+size:i+2*size]) {
				return strings.Join(all[i:i+size], "")
			}
		}
	}
	return ""
}

func TestFlawsAreSeen(t *testing.T) {
	want := map[string]string{"AirflowAirflow": "doubled", "Type3": "vague", "CoopDoor2": "numbered", "PageOpenBracketUser": "spelt out", "U7528Pet": "spelt out"}
	names := map[string]any{"CoopOAuth2": "Coop.oauth2", "Status": "#Status"}
	for name := range want {
		names[name] = "Coop.door"
	}
	if got := flaws(names); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
