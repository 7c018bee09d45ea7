package celtest

import (
	"slices"

	"github.com/crdbind/crdbind/generator/model"
)

var (
	always = &model.Schema{}
	never  = &model.Schema{Not: always}
)

// not relies on a test with Not having no other keyword, as all that are made here have.
func not(test *model.Schema) *model.Schema {
	if test == always {
		return never
	}
	if test.Not != nil {
		return test.Not
	}
	return &model.Schema{Not: test}
}

func allOf(tests ...*model.Schema) *model.Schema {
	return join(tests, always, func(parts []*model.Schema) *model.Schema { return &model.Schema{AllOf: parts} })
}

func anyOf(tests ...*model.Schema) *model.Schema {
	return join(tests, never, func(parts []*model.Schema) *model.Schema { return &model.Schema{AnyOf: parts} })
}

func join(tests []*model.Schema, neutral *model.Schema, combine func([]*model.Schema) *model.Schema) *model.Schema {
	tests = slices.DeleteFunc(slices.Clone(tests), func(test *model.Schema) bool { return test == neutral })
	switch {
	case slices.Contains(tests, not(neutral)):
		return not(neutral)
	case len(tests) == 0:
		return neutral
	case len(tests) == 1:
		return tests[0]
	}
	return combine(tests)
}

// at tests that the field at the end of a path is there, and passes.
func at(path []string, test *model.Schema) *model.Schema {
	for _, name := range slices.Backward(path) {
		test = &model.Schema{Required: []string{name}, Properties: []model.Property{{Name: name, Schema: test}}}
	}
	return test
}
