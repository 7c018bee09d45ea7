package celrule

import (
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/generator/model"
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
		rule, err := Analyze(model.Rule{Rule: "(" + expression + ") == null"}, self)
		if err != nil {
			t.Errorf("%s: %v", expression, err)
		} else if got := rule.Test.Args[0].Type.String(); got != want {
			t.Errorf("%s has the type %s, want %s", expression, got, want)
		}
	}
}

func TestRulesThatCannotBeRead(t *testing.T) {
	for rule, want := range map[string]string{
		"self.port ==":              "not valid CEL",
		"other > 1":                 `no variable "other"`,
		"has(self.missing)":         `no field "missing"`,
		"has(self.any)":             `no field "any"`,
		"self.namespace":            "type string where it needs a bool",
		"self.namespace.isSorted()": "isSorted(string)",
		"_size_('') == 0":           "_size_(string)",
		"self.port.all(x, true)":    "cannot range over",
		"self.times.all(1, true)":   "a name of its own",
		"[?1] == []":                "must be optional",
		"Message{a: 1} == null":     "protocol buffer",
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
		{Rule: "self.all(oldSelf, oldSelf > 0)"}:            false,
		{Rule: "true", MessageExpression: "oldSelf"}:        false,
	} {
		if got := UpdateOnly(rule); got != want {
			t.Errorf("%s: got %v", rule.Rule, got)
		}
	}
}

func TestFieldPath(t *testing.T) {
	for text, want := range map[string][]string{
		".a.b":               {"a", "b"},
		`.a['b.c']['d\'\\']`: {"a", "b.c", `d'\`},
		"a":                  nil,
		".a[0]":              nil,
	} {
		if got := fieldPath(text); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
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
