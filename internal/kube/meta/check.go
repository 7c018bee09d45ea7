package meta

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/crdbind/crdbind/internal/kube/field"
	"github.com/crdbind/crdbind/internal/kube/formats"
)

// MaxAnnotationBytes is the most that the keys and values of an object's annotations may add up to.
const MaxAnnotationBytes = 256 << 10

// Rules says how the server treats the metadata of one kind. The methods take metadata as [Decode] gives it.
type Rules struct {
	Name *formats.Name
	// Namespaced is false for a kind whose namespace the server drops unread.
	Namespaced bool
}

var root = field.NewPath("metadata")

// NameOnCreate gives the name of a new object: its own, or one that the server could make from its generateName.
func NameOnCreate(metadata map[string]any) string {
	if prefix := textAt(metadata, "generateName"); prefix != "" && metadata["name"] == nil {
		const longestPrefix = 58
		return prefix[:min(len(prefix), longestPrefix)] + "bcdfg"
	}
	return textAt(metadata, "name")
}

// Create checks the metadata of a new object.
func (r Rules) Create(metadata map[string]any) field.Errors {
	return r.check(metadata, NameOnCreate(metadata), root)
}

// Update checks the metadata of an object that replaces a stored one, whose name need no longer be a good one.
func (r Rules) Update(old, metadata map[string]any) field.Errors {
	errs := Rules{formats.PathSegment, r.Namespaced}.check(metadata, textAt(metadata, "name"), root)
	if was := textAt(old, "name"); was != textAt(metadata, "name") {
		errs.Addf(root.Child("name"), field.Invalid, "cannot change from %q", was)
	}
	return errs
}

// Embedded checks the metadata of an embedded resource, which needs no name.
func Embedded(metadata map[string]any, at *field.Path) field.Errors {
	errs := Rules{formats.PathSegment, true}.check(metadata, cmp.Or(textAt(metadata, "name"), "any"), at)
	if generation, _ := metadata["generation"].(int64); generation < 0 {
		errs.Addf(at.Child("generation"), field.Invalid, "must not be negative")
	}
	return errs
}

func textAt(object map[string]any, key string) string {
	text, _ := object[key].(string)
	return text
}

func listAt(object map[string]any, key string) []any {
	items, _ := object[key].([]any)
	return items
}

type checker struct{ field.Errors }

// report names the field at path, as the server does, and points to the exact place.
func (c *checker) report(path, exact *field.Path, subject string, problems []string) {
	for _, problem := range problems {
		c.Errors = append(c.Errors, field.Error{Path: path.String(), At: exact, Type: field.Invalid, Message: subject + problem})
	}
}

func (r Rules) check(metadata map[string]any, name string, at *field.Path) field.Errors {
	var c checker
	if prefix := textAt(metadata, "generateName"); prefix != "" {
		c.report(at.Child("generateName"), at.Child("generateName"), "", r.Name.PrefixProblems(prefix))
	}
	switch {
	case name == "":
		c.Addf(at.Child("name"), field.Required, "is required, unless a new object has a generateName")
	case metadata["name"] == nil:
		c.report(at.Child("name"), at.Child("generateName"), "the generated name ", r.Name.Problems(name))
	default:
		c.report(at.Child("name"), at.Child("name"), "", r.Name.Problems(name))
	}
	if namespace := textAt(metadata, "namespace"); namespace != "" && r.Namespaced {
		c.report(at.Child("namespace"), at.Child("namespace"), "", formats.Label.Problems(namespace))
	}
	c.labels(metadata, at.Child("labels"))
	c.annotations(metadata, at.Child("annotations"))
	c.owners(listAt(metadata, "ownerReferences"), at.Child("ownerReferences"))
	c.finalizers(listAt(metadata, "finalizers"), at.Child("finalizers"))
	for i, entry := range listAt(metadata, "managedFields") {
		c.managedFields(entry.(map[string]any), at.Child("managedFields").Index(i))
	}
	return c.Errors
}

func (c *checker) labels(metadata map[string]any, at *field.Path) {
	labels, _ := metadata["labels"].(map[string]any)
	for key, value := range labels {
		if problems := formats.LabelKey.Problems(key); problems != nil {
			c.report(at, at.Key(key), fmt.Sprintf("the key %q ", key), problems)
		}
		if problems := formats.LabelValue.Problems(value.(string)); problems != nil {
			c.report(at, at.Key(key), fmt.Sprintf("the value of %q ", key), problems)
		}
	}
}

func (c *checker) annotations(metadata map[string]any, at *field.Path) {
	annotations, _ := metadata["annotations"].(map[string]any)
	size := 0
	for key, value := range annotations {
		if problems := formats.AnnotationKey.Problems(key); problems != nil {
			c.report(at, at.Key(key), fmt.Sprintf("the key %q ", key), problems)
		}
		size += len(key) + len(value.(string))
	}
	if size > MaxAnnotationBytes {
		c.Addf(at, field.TooLong, "must have at most %d bytes in all, not %d", MaxAnnotationBytes, size)
	}
}

func (c *checker) owners(owners []any, at *field.Path) {
	controllers := 0
	for i, item := range owners {
		owner := item.(map[string]any)
		for _, key := range []string{"apiVersion", "kind", "name", "uid"} {
			if owner[key] == nil {
				c.Addf(at.Index(i).Child(key), field.Required, "is required")
			}
		}
		apiVersion := textAt(owner, "apiVersion")
		if strings.Count(apiVersion, "/") > 1 || strings.HasSuffix(apiVersion, "/") {
			c.Addf(at.Index(i).Child("apiVersion"), field.Invalid, "must be GROUP/VERSION, or a version alone")
		}
		if strings.TrimPrefix(apiVersion, "/") == "v1" && owner["kind"] == "Event" {
			c.Addf(at.Index(i), field.Invalid, "an Event cannot be an owner")
		}
		if owner["controller"] == true {
			if controllers++; controllers > 1 {
				c.report(at, at.Index(i), "", []string{"only one owner may be the controller"})
			}
		}
	}
}

func (c *checker) finalizers(finalizers []any, at *field.Path) {
	for i, finalizer := range finalizers {
		if problems := formats.LabelKey.Problems(finalizer.(string)); problems != nil {
			c.report(at, at.Index(i), fmt.Sprintf("the finalizer %q ", finalizer), problems)
		}
	}
	if slices.Contains(finalizers, "orphan") && slices.Contains(finalizers, "foregroundDeletion") {
		c.Addf(at, field.Invalid, "cannot have both orphan and foregroundDeletion")
	}
}

func (c *checker) managedFields(entry map[string]any, at *field.Path) {
	switch entry["operation"] {
	case "Apply", "Update":
	case nil:
		c.Addf(at.Child("operation"), field.Required, "is required")
	default:
		c.Addf(at.Child("operation"), field.NotSupported, `must be "Apply" or "Update"`)
	}
	if form := entry["fieldsType"]; form != nil && form != "FieldsV1" {
		c.Addf(at.Child("fieldsType"), field.Invalid, `must be "FieldsV1"`)
	}
	for key, most := range map[string]int{"manager": 128, "subresource": 256} {
		if len(textAt(entry, key)) > most {
			c.Addf(at.Child(key), field.TooLong, "must have at most %d bytes", most)
		}
	}
	if strings.ContainsFunc(textAt(entry, "manager"), func(r rune) bool { return !unicode.IsPrint(r) }) {
		c.Addf(at.Child("manager"), field.Invalid, "must have only printable characters")
	}
}
