package definition

import (
	"regexp/syntax"
	"slices"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/field"
)

// structure checks that a schema is structural: it gives every value a type, outside of any branch.
func (c *checker) structure(root *model.Schema, at *field.Path) {
	c.structuralPart(root, at, true)
	c.declaredOutside(root, root, at, at)
	if root.Type != model.AnyType && root.Type != model.Object {
		c.Addf(at.Child("type"), field.Invalid, "must be object at the root")
	}
	if root.AdditionalProperties != nil || root.Closed {
		c.Addf(at.Child("additionalProperties"), field.Forbidden, "cannot be used at the root")
	}
	if metadata := root.Property("metadata"); metadata != nil && !c.limitsOnlyNames(metadata) {
		c.Addf(propertyPath(at, "metadata"), field.Forbidden, "may have only type: object and the properties name and generateName, not even a description")
	}
}

func (c *checker) limitsOnlyNames(metadata *model.Schema) bool {
	other := func(p model.Property) bool { return p.Name != "name" && p.Name != "generateName" }
	rest := *metadata
	rest.Type, rest.Default, rest.Properties = model.AnyType, nil, nil
	// The loader spreads a CRD's own preserveUnknownFields over its schema.
	rest.PreserveUnknownFields = rest.PreserveUnknownFields && !c.loaded
	return !slices.ContainsFunc(metadata.Properties, other) && saysOnly(&rest, model.Schema{})
}

func (c *checker) structuralPart(s *model.Schema, at *field.Path, isRoot bool) {
	if s.Items != nil {
		c.structuralPart(s.Items, at.Child("items"), false)
	} else if s.Type == model.Array {
		c.Addf(at.Child("items"), field.Required, "is required in a list")
	}
	for _, p := range s.Properties {
		c.structuralPart(p.Schema, propertyPath(at, p.Name), false)
	}
	if values := c.mapValues(s); values != nil {
		c.structuralPart(values, at.Child("additionalProperties"), false)
	}
	c.tests(s, at, false)

	// The loader also sets IntOrString for the anyOf that spells it out, which may stand beside anything.
	if s.IntOrString && s.PreserveUnknownFields && !c.loaded {
		c.Addf(at.Child(preserveKey), field.Invalid, "cannot be used with %s", intOrStringKey)
	}
	if s.EmbeddedResource {
		c.embedded(s, at)
	} else if s.Type == model.AnyType && !s.IntOrString && !s.PreserveUnknownFields {
		c.Addf(at.Child("type"), field.Required, "is required; for a value of any type, write %s: true", preserveKey)
	}
	if isRoot || s.EmbeddedResource {
		for _, name := range resourceFields {
			want := model.String
			if name == "metadata" {
				want = model.Object
			}
			if p := s.Property(name); p != nil && p.Type != want {
				c.Addf(propertyPath(at, name).Child("type"), field.Invalid, "must be %s for the %s of a resource", want, name)
			}
		}
	}
}

// resourceFields are the properties that every resource has, whatever its schema says.
var resourceFields = []string{"apiVersion", "kind", "metadata"}

func (c *checker) embedded(s *model.Schema, at *field.Path) {
	c.needsType(s, at, model.Object, embeddedKey)
	if s.IntOrString {
		c.Addf(at.Child(embeddedKey), field.Invalid, "cannot be used with %s", intOrStringKey)
	}
	if s.AdditionalProperties != nil || s.Closed {
		c.Addf(at.Child("additionalProperties"), field.Forbidden, "cannot be used with %s", embeddedKey)
	}
	if !s.PreserveUnknownFields && len(s.Properties) == 0 {
		c.Addf(at.Child("properties"), field.Required, "an embedded resource needs properties, or %s: true", preserveKey)
	}
}

// needsType reports whether a schema has the type that one of its keywords needs, and refuses it if not.
func (c *checker) needsType(s *model.Schema, at *field.Path, want model.JSONType, keyword string) bool {
	if s.Type != want {
		c.Addf(at.Child("type"), missingOrInvalid(string(s.Type)), "must be %s, because of %s", want, keyword)
	}
	return s.Type == want
}

