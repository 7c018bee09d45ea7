package limits

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

var emitAll = []string{"generate", "--emit", "go", "--emit", "zod", "--emit", "cue", "--emit", "cdktf"}

// capped runs crdbind in dir under ulimit settings.
func capped(t *testing.T, dir, ulimits string, args ...string) harness.Result {
	cmd := exec.Command("bash", append([]string{"-c", "ulimit " + ulimits + ` && exec "$@"`, "bash", harness.Crdbind(t)}, args...)...)
	cmd.Dir = dir
	return harness.Try(t, cmd)
}

// generous is a cap of 1.5 GB and 60 s of CPU: far above what linear work needs, and far below what quadratic work does.
const generous = "-d 1500000 -t 60"

func crd(spec string) string {
	return `{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "spec": {"group": "example.com",
		"scope": "Namespaced", "names": {"kind": "Coop", "plural": "coops"}, "versions": [{"name": "v1", "served": true, "storage": true,
		"schema": {"openAPIV3Schema": {"type": "object", "properties": {"spec": ` + spec + `}}}}]}}`
}

func document(schemas string) string {
	return `{"openapi": "3.1.0", "info": {"title": "Web", "version": "1"}, "components": {"schemas": {` + schemas + `}}}`
}

// each joins n copies of a text in which § stands for the copy's number, and @ for the next one's.
func each(n int, text string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = strings.NewReplacer("§", fmt.Sprint(i), "@", fmt.Sprint((i+1)%n)).Replace(text)
	}
	return strings.Join(parts, ", ")
}

func nested(levels int, open, end string) string {
	return strings.Repeat(open, levels) + `{"type": "string"}` + strings.Repeat(end, levels)
}

const objectOpen, objectEnd = `{"type": "object", "properties": {"inner": `, `}}`

func TestPastALimitComesARefusalThatNamesIt(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 40; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 9))
	}
	for name, test := range map[string]struct {
		input, want string
		size        int64
	}{
		"file size":           {"", "256 MiB", 256<<20 + 1},
		"CRD nesting":         {input: crd(nested(201, objectOpen, objectEnd)), want: "200"},
		"combinator nesting":  {input: crd(nested(201, `{"allOf": [`, `]}`)), want: "200"},
		"document nesting":    {input: document(`"Deep": ` + nested(202, objectOpen, objectEnd)), want: "200"},
		"nesting beyond JSON": {input: crd(nested(50000, objectOpen, objectEnd)), want: "200"},
		"padded aliases":      {input: "description: " + strings.Repeat("x", 2<<20) + "\n" + bomb, want: "a million values"},
		"aliases":             {input: bomb, want: "hundredfold"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			harness.WriteFile(t, filepath.Join(dir, "in.yaml"), test.input)
			if test.size > 0 {
				harness.Must(t, os.Truncate(filepath.Join(dir, "in.yaml"), test.size))
			}
			result := capped(t, dir, generous, append(emitAll, "in.yaml")...)
			if _, err := os.Stat(filepath.Join(dir, "gen")); result.Code != 2 || !strings.Contains(result.Stderr, test.want) || err == nil {
				t.Errorf("exit %d, %.600s", result.Code, result.Stderr)
			}
		})
	}
}

func TestBelowTheLimitsCostFollowsSize(t *testing.T) {
	const ref = `{"$ref": "#/components/schemas/S@"}`
	for name, input := range map[string]string{
		"wide object":        crd(`{"type": "object", "required": [` + each(30000, `"f§"`) + `], "properties": {` + each(30000, `"f§": {"type": "string"}`) + `}}`),
		"many shapes":        crd(`{"type": "object", "properties": {` + each(5000, `"f§": {"type": "object", "properties": {"g§": {"type": "string", "enum": ["§"]}}}`) + `}}`),
		"huge enum":          crd(`{"type": "string", "enum": [` + each(50000, `"v§"`) + `]}`),
		"deep objects":       crd(nested(198, objectOpen, objectEnd)),
		"deep lists":         crd(nested(198, `{"type": "array", "items": `, `}`)),
		"deep defaults":      crd(nested(198, `{"type": "object", "default": {}, "properties": {"inner": `, objectEnd)),
		"deep combinator":    crd(`{"type": "string", "not": ` + nested(190, `{"anyOf": [{"minLength": 1}, `, `]}`) + `}`),
		"ring of references": document(each(3000, `"S§": {"type": "object", "properties": {"a": `+ref+`, "b": `+ref+`}}`)),
		"dense web": document(each(120, `"S§": {"type": "object", "properties": {`+
			each(120, `"p§": {"$ref": "#/components/schemas/S§"}`)+`}}`)),
		"ladder of unions": document(each(60, `"S§": {"oneOf": [{"type": "array", "items": `+ref+`}, {"type": "object", "additionalProperties": `+ref+`}]}`)),
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			harness.WriteFile(t, filepath.Join(dir, "in.json"), input)
			if result := capped(t, dir, generous, append(emitAll, "in.json")...); result.Code != 0 {
				t.Fatalf("exit %d, %.600s", result.Code, result.Stderr)
			}
			size := 0
			for _, content := range tree(t, filepath.Join(dir, "gen")) {
				size += len(content)
			}
			// The allowance is for the run-time helpers, and the indentation of what is deep.
			if size > 1e6+60*len(input) {
				t.Errorf("%d bytes in, %d out", len(input), size)
			}
		})
	}
}
