package share

import "github.com/crdbind/crdbind/generator/model"

// objectMeta is what the server takes as metadata, which a CRD does not spell out.
var objectMeta = object("The name, labels and other metadata that every Kubernetes object has.", map[string]*model.Schema{
	"annotations":                textMap("Free-form notes, which tools use to keep data on the object."),
	"creationTimestamp":          nullable(timestamp("When the object was created. The server sets it.")),
	"deletionGracePeriodSeconds": integer("How many seconds the object is given to end, once its deletion is requested."),
	"deletionTimestamp":          timestamp("When the object will be deleted. The server sets it."),
	"finalizers":                 list("The tasks that must be finished before the object can be deleted.", text("")),
	"generateName":               text("A prefix from which the server makes a unique name, if name is not set."),
	"generation":                 integer("Counts the changes to the desired state. The server sets it."),
	"labels":                     textMap("Keys and values by which selectors pick the object."),
	"managedFields":              list("Which client manages which fields, for server-side apply.", managedFieldsEntry),
	"name":                       text("The object's name, unique for its kind within its namespace."),
	"namespace":                  text("The namespace that holds the object, if its kind is namespaced."),
	"ownerReferences":            list("The objects that this one depends on, and is deleted with.", ownerReference),
	"resourceVersion":            text("An opaque version of the stored object, which detects conflicting updates."),
	"selfLink":                   text("A legacy field that the server no longer fills in."),
	"uid":                        text("The object's unique id. The server sets it."),
})

var ownerReference = object("An object that owns another.", map[string]*model.Schema{
	"apiVersion":         text("The owner's API group and version."),
	"blockOwnerDeletion": boolean("Whether a foreground deletion of the owner waits for this object."),
	"controller":         boolean("Whether the owner is the controller that manages this object."),
	"kind":               text("The owner's kind."),
	"name":               text("The owner's name."),
	"uid":                text("The owner's unique id."),
})

var managedFieldsEntry = object("The fields that one client manages.", map[string]*model.Schema{
	"apiVersion":  text("The API group and version that the fields belong to."),
	"fieldsType":  text("The format of the fields, which is FieldsV1."),
	"fieldsV1":    {Type: model.Object, PreserveUnknownFields: true, Description: "The fields."},
	"manager":     text("The client's name."),
	"operation":   text("How the client set the fields: Apply or Update."),
	"subresource": text("The subresource through which it set them, if any."),
	"time":        timestamp("When the client last changed the fields."),
})

// builtIn gives the Kubernetes types of the schemas above.
var builtIn = map[*model.Schema]string{
	objectMeta:         model.ObjectMeta,
	ownerReference:     "io.k8s.apimachinery.pkg.apis.meta.v1.OwnerReference",
	managedFieldsEntry: "io.k8s.apimachinery.pkg.apis.meta.v1.ManagedFieldsEntry",
}

func object(description string, fields map[string]*model.Schema) *model.Schema {
	var properties []model.Property
	for name, s := range fields {
		properties = append(properties, model.Property{Name: name, Schema: s})
	}
	return withProperties(&model.Schema{Type: model.Object, Description: description}, properties...)
}

func text(description string) *model.Schema {
	return &model.Schema{Type: model.String, Description: description}
}

func boolean(description string) *model.Schema {
	return &model.Schema{Type: model.Boolean, Description: description}
}

func integer(description string) *model.Schema {
	return &model.Schema{Type: model.Integer, Format: "int64", Description: description}
}

func timestamp(description string) *model.Schema {
	return &model.Schema{Type: model.String, Format: "date-time", Description: description}
}

func textMap(description string) *model.Schema {
	return &model.Schema{Type: model.Object, AdditionalProperties: text(""), Description: description}
}

func list(description string, items *model.Schema) *model.Schema {
	return &model.Schema{Type: model.Array, Items: items, Description: description}
}

func nullable(s *model.Schema) *model.Schema {
	s.Nullable = true
	return s
}
