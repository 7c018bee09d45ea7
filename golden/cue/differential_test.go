package cue

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/crdbind/crdbind/golden/internal/conformance"
	"github.com/crdbind/crdbind/golden/internal/harness"
)

// A trial is a schema, and values for it.
type trial struct {
	Schema map[string]any
	Values []any
	Rules  []string
}

func readTrials(t *testing.T, name string) []trial {
	t.Helper()
	var trials []trial
	harness.Must(t, yaml.UnmarshalStrict([]byte(harness.ReadFile(t, filepath.Join("testdata", name))), &trials))
	return trials
}

// try makes a kind of each trial, with the schema as its spec, and gives the judge's cases for the values.
func try(t *testing.T, name string, trials []trial) conformance.Suite {
	t.Helper()
	var crds, objects []string
	marshal := func(value any) string {
		text, err := json.Marshal(value)
		harness.Must(t, err)
		return strings.ReplaceAll(string(text), "\ufeff", `\ufeff`)
	}
	for i, trial := range trials {
		crds = append(crds, fmt.Sprintf(`{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "t%[1]ds.example.com"},
			"spec": {"group": "example.com", "scope": "Cluster", "names": {"kind": "T%[1]d", "plural": "t%[1]ds"}, "versions": [{"name": "v1", "served": true,
			"storage": true, "schema": {"openAPIV3Schema": {"type": "object", "properties": {"spec": %s}}}}]}}`, i, marshal(trial.Schema)))
		for _, value := range trial.Values {
			objects = append(objects, fmt.Sprintf(`{"apiVersion": "example.com/v1", "kind": "T%d", "spec": %s}`, i, marshal(value)))
		}
	}
	dir := t.TempDir()
	input, examples := filepath.Join(dir, "crds.yaml"), filepath.Join(dir, "values.yaml")
	harness.WriteFile(t, input, strings.ReplaceAll(strings.Join(crds, "\n---\n"), "\t", " "))
	harness.WriteFile(t, examples, strings.Join(objects, "\n---\n"))

	cases := slices.DeleteFunc(harness.Judge(t, input, examples, 1, 0), func(c harness.Case) bool { return c.Origin != "values.yaml" })
	if len(cases) != len(objects) {
		t.Fatalf("the judge gave %d cases for %d values", len(cases), len(objects))
	}
	for i, c := range cases {
		var index int
		_, err := fmt.Sscanf(c.Kind, "T%d", &index)
		harness.Must(t, err)
		cases[i].Origin, cases[i].Change = marshal(trials[index].Rules), marshal(children(decode(t, c.Object))["spec"])
		if strings.Contains(c.Message, "rule compile error") {
			t.Fatal(c.Message)
		}
	}
	return conformance.Suite{Name: name, CRDs: input, Cases: cases}
}

// matchExactly holds the output for a suite of trials to the judge's answers, and gives it.
func matchExactly(t *testing.T, defaults string, suite conformance.Suite, gaps ...conformance.Gap) (generated *output) {
	t.Helper()
	run := trialRun{defaults: defaults, inspect: func(_ conformance.Suite, o *output) { generated = o }}
	run.conform(t, []conformance.Suite{suite}, gaps...)
	return generated
}

func TestKeywordsMatchTheServer(t *testing.T) {
	members := []any{"a.b"}
	for i := range 2000 {
		members = append(members, fmt.Sprint("m", i))
	}
	hugeEnum := trial{Schema: map[string]any{"type": "string", "enum": members}, Values: []any{"a.b", "a-b", "m1999", "m2000", "m1\n"}}
	matchExactly(t, "fill", try(t, "keywords", append(readTrials(t, "keywords.yaml"), hugeEnum)))
	matchExactly(t, "none", try(t, "keywords", readTrials(t, "keywords.yaml")))
}

func TestChecksSeeTheDefaultsThatAreLeftOut(t *testing.T) {
	matchExactly(t, "none", try(t, "defaults", ruleTrials(t, "defaults.yaml"))).enforcesEveryRule(t)
}

// The judge's release of Kubernetes does not have isMask yet.
func TestIsMask(t *testing.T) {
	o := generate(t, "mask", filepath.Join("testdata", "ferry.yaml"))
	for network, valid := range map[string]bool{"10.0.0.0/8": true, "10.0.0.1/8": false, "2001:DB8::/32": true, "::1/64": false} {
		object := fmt.Appendf(nil, `{"spec": {"seats": 9, "quay": "a", "network": %q}}`, network)
		if _, err := o.vet(t, "example.com/v1", "Ferry", object); (err == nil) != valid {
			t.Errorf("%s: %v", network, err)
		}
	}
}

// A rule and its negation both refuse a value on which the rule fails, so the pair tells true, false and failure apart.
func ruleTrials(t *testing.T, name string) []trial {
	t.Helper()
	var trials []trial
	for _, group := range readTrials(t, name) {
		if len(group.Rules) == 0 {
			trials = append(trials, group)
		}
		for _, rule := range group.Rules {
			for _, rule := range []string{rule, "!(" + rule + ")"} {
				schema := map[string]any{"x-kubernetes-validations": []any{map[string]any{"rule": rule, "optionalOldSelf": strings.Contains(rule, "oldSelf")}}}
				maps.Copy(schema, group.Schema)
				trials = append(trials, trial{schema, group.Values, []string{rule}})
			}
		}
	}
	return trials
}

func TestRulesMatchTheServer(t *testing.T) {
	matchExactly(t, "fill", try(t, "rules", ruleTrials(t, "rules.yaml"))).enforcesEveryRule(t)
}

