package celrun

import (
	"strings"
	"testing"

	"github.com/crdbind/crdbind/generator/model"
)

var self = &model.Schema{Type: model.Object, Properties: []model.Property{
	{Name: "data", Schema: &model.Schema{Type: model.String, Format: "byte"}},
	{Name: "port", Schema: &model.Schema{IntOrString: true}},
	{Name: "tags", Schema: &model.Schema{Type: model.Array, ListType: model.SetList, Items: &model.Schema{Type: model.String}}},
}}

var subject = Subject{Schema: self, Value: map[string]any{"data": "a+b/", "port": "http", "tags": []any{"a", "b"}}}

// The judge runs Kubernetes 1.37, so these are held to the source of 1.38.
func TestWhatKubernetes138Takes(t *testing.T) {
	for _, rule := range []string{
		"cidr('10.0.0.0/8').isMask() && !cidr('10.0.0.1/8').isMask()",
		`self.data == b'\x6b\xe6\xff'`,
	} {
		program, err := Compile(model.Rule{Rule: rule}, self)
		if err != nil {
			t.Fatalf("%s: %v", rule, err)
		}
		if holds, _, err := program.Run(subject); !holds {
			t.Errorf("%s does not hold: %v", rule, err)
		}
	}
}

func FuzzRule(f *testing.F) {
	for _, rule := range []string{
		"self.tags + ['c'] == self.tags", "quantity(self.port).add(1).isInteger()", "semver('1.2', true).major() > 0",
		"self.tags.join('/').split('/', 2).all(t, format.dns1123Label().validate(t).hasValue())", "dyn(self).tags.sum() > 0",
		"cidr('::/0').containsIP(dyn(self.data))", "url(self.port).getQuery()['a'].max().findAll('.', 1).size() == 1",
	} {
		f.Add(rule)
	}
	f.Fuzz(func(t *testing.T, rule string) {
		program, err := Compile(model.Rule{Rule: rule}, self)
		if err != nil {
			return
		}
		if _, err := program.Test.MaxCost(); err != nil {
			t.Errorf("a rule that compiles has no estimate: %v", err)
		}
		// cel-go turns a panic in one of our functions into an error with these words.
		if _, _, err := program.Run(subject); err != nil && strings.HasPrefix(err.Error(), "internal error") {
			t.Error(err)
		}
	})
}