func missingOrInvalid(text string) field.Type {
	if text == "" {
		return field.Required
	}
	return field.Invalid
}

// tests checks the pattern and the branches of a schema. Only the spelling of int-or-string may have types in branches:
// as the anyOf of a schema that is in no branch itself, or of the first member of its allOf.
func (c *checker) tests(s *model.Schema, at *field.Path, typesForbidden bool) {
	if s.Pattern != "" && !c.goodPatterns[s.Pattern] {
		_, err := syntax.Parse(s.Pattern, syntax.Perl)
		if c.goodPatterns[s.Pattern] = err == nil; err != nil {
			c.Addf(at.Child("pattern"), field.Invalid, "must be a regular expression in Go's syntax: %v", err)
		}
	}
	if len(s.AllOf)+len(s.AnyOf)+len(s.OneOf) == 0 && s.Not == nil {
		return
	}
	if !typesForbidden {
		s = withoutIntOrString(s, c.loaded)
	}
	for path, branch := range branches(s, at) {
		c.branch(branch, path)
	}
}

func withoutIntOrString(s *model.Schema, loaded bool) *model.Schema {
	without := func(s model.Schema) *model.Schema {
		if len(s.AnyOf) == 2 && saysOnly(s.AnyOf[0], model.Schema{Type: model.Integer}) && saysOnly(s.AnyOf[1], model.Schema{Type: model.String}) {
			s.AnyOf = nil
		}
		s.IntOrString = s.IntOrString && !loaded
		return &s
	}
	s = without(*s)
	if len(s.AllOf) > 0 {
		s.AllOf = append([]*model.Schema{without(*s.AllOf[0])}, s.AllOf[1:]...)
	}
	return s
}

// branch checks a schema that is in allOf, anyOf, oneOf or not. It may test a value, but not describe one.
func (c *checker) branch(s *model.Schema, at *field.Path) {
	c.tests(s, at, true)
	if s.Items != nil {
		c.branch(s.Items, at.Child("items"))
	}
	for _, p := range s.Properties {
		c.branch(p.Schema, propertyPath(at, p.Name))
	}
	stated := statedKeywords(s)
	stated["additionalProperties"] = s.AdditionalProperties != nil
	for _, keyword := range []string{"type", "additionalProperties", "default", "title", "description", "nullable",
		embeddedKey, intOrStringKey, listKeysKey, listTypeKey, mapTypeKey, preserveKey, rulesKey} {
		if stated[keyword] {
			c.Addf(at.Child(keyword), field.Forbidden, "cannot be used inside allOf, anyOf, oneOf or not; move it outside")
		}
	}
	if s.Property("metadata") != nil {
		c.Addf(propertyPath(at, "metadata"), field.Forbidden, "cannot be named inside allOf, anyOf, oneOf or not")
	}
}

// declaredOutside checks that what the branches of test name is also in s. The server asks this only of the root's.
func (c *checker) declaredOutside(test, s *model.Schema, testPath, at *field.Path) {
	for path, branch := range branches(test, testPath) {
		c.partsDeclared(branch, s, path, at)
	}
}

func (c *checker) partsDeclared(test, s *model.Schema, testPath, at *field.Path) {
	if s == nil {
		c.Errors = append(c.Errors, field.Error{Path: at.String(), At: testPath, Type: field.Required,
			Message: "must be declared outside allOf, anyOf, oneOf and not, since one of them names it"})
		return
	}
	c.declaredOutside(test, s, testPath, at)
	if test.Items != nil {
		c.partsDeclared(test.Items, s.Items, testPath.Child("items"), at.Child("items"))
	}
	for _, p := range test.Properties {
		c.partsDeclared(p.Schema, s.Property(p.Name), propertyPath(testPath, p.Name), propertyPath(at, p.Name))
	}
}
