package openapi

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/internal/source"
	"github.com/crdbind/crdbind/generator/model"
)

type files = map[string]string

type result struct {
	packages    []*model.Package
	diagnostics []diag.Diagnostic
}

// loadFiles writes files into a folder that becomes the working one, and loads the given sources.
func loadFiles(t *testing.T, all files, options Options, sources ...string) result {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range all {
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		must(t, os.WriteFile(name, []byte(content), 0o644))
	}
	var inputs []Input
	for _, name := range sources {
		found, err := source.Files(t.Context(), name, source.Options{})
		must(t, err)
		for _, f := range found {
			data, err := f.Read()
			must(t, err)
			must(t, document.Read(f.Name, data, func(d document.Document) {
				if in := (Input{f, d}); Recognize(in) {
					inputs = append(inputs, in)
				}
			}))
		}
	}
	packages, diagnostics := Load(t.Context(), inputs, options)
	return result{packages, diagnostics}
}

func loadText(t *testing.T, text string) result {
	t.Helper()
	return loadFiles(t, files{"api.yaml": text}, Options{}, "api.yaml")
}

// components gives an OpenAPI document with the schemas, which are lines of a YAML mapping.
func components(version string, schemas ...string) string {
	text := "openapi: " + version + "\ncomponents:\n  schemas:\n    " + strings.Join(schemas, "\n    ") + "\n"
	return strings.ReplaceAll(text, `"@`, `"#/components/schemas/`)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (r result) pkg(t *testing.T, path string) *model.Package {
	t.Helper()
	for _, p := range r.packages {
		if p.Path == path {
			return p
		}
	}
	t.Fatalf("no package %s; %v", path, r.diagnostics)
	return nil
}

func (r result) named(t *testing.T, path, name string) *model.Type {
	t.Helper()
	for _, named := range r.pkg(t, path).Types {
		if named.Name == name {
			return named
		}
	}
	t.Fatalf("no type %s among %s", name, r.names(t, path))
	return nil
}

func (r result) names(t *testing.T, path string) string {
	t.Helper()
	var names []string
	for _, named := range r.pkg(t, path).Types {
		names = append(names, named.Name)
	}
	return strings.Join(names, " ")
}

func (r result) paths() string {
	var paths []string
	for _, p := range r.packages {
		paths = append(paths, p.Path)
	}
	return strings.Join(paths, " ")
}

// said gives each diagnostic without its wording.
func (r result) said() string {
	var lines []string
	for _, d := range r.diagnostics {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s:%d %s[%s] %s", filepath.ToSlash(d.Pos.File), d.Pos.Line, d.Severity, d.ID, d.Path)))
	}
	return strings.Join(lines, "\n")
}

func want(t *testing.T, got, expected string) {
	t.Helper()
	if got != expected {
		t.Errorf("got  %s\nwant %s", got, expected)
	}
}

// show writes a schema on one line: its type or reference, "?" if it takes null, and its other fields.
func show(s *model.Schema) string {
	var fields object
	text, _ := json.Marshal(s)
	_ = json.Unmarshal(text, &fields)
	return showValue(fields)
}

func showValue(value any) string {
	var parts []string
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			parts = append(parts, showValue(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case object:
		if value["schema"] != nil {
			return fmt.Sprintf("%s: %s", value["name"], showValue(value["schema"]))
		}
		head := ""
		for key, member := range value {
			switch key {
			case "ref", "type":
				head = member.(string)
			case "position", "dialect", "nullable", "meaning":
			default:
				parts = append(parts, strings.TrimSuffix(key+"="+showValue(member), "=true"))
			}
		}
		if value["nullable"] != nil {
			head += "?"
		}
		if slices.Sort(parts); parts == nil && head != "" {
			return head
		}
		return head + "(" + strings.Join(parts, " ") + ")"
	}
	return fmt.Sprint(value)
}
