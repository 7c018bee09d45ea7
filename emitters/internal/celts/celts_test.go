package celts

import (
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/generator/model"
)

// What the code does is checked against Kubernetes in golden/cel. These tests are about how it reads.

var self = &model.Schema{Type: model.Object, Required: []string{"items", "max", "min"}, Properties: []model.Property{
	{Name: "at", Schema: &model.Schema{Type: model.String, Format: "date"}},
	{Name: "count", Schema: &model.Schema{Type: model.Integer}},
	{Name: "items", Schema: &model.Schema{Type: model.Array, ListType: model.SetList, Items: &model.Schema{Type: model.String}}},
	{Name: "labels", Schema: &model.Schema{Type: model.Object, AdditionalProperties: &model.Schema{Type: model.String}}},
	{Name: "max", Schema: &model.Schema{Type: model.Integer, Format: "int32"}},
	{Name: "min", Schema: &model.Schema{Type: model.Integer, Format: "int32"}},
	{Name: "name", Schema: &model.Schema{Type: model.String}},
	{Name: "port", Schema: &model.Schema{IntOrString: true}},
}}

var readable = map[string]string{
	"self.min <= self.max":                      "self.min <= self.max",
	"self.min + 1 < self.max * 2":               "self.min + 1 < self.max * 2",
	"self.count + 1 > 0":                        `cel.add(cel.field(self, "count"), 1) > 0`,
	"!has(self.name) || self.name != ''":        `self.name === undefined || self.name !== ""`,
	"self.count > 0 && self.min > 0":            `self.min > 0 && cel.field(self, "count") > 0`,
	"self.count > 0 || self.name == ''":         `cel.or(() => cel.field(self, "count") > 0, () => cel.field(self, "name") === "")`,
	"self.?name.orValue('a') in ['a', 'b']":     `["a", "b"].includes(self.name ?? "a")`,
	"self.items.all(x, x.matches('^a'))":        "self.items.every((x) => /^a/u.test(x))",
	"self.items.all(x, int(x) > 0)":             "cel.all(self.items, (x) => cel.int(x) > 0)",
	"self.items == ['a']":                       `cel.equal(cel.set(self.items), ["a"])`,
	"has(self.name) && self.name in self.items": "self.name !== undefined && self.items.includes(self.name)",
	"has(self.at) && self.at.getMonth() > 0":    "self.at !== undefined && celTime.date(self.at).getMonth() > 0",
	"has(self.port) && self.port > 0":           "self.port !== undefined && cel.asNumber(self.port) > 0",

	"has(self.name) && self.items.exists(x, x == self.name)":       "self.name !== undefined && self.items.some((x) => x === self.name!)",
	"has(self.labels) && self.labels.all(k, self.labels[k] != '')": `self.labels !== undefined && cel.keys(self.labels).every((k) => cel.entry(self.labels!, k) !== "")`,
	"self.items.all(x, isIP(x) && ip(x).family() == 4)":            "self.items.every((x) => celNet.isIP(x) && celNet.ip(x).family() === 4)",
}

func TestReadableCode(t *testing.T) {
	for rule, want := range readable {
		compiled, err := Compile(model.Rule{Rule: rule}, self)
		if err != nil {
			t.Errorf("%s: %v", rule, err)
		} else if got := strings.TrimPrefix(compiled.Members[0], "test: (self) => "); got != want {
			t.Errorf("%s\n got %s\nwant %s", rule, got, want)
		}
	}
}

func TestMembersAndImports(t *testing.T) {
	rule := model.Rule{Rule: "true || isURL('')", MessageExpression: "self.name.trim() + 'celNet.'", FieldPath: ".name"}
	compiled, err := Compile(rule, self)
	if err != nil {
		t.Fatal(err)
	}
	members := []string{
		"test: () => true",
		`message: "failed rule: true || isURL('')"`,
		`messageExpression: (self) => celText.trim(cel.field(self, "name")) + "celNet."`,
		`fieldPath: ["name"]`,
	}
	if !slices.Equal(compiled.Members, members) {
		t.Errorf("got %q", compiled.Members)
	}
	if !slices.Equal(compiled.Imports, []Import{{"cel", "cel"}, {"celText", "cel-text"}}) {
		t.Errorf("got %v", compiled.Imports)
	}
}

var refused = map[string]string{
	"self.name.matches(self.items[0])":          "not known until it runs",
	"self.name.matches('(')":                    "not valid in Go's syntax",
	"optional.of(self.?name).hasValue()":        "an optional inside an optional",
	"[dyn(1), dyn(1.5)].all(x, type(x) == int)": "a number of several types",
	"{'a': 1, 'a': 2}.size() > 0":               "twice",
	"'%s'.format([{1: 2}]) == ''":               "keys are not strings",
}

func TestRulesThatAreRefused(t *testing.T) {
	for rule, want := range refused {
		if _, err := Compile(model.Rule{Rule: rule}, self); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", rule, err, want)
		}
	}
}

func TestRuleOutlivesItsMessage(t *testing.T) {
	for _, expression := range []string{"1 +", "self.name.find(self.name)"} {
		compiled, err := Compile(model.Rule{Rule: "self.min > 0", MessageExpression: expression}, self)
		if err != nil || compiled.MessageError == nil || len(compiled.Members) != 2 {
			t.Errorf("%s: got %v, %v", expression, compiled, err)
		}
	}
}

// Each of these would never end if a level compiled the one inside it twice.
func TestDeepNesting(t *testing.T) {
	for form, innermost := range map[string]string{
		"self.count > 0 && (self.name == '' || _)": "true",
		"'%s'.format([_]) == ''":                   "true",
		"self.?labels[string(_)].value() == ''":    "true",
	} {
		rule := innermost
		for range 40 {
			rule = strings.Replace(form, "_", rule, 1)
		}
		if _, err := Compile(model.Rule{Rule: rule}, self); err != nil {
			t.Errorf("%s: %v", form, err)
		}
	}
}

func TestComparingRecursiveObjectsIsRefused(t *testing.T) {
	node := &model.Type{}
	node.Schema = &model.Schema{Type: model.Object, Properties: []model.Property{{Name: "next", Schema: &model.Schema{Ref: node}}}}
	if _, err := Compile(model.Rule{Rule: "self == self.next"}, node.Schema); err == nil {
		t.Error("got no error")
	}
}

func FuzzCompile(f *testing.F) {
	for _, rules := range []map[string]string{readable, refused} {
		for rule := range rules {
			f.Add(rule)
		}
	}
	f.Add("[?oldSelf.?name, ?[].first()].transformMapEntry(i, v, i > 0, {?v: self.items[?self.port]}).a.format([[1.5, null]]) != ''")
	f.Add("[[self.port], [b'a']].flatten(1).sortBy(x, x).sum() + timestamp(1u) - duration('1s') in dyn({})")
	f.Fuzz(func(t *testing.T, rule string) {
		compiled, err := Compile(model.Rule{Rule: rule, MessageExpression: rule, OptionalOldSelf: true}, self)
		if err == nil && strings.ContainsAny(strings.Join(compiled.Members, ""), "\n\r\u2028\u2029") {
			t.Errorf("a member has more than one line: %q", compiled.Members)
		}
	})
}
