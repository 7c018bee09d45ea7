package project

import (
	"encoding/json"
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/source"
	"github.com/crdbind/crdbind/generator/model"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

type noFiles struct{}

func (noFiles) Emit(*model.Model) ([]generator.File, []diag.Diagnostic, error) { return nil, nil, nil }

var anyEmitter = Options{FindEmitter: func(name string) (generator.Factory, error) {
	return generator.Factory{Name: name, AnyOptions: true, New: func(string, map[string]string) (generator.Emitter, error) { return noFiles{}, nil }}, nil
}}

func TestVersion1AlwaysOpens(t *testing.T) {
	p, err := Open("testdata/v1/crdbind.yaml")
	must(t, err)
	r, err := p.start(anyEmitter)
	must(t, err)
	for _, in := range r.pinnedInputs() {
		if in.spec.IsRemote() == (in.pin.Digest == "") {
			t.Errorf("%s has the pin %v", in.spec, in.pin)
		}
	}
	if text, err := r.lock.encode(); string(text) != read(t, "testdata/v1/crdbind.lock") {
		t.Errorf("the lock is written differently (%v):\n%s", err, text)
	}
	if got := p.config.targets[1].options; got["release"] != "1.30" || got["quiet"] != "true" || len(p.Acceptances()) != 1 {
		t.Errorf("the options are %v, and the acceptances %v", got, p.Acceptances())
	}

	p.config.sources = slices.DeleteFunc(p.config.sources, func(s sourceConfig) bool { return s.spec.IsRemote() })
	result, err := p.Generate(t.Context(), anyEmitter)
	must(t, err)
	names := result.Output.Names
	for name, sites := range r.lock.names["example.com/v1"] {
		if !slices.Equal(names["example.com/v1"][name], sites) {
			t.Errorf("%s is now at %v, and was at %v", name, names["example.com/v1"][name], sites)
		}
	}
	if names["store"]["Basket"] == nil || len(result.Warnings) > 0 {
		t.Errorf("the document's names are %v, with the warnings %v", names["store"], result.Warnings)
	}
}

func TestTheManualsExamplesOpen(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```yaml[^\n]*\n(.*?)```").FindAllStringSubmatch(read(t, "../../docs/config.md"), -1)
	_, err := parseConfig("config", []byte(blocks[0][1]))
	must(t, err)
	l, err := parseLock("lock", []byte(blocks[1][1]))
	must(t, err)
	if text, _ := l.encode(); string(text) != lockHeading+blocks[1][1] {
		t.Errorf("the lock is written as:\n%s", text)
	}
}

// The reader lists its keys when it meets one like none of them.
func TestTheJSONSchemaAndTheManualHaveEveryKey(t *testing.T) {
	type object struct {
		Properties  map[string]struct{ Description string }
		Definitions map[string]object
	}
	var root object
	must(t, json.Unmarshal([]byte(read(t, "config.schema.json")), &root))
	manual := read(t, "../../docs/config.md")
	for text, schema := range map[string]object{
		"qqqq: 1": root, "sources: [qqqq: 1]": root.Definitions["source"], "targets: [qqqq: 1]": root.Definitions["target"],
		"overrides: [qqqq: 1]": root.Definitions["override"], "accept: [qqqq: 1]": root.Definitions["acceptance"],
	} {
		keys := slices.Sorted(maps.Keys(schema.Properties))
		if _, err := parseConfig("c", []byte("version: 1\n"+text)); err == nil || !strings.HasSuffix(err.Error(), "the choices are "+strings.Join(keys, ", ")) {
			t.Errorf("the JSON Schema has %v, but the reader says: %v", keys, err)
		}
		for _, key := range keys {
			if schema.Properties[key].Description == "" || !strings.Contains(manual, "`"+key+"`") {
				t.Errorf("%s is not described", key)
			}
		}
	}
}

var configMistakes = map[string]string{
	"":                                  "c:1: error[config]: the file is empty",
	"sources: [a]":                      `c:1:1: error[config]: "version" is missing`,
	"future: 1\nversion: 2":             `c:2:10: error[config]: this crdbind reads version 1 of the format, not "2"`,
	"version: 1\nsource: [a]":           `c:2:1: error[config]: unknown key "source"; did you mean "sources"?`,
	"version: 1\ntargets:\n- emitt: go": `c:3:3: error[config]: unknown key "emitt"; did you mean "emit"?`,
	"version: 1\nheader: a\nheader: b":  `c:3:1: error[config]: the key "header" is given twice`,
	"version: 1\ntargets: {go: gen}":    "c:2:10: error[config]: expected a list",
	"version: 1\nsources: [{source: a, closed: 3}]": "c:2:31: error[config]: expected true or false",
	"version: 1\nsources: ['-']":                    "c:2:11: error[config]: a config cannot read standard input",
	"version: 1\nsources:\n- go:x":                  "c:3:3: error[config]: go:x: this is not the path of a Go module",
	"version: 1\nsources:\n-\n":                     `c:3:2: error[config]: "source" is missing`,
	"version: 1\n---\nversion: 1":                   "c:3:1: error[config]: this is a second document",
	"version: 1\ninclude: [*Route]":                 "c:2: error[config]: YAML takes a value that starts with * for an alias",
	"version: 1\noverrides: [kind: A]":              "c:2:13: error[config]: this override changes nothing",
	"version: 1\naccept: [rule: field-removed]":     "c:2:10: error[config]: an accepted finding needs a reason",
	"version: 1\naccept: [rule: field-remove]":      `c:2:10: error[config]: there is no diff rule "field-remove"; did you mean`,
	"version: 1\ntargets:\n\t- go":                  "c:3:1: error[config]: this line is indented with a tab",
	"version:\u00a01\ntargets: [go]":                "c:1:9: error[config]: this is a no-break space",
	"version: 1\ntargets:\n- emit:\u00a0go":         "c:3:8: error[config]: this is a no-break space",
	"version: 1\nsources:\n  -\u00a0crds":           "c:3:4: error[config]: this is a no-break space",
	"version: 1\n\n# Caf\xe9":                       "c:3:6: error[syntax]: the byte 0xE9 is not UTF-8",
	"- version: 1":                                  "c:1:1: error[config]: expected keys and values",
}

func TestEachMistakeGivesOneError(t *testing.T) {
	for text, want := range configMistakes {
		if _, err := parseConfig("c", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestAnUpdateEditsOnlyTheVersion(t *testing.T) {
	const old = "git:r@v1"
	for _, text := range []string{
		"version: 1\n# not git:r@v1\nsources:\n  - git:r@v1 # nor git:r@v1\n",
		"\uFEFF---\r\n---\r\nversion: 1\r\nsources:\r\n- source: 'git:r@v1'\r\n---\r\n",
		"\uFEFF{\n\t\"version\": 1,\n\t\"sources\": [\"été\", \"git:r@v1\"],\n\t\"overrides\": null\n}",
		"version: '1'\nsources:\n- >-\n  git:r@v1\n",
		"version: 1\nsources: &all git:r@v1",
	} {
		c, err := parseConfig("c", []byte(text))
		must(t, err)
		p := &Project{path: "c", text: []byte(text), config: c}
		inputs := (&run{Project: p}).pinnedInputs()
		last := &inputs[len(inputs)-1]
		last.spec, err = last.spec.At("v10")
		must(t, err)
		edited, err := p.withSources(inputs)
		at := regexp.MustCompile(`[^tr] (?:['"]|&all )?` + old).FindStringIndex(text)[1]
		if want := text[:at] + "0" + text[at:]; err != nil || string(edited) != want {
			t.Errorf("got %q, %v\nwant %q", edited, err, want)
		}
	}
}

func TestRequests(t *testing.T) {
	c, err := parseConfig("c", []byte(`{version: 1, sources: [./crds, "git:https://h.example/org/farm.git//a@v1", "git:https://h.example/org/farm.git//b@v1",
		"https://h.example/barn/v1.0.0/barn.yaml", "cluster:admin@farmyard"]}`))
	must(t, err)
	type answer struct {
		chosen  []int
		version string
	}
	for request, want := range map[string]answer{
		"": {[]int{0, 1, 2, 3, 4}, ""}, "crds/": {[]int{0}, ""}, "farm": {[]int{1, 2}, ""}, "org/farm@api/v2": {[]int{1, 2}, "api/v2"},
		"git:https://h.example/org/farm.git//b@v2": {[]int{2}, "v2"}, "git:https://h.example/org/farm.git@v2": {[]int{1, 2}, "v2"},
		"barn@2.0.0": {[]int{3}, "2.0.0"}, "https://h.example/barn/v1.0.0/barn.yaml": {[]int{3}, ""},
		"https://h.example/barn/v2.0.0/barn.yaml": {[]int{3}, "v2.0.0"}, "cluster:admin@farmyard": {[]int{4}, ""},
		"far": {}, "@v2": {}, "https://SECRET@h.example/x": {},
	} {
		chosen, version, err := c.choose(request)
		if !reflect.DeepEqual(answer{chosen, version}, want) || (err != nil) != (want.chosen == nil) || err != nil && strings.Contains(err.Error(), "SECRET") {
			t.Errorf("%q gives %v, %q, %v; want %v", request, chosen, version, err, want)
		}
	}
}

func TestAMergeConflictInTheLock(t *testing.T) {
	_, err := parseLock("l", []byte("version: 1\nnames:\n  a/v1:\n<<<<<<< HEAD\n    A: B.c\n=======\n    A: B.d\n>>>>>>> other\n"))
	if err == nil || !strings.Contains(err.Error(), "take either side's") {
		t.Error(err)
	}
}

func FuzzConfig(f *testing.F) {
	f.Add(read(f, "testdata/v1/crdbind.yaml"))
	f.Add(read(f, "testdata/v1/crdbind.lock"))
	for text := range configMistakes {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, configErr := parseConfig("c", []byte(text))
		_, lockErr := parseLock("c", []byte(text))
		for _, err := range []error{configErr, lockErr} {
			if err != nil && !regexp.MustCompile(`^c:\d+`).MatchString(err.Error()) {
				t.Errorf("an error with no place: %v", err)
			}
		}
	})
}

func TestInitWritesSourcesThatReadBack(t *testing.T) {
	for _, name := range []string{"crds", "*.yaml", "a #b", "\u00a0crds"} {
		text, err := initText([]string{name}, []InitTarget{{Factory: generator.Factory{Name: "go"}}})
		must(t, err)
		if c, err := parseConfig("c", text); err != nil || c.sources[0].written != name {
			t.Errorf("%q is read back as %v, %v", name, c.sources, err)
		}
	}
}

func FuzzLockKeepsAnyText(f *testing.F) {
	for _, text := range []string{"A.b[]", "#A", "null", "1.10", "<<", "a: b, c", " a\r\n\u2028\x00 ", "\u00a0a", "", strings.Repeat("long ", 99)} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "")
		want := lock{
			references: map[string]string{text: "sha256:" + strings.Repeat("0", 64)},
			pins:       map[string]source.Pin{"s" + text: {Version: text, Digest: "git:" + strings.Repeat("0", 40)}},
			names:      generator.Names{text: {text: {text}, text + "2": {text, text + "2"}}},
		}
		encoded, err := want.encode()
		must(t, err)
		want.text = encoded
		if got, err := parseLock("l", encoded); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s\nis read as %v, %v", encoded, got, err)
		}
	})
}
