package jsonschema

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

type object = map[string]any

// An editor speaks the Language Server Protocol to yaml-language-server.
type editor struct {
	t        *testing.T
	dir      string
	settings object
	in       io.Writer
	out      *bufio.Reader
	requests int
}

type message struct {
	ID             *int
	Method         string
	Params, Result json.RawMessage
}

// newEditor opens a folder. The server's two stores are off, since they download schemas.
func newEditor(t *testing.T, dir string, schemas object) *editor {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "node", harness.Npm(t, "yaml-language-server", "bin", "yaml-language-server"), "--stdio")
	in, err := cmd.StdinPipe()
	harness.Must(t, err)
	out, err := cmd.StdoutPipe()
	harness.Must(t, err)
	harness.Must(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the context has killed it

	off := object{"enable": false}
	e := &editor{t: t, dir: dir, in: in, out: bufio.NewReader(out), settings: object{
		"validate": true, "hover": true, "completion": true, "schemas": schemas, "schemaStore": off, "kubernetesCRDStore": off,
	}}
	e.request("initialize", object{"rootUri": "file://" + dir, "capabilities": object{"workspace": object{"configuration": true}}}, new(any))
	e.send(object{"method": "initialized", "params": object{}})
	e.await(func(m message) bool { return m.Method == "workspace/configuration" })
	return e
}

func (e *editor) send(m object) {
	m["jsonrpc"] = "2.0"
	body, err := json.Marshal(m)
	harness.Must(e.t, err)
	_, err = fmt.Fprintf(e.in, "Content-Length: %d\r\n\r\n%s", len(body), body)
	harness.Must(e.t, err)
}

// await answers the server's own requests until the wanted message comes.
func (e *editor) await(wanted func(message) bool) message {
	for {
		header, err := textproto.NewReader(e.out).ReadMIMEHeader()
		harness.Must(e.t, err)
		length, err := strconv.ParseInt(header.Get("Content-Length"), 10, 64)
		harness.Must(e.t, err)
		body, err := io.ReadAll(io.LimitReader(e.out, length))
		harness.Must(e.t, err)
		var m message
		harness.Must(e.t, json.Unmarshal(body, &m))
		if m.ID != nil && m.Method != "" {
			e.send(object{"id": *m.ID, "result": e.configuration(m)})
		}
		if wanted(m) {
			return m
		}
	}
}

func (e *editor) configuration(m message) (sections []any) {
	var params struct{ Items []struct{ Section string } }
	if m.Method == "workspace/configuration" {
		harness.Must(e.t, json.Unmarshal(m.Params, &params))
	}
	for _, item := range params.Items {
		if sections = append(sections, object{}); item.Section == "yaml" {
			sections[len(sections)-1] = e.settings
		}
	}
	return sections
}

func (e *editor) request(method string, params object, result any) {
	e.requests++
	e.send(object{"id": e.requests, "method": method, "params": params})
	reply := e.await(func(m message) bool { return m.Method == "" && *m.ID == e.requests })
	harness.Must(e.t, json.Unmarshal(reply.Result, result))
}

func (e *editor) uri(name string) string { return "file://" + filepath.Join(e.dir, name) }

// open gives the diagnostics of a file, as "line: message".
func (e *editor) open(name, text string) (problems []string) {
	e.send(object{"method": "textDocument/didOpen", "params": object{"textDocument": object{"uri": e.uri(name), "languageId": "yaml", "version": 1, "text": text}}})
	m := e.await(func(m message) bool {
		return m.Method == "textDocument/publishDiagnostics" && strings.Contains(string(m.Params), e.uri(name))
	})
	var params struct {
		Diagnostics []struct {
			Range   struct{ Start struct{ Line int } }
			Message string
		}
	}
	harness.Must(e.t, json.Unmarshal(m.Params, &params))
	for _, d := range params.Diagnostics {
		problems = append(problems, fmt.Sprint(d.Range.Start.Line+1, ": ", d.Message))
	}
	return problems
}

func (e *editor) at(name string, line, column int) object {
	return object{"textDocument": object{"uri": e.uri(name)}, "position": object{"line": line - 1, "character": column - 1}}
}

func (e *editor) hover(name string, line, column int) string {
	var hover struct{ Contents struct{ Value string } }
	e.request("textDocument/hover", e.at(name, line, column), &hover)
	return strings.ReplaceAll(hover.Contents.Value, `\`, "")
}

func (e *editor) complete(name string, line, column int) (labels []string) {
	var list struct{ Items []struct{ Label string } }
	e.request("textDocument/completion", e.at(name, line, column), &list)
	for _, item := range list.Items {
		labels = append(labels, item.Label)
	}
	slices.Sort(labels)
	return labels
}

const mixedKinds = `apiVersion: example.com/v1
kind: W
metadata:
  name: My_App
spec:
  interval: 15s
  min: 9
  ` + `
---
apiVersion: v1
kind: ConfigMap
data: {a: b}
---
apiVersion: example.org/v1
kind: Ferry
spec:
  seats: many
  quay: north
---
apiVersion: example.com/v1
kind: ` + "\n"

func TestEditorHelpsWithAFileOfMixedKinds(t *testing.T) {
	// Two runs share the folder, and so the index.
	dir := generate(t, "editor", harness.Repo("fixtures", "cases", "cue-authoring", "input.yaml"))
	ferry := filepath.Join(t.TempDir(), "ferry.yaml")
	harness.WriteFile(t, ferry, strings.ReplaceAll(harness.ReadFile(t, harness.Repo("golden", "cue", "testdata", "ferry.yaml")), "example.com", "example.org"))
	harness.Generate(t, "--emit", "jsonschema="+dir, ferry)
	e := newEditor(t, dir, object{"./all.json": "*.k8s.yaml"})

	problems := e.open("app.k8s.yaml", mixedKinds)
	want := []string{"17: Incorrect type", "4: Must be lower-case letters", "6: min too big"}
	slices.Sort(problems)
	if !slices.EqualFunc(problems, want, strings.HasPrefix) {
		t.Errorf("got the errors %q, want %q", problems, want)
	}
	for line, part := range map[int]string{5: "Rule: min too big", 6: `Default: "30s"`, 16: "Rule (not checked here): the crew needs seats"} {
		if hover := e.hover("app.k8s.yaml", line, 4); !strings.Contains(hover, part) {
			t.Errorf("want %s in the hover of line %d: %s", part, line, hover)
		}
	}
	if got, want := e.complete("app.k8s.yaml", 8, 3), []string{"host", "port", "rules"}; !slices.Equal(got, want) {
		t.Errorf("got the fields %q, want %q", got, want)
	}
	if got, want := e.complete("app.k8s.yaml", 21, 7), []string{"Ferry", "W"}; !slices.Equal(got, want) {
		t.Errorf("got the kinds %q, want %q", got, want)
	}

	problems = e.open("other.yaml", "# yaml-language-server: $schema=./all.json\napiVersion: example.com/v1\nkind: W\nspec:\n  hots: a\n")
	if !slices.Equal(problems, []string{"5: Property hots is not allowed."}) {
		t.Errorf("with a modeline: %q", problems)
	}
}
