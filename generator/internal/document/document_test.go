package document

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	kubeyaml "sigs.k8s.io/yaml"

	"github.com/crdbind/crdbind/generator/diag"
)

func read(text string) ([]Node, error) {
	var roots []Node
	err := Read("in.yaml", []byte(text), func(d Document) { roots = append(roots, d.Root) })
	return roots, err
}

func asJSON(t *testing.T, value any) any {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	var decoded any
	if err := json.Unmarshal(data, &decoded); err != nil {
		t.Fatal(err)
	}
	return decoded
}

var kubectlSamples = []string{
	"v: [yes, No, ON, off, y, N, true, False, yEs, 'yes', \"no\"]",
	"v: [~, null, Null, nULL, '', 'null']\nw:",
	"v: [0, -0, 007, 010, 0o17, 0x1F, 0b11, 1_000, +5, 1.0, 1e3, 1.5, .5, -.5e-2, 08, 1:30, 1.2.3, 9223372036854775807, 1e19]",
	"v: [2001-01-01, 2001-01-01T00:00:00Z, 1h, 10Gi, -x, +, ., .x, 50%, =]",
	"v: [30s, 100Mi, --flag, 10.0.0.1, 1e3x, 0xg, 5e, 1d, -1_0, .5e3, .info, -.a b, 1.5Gi, 0X1f, 1E+3, 2001-01-01t00:00:00.5z]",
	"v: [!!str 5, !!int '5', !!float 5, !!binary aGk=, !custom 5]",
	"on: 1\n5: 2\n1.5: 3\n'off': 4",
	"a: 1\nb: 2\na: 3",
	"base: &b {x: 1, z: 2}\nm: {<<: *b, z: 3}\nlate: {z: 3, <<: *b}",
	"a: &a {x: 1}\nb: &b {x: 2, z: 2}\nm: {<<: [*a, *b]}\nq: {'<<': 1}",
	"a: &k key\n*k : 1\nl: &l [1, 2]\nm: *l",
	"a: |\n  one\n  two\nb: >-\n  one\n  two\nc: one\n  two\nd: \"\\u00e9\\t\"",
}

func TestValuesAreReadAsKubectlReadsThem(t *testing.T) {
	for _, sample := range kubectlSamples {
		sample = "apiVersion: v1\n" + sample
		var want any
		if err := kubeyaml.Unmarshal([]byte(sample), &want); err != nil {
			t.Fatal(err)
		}
		roots, err := read(sample)
		if err != nil {
			t.Fatalf("%s: %v", sample, err)
		}
		if got := asJSON(t, roots[0].Value()); !reflect.DeepEqual(got, want) {
			t.Errorf("%s\n got %v\nwant %v", sample, got, want)
		}
	}
}

func TestWholeNumbersAreIntegers(t *testing.T) {
	roots, _ := read(`[10.0, 1e3, 9007199254740993, 0.5]`)
	if got, want := roots[0].Value(), []any{int64(10), int64(1000), int64(9007199254740993), 0.5}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v", got)
	}
}

func TestOtherDocumentsFollowYAML12(t *testing.T) {
	roots, _ := read("openapi: 3.0.0\ny: [NO, on, true]")
	if got, want := roots[0].Get("y").Value(), []any{"NO", "on", true}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v", got)
	}
}

func TestFormsOfOneFile(t *testing.T) {
	const clean = "kind: A\ntext: |\n  é😀\n  b\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"BOM":             "\uFEFF" + clean,
		"UTF-16":          utf16,
		"empty documents": "---\n# nothing\n---\n" + clean + "...\n---\n",
		"directive":       "%YAML 1.1\n# note\n---\n" + clean,
		"joined files":    "# one\n---\n\uFEFF" + clean,
		"joined markers":  "\uFEFF---\n# one\n\uFEFF---\n" + clean,
		"JSON":            "\uFEFF{\r\n\t\"kind\": \"A\",\r\n\t\"text\": \"\\u00e9\\ud83d\\ude00\\nb\\n\"\r\n}\r\n",
		"flow YAML":       `{kind: A, text: "é😀\nb\n"}`,
	} {
		roots, err := read(text)
		if err != nil || len(roots) != 1 || !reflect.DeepEqual(roots[0].Value(), map[string]any{"kind": "A", "text": "é😀\nb\n"}) {
			t.Errorf("%s: %d documents, %v", name, len(roots), err)
		}
	}
}

func TestPositions(t *testing.T) {
	for text, want := range map[string]string{
		"a: 1\n---\nb:\n  c: 2":              "in.yaml:4:3",
		"{\"a\": 1}\n{\"b\": {\n \"c\": 2}}": "in.yaml:3:2",
	} {
		roots, err := read(text)
		if err != nil || len(roots) != 2 || roots[1].Get("b", "c").Pos().String() != want {
			t.Errorf("%q: %v, %v", text, roots, err)
		}
	}
}

