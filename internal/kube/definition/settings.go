package definition

import (
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
	"github.com/crdbind/crdbind/internal/kube/field"
)

func (c *checker) scale(k *model.Kind, subresources *field.Path) {
	if k.Scale == nil {
		return
	}
	under := func(at *field.Path, path string, prefixes ...string) {
		if !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(path, prefix) }) {
			c.Addf(at, field.Invalid, "must be a path that starts with %s", strings.Join(prefixes, " or "))
		}
	}
	scale := subresources.Child("scale")
	if at := scale.Child("specReplicasPath"); c.required(at, k.Scale.SpecReplicasPath) {
		under(at, k.Scale.SpecReplicasPath, ".spec.")
	}
	if at := scale.Child("statusReplicasPath"); c.required(at, k.Scale.StatusReplicasPath) {
		under(at, k.Scale.StatusReplicasPath, ".status.")
	}
	if k.Scale.LabelSelectorPath != "" {
		under(scale.Child("labelSelectorPath"), k.Scale.LabelSelectorPath, ".spec.", ".status.")
	}
}

func (c *checker) columns(k *model.Kind, list *field.Path) {
	for i, column := range k.PrinterColumns {
		at := list.Index(i)
		c.required(at.Child("name"), column.Name)
		c.required(at.Child("type"), column.Type)
		c.choice(at.Child("type"), field.Invalid, column.Type, "boolean", "date", "integer", "number", "string")
		c.choice(at.Child("format"), field.Invalid, column.Format, "byte", "date", "date-time", "double", "float", "int32", "int64", "password")
		path := at.Child("jsonPath")
		c.respell(path, at.Child("JSONPath").String(), func() {
			if c.required(path, column.JSONPath) && column.JSONPath[0] != '.' {
				c.Addf(path, field.Invalid, "must start with a dot, as .spec.size does")
			}
		})
	}
}

func (c *checker) selectableFields(k *model.Kind, list *field.Path) {
	const most = 8
	seen := map[string]bool{}
	for i, text := range k.SelectableFields {
		at := list.Index(i).Child("jsonPath")
		if !c.required(at, text) {
			continue
		}
		if strings.ContainsAny(text, "[]") {
			c.Addf(at, field.Invalid, "cannot have brackets; write a path such as .spec.color")
			continue
		}
		_, target, err := celcheck.FieldPath(text, k.Schema)
		if err != nil {
			c.Addf(at, field.Invalid, "%v", err)
			continue
		}
		if strings.HasPrefix(text+".", ".metadata.") {
			c.Addf(at, field.Invalid, "cannot be in metadata")
		} else if target == nil || target.Type != model.String && target.Type != model.Boolean && target.Type != model.Integer {
			c.Addf(at, field.Invalid, "must lead to a string, a boolean or an integer")
		}
		if seen[text] {
			c.Addf(at, field.Duplicate, "%s is listed twice", text)
		}
		seen[text] = true
	}
	if len(seen) > most && !c.keepsSelectableFields(k) {
		c.Addf(list, field.TooMany, "must have at most %d fields, not %d", most, len(seen))
	}
}

func (c *checker) keepsSelectableFields(k *model.Kind) bool {
	return c.old != nil && c.old.version(k.Version) != nil && slices.Equal(c.old.version(k.Version).SelectableFields, k.SelectableFields)
}
