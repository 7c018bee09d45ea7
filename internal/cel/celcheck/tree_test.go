package celcheck

import (
	"testing"

	"github.com/crdbind/crdbind/generator/model"
)

// nest gives the schema in which self.list[0].leaf has a type, and the list a limit.
func nest(leaf string, t model.JSONType, most int64) *model.Schema {
	item := &model.Schema{Type: model.Object, Properties: []model.Property{{Name: leaf, Schema: &model.Schema{Type: t}}}}
	return &model.Schema{Type: model.Object, Properties: []model.Property{{Name: "list", Schema: &model.Schema{Type: model.Array, Items: item, MaxItems: &most}}}}
}

func TestARuleIsCheckedAgainWhereItsTypesDiffer(t *testing.T) {
	rule := model.Rule{Rule: "self.list.all(i, i.leaf > 0) && has(oldSelf.list)"}
	for name, self := range map[string]*model.Schema{
		"another type":  nest("leaf", model.String, 1),
		"another field": nest("twig", model.Integer, 1),
		"another self":  {Type: model.Integer},
	} {
		if _, err := Check(rule, nest("leaf", model.Integer, 1)); err != nil {
			t.Fatal(err)
		}
		if _, err := Check(rule, self); err == nil {
			t.Errorf("the rule is taken with %s", name)
		}
	}
	rule = model.Rule{Rule: "self == oldSelf"}
	if _, err := Check(rule, anyString); err != nil {
		t.Fatal(err)
	}
	rule.OptionalOldSelf = true
	if _, err := Check(rule, anyString); err == nil {
		t.Error("a string is compared with an optional")
	}
}

func TestSchemasThatShareATreeKeepTheirOwnCosts(t *testing.T) {
	var trees [2]*typedTree
	var costs [2]uint64
	for i, most := range []int64{1, 100} {
		checked, err := Check(model.Rule{Rule: "self.list.all(i, i.leaf > 0)"}, nest("leaf", model.Integer, most))
		if err != nil {
			t.Fatal(err)
		}
		trees[i] = checked.Test.typedTree
		if costs[i], err = checked.Test.MaxCost(); err != nil {
			t.Fatal(err)
		}
	}
	if trees[0] != trees[1] || costs[1] < 50*costs[0] {
		t.Errorf("shared: %v; costs: %v", trees[0] == trees[1], costs)
	}
}
