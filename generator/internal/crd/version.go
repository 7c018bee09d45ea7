package crd

import (
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/model"
)

// knownKeys are the keys of a spec or a version that have a field in [model.Kind].
var knownKeys = strings.Fields(`group names scope versions conversion preserveUnknownFields version validation name served storage
	referenceable deprecated deprecationWarning schema subresources selectableFields additionalPrinterColumns`)

// version reads an entry of spec.versions, all but its schema. In v1beta1 the entry may be the spec itself,
// and what an entry lacks comes from the spec.
func (r *reader) version(k *model.Kind, spec, entry document.Node) {
	setting := func(key string) document.Node {
		if own := entry.Get(key); !own.IsNull() {
			return own
		}
		return spec.Get(key)
	}
	k.Pos = entry.Pos()
	if entry == spec {
		k.Version = r.name(spec.Get("version"), "spec.version", labelForm)
		k.Served, k.Storage = true, true
	} else {
		k.Version = r.name(entry.Get("name"), "name for a version", labelForm)
		k.Served, k.Storage = r.flag(entry.Get("served")), r.flag(entry.Get("storage"))
	}
	k.Deprecated, k.DeprecationWarning = r.flag(entry.Get("deprecated")), r.text(entry.Get("deprecationWarning"))

	k.StatusSubresource = !setting("subresources").Get("status").IsNull()
	if scale := setting("subresources").Get("scale"); !scale.IsNull() {
		k.Scale = &model.Scale{
			SpecReplicasPath:   r.text(scale.Get("specReplicasPath")),
			StatusReplicasPath: r.text(scale.Get("statusReplicasPath")),
			LabelSelectorPath:  r.text(scale.Get("labelSelectorPath")),
		}
	}
	for _, field := range r.list(setting("selectableFields")) {
		k.SelectableFields = append(k.SelectableFields, r.text(field.Get("jsonPath")))
	}
	for _, column := range r.list(setting("additionalPrinterColumns")) {
		k.PrinterColumns = append(k.PrinterColumns, r.column(column))
	}
	k.Extra = extraKeys(spec, entry)
}

func (r *reader) column(n document.Node) model.PrinterColumn {
	column := model.PrinterColumn{
		Name:        r.text(n.Get("name")),
		Type:        r.text(n.Get("type")),
		Format:      r.text(n.Get("format")),
		Description: r.text(n.Get("description")),
		// v1beta1 spells the key with capitals.
		JSONPath: r.text(n.Get("jsonPath")) + r.text(n.Get("JSONPath")),
		Pos:      n.Pos(),
	}
	if priority := r.count(n.Get("priority")); priority != nil {
		column.Priority = *priority
	}
	return column
}

func extraKeys(objects ...document.Node) map[string]any {
	var extra map[string]any
	for _, object := range objects {
		for key, value := range object.Entries() {
			if slices.Contains(knownKeys, key) || value.IsNull() {
				continue
			}
			if extra == nil {
				extra = map[string]any{}
			}
			extra[key] = value.Value()
		}
	}
	return extra
}

func (r *reader) v1Version(k *model.Kind, spec, entry document.Node) {
	schema := entry.Get("schema", "openAPIV3Schema")
	if schema.IsNull() {
		if k.Served {
			r.fail(entry, "no-schema", "%s has no schema; add schema.openAPIV3Schema to this version, or leave it out with --exclude %s", k.Name, k.ID())
		}
		k.Schema = anyObject(entry)
		return
	}
	k.Schema = r.root(schema)
	// A CRD that was created as v1beta1 still says this when a cluster gives it back as v1.
	if r.flag(spec.Get("preserveUnknownFields")) {
		keepUnknownFields(k.Schema)
	}
}

// root reads the schema of a whole object.
func (r *reader) root(n document.Node) *model.Schema {
	s := r.schema(n)
	if s.Type != model.AnyType && s.Type != model.Object || s.IntOrString {
		r.fail(n, "invalid-crd", "the root of a CRD's schema must have type: object")
	}
	s.Type = model.Object
	inferTypes(s)
	r.dropIdleRules(s)
	return s
}

func anyObject(at document.Node) *model.Schema {
	return &model.Schema{Pos: at.Pos(), Type: model.Object, PreserveUnknownFields: true}
}
