package formats

import (
	"os"
	"regexp"
	"testing"

	"github.com/crdbind/crdbind/generator/model"
)

func TestPredicate(t *testing.T) {
	for _, c := range []struct {
		schema model.Schema
		want   string
	}{
		{model.Schema{Type: model.String, Format: "date-time"}, "isDateTime"},
		{model.Schema{Type: model.String, Format: "ip-v4"}, "isIPv4"},
		{model.Schema{IntOrString: true, Format: "k8s-short-name"}, "isShortName"},
		{model.Schema{Type: model.Integer, Format: "int32"}, "isInt32"},
		{model.Schema{Type: model.Number, Format: "float"}, "isFloat32"},
		{model.Schema{Type: model.String, Format: "UUID"}, ""},
		{model.Schema{Type: model.String, Format: "int32"}, ""},
		{model.Schema{Type: model.Number, Format: "int32"}, ""},
		{model.Schema{Type: model.Integer, Format: "int-32"}, ""},
		{model.Schema{Type: model.Array, Format: "byte"}, ""},
		{model.Schema{Type: model.String, Format: "email", Dialect: model.JSONSchema}, ""},
	} {
		if got := Predicate(&c.schema); got != c.want {
			t.Errorf("%s as %q: got %q, want %q", c.schema.Format, c.schema.Type, got, c.want)
		}
	}
}

func TestEveryPredicateIsExported(t *testing.T) {
	source, err := os.ReadFile("../../../templates/zod/formats.ts")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range stringPredicates {
		if !regexp.MustCompile(`(?m)^export .*\b` + name + `\b`).Match(source) {
			t.Errorf("formats.ts does not export %s", name)
		}
	}
}
