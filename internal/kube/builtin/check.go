package builtin

import (
	"slices"
	"strings"

	"github.com/crdbind/crdbind/internal/kube/field"
	"github.com/crdbind/crdbind/internal/kube/meta"
	"github.com/crdbind/crdbind/internal/words"
)

// Create judges a new object.
func (k *Kind) Create(object map[string]any) field.Errors {
	errs, metadata := k.check(object)
	if metadata != nil {
		// The server makes up a name for this one kind.
		if k.Name == "LimitRange" && meta.NameOnCreate(metadata) == "" {
			metadata["name"] = "any"
		}
		errs = append(errs, k.metadata.Create(metadata)...)
	}
	return errs.Sorted()
}

// Update judges an object that replaces a stored one. The server often lets a fault stay, so one that old has is none.
func (k *Kind) Update(old, object map[string]any) field.Errors {
	errs, metadata := k.check(object)
	if len(errs) > 0 {
		oldErrs, _ := k.check(old)
		errs = slices.DeleteFunc(errs, func(e field.Error) bool {
			same := func(o field.Error) bool { return o.Path == e.Path && o.Message == e.Message }
			return followsDecoding(e) && slices.ContainsFunc(oldErrs, same)
		})
	}
	if metadata != nil {
		oldMetadata, _ := meta.Decode(old["metadata"], nil)
		errs = append(errs, k.metadata.Update(oldMetadata, metadata)...)
	}
	return errs.Sorted()
}

// check gives what is wrong with the fields of an object, and its metadata if that decodes.
func (k *Kind) check(object map[string]any) (field.Errors, map[string]any) {
	var c checker
	c.object(k.form.members(), object, nil, true)
	switch k.Name {
	case "Secret":
		for i, e := range c.Errors {
			if c.Errors[i].Message = withoutValue(e.Message); strings.HasPrefix(e.Path, "data[") {
				c.Errors[i].Message += "; put plain text under stringData"
			}
		}
	case "StatefulSet":
		c.Errors = slices.DeleteFunc(c.Errors, func(e field.Error) bool { return followsDecoding(e) && inReplacedVolume(object, e.At.Steps()) })
	}
	metadata, errs := meta.Decode(object["metadata"], nil)
	if errs.Has(field.BadRequest) {
		metadata = nil
	}
	return c.Errors, metadata
}

// followsDecoding reports whether the server finds an error by validating the object, once it has decoded it.
func followsDecoding(e field.Error) bool {
	return e.Type == field.Required || e.Type == field.NotSupported
}

// inReplacedVolume reports whether a place is in a volume of a StatefulSet that has the name of a claim template.
// The claim takes the place of such a volume, so the server does not validate it.
func inReplacedVolume(set map[string]any, steps []any) bool {
	volumes := []any{"spec", "template", "spec", "volumes"}
	if len(steps) <= len(volumes) || !slices.Equal(steps[:len(volumes)], volumes) {
		return false
	}
	name, _ := field.NewPath().Follow(steps[:len(volumes)+1]).Child("name").In(set).(string)
	claims, _ := field.NewPath("spec", "volumeClaimTemplates").In(set).([]any)
	return slices.ContainsFunc(claims, func(claim any) bool { return field.NewPath("metadata", "name").In(claim) == name })
}

// withoutValue cuts a message of the form "must be …, not VALUE" before the value.
func withoutValue(message string) string {
	const advice = "; put it in quotes"
	start, rest, _ := strings.Cut(message, ", not ")
	if strings.HasSuffix(rest, advice) {
		return start + advice
	}
	return start
}

type checker struct{ field.Errors }

// value checks that a value decodes and, if enforced is set, that it has its required fields and keeps to its enums.
// A null decodes to the empty value of any type.
func (c *checker) value(f *form, value any, at *field.Path, enforced bool) {
	if value == nil && (f.sort != structForm || f.pointer || !enforced) {
		return
	}
	switch f.sort {
	case structForm:
		if object, ok := expect[map[string]any](c, value, at, "an object"); ok {
			c.object(f.members(), object, at, enforced)
		}
	case mapForm:
		entries, _ := expect[map[string]any](c, value, at, "an object")
		for key, entry := range entries {
			c.value(f.element, entry, at.Key(key), enforced)
		}
	case listForm:
		items, _ := expect[[]any](c, value, at, "a list")
		for i, item := range items {
			c.value(f.element, item, at.Index(i), enforced)
		}
	case enumForm:
		if text, ok := value.(string); !ok {
			c.Addf(at, field.BadRequest, "%s", field.NotAString(value))
		} else if enforced && text != "" && !slices.Contains(f.values, text) {
			c.Addf(at, field.NotSupported, "cannot be %s; %s", field.Describe(text), words.Suggest(text, f.values))
		}
	case "metadata":
		_, errs := meta.Decode(value, at)
		c.Errors = append(c.Errors, errs...)
	default:
		if problem := leafProblem(f.sort, value); problem != "" {
			c.Addf(at, field.BadRequest, "%s", problem)
		}
	}
}

func expect[T any](c *checker, value any, at *field.Path, what string) (T, bool) {
	typed, ok := value.(T)
	if !ok && value != nil {
		c.Addf(at, field.BadRequest, "must be %s, not %s", what, field.Describe(value))
	}
	return typed, ok || value == nil
}

func (c *checker) object(m *members, object map[string]any, at *field.Path, enforced bool) {
	for key, value := range object {
		if i, known := slices.BinarySearch(m.keys, key); !known {
			c.Errors = append(c.Errors, field.UnknownField(at, key, m.keys))
		} else if value != nil {
			c.value(m.fields[i].form, value, at.Child(key), enforced && m.fields[i].enforcesValue())
		}
	}
	if !enforced {
		return
	}
	for i, f := range m.fields {
		if !f.required && (f.sort != structForm || f.pointer) {
			continue
		}
		switch value := object[m.keys[i]]; {
		case f.required && value == nil:
			c.Addf(at.Child(m.keys[i]), field.Required, "is required")
		case f.required && value == "" && !f.pointer && (f.sort == "string" || f.sort == enumForm):
			c.Addf(at.Child(m.keys[i]), field.Required, "must not be empty")
		case value == nil:
			c.value(f.form, nil, at.Child(m.keys[i]), f.enforcesInside)
		}
	}
}

// enforcesValue reports whether the server looks at more than the types in a field. The table has an enum only where it does.
func (m member) enforcesValue() bool {
	f := m.form
	for f.element != nil {
		f = f.element
	}
	return m.enforcesInside || f.sort == enumForm
}
