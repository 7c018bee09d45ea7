package definition

import (
	"cmp"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/field"
	"github.com/crdbind/crdbind/internal/kube/meta"
)

// read decodes a CRD and fills in its defaults. The errors are unknown fields and values of the wrong type.
func read(object map[string]any) (*definition, field.Errors) {
	d := &definition{}
	var errs field.Errors
	d.metadata, errs = meta.Decode(object["metadata"], field.NewPath("metadata"))
	root := node{value: object, errs: &errs}.object("apiVersion", "kind", "metadata", "spec", "status")

	spec := root.get("spec").object("group", "names", "scope", "versions", "conversion", "preserveUnknownFields")
	d.shared = readNames(spec.get("names"))
	d.shared.Group, d.shared.Scope = spec.get("group").text(), model.Scope(spec.get("scope").text())
	if annotations, _ := d.metadata["annotations"].(map[string]any); annotations[approvalKey] != nil {
		d.shared.Annotations = map[string]string{approvalKey: annotations[approvalKey].(string)}
	}
	d.conversion = readConversion(spec.get("conversion"))
	d.preservesUnknown = spec.get("preserveUnknownFields").flag()
	for _, version := range spec.get("versions").items() {
		d.versions = append(d.versions, readVersion(version))
	}
	d.storedVersions = readStatus(root.get("status"))
	return d, errs
}

func readNames(n node) model.Kind {
	n.object("plural", "singular", "shortNames", "kind", "listKind", "categories")
	k := model.Kind{
		Name: n.get("kind").text(), ListName: n.get("listKind").text(), Plural: n.get("plural").text(),
		ShortNames: n.get("shortNames").texts(), Categories: n.get("categories").texts(),
	}
	k.Singular = cmp.Or(n.get("singular").text(), strings.ToLower(k.Name))
	if k.ListName == "" && k.Name != "" {
		k.ListName = k.Name + "List"
	}
	return k
}

// readStatus gives the stored versions. The server ignores the status of a request, but must be able to decode it.
func readStatus(n node) []string {
	n.object("acceptedNames", "conditions", "observedGeneration", "storedVersions")
	readNames(n.get("acceptedNames"))
	n.get("observedGeneration").whole()
	for _, condition := range n.get("conditions").items() {
		condition.object("type", "status", "reason", "message", "lastTransitionTime", "observedGeneration")
		for _, key := range []string{"type", "status", "reason", "message", "lastTransitionTime"} {
			condition.get(key).text()
		}
	}
	return n.get("storedVersions").texts()
}

func readVersion(n node) *model.Kind {
	n.object("name", "served", "storage", "deprecated", "deprecationWarning", "schema", "subresources", "additionalPrinterColumns", "selectableFields")
	k := &model.Kind{
		Version: n.get("name").text(), Served: n.get("served").flag(), Storage: n.get("storage").flag(),
		Deprecated: n.get("deprecated").flag(), DeprecationWarning: n.get("deprecationWarning").statedText(),
	}
	if schema := n.get("schema").object("openAPIV3Schema").get("openAPIV3Schema"); schema.exists() {
		k.Schema = readSchema(schema)
	}
	subresources := n.get("subresources").object("status", "scale")
	k.StatusSubresource = subresources.get("status").object().exists()
	if scale := subresources.get("scale").object("specReplicasPath", "statusReplicasPath", "labelSelectorPath"); scale.exists() {
		k.Scale = &model.Scale{
			SpecReplicasPath:   scale.get("specReplicasPath").text(),
			StatusReplicasPath: scale.get("statusReplicasPath").text(),
			LabelSelectorPath:  scale.get("labelSelectorPath").text(),
		}
	}
	for _, column := range n.get("additionalPrinterColumns").items() {
		column.object("name", "type", "format", "description", "priority", "jsonPath")
		k.PrinterColumns = append(k.PrinterColumns, model.PrinterColumn{
			Name: column.get("name").text(), Type: column.get("type").text(), Format: column.get("format").text(),
			Description: column.get("description").text(), Priority: column.get("priority").whole32(), JSONPath: column.get("jsonPath").text(),
		})
	}
	for _, selectable := range n.get("selectableFields").items() {
		k.SelectableFields = append(k.SelectableFields, selectable.object("jsonPath").get("jsonPath").text())
	}
	return k
}
