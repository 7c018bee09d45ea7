package admission

import (
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/field"
	"github.com/crdbind/crdbind/internal/kube/formats"
	"github.com/crdbind/crdbind/internal/kube/meta"
)

// decodeResource rewrites the metadata of an embedded resource in place, as the server does while it reads a request.
func decodeResource(s *model.Schema, value any, at *field.Path, errs *field.Errors) {
	object, isObject := value.(map[string]any)
	if !isObject || !s.EmbeddedResource {
		return
	}
	for _, key := range []string{"apiVersion", "kind"} {
		member, present := object[key]
		if _, isText := member.(string); present && !isText {
			errs.Addf(at.Child(key), field.BadRequest, "%s", field.NotAString(member))
		}
	}
	if metadata, present := object["metadata"]; present {
		var more field.Errors
		object["metadata"], more = meta.Decode(metadata, at.Child("metadata"))
		*errs = append(*errs, more...)
	}
}

// checkResource checks the fields that every embedded resource has. Its body is not held to its real kind.
func checkResource(s *model.Schema, value any, at *field.Path, errs *field.Errors) {
	object, isObject := value.(map[string]any)
	if !isObject || !s.EmbeddedResource {
		return
	}
	before := len(*errs)
	for _, key := range []string{"apiVersion", "kind"} {
		if _, present := object[key]; !present {
			errs.Addf(at.Child(key), field.Required, "is required")
		}
	}
	if apiVersion, isText := object["apiVersion"].(string); isText && (apiVersion == "" || strings.Count(apiVersion, "/") > 1) {
		errs.Addf(at.Child("apiVersion"), field.Invalid, "must be GROUP/VERSION, or a version alone")
	}
	if kind, isText := object["kind"].(string); isText && !formats.Label1035.Takes(strings.ToLower(kind)) {
		errs.Addf(at.Child("kind"), field.Invalid, "must be up to 63 letters, digits and '-', starting with a letter and ending with a letter or digit")
	}
	// A default may have brought metadata that is not decoded yet.
	metadata, _ := meta.Decode(object["metadata"], nil)
	*errs = append(*errs, meta.Embedded(metadata, at.Child("metadata"))...)
	for i := range (*errs)[before:] {
		(*errs)[before+i].Schema = s
	}
}