var formatSamples = map[string][]string{
	"bsonobjectid":   {"507f1f77bcf86cd799439011"},
	"byte":           {"YQ==", "YWI=", "YW+/YWJj"},
	"cidr":           {"10.0.0.0/8", "010.0.0.1/032", "2001:db8::/128", "::ffff:1.2.3.4/96"},
	"creditcard":     {"4111 1111 1111 1111", "378282246310005"},
	"date":           {"2024-02-29", "1900-02-28", "2000-02-29", "0000-12-31"},
	"date-time":      {"2024-02-29T23:59:59Z", "2023-04-30t00:00:00.123z", "2020-01-01T10:00:00,5-07:00"},
	"duration":       {"1h30m", "-.5s", "0", "3 weeks", "2D", "x 1 µs y", "1hr"},
	"email":          {"a@b", "A B <a.b@c.d>", `"a b"@[1.2.3.4]`},
	"hexcolor":       {"#fa0", "FFAA00"},
	"hostname":       {"a", "a-b", "a.b-c.example", "bücher.de", "a+b.co", strings.Repeat("a", 63) + ".com"},
	"ipv4":           {"1.2.3.4", "255.001.0.249", "::ffff:1.2.3.4", "1:2:3:4:5:6:1.2.3.4"},
	"ipv6":           {"::", "1:2:3:4:5:6:7:8", "1::3:4:5:6:7:8", "1:2:3:4:5:6:7::", "fe80::1", "1:2:3:4:5::1.2.3.4", "::2:3:4:5:6:7:8", "::2:3:4:5:6:1.2.3.4"},
	"isbn":           {"0321751043", "978-0321751041"},
	"isbn10":         {"0-8044-2957-X"},
	"isbn13":         {"978 0321751041"},
	"k8s-long-name":  {"a.b-c.d"},
	"k8s-short-name": {"a-1", strings.Repeat("a", 63)},
	"mac":            {"00:1a:2B:3c:4d:5e", "00-1a-2b-3c-4d-5e-6f-70", "001a.2b3c.4d5e", "001a2b3c4d5e"},
	"rgbcolor":       {"rgb(255, 170,0 )"},
	"ssn":            {"123-45 6789"},
	"uri":            {"*", "/a//b%20?c%", "ftp://u:p@h:21/p#f", "x://[fe80::1%25e]:1/", "a:b c", "x://h", "a:/b"},
	"uuid":           {"123e4567-e89b-12d3-a456-426614174000", "123E4567E89B12D3A456426614174000"},
	"uuid3":          {"123e4567-e89b-32d3-c456-426614174000"},
	"uuid4":          {"123e4567-e89b-42d3-a456-426614174000"},
	"uuid5":          {"123e4567-e89b-52d3-9456-426614174000"},
}

// misspell changes, adds or drops a character or two.
func misspell(random *rand.Rand, sample string) string {
	text, alphabet := []rune(sample), []rune(sample+"0129afgzTZ:.-+/%@[]# \né")
	for range 1 + random.IntN(2) {
		at := random.IntN(len(text) + 1)
		added := []rune{alphabet[random.IntN(len(alphabet))]}
		text = slices.Replace(text, at, min(len(text), at+random.IntN(2)), added[:min(1, random.IntN(3))]...)
	}
	return string(text)
}

func TestHostileTextStaysText(t *testing.T) {
	var trials []trial
	for _, text := range []string{
		`\(1+1)`, `"""`, `\#(x)"#`, `a\`, "a\nb: 1 // c", "\x00\u2028\ufeff\u202e", "}", "_|_", "_#never", "self", "close", "matchN", "é😀", "", "*/ @x(",
	} {
		rule := map[string]any{"rule": "size(self) < 100 && self != " + strconv.QuoteToASCII(text+"!"), "message": text}
		field := map[string]any{"type": "string", "description": text, "default": text, "enum": []any{text, text + "!"}, "pattern": regexp.QuoteMeta(text)}
		field["x-kubernetes-validations"] = []any{rule, map[string]any{"rule": "self == oldSelf", "message": text}}
		trials = append(trials, trial{
			Schema: map[string]any{"type": "object", "description": text, "properties": map[string]any{text: field, "other": map[string]any{"type": "object", "default": map[string]any{}}}},
			Values: []any{map[string]any{}, map[string]any{text: text}, map[string]any{text: text + "!"}, map[string]any{text: "2"}, map[string]any{"b": 1}},
		})
	}
	matchExactly(t, "fill", try(t, "hostile", trials))
}

func TestFormatsMatchTheServer(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var exact, approximate []trial
	for _, format := range slices.Sorted(maps.Keys(formatSamples)) {
		tried := trial{Schema: map[string]any{"type": "string", "format": format}, Values: []any{""}, Rules: []string{format}}
		for _, sample := range formatSamples[format] {
			tried.Values = append(tried.Values, sample)
			for range 40 {
				tried.Values = append(tried.Values, misspell(random, sample))
			}
		}
		if format == "email" || format == "creditcard" || strings.HasPrefix(format, "isbn") {
			approximate = append(approximate, tried)
		} else {
			exact = append(exact, tried)
		}
	}
	matchExactly(t, "fill", try(t, "formats", exact))

	o := matchExactly(t, "fill", try(t, "approximate-formats", approximate), conformance.Gap{
		Name: "a format checked in outline", Reason: "no pattern has the check digits, or the whole of a mail address",
		Covers: func(c harness.Case, a conformance.Answer) bool {
			return a.Accept && !strings.Contains(string(c.Object), `"spec":""`)
		},
	})
	if len(o.warned("format-approximated")) != len(approximate) {
		t.Errorf("want a warning for each format:\n%s", o.warnings)
	}
}
