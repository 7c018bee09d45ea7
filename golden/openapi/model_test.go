package openapi

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/dlclark/regexp2"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/oracle"
)

type object = map[string]any

// A model gives the verdicts that crdbind's model stands for: it is written back as JSON Schema, field for field.
type model struct{ compiler *jsonschema.Compiler }

type pattern struct{ *regexp2.Regexp }

func (p pattern) MatchString(text string) bool {
	matched, _ := p.Regexp.MatchString(text)
	return matched
}

func readModel(t *testing.T, inspected string) model {
	var printed struct {
		Packages []struct {
			Path     string
			Document object
			Types    []struct {
				Name   string
				Schema object
			}
		}
	}
	decoder := json.NewDecoder(strings.NewReader(inspected))
	decoder.UseNumber()
	harness.Must(t, decoder.Decode(&printed))
	m := model{jsonschema.NewCompiler()}
	m.compiler.UseRegexpEngine(func(source string) (jsonschema.Regexp, error) {
		compiled, err := regexp2.Compile(strings.ReplaceAll(source, `\p{Letter}`, `\p{L}`), regexp2.ECMAScript|regexp2.Unicode)
		return pattern{compiled}, err
	})
	for _, p := range printed.Packages {
		if p.Document == nil {
			continue
		}
		definitions := object{}
		for _, named := range p.Types {
			definitions[named.Name] = withNull(object{"ref": named.Name, "nullable": named.Schema["nullable"]})
			definitions[named.Name+".value"] = withoutNull(named.Schema)
		}
		harness.Must(t, m.compiler.AddResource("model:///"+p.Path, object{"$defs": definitions}))
	}
	return m
}

func withNull(s any) any {
	if s.(object)["type"] != nil && s.(object)["nullable"] != true {
		return withoutNull(s.(object)) // whose type refuses null
	}
	return object{"if": object{"type": "null"}, "then": s.(object)["nullable"] == true, "else": withoutNull(s.(object))}
}

func withoutNull(s object) object {
	written := object{}
	var also []any
	for key, value := range s {
		switch key {
		case "ref":
			written["$ref"] = "#/$defs/" + value.(string) + ".value"
		case "never":
			also = append(also, false)
		case "intOrString":
			written["type"] = []any{"integer", "string"}
		case "closed":
			written["additionalProperties"] = false
		case "exclusiveMinimum", "exclusiveMaximum":
			written[key] = s["m"+strings.TrimPrefix(key, "exclusiveM")]
		case "items", "contains", "unevaluatedItems", "additionalProperties", "propertyNames", "unevaluatedProperties", "not", "if", "then", "else":
			written[key] = withNull(value)
		case "prefixItems", "allOf", "anyOf", "oneOf":
			var list []any
			for _, item := range value.([]any) {
				list = append(list, withNull(item))
			}
			written[key] = list
		case "properties", "patternProperties", "dependentSchemas":
			members := object{}
			for _, member := range value.([]any) {
				members[member.(object)["name"].(string)] = withNull(member.(object)["schema"])
			}
			written[key] = members
		case "discriminator":
			also = append(also, discriminated(s, value.(object)))
		default:
			written[key] = value
		}
	}
	if also != nil {
		rest, _ := written["allOf"].([]any)
		written["allOf"] = append(rest, also...)
	}
	return written
}

// discriminated says what a target may rely on: only the variant that the tag picks needs trying.
func discriminated(union, discriminator object) object {
	variants, ok := union["oneOf"].([]any)
	if !ok {
		variants = union["anyOf"].([]any)
	}
	var picks []any
	for i, values := range discriminator["values"].([]any) {
		tag := object{"required": []any{discriminator["property"]}, "properties": object{discriminator["property"].(string): object{"enum": values}}}
		picks = append(picks, object{"type": "object", "allOf": []any{tag, withNull(variants[i])}})
	}
	return object{"anyOf": picks}
}

func (m model) verdicts(t *testing.T, instances []oracle.Instance) []bool {
	var verdicts []bool
	for _, instance := range instances {
		schema, err := m.compiler.Compile("model:///" + instance.Package + "#/$defs/" + instance.Type)
		harness.Must(t, err)
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(instance.Value))
		harness.Must(t, err)
		verdicts = append(verdicts, schema.Validate(value) == nil)
	}
	return verdicts
}

func checkVerdicts(t *testing.T, d oracle.Document, instances []oracle.Instance) {
	inspected := harness.Run(t, "", harness.Crdbind(t), append([]string{"inspect", "--format", "json"}, d.Args()...)...).Stdout
	valid, wrong := 0, 0
	for i, verdict := range readModel(t, inspected).verdicts(t, instances) {
		instance := instances[i]
		if instance.Valid {
			valid++
		}
		if verdict != instance.Valid {
			if wrong++; wrong <= 5 {
				t.Errorf("%s (%s): want valid: %t %s\n%.400s", instance.Type, instance.Origin, instance.Valid, instance.Reason, instance.Value)
			}
		}
	}
	t.Logf("%d of %d verdicts agree; %d of the values are valid", len(instances)-wrong, len(instances), valid)
	if valid == 0 {
		t.Error("no value is valid")
	}
}

func TestModelKeepsTheVerdictsOfFixtures(t *testing.T) {
	for _, d := range append(oracle.Fixtures(t), oracle.Cases(t)...) {
		t.Run(d.Package, func(t *testing.T) { checkVerdicts(t, d, oracle.Instances(t, d, 1, 150)) })
	}
}
