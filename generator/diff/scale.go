package diff

import (
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diff/internal/sample"
	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
)

// scale compares the scale subresource, given the changes to the version's schema.
func (c *comparer) scale(root *schemaPair, before, after *model.Kind, changes []Finding) {
	had := before.ScaleFields()
	kept, added := partition(after.ScaleFields(), func(field model.ScaleField) bool {
		return slices.ContainsFunc(had, func(old model.ScaleField) bool { return slices.Equal(old.Path, field.Path) && old.Type == field.Type })
	})
	for _, field := range kept {
		c.scaleAffected(root, field, changes)
	}
	switch {
	case value.Equal(before.Scale, after.Scale):
	case before.Scale == nil:
		c.newScaleChecks(c.add(scaleAdded, nil, after.Scale, "scale subresource added"), root, added)
	case after.Scale == nil:
		c.add(scaleRemoved, before.Scale, nil, "scale subresource removed")
	default:
		for _, path := range []struct{ key, old, new string }{
			{"specReplicasPath", before.Scale.SpecReplicasPath, after.Scale.SpecReplicasPath},
			{"statusReplicasPath", before.Scale.StatusReplicasPath, after.Scale.StatusReplicasPath},
			{"labelSelectorPath", before.Scale.LabelSelectorPath, after.Scale.LabelSelectorPath},
		} {
			if path.old == path.new {
				continue
			}
			f := c.add(scaleChanged, orNil(path.old), orNil(path.new), transition(path.key, orNil(path.old), orNil(path.new)))
			if path.old == "" {
				f.Severity = Safe
				c.newScaleChecks(f, root, added)
			}
		}
	}
}

// scaleTest gives what the subresource asks of a field's values.
func scaleTest(field model.ScaleField) model.Schema {
	if field.Type == model.String {
		return model.Schema{Type: model.String}
	}
	return model.Schema{Type: model.Integer, Minimum: new(0.0), Maximum: new(float64(model.MaxReplicas))}
}

// scaleTests gives what a kind's subresource asks of a whole object, for the fields that its schema declares.
func scaleTests(k *model.Kind, root *model.Schema) []*model.Schema {
	var tests []*model.Schema
	for _, field := range k.ScaleFields() {
		declared, test := root, new(scaleTest(field))
		test.Nullable = true
		for i, key := range field.Path {
			if declared != nil {
				declared = declared.Property(key)
			}
			test = &model.Schema{Properties: []model.Property{{Name: field.Path[len(field.Path)-1-i], Schema: test}}}
		}
		if declared != nil {
			tests = append(tests, test)
		}
	}
	return tests
}

// follow goes along a field's path for as long as both releases keep the keys, and reports whether it got to the end.
func (at *schemaPair) follow(path []string) (_ *schemaPair, arrived bool) {
	for _, key := range path {
		before, after := shape.Member(at.old, key), shape.Member(at.new, key)
		if before == nil || after == nil || !shape.Takes(at.old, model.Object) {
			return at, false
		}
		at = at.field(key, before, after)
	}
	return at, true
}

// newScaleChecks raises a finding's severity if the subresource refuses what some field held.
func (c *comparer) newScaleChecks(f *Finding, root *schemaPair, fields []model.ScaleField) {
	for _, field := range fields {
		at, arrived := root.follow(field.Path)
		test, path := at.test(scaleTest(field)), value.Brief(strings.Join(field.Path, "."))
		if f.Witness = c.absentOrNull(root, field); f.Witness != nil {
			f.Severity = Breaking
		} else if arrived && !c.implied(at, test) {
			f.Severity = Breaking
			c.refute(f, at, test)
		}
		if f.Severity == Safe {
			continue
		}
		if !field.OnCreate {
			f.Witness = nil // only a write to the status shows it
		}
		if f.Message += ", so " + path + " must be "; field.Type == model.String {
			f.Message += "a string"
		} else {
			f.Message += "a whole number from 0 to 2147483647"
		}
		return
	}
}

// scaleAffected reports a change that is safe alone, but brings the subresource a null or a default that it refuses.
func (c *comparer) scaleAffected(root *schemaPair, field model.ScaleField, changes []Finding) {
	path := strings.Join(field.Path, ".")
	if !slices.ContainsFunc(changes, func(f Finding) bool { return f.Severity == Safe && isWithin(path, f.Path) }) {
		return
	}
	if witness := c.absentOrNull(root, field); witness != nil {
		f := c.add(constraintAffected, nil, nil, "the scale subresource now sees a value that it refuses")
		f.Severity, f.Path, f.Witness = Breaking, path, witness
	}
}

// absentOrNull gives an object that has no value for a field, and that the new subresource refuses. It may be nil.
func (c *comparer) absentOrNull(root *schemaPair, field model.ScaleField) (witness any) {
	if root.servers.old == nil {
		return nil
	}
	try := func(at *schemaPair, target sample.Target) {
		c.budgeted(func() {
			found, _ := c.find(at, claim{Target: target})
			if object, isObject := found.(map[string]any); isObject && witness == nil &&
				len(root.servers.old.write(object)) == 0 && slices.ContainsFunc(root.servers.new.write(object), isScaleError) {
				witness = object
			}
		})
	}
	at, arrived := root.follow(field.Path)
	if !arrived {
		try(at, anyValue)
	} else if at.new.Nullable {
		try(at, onlyNull)
	}
	return witness
}
