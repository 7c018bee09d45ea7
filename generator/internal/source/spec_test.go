package source

import (
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

func mustParse(t testing.TB, text string) Spec {
	t.Helper()
	spec, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

var forms = map[string]Spec{
	"crds/a@b//c":             {location: "crds/a@b//c"},
	`C:\crds`:                 {location: `C:\crds`},
	"./go:odd":                {location: "./go:odd"},
	"-":                       {kind: standardInput, location: "-"},
	"a.tar.gz//config/crd/":   {location: "a.tar.gz", path: "config/crd"},
	"chart#set=a=#b#values=v": {location: "chart", chartOptions: []string{"set=a=#b", "values=v"}},
	"helm:./chart":            {prefix: "helm:", location: "./chart"},

	"https://h.example/pkg@1.2.3/a.yaml#L3": {kind: webURL, location: "https://h.example/pkg@1.2.3/a.yaml"},
	"http://h.example/a.zip//crd?ref=x//y":  {kind: webURL, location: "http://h.example/a.zip", path: "crd", query: "?ref=x//y"},

	"git:https://u:p@h.example/r//crd@api/v1": {kind: gitRepository, prefix: "git:", location: "https://u:p@h.example/r", path: "crd", version: "api/v1"},
	"git:git@h.example:o/r.git":               {kind: gitRepository, prefix: "git:", location: "git@h.example:o/r.git"},
	"git:git@h.example:r//@scope/x@pkg@1.0.0": {kind: gitRepository, prefix: "git:", location: "git@h.example:r", path: "@scope/x", version: "pkg@1.0.0"},
	"git:file:///r//crd/@main":                {kind: gitRepository, prefix: "git:", location: "file:///r", path: "crd", version: "main"},
	"git://h.example/r@main":                  {kind: gitRepository, location: "git://h.example/r", version: "main"},
	"go:h.example/m/v2//crd@v2.0.0":           {kind: goModule, prefix: "go:", location: "h.example/m/v2", path: "crd", version: "v2.0.0"},

	"helm:https://h.example/c@>=1.2 <2": {kind: helmChart, prefix: "helm:", location: "https://h.example/c", version: ">=1.2 <2"},
	"helm:https://h.example/c@^1.2":     {kind: helmChart, prefix: "helm:", location: "https://h.example/c", version: "^1.2"},
	"helm:alias/c@sha256:ab":            {kind: helmChart, prefix: "helm:", location: "alias/c", version: "sha256:ab"},
	"oci://h.example:5000/c:1.2.3":      {kind: helmChart, location: "oci://h.example:5000/c", version: "1.2.3"},

	"cluster:": {kind: liveCluster, prefix: "cluster:"},
	"cluster:arn:aws:eks:x:1:cluster/admin@y//openapi/v3/apps": {kind: liveCluster, prefix: "cluster:", location: "arn:aws:eks:x:1:cluster/admin@y", path: "openapi/v3/apps"},
	"cluster:kind://crds": {kind: liveCluster, prefix: "cluster:", location: "kind:", path: "crds"},
}

func TestParse(t *testing.T) {
	for text, want := range forms {
		if got := mustParse(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %#v\nwant %#v", text, got, want)
		}
	}
}

func TestTheManualsExamplesParse(t *testing.T) {
	page, err := os.ReadFile("../../../docs/sources.md")
	if err != nil {
		t.Fatal(err)
	}
	table, _, _ := strings.Cut(string(page), "\n## ")
	seen := map[kind]bool{}
	for _, example := range regexp.MustCompile("[|,] `([^`]+)`").FindAllStringSubmatch(table[strings.Index(table, "\n| "):strings.LastIndex(table, " |\n")], -1) {
		spec := mustParse(t, example[1])
		if seen[spec.kind] = true; spec.Text() != example[1] || spec.IsRemote() != strings.Contains(example[1], ":") {
			t.Errorf("%s is read as %#v", example[1], spec)
		}
	}
	for k := localPath; k <= liveCluster; k++ {
		if !seen[k] {
			t.Errorf("the manual has no example of the kind of source number %d", k)
		}
	}
}

var mistakes = map[string]string{
	"":                                  "empty",
	"git:--upload-pack=x":               "hyphen",
	"cluster:--server=x":                "hyphen",
	"helm:--repo=x/y":                   "hyphen",
	"git:r@--upload-pack=x":             "not a version",
	"git:https://h.example/r@+a:b":      "not a version",
	"go:h.example/m@-x":                 "not a version",
	"helm:a/b@--devel":                  "not a version",
	"git:ext::x":                        "give the repository",
	"git:r\nx":                          "control character",
	"git:https://h.example/r//../x":     "must stay inside",
	"a.zip///etc":                       "must stay inside",
	"go:nodot//crd":                     "not the path of a Go module",
	"helm:chart":                        "helm:ALIAS/CHART",
	"helm:https://h.example/c.tgz":      "needs no helm:",
	"helm:a/b#sett=x=y":                 `did you mean "set"?`,
	"cluster://staging":                 "cluster:CONTEXT",
	"git+https://SECRET@h.example/r":    "unknown kind of source",
	"https://u:SECRET/x@h.example/a":    "not a valid URL",
	"https://u:SECRET x@h.example/a":    "not a valid URL",
	"ftp://h.example/a?key=SECRET":      "unknown kind of source",
	"helm:chart#set=password=SECRET":    "helm:ALIAS/CHART",
	"go:https://u:SECRET@h.example/m@1": "not the path of a Go module",
}

func TestParseRefuses(t *testing.T) {
	for text, want := range mistakes {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "SECRET") {
			t.Errorf("%q gives %v, want %q and no secret", text, err, want)
		}
	}
}

// Locks are keyed by these strings, so they must never change.
func TestStringHoldsNoCredential(t *testing.T) {
	for text, want := range map[string]string{
		"https://u:p@ss@h.example/a@1/b.yaml":    "https://h.example/a@1/b.yaml",
		"https://h.example/a?sig=SECRET&ref=v1":  "https://h.example/a?ref=v1&redacted=a897af",
		"git:HTTPS://SECRET@h.example/r//crd@v1": "git:HTTPS://h.example/r//crd@v1",
		"git:ssh://git:SECRET@h.example/r":       "git:ssh://git@h.example/r",
		"git:ssh://git@h.example/r/":             "git:ssh://git@h.example/r/",
		"oci://u:SECRET@h.example/c:1#set=k=v":   "oci://h.example/c@1",
	} {
		got := mustParse(t, text).String()
		if got != want || mustParse(t, got).String() != got {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range forms {
		f.Add(text)
	}
	for text := range mistakes {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		spec, err := Parse(text)
		if err != nil || !spec.IsRemote() {
			return
		}
		if strings.HasPrefix(spec.location, "-") || strings.HasPrefix(spec.version, "-") || escapes(spec.path) {
			t.Errorf("%q is read as %#v", text, spec)
		}
		if spec.Identity() == "" {
			t.Errorf("%q has no identity", text)
		}
	})
}
