package project

import (
	"strings"
	"testing"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
)

func TestNameChanges(t *testing.T) {
	object := func(properties ...model.Property) *model.Schema {
		return &model.Schema{Type: model.Object, Properties: properties, Pos: diag.Position{File: "f"}}
	}
	field := func(name string, s *model.Schema) model.Property { return model.Property{Name: name, Schema: s} }
	door := func(t model.JSONType) *model.Schema { return object(field("width", &model.Schema{Type: t})) }
	release := func(names generator.Names, spec *model.Schema) *generator.Output {
		kind := &model.Kind{Group: "g", Version: "v1", Name: "Coop", Served: true, Schema: object(field("spec", spec))}
		out, _, err := generator.Generate(&model.Model{Packages: []*model.Package{{Path: "g/v1", Kinds: []*model.Kind{kind}}}}, nil, generator.GenerateOptions{Names: names})
		must(t, err)
		return out
	}
	names := generator.Names{"g/v1": {"CoopSpec": {"Coop.spec"}, "Door": {"CoopSpec.a.door", "CoopSpec.door"}, "Left": {"CoopSpec.left"}, "Right": {"CoopSpec.right"}, "Old": {"CoopSpec.old"}}}
	described := func(t model.JSONType) *model.Schema {
		s := door(t)
		s.Properties[0].Name, s.Properties[0].Schema.Description = "size", "The size."
		return s
	}
	before := release(names, object(field("a.door", door(model.String)), field("door", door(model.String)),
		field("left", described(model.String)), field("old", object()), field("right", described(model.Number))))
	after := release(before.Names, object(field("```\n::error::", &model.Schema{Type: model.String}), field("a.door", door(model.Integer)), field("door", door(model.String)),
		field("left", described(model.String)), field("right", described(model.String))))

	var b strings.Builder
	writeNames(&b, apiList{changes: compareNames(before.Names, before, after)}, false)
	for _, line := range []string{
		"- g/v1 Old\n", "! g/v1 CoopSpec.door: Door → CoopDoor\n", "! g/v1 Right: type → alias of Left\n", "! g/v1 Right.size: optional number → optional string\n",
		"+ g/v1 CoopSpec.```\\n::error::: optional string\n",
	} {
		if !strings.Contains(b.String(), "\n"+line) {
			t.Errorf("%q is missing from:\n%s", line, &b)
		}
	}
}

func TestTheSummaryFitsAPullRequest(t *testing.T) {
	var b strings.Builder
	writeNames(&b, apiList{changes: make([]nameChange, 50_000)}, false)
	if b.Len() > 65_536 || !strings.Contains(b.String(), "50000 removed") || !strings.Contains(b.String(), "</details>\n\nAnd ") {
		t.Errorf("%d bytes, ending in %q", b.Len(), b.String()[b.Len()-99:])
	}
}
