package project

import (
	"bytes"
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"text/template"

	"go.yaml.in/yaml/v3"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/source"
	"github.com/crdbind/crdbind/generator/model"
)

//go:embed init.yaml.tmpl
var initTemplate string

// An InitTarget is an emitter for [Init] to list, and its folder. An empty Dir means gen/NAME.
type InitTarget struct {
	Factory generator.Factory
	Dir     string
}

// Init writes a commented crdbind.yaml in dir, to which the sources are relative. It fetches nothing, and never
// replaces a config.
func Init(dir string, sources []string, targets []InitTarget) ([]diag.Diagnostic, error) {
	file := filepath.Join(dir, configName)
	var warnings []diag.Diagnostic
	for _, name := range sources {
		spec, err := parseSource(name)
		if err == nil {
			err = spec.CheckPath(source.Options{Dir: dir})
		}
		if err != nil {
			return nil, err
		}
		if spec.HasCredential() {
			warnings = append(warnings, diag.Warnf(diag.Position{File: file}, "config-credential", "",
				"the source %s may hold a credential; before you commit the config, move it to ~/.netrc or to the program's own login", spec))
		}
	}
	text, err := initText(sources, targets)
	if err != nil {
		return nil, err
	}
	return warnings, createFile(file, text)
}

func initText(sources []string, targets []InitTarget) ([]byte, error) {
	functions := template.FuncMap{
		"join": strings.Join,
		"dir":  func(t InitTarget) string { return filepath.ToSlash(cmp.Or(t.Dir, path.Join("gen", t.Factory.Name))) },
		"yaml": func(text string) (string, error) {
			node := scalar(text)
			if misplacedSpace.MatchString(text) {
				node.Style = yaml.DoubleQuotedStyle
			}
			encoded, err := yaml.Marshal(node)
			return strings.TrimSuffix(string(encoded), "\n"), err
		},
	}
	var text bytes.Buffer
	err := template.Must(template.New(configName).Funcs(functions).Parse(initTemplate)).
		Execute(&text, map[string]any{"Version": configVersion, "Edition": model.NewestEdition, "Sources": sources, "Targets": targets})
	return text.Bytes(), err
}

func createFile(name string, text []byte) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists; edit it, or delete it to start again", name)
	}
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(name))
	}
	return nil
}
