package celrule

import (
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
)

var self = &model.Schema{Type: model.Object, Properties: []model.Property{
	{Name: "a-b", Schema: &model.Schema{Type: model.Integer}},
	{Name: "any", Schema: &model.Schema{PreserveUnknownFields: true}},
	{Name: "namespace", Schema: &model.Schema{Type: model.String}},
	{Name: "port", Schema: &model.Schema{IntOrString: true}},
	{Name: "times", Schema: &model.Schema{Type: model.Array, Items: &model.Schema{Type: model.String, Format: "date-time"}}},
	{Name: "waits", Schema: &model.Schema{Type: model.Object, AdditionalProperties: &model.Schema{Type: model.String, Format: "duration"}}},
}}

func TestTypes(t *testing.T) {
	for expression, want := range map[string]string{
		"self.a__dash__b":                     "int",
		"self.__namespace__ + self.namespace": "string",
		"self.port":                           "dyn",
		"self.port + 1":                       "int",
		"self.times[0] - self.times[1]":       "duration",
		"self.?waits['a']":                    "optional<duration>",
		"self.?times.orValue([])":             "list<timestamp>",
		"self.waits.map(k, [k])":              "list<list<string>>",
		"self.times.transformMap(i, v, 1.0)":  "map<int,double>",
		"[[[1]]].flatten(2)":                  "list<int>",
		"ip('::').family()":                   "int",
		"type(self)":                          "type",
	} {
		rule, err := Analyze(model.Rule{Rule: "dyn(" + expression + ") == null"}, self)
		if err != nil {
			t.Errorf("%s: %v", expression, err)
		} else if got := rule.Test.Args[0].Args[0].Type.String(); got != want {
			t.Errorf("%s has the type %s, want %s", expression, got, want)
		}
	}
}

func TestRulesThatCannotBeRead(t *testing.T) {
	for rule, want := range map[string]string{
		"self.port ==":              "not valid CEL",
		"other > 1":                 "undeclared reference to 'other'",
		"has(self.missing)":         "undefined field 'missing'",
		"has(self.any)":             "undefined field 'any'",
		"self.namespace":            "type string where it needs a bool",
		"self.namespace.isSorted()": "no matching overload for 'isSorted'",
		"self.a__dash__b == 'one'":  "no matching overload for '_==_'",
		"[1, 'a'].size() == 2":      "expected type 'int'",
		"self.port.all(x, true)":    "cannot range over",
		"[1]" + strings.Repeat(".map(x, {x: x})", 60) + " == []": "too large",
	} {
		if _, err := Analyze(model.Rule{Rule: rule}, self); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", rule, err, want)
		}
	}
}

func TestUpdateOnly(t *testing.T) {
	for rule, want := range map[model.Rule]bool{
		{Rule: "self == oldSelf"}:                           true,
		{Rule: "oldSelf.all(oldSelf, true)"}:                true,
		{Rule: "oldSelf.hasValue()", OptionalOldSelf: true}: false,
		{Rule: "self.oldSelf == 'oldSelf'"}:                 false,
		{Rule: "self.all(oldSelf, oldSelf > 0)"}:            true,
		{Rule: "true", MessageExpression: "oldSelf"}:        false,
	} {
		if got := celcheck.UpdateOnly(rule); got != want {
			t.Errorf("%s: got %v", rule.Rule, got)
		}
	}
}

func TestFieldPath(t *testing.T) {
	for text, want := range map[string][]string{
		".port":             {"port"},
		`.waits['b.c\'\\']`: {"waits", `b.c'\`},
		"port":              nil,
		".times[0]":         nil,
		".missing":          nil,
	} {
		if rule, err := Analyze(model.Rule{Rule: "true", FieldPath: text}, self); err != nil || !slices.Equal(rule.FieldPath, want) {
			t.Errorf("%s: got %v, %v; want %q", text, rule, err, want)
		}
	}
}

func TestRecursiveListHasNoType(t *testing.T) {
	list := &model.Type{}
	list.Schema = &model.Schema{Type: model.Array, Items: &model.Schema{Ref: list}}
	if _, err := Analyze(model.Rule{Rule: "true"}, list.Schema); err == nil {
		t.Error("got no error")
	}
}
