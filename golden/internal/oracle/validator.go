package oracle

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dlclark/regexp2"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

const rootName = "Root"

type object = map[string]any

// A validator holds a document as JSON Schema 2020-12.
type validator struct {
	// plain takes formats for annotations, and strict asserts them.
	plain, strict *jsonschema.Compiler
	// locations holds the URL of each named schema.
	locations map[string]string
}

func newValidator(t testing.TB, path string) *validator {
	t.Helper()
	main := fileURL(path)
	bundle, err := loader{}.Load(main)
	harness.Must(t, err)
	v := &validator{plain: newCompiler(), strict: newCompiler(), locations: map[string]string{}}
	v.strict.AssertFormat()
	harness.Must(t, errors.Join(v.plain.AddResource(main, bundle), v.strict.AddResource(main, bundle)))

	root := bundle.(object)
	if root["$comment"] != bundled {
		v.locations[rootName] = main
	}
	for _, section := range []string{"$defs", "definitions"} {
		definitions, _ := root[section].(object)
		for name := range definitions {
			v.locations[name] = main + "#/" + section + "/" + url.PathEscape(strings.NewReplacer("~", "~0", "/", "~1").Replace(name))
		}
	}
	parts, err := filepath.Glob(filepath.Join(filepath.Dir(path), "components", "schemas", "*.yaml"))
	harness.Must(t, err)
	for _, part := range parts {
		v.locations[stem(part)] = fileURL(part)
	}
	return v
}

func fileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
}

func newCompiler() *jsonschema.Compiler {
	c := jsonschema.NewCompiler()
	c.UseLoader(loader{})
	c.UseRegexpEngine(func(source string) (jsonschema.Regexp, error) {
		compiled, err := regexp2.Compile(source, regexp2.ECMAScript)
		return pattern{compiled}, err
	})
	c.RegisterFormat(&jsonschema.Format{Name: "byte", Validate: func(value any) error {
		text, _ := value.(string)
		_, err := base64.StdEncoding.Strict().DecodeString(text)
		return err
	}})
	return c
}

type pattern struct{ *regexp2.Regexp }

func (p pattern) MatchString(text string) bool {
	matched, err := p.Regexp.MatchString(text)
	return matched && err == nil
}

// A loader reads a file on disk as a JSON Schema.
type loader struct{}

func (loader) Load(location string) (any, error) {
	path, err := jsonschema.FileLoader{}.ToFile(location)
	if err != nil {
		return nil, err
	}
	values, err := readValues(path)
	if err != nil {
		return nil, err
	}
	return asJSONSchema(values[0].(object)), nil
}

// readValues gives the documents of a YAML or JSON file, in the types that the validator takes.
func readValues(path string) ([]any, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if filepath.Ext(path) == ".json" {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		return []any{value}, err
	}
	var values []any
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var node yaml.Node
		if err := decoder.Decode(&node); errors.Is(err, io.EOF) {
			return values, nil
		} else if err != nil {
			return nil, err
		}
		if value := jsonValue(node.Content[0]); value != nil {
			values = append(values, value)
		}
	}
}

// jsonValue keeps keys and dates as the strings that JSON has for them.
func jsonValue(node *yaml.Node) any {
	switch node.Kind {
	case yaml.AliasNode:
		return jsonValue(node.Alias)
	case yaml.MappingNode:
		members := object{}
		for i := 0; i < len(node.Content); i += 2 {
			members[node.Content[i].Value] = jsonValue(node.Content[i+1])
		}
		return members
	case yaml.SequenceNode:
		items := []any{}
		for _, item := range node.Content {
			items = append(items, jsonValue(item))
		}
		return items
	}
	var value any
	if node.Tag == "!!timestamp" || node.Decode(&value) != nil {
		return node.Value
	}
	return value
}

// A schema is one named schema, in both readings of format.
type schema struct{ plain, strict *jsonschema.Schema }

func (v *validator) schema(t testing.TB, name string) schema {
	t.Helper()
	plain, err := v.plain.Compile(v.locations[name])
	harness.Must(t, err)
	strict, err := v.strict.Compile(v.locations[name])
	harness.Must(t, err)
	return schema{plain, strict}
}

func (s schema) label(t testing.TB, value any, origin string) Instance {
	t.Helper()
	text, err := json.Marshal(value)
	harness.Must(t, err)
	instance := Instance{Value: text, Valid: true, Origin: origin}
	if refusal, ok := errors.AsType[*jsonschema.ValidationError](s.plain.Validate(value)); ok {
		for len(refusal.Causes) == 1 {
			refusal = refusal.Causes[0]
		}
		instance.Valid, instance.Reason = false, fmt.Sprintf("/%s: %T", strings.Join(refusal.InstanceLocation, "/"), refusal.ErrorKind)
	}
	return instance
}

// samples makes values for a schema, without repeats.
func (v *validator) samples(t testing.TB, name string, seed, stream uint64, count int) []Instance {
	t.Helper()
	const attempts = 5
	s := v.schema(t, name)
	var all []Instance
	seen := map[string]bool{}
	var fitting recipe
	for i := range count {
		next := fitting
		if next.slip = uint64(i); i%3 == 0 {
			for attempt := range attempts {
				fitting = recipe{seed: seed, stream: stream + uint64(i*attempts+attempt)}
				if value, _ := fitting.make(s.strict); s.strict.Validate(value) == nil {
					break
				}
			}
			next = fitting
		}
		value, origin := next.make(s.strict)
		instance := s.label(t, value, origin)
		if !seen[string(instance.Value)] && instance.Valid == (s.strict.Validate(value) == nil) {
			all, seen[string(instance.Value)] = append(all, instance), true
		}
	}
	return all
}
