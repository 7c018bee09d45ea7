package manifest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/generator/manifest"
)

func read(t *testing.T, text string) ([]manifest.Object, string) {
	t.Helper()
	objects, problems, err := manifest.Read(t.Context(), []string{"-"}, manifest.Options{Stdin: strings.NewReader(text)})
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, o := range objects {
		found = append(found, fmt.Sprintf("%d %v %v %s", o.Position.Line, o.Value["apiVersion"], o.Value["kind"], o.Name))
	}
	for _, p := range problems {
		found = append(found, fmt.Sprintf("%d %s", p.Pos.Line, p.ID))
	}
	return objects, strings.Join(found, "; ")
}

func TestRead(t *testing.T) {
	const pod = "{apiVersion: v1, kind: Pod, metadata: {name: a}}"
	for text, want := range map[string]string{
		"---\n# nothing\n---\n" + pod: "4 v1 Pod a",
		"a: [\n---\n" + pod:           "3 v1 Pod a; 1 syntax",
		"apiVersion: v1\nkind: List\nitems:\n- " + pod + "\n- " + pod:           "4 v1 Pod a; 5 v1 Pod a",
		"apiVersion: v1\nkind: List\nitems:":                                    "",
		"apiVersion: v1\nkind: PodList\nitems:\n- metadata: {name: a}":          "4 v1 Pod a",
		"apiVersion: a.io/v1\nkind: AllowList\nmetadata: {name: a}\nitems: [x]": "1 a.io/v1 AllowList a",
		"kind: List\nitems:\n- apiVersion: v1\n  kind: Pod\n  kind: Node":       "3 v1 Node ; 5 duplicate-key",
		`[{"apiVersion": "v1", "kind": "Pod"}]`:                                 "1 v1 Pod ",
		"kind: Pod\nmetadata: {name: a}":                                        "1 <nil> Pod a",
		"apiVersion: v2\nname: chart":                                           "",
		"apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization":      "",
		"apiVersion: a.io/v1\nkind: List\nmetadata: {name: a}":                  "1 a.io/v1 List a",
		"- hosts: all": "",
	} {
		if _, got := read(t, text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestALargeListReadsAsASmallOneDoes(t *testing.T) {
	const item = "- apiVersion: v1\n  kind: Pod\n# a comment\n\n  metadata: %s\n  x: |\n    - text\n"
	for _, names := range [][2]string{{"{name: a}", "{name: b}"}, {"&m {name: a}", "*m"}} {
		for _, kind := range []string{"List", "PodList"} {
			list := fmt.Sprintf("---\napiVersion: v1\nitems:\n"+item+item+"kind: %s\nmetadata: {}\n#", names[0], names[1], kind)
			small, want := read(t, list)
			if _, got := read(t, list+strings.Repeat("-", 1<<20)); got != want || len(small) != 2 {
				t.Errorf("got %s, want %s", got, want)
			}
		}
	}
}

func TestLocate(t *testing.T) {
	objects, _ := read(t, "---\napiVersion: v1\nkind: Pod\nspec:\n  containers:\n    - name: app\n")
	for want, steps := range map[string][]any{
		"<stdin>:2:1":  nil,
		"<stdin>:5:3":  {"spec", "containers"},
		"<stdin>:6:13": {"spec", "containers", 0, "name"},
		"<stdin>:6:7":  {"spec", "containers", 0, "image"},
		"<stdin>:4:1":  {"spec", "volumes", 3, "name"},
	} {
		if got := objects[0].Locate(steps).String(); got != want {
			t.Errorf("%v is at %s, want %s", steps, got, want)
		}
	}
}