func TestJSONValuesNeedNoSeparator(t *testing.T) {
	roots, err := read(`[]00true{"a":1}`)
	var got []any
	for _, root := range roots {
		got = append(got, asJSON(t, root.Value()))
	}
	if want := []any{[]any{}, 0.0, 0.0, true, map[string]any{"a": 1.0}}; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestRefusals(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 30; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 9))
	}
	smallBomb, _, _ := strings.Cut(bomb, "a5:")
	padding := func(n int) string { return "description: " + strings.Repeat("x", n) + "\n" }
	for text, want := range map[string]string{
		"a: 1\n b: 2":                         "in.yaml:2: error[syntax]",
		"a: 1\n{{- if .Values.x }}\n":         "in.yaml:2:1: error[helm-template]",
		"a:\n  b: {{ .Values.x }}\n":          "in.yaml:2:6: error[helm-template]",
		"a:\n\tb: 1":                          "in.yaml:2:1: error[syntax]: this line is indented with a tab",
		"```yaml\na: 1\n```":                  "in.yaml:1:1: error[syntax]: this is a Markdown code fence",
		"a:\u00a01\nb: 2":                     "in.yaml:1:3: error[syntax]: this is a no-break space",
		"a: 1\n<<<<<<< HEAD\nb: 2\n=======\n": "in.yaml:2:1: error[syntax]: this is a merge conflict",
		"a: &a [*a]":                          "in.yaml:1:8: error[alias]",
		"a: .inf":                             "in.yaml:1:4: error[value]",
		"a: {<<: 5}":                          "error[syntax]: a merge key",
		"{\"a\": [1, 2\n":                     "error[syntax]",
		"a: 1\n--- # two\nb: 1\n c: 2":        "in.yaml:4: error[syntax]",
		strings.Repeat("[", 20000):            "error[",
		"a: 1\n---\nb: 2\nc: caf\xe9\n":       "in.yaml:4:7: error[syntax]: the byte 0xE9 is not UTF-8",
		"{\"a\":\n\"caf\xe9\"}":               "in.yaml:2:5: error[syntax]: the byte 0xE9 is not UTF-8",
		"a\x00:\x00 \x001\x00":                "in.yaml:1:2: error[syntax]: the byte 0x00 is not UTF-8",
		"a: 1\nb: \x1b[0m\n":                  "in.yaml:2:4: error[syntax]: this is a control character",
		"a: 1\nb: [*c]\n":                     "in.yaml:2:5: error[syntax]: the alias *c has no anchor",
		padding(2<<20) + bomb:                 "limit of a million values",
		strings.Repeat(padding(20<<10)+smallBomb+"---\n", 20): "limit of a million values",
		bomb: "hundredfold",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func TestReadingGoesOnAfterARefusal(t *testing.T) {
	roots, err := read("a: [\n---\nb: 1\n---\nc: caf\xe9\n---\nd: 1\n")
	if refusals, _ := errors.AsType[diag.Errors](err); len(roots) != 2 || len(refusals) != 2 {
		t.Errorf("got %d documents and %v", len(roots), err)
	}
}

func TestValuePositions(t *testing.T) {
	for text, want := range map[string]string{
		"a:\n  é: [1,  two]":             "in.yaml:2:3 in.yaml:2:6 in.yaml:2:11",
		"{\"a\": {\"é\": [1, \"two\"]}}": "in.yaml:1:8 in.yaml:1:13 in.yaml:1:17",
		"a:\n  é:\nb: 1":                 "in.yaml:2:3 in.yaml:2:3 in.yaml:2:3",
	} {
		roots, _ := read(text)
		list := roots[0].Get("a", "é")
		if got := fmt.Sprint(list.Pos(), list.ValuePos(), list.Item(1).ValuePos()); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestRepeats(t *testing.T) {
	for text, want := range map[string]string{
		"x: 0\n---\na: 1\nb:\n- {c: 1,\n  c: 2}\na: 3":               "[b 0 c] 5=1 6=2;[a] 3=1 7=3;",
		"{\"a\": [0, {\"b\": 1,\n\"b\": 2}]}":                        "[a 1 b] 1=1 2=2;",
		"a: &a {x: 1}\nb: {<<: *a, x: 2}\nc: {<<: *a, z: 1,\n z: 2}": "[c z] 3=1 4=2;",
		"apiVersion: v1\non: 1\n'true': 2":                           "[true] 2=1 3=2;",
	} {
		var got string
		err := Read("in.yaml", []byte(text), func(d Document) {
			for _, r := range d.Repeats {
				got += fmt.Sprintf("%v %d=%v %d=%v;", r.Steps, r.Dropped.Pos().Line, r.Dropped.Value(), r.Kept.Pos().Line, r.Kept.Value())
			}
		})
		if err != nil || got != want {
			t.Errorf("%q: got %s, %v; want %s", text, got, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, sample := range kubectlSamples {
		f.Add(sample)
	}
	f.Add(`{"a": [1, -2.5e3, "\u00e9", null, {"": true}]} [2]`)
	f.Fuzz(func(t *testing.T, text string) {
		roots, err := read(text)
		for _, root := range roots {
			asJSON(t, root.Value())
		}
		var want any
		if json.Unmarshal([]byte(text), &want) != nil || len(roots) != 1 || !strings.ContainsAny(strings.TrimSpace(text)[:1], "{[") {
			return
		}
		if got := asJSON(t, roots[0].Value()); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
	})
}
