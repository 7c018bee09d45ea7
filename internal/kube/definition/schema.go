package definition

import (
	"iter"
	"reflect"
	"slices"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
	"github.com/crdbind/crdbind/internal/kube/field"
)

// propertyPath gives the path of a property's schema, which the server writes as properties[name].
func propertyPath(at *field.Path, name string) *field.Path { return at.Child("properties").Key(name) }

// rootSchema checks a version's schema in the server's stages. Defaults are checked only in a structural schema,
// and rules are compiled only once the defaults are good.
func (c *checker) rootSchema(k *model.Kind, at *field.Path, hasStatus bool) {
	s, first := k.Schema, len(c.Errors)
	if hasStatus {
		c.rootWithStatus(s, at)
	}
	if s.Nullable {
		c.Addf(at.Child("nullable"), field.Forbidden, "the root cannot be nullable")
	}
	sound := c.keywords(s, at)
	switch foreign := anyPart(s, isForeign); {
	case c.preservesUnknown && c.oldHas(notStructural) && !c.usesStructuralFeature():
	case foreign:
		c.faults[notStructural] = true
		if len(c.Errors) == first {
			c.Addf(at, field.Invalid, "cannot have the keyword $schema at any depth")
		}
	case !c.passes(func() { c.structure(s, at) }):
		c.faults[notStructural] = true
	default:
		usable := s
		if !c.loaded {
			usable = settled(s)
		}
		if c.passes(func() { c.defaults(celcheck.Resource(usable), at, nil) }) {
			c.compileRules(k, usable, at, sound)
		}
	}
}

// passes reports whether checks add no error.
func (c *checker) passes(checks func()) bool {
	before := len(c.Errors)
	checks()
	return len(c.Errors) == before
}

func (d *definition) usesStructuralFeature() bool {
	return slices.ContainsFunc(d.versions, func(k *model.Kind) bool {
		return anyPart(k.Schema, func(s *model.Schema) bool {
			return hasDefault(s) || s.EmbeddedResource || s.PreserveUnknownFields || s.IntOrString || s.ListType != "" || len(s.ListMapKeys)+len(s.Rules) > 0
		})
	})
}

// rootWithStatus refuses the keywords that would tie status to the rest of the object, as it is checked alone.
func (c *checker) rootWithStatus(s *model.Schema, at *field.Path) {
	if s.Type != model.AnyType && s.Type != model.Object {
		c.Addf(at.Child("type"), field.Invalid, "must be object when there is a status subresource")
		return
	}
	stated := statedKeywords(s)
	for _, keyword := range slices.Concat(foreignKeywords, []string{"nullable", "default", "enum", "minProperties", "maxProperties",
		"allOf", "anyOf", "oneOf", "not", "additionalProperties", embeddedKey, intOrStringKey, listKeysKey, listTypeKey, mapTypeKey}) {
		if stated[keyword] || s.Extra[keyword] != nil {
			c.Errors = append(c.Errors, field.Error{Path: at.String(), At: at.Child(keyword), Type: field.Invalid,
				Message: "the root cannot have " + keyword + " when there is a status subresource"})
			return
		}
	}
}

// statedKeywords says which of the keywords that some place forbids a schema has.
func statedKeywords(s *model.Schema) map[string]bool {
	return map[string]bool{
		"type": s.Type != model.AnyType, "title": s.Title != "", "description": s.Description != "", "nullable": s.Nullable,
		"default": hasDefault(s), "enum": len(s.Enum) > 0, "minProperties": s.MinProperties != nil, "maxProperties": s.MaxProperties != nil,
		"allOf": len(s.AllOf) > 0, "anyOf": len(s.AnyOf) > 0, "oneOf": len(s.OneOf) > 0, "not": s.Not != nil,
		"additionalProperties": s.AdditionalProperties != nil || s.Closed,
		embeddedKey:            s.EmbeddedResource, intOrStringKey: s.IntOrString, preserveKey: s.PreserveUnknownFields,
		listKeysKey: len(s.ListMapKeys) > 0, listTypeKey: s.ListType != "", mapTypeKey: s.MapType != "", rulesKey: len(s.Rules) > 0,
	}
}

func hasDefault(s *model.Schema) bool { return s.Default != nil }

// anyPart reports whether s, or a schema inside it, passes a test.
func anyPart(s *model.Schema, test func(*model.Schema) bool) bool {
	if s == nil {
		return false
	}
	for _, child := range s.Children() {
		if anyPart(child, test) {
			return true
		}
	}
	return test(s)
}

// branches yields the schemas of allOf, anyOf, oneOf and not, with their paths.
func branches(s *model.Schema, at *field.Path) iter.Seq2[*field.Path, *model.Schema] {
	return func(yield func(*field.Path, *model.Schema) bool) {
		list := func(keyword string, all []*model.Schema) bool {
			for i, branch := range all {
				if !yield(at.Child(keyword).Index(i), branch) {
					return false
				}
			}
			return true
		}
		if list("allOf", s.AllOf) && list("anyOf", s.AnyOf) && list("oneOf", s.OneOf) && s.Not != nil {
			yield(at.Child("not"), s.Not)
		}
	}
}

// mapValues gives the schema under additionalProperties, or nil where that is true, false or absent.
func (d *definition) mapValues(s *model.Schema) *model.Schema {
	values := s.AdditionalProperties
	if values == anyValue || d.loaded && values != nil && saysOnly(values, *anyValue) {
		return nil
	}
	return values
}

// saysOnly reports whether a schema has the keywords of want, and no other that the server knows.
func saysOnly(s *model.Schema, want model.Schema) bool {
	rest := *s
	rest.Pos, rest.Extra = diag.Position{}, nil
	if len(rest.Properties) == 0 {
		rest.Properties = nil
	}
	return s.Extra["externalDocs"] == nil && reflect.DeepEqual(&rest, &want)
}

// settled copies a structural schema into the one spelling that the model has for each thing.
func settled(written *model.Schema) *model.Schema {
	return rewritten(written, func(s *model.Schema) {
		for items := s.Items; s.PreserveUnknownFields && items != nil; items = items.Items {
			items.PreserveUnknownFields = items.PreserveUnknownFields || items.Type == model.Object || items.Type == model.Array
		}
		s.Required = slices.Compact(slices.Sorted(slices.Values(s.Required)))
		if slices.Contains(s.Enum, nil) {
			s.Enum = slices.DeleteFunc(slices.Clone(s.Enum), func(member any) bool { return member == nil })
			s.Never = len(s.Enum) == 0
		}
		s.ExclusiveMinimum, s.ExclusiveMaximum = s.ExclusiveMinimum && s.Minimum != nil, s.ExclusiveMaximum && s.Maximum != nil
	})
}

// rewritten copies a schema, and calls change on each copy, inner ones first.
func rewritten(written *model.Schema, change func(*model.Schema)) *model.Schema {
	if written == nil {
		return nil
	}
	s := *written
	s.Items, s.AdditionalProperties, s.Not = rewritten(s.Items, change), rewritten(s.AdditionalProperties, change), rewritten(s.Not, change)
	s.Properties = slices.Clone(s.Properties)
	for i, p := range s.Properties {
		s.Properties[i].Schema = rewritten(p.Schema, change)
	}
	for _, list := range []*[]*model.Schema{&s.AllOf, &s.AnyOf, &s.OneOf} {
		*list = slices.Clone(*list)
		for i, branch := range *list {
			(*list)[i] = rewritten(branch, change)
		}
	}
	change(&s)
	return &s
}
