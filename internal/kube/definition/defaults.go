package definition

import (
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
	"github.com/crdbind/crdbind/internal/kube/admission"
	"github.com/crdbind/crdbind/internal/kube/field"
)

// A wrapper puts a value where it would stand in the resource around it.
type wrapper func(value any) map[string]any

// anyResource has only what every resource has.
var anyResource = &model.Schema{Type: model.Object, EmbeddedResource: true, PreserveUnknownFields: true}

// defaults checks each default against its own schema. Like the server, it does not look under additionalProperties.
// inResource is nil except in the apiVersion, kind and metadata of a resource.
func (c *checker) defaults(s *model.Schema, at *field.Path, inResource wrapper) {
	if s.EmbeddedResource {
		inResource = nil
	}
	if hasDefault(s) {
		c.defaultValue(s, at.Child("default"), inResource)
	}
	if s.Items != nil {
		var inner wrapper
		if inResource != nil {
			inner = func(value any) map[string]any { return inResource([]any{value}) }
		}
		c.defaults(s.Items, at.Child("items"), inner)
	}
	for _, p := range s.Properties {
		var inner wrapper
		if inResource != nil {
			inner = func(value any) map[string]any { return inResource(map[string]any{p.Name: value}) }
		} else if s.EmbeddedResource && slices.Contains(resourceFields, p.Name) {
			inner = func(value any) map[string]any {
				resource := map[string]any{"apiVersion": "v1", "kind": "Any"}
				resource[p.Name] = value
				return resource
			}
		}
		c.defaults(p.Schema, propertyPath(at, p.Name), inner)
	}
}

// defaultValue stops at the first stage that fails: resources, keywords, rules on an update, rules on a create.
func (c *checker) defaultValue(s *model.Schema, at *field.Path, inResource wrapper) {
	known := func(errs field.Errors) field.Errors {
		return slices.DeleteFunc(errs, func(e field.Error) bool { return e.Type == field.Unknown })
	}
	if inResource != nil {
		if errs := known(admission.Resources(anyResource, inResource(s.Default))); len(errs) > 0 {
			c.Addf(at, field.Invalid, "makes a resource whose %s %s", errs[0].Path, errs[0].Message)
			return
		}
	} else {
		s.Prune(s.Default, func(steps []any) {
			if c.refuses(unprunedDefault) {
				c.Errors = append(c.Errors, field.Error{Path: at.String(), At: at.Follow(steps), Type: field.Invalid,
					Message: "the schema has no field " + field.NewPath().Follow(steps).String()})
			}
		})
		if c.addUnder(at, "", known(admission.Resources(s, s.Default))) {
			return
		}
	}
	// The server holds a default to the type and the anyOf as they are written, and not to x-kubernetes-int-or-string.
	written := s
	if anyPart(s, func(s *model.Schema) bool { return s.IntOrString }) {
		written = rewritten(s, func(s *model.Schema) { s.IntOrString = false })
	}
	// It also takes a string in place of anything but a number, if that has a format.
	errs := slices.DeleteFunc(admission.Keywords(written, s.Default), func(e field.Error) bool {
		_, isText := e.At.In(s.Default).(string)
		return isText && e.Type == field.TypeInvalid && e.Schema.Format != "" && slices.Contains([]model.JSONType{model.Object, model.Array, model.Boolean}, e.Schema.Type)
	})
	if c.addUnder(at, ".", errs) || !celcheck.Visible(s) {
		return
	}
	if !c.addUnder(at, "", c.values.Rules(s, s.Default, s.Default)) {
		c.addUnder(at, "", c.values.Rules(s, nil, s.Default))
	}
}

func hasUnprunedDefault(s *model.Schema) (found bool) {
	s.Prune(s.Default, func([]any) { found = true })
	return found
}

// addUnder adds the errors in a value that stands at a path, and reports whether there are any.
// beforeIndex is what the server puts between that path and an index.
func (c *checker) addUnder(at *field.Path, beforeIndex string, errs field.Errors) bool {
	for _, e := range errs {
		switch {
		case strings.HasPrefix(e.Path, "["):
			e.Path = beforeIndex + e.Path
		case e.Path != "":
			e.Path = "." + e.Path
		}
		if e.Type == field.BadRequest {
			e.Type = field.Invalid
		}
		e.Path, e.At = at.String()+e.Path, at.Follow(e.At.Steps())
		c.Errors = append(c.Errors, e)
	}
	return len(errs) > 0
}
