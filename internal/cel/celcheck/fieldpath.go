package celcheck

import (
	"fmt"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/pattern"
)

// A Step is one key of a rule's fieldPath.
type Step struct {
	Key string
	// InMap is set for the key of a map, and Bracketed for a step that is written ['key'].
	InMap, Bracketed bool
}

var fieldPathEscapes = strings.NewReplacer(`\a`, "\a", `\b`, "\b", `\f`, "\f", `\n`, "\n", `\r`, "\r", `\t`, "\t", `\v`, "\v", `\'`, "'", `\\`, `\`)

// FieldPath follows a path such as .ports['a.b'] from a schema, and gives its steps and the schema at its end.
func FieldPath(text string, s *model.Schema) ([]Step, *model.Schema, error) {
	var steps []Step
	for text != "" {
		parts := pattern.Compile(`^(?:\.([^.\[\]]+)|\['((?:[^'\\]|\\[abfnrtv'\\])*)'\])`).FindStringSubmatch(text)
		if parts == nil {
			return nil, nil, fmt.Errorf("%q is neither .name nor ['name']", text)
		}
		step := Step{Key: parts[1] + fieldPathEscapes.Replace(parts[2]), Bracketed: parts[1] == ""}
		if step.InMap = len(s.Resolved().Properties) == 0; step.InMap {
			s = s.Resolved().AdditionalProperties
		} else {
			s = s.Property(step.Key)
		}
		if s == nil {
			return nil, nil, fmt.Errorf("there is no field %q", step.Key)
		}
		steps, text = append(steps, step), text[len(parts[0]):]
	}
	return steps, s, nil
}
