// Package model is the language-neutral description of kinds and schemas that parsers produce and emitters read.
// It is the vocabulary that all else reads, the Kubernetes core under internal included, and it imports no reader,
// pass or emitter.
//
// A model has two stages. As loaded, each schema is a tree that follows its source, and only a document's own
// named schemas are Types; diff reads this stage. Once shared, every object, enum and union is a named [Type] that
// its uses refer to, and equal shapes are one Type; emitters read this stage. Neither may be changed by its reader.
//
// JSON values (defaults, enum members, examples) are nil, bool, int64, float64, string, []any or map[string]any.
// A whole number that fits is always an int64.
package model

import "github.com/crdbind/crdbind/generator/diag"

// NewestEdition is the last edition that this release knows.
const NewestEdition = 2

// A Model is everything that a set of sources defines.
type Model struct {
	// Edition says which generation of names and field types the emitters give. Zero means the first.
	Edition int `json:"edition,omitempty"`
	// Packages is sorted by Path.
	Packages []*Package `json:"packages"`
	// Unserved lists the versions that a CRD declares but does not serve. Nothing is generated for them.
	Unserved []*Kind `json:"unserved,omitempty"`
}

// A Package is one API group and version, or one OpenAPI or JSON Schema document.
// It is self-contained: no schema refers to a Type of another package.
type Package struct {
	// Path is "group/version" ("core/v1" for the core group), or the document's name. It is safe as a relative path.
	Path    string `json:"path"`
	Group   string `json:"group,omitempty"`
	Version string `json:"version,omitempty"`
	// Document is nil for a group and version.
	Document *Document `json:"document,omitempty"`
	// Kinds is sorted by Name, and empty for a document.
	Kinds []*Kind `json:"kinds,omitempty"`
	// Types is sorted by Name.
	Types []*Type `json:"types,omitempty"`
}

// A Document describes the OpenAPI or JSON Schema document behind a package.
type Document struct {
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	// SchemaURI and ID are a JSON Schema's $schema and $id.
	SchemaURI string `json:"schemaURI,omitempty"`
	ID        string `json:"id,omitempty"`
	// Root refers to the Type of a JSON Schema's root. An OpenAPI document has none.
	Root *Schema       `json:"root,omitempty"`
	Pos  diag.Position `json:"position,omitzero"`
}

// Scope says whether a kind's objects live in a namespace.
type Scope string

// The scopes of a kind. A document that lists no paths for a kind leaves its scope unknown.
const (
	Namespaced   Scope = "Namespaced"
	Cluster      Scope = "Cluster"
	UnknownScope Scope = ""
)

// A Kind is one version of a Kubernetes resource.
type Kind struct {
	// Group is empty for the core group.
	Group      string   `json:"group"`
	Version    string   `json:"version"`
	Name       string   `json:"name"`
	ListName   string   `json:"listName"`
	Plural     string   `json:"plural"`
	Singular   string   `json:"singular,omitempty"`
	ShortNames []string `json:"shortNames,omitempty"`
	Categories []string `json:"categories,omitempty"`
	Scope      Scope    `json:"scope,omitempty"`

	Served             bool   `json:"served"`
	Storage            bool   `json:"storage"`
	Deprecated         bool   `json:"deprecated,omitempty"`
	DeprecationWarning string `json:"deprecationWarning,omitempty"`

	StatusSubresource bool            `json:"statusSubresource,omitempty"`
	Scale             *Scale          `json:"scale,omitempty"`
	SelectableFields  []string        `json:"selectableFields,omitempty"`
	PrinterColumns    []PrinterColumn `json:"printerColumns,omitempty"`
	// Conversion is the CRD's spec.conversion, or nil for the strategy None.
	Conversion map[string]any `json:"conversion,omitempty"`
	// Labels and Annotations are the CRD's own, without those that kubectl adds.
	Labels      map[string]string `json:"labels,omitempty"`
	Annotations map[string]string `json:"annotations,omitempty"`
	// Extra holds the keys of the CRD's spec and of this version that have no field above.
	Extra map[string]any `json:"extra,omitempty"`

	// FromDocument is set for a kind that an OpenAPI document describes. It may be built in, and then has its own rule for names.
	FromDocument bool `json:"fromDocument,omitempty"`

	// Schema describes a whole object. Once shared, it refers to the Type that has the kind's name, whose
	// apiVersion and kind are required one-member enums and whose metadata refers to an [ObjectMeta] Type.
	Schema *Schema `json:"schema,omitempty"`
	// Pos is the place of the version's entry, and DefinitionPos that of the CRD.
	Pos           diag.Position `json:"position,omitzero"`
	DefinitionPos diag.Position `json:"-"`
}

// APIVersion gives the value of an object's apiVersion field.
func (k *Kind) APIVersion() string {
	if k.Group == "" {
		return k.Version
	}
	return k.Group + "/" + k.Version
}

// PackagePath gives the Path of the kind's package.
func (k *Kind) PackagePath() string {
	if k.Group == "" {
		return "core/" + k.Version
	}
	return k.Group + "/" + k.Version
}

// ID gives "group/version/Kind", which filters match.
func (k *Kind) ID() string { return k.PackagePath() + "/" + k.Name }

// Scale is the scale subresource.
type Scale struct {
	SpecReplicasPath   string `json:"specReplicasPath"`
	StatusReplicasPath string `json:"statusReplicasPath"`
	LabelSelectorPath  string `json:"labelSelectorPath,omitempty"`
}

// A PrinterColumn is a column of kubectl get.
type PrinterColumn struct {
	Name        string        `json:"name"`
	Type        string        `json:"type"`
	Format      string        `json:"format,omitempty"`
	Description string        `json:"description,omitempty"`
	Priority    int64         `json:"priority,omitempty"`
	JSONPath    string        `json:"jsonPath"`
	Pos         diag.Position `json:"-"`
}

// ObjectMeta is the Upstream of the metadata of every kind and embedded resource.
const ObjectMeta = "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"

// A Type is a named schema. It may have any [Form].
type Type struct {
	// Name is an identifier that starts with a capital and is unique in its package. In edition 1 it is ASCII.
	Name string `json:"name"`
	// Aliases are earlier names that must stay exported beside Name.
	Aliases []string `json:"aliases,omitempty"`
	// SourceName is the name that a document gave the schema, such as "io.k8s.api.core.v1.Pod".
	SourceName string `json:"sourceName,omitempty"`
	// Upstream names the Kubernetes type that the schema was made from, such as "io.k8s.api.core.v1.Container".
	// The schema may come from any release, so it may have fewer or more fields than a given one.
	Upstream string `json:"upstream,omitempty"`
	// Kind is set when the type is the whole object of a kind.
	Kind *Kind `json:"-"`
	// Owner is set when exactly one kind uses the type.
	Owner *Kind `json:"-"`
	// Path is a short schema path at which the type is used, for diagnostics: from the root of a kind
	// ("spec.rules[]"), or starting with the name of a document's schema ("Pet.tags[]").
	Path string `json:"path,omitempty"`
	// InRequests is set when the clients of a document's API send values of the type, in a body or a parameter, and
	// InResponses when they receive them. What a webhook or a callback sends to a client counts as a response.
	InRequests  bool `json:"inRequests,omitempty"`
	InResponses bool `json:"inResponses,omitempty"`
	// Body is set for an operation's own request or response body, which the document does not name.
	Body bool `json:"body,omitempty"`
	// Recursive is set when the type can reach itself.
	Recursive bool    `json:"recursive,omitempty"`
	Schema    *Schema `json:"schema"`
}

// An EnumMember is the name and description that a document gives to one value of an enum, through x-enum-varnames
// and x-enum-descriptions, or the title and description beside a const. Either may be empty.
type EnumMember struct {
	Value       any    `json:"value"`
	Name        string `json:"name,omitempty"`
	Description string `json:"description,omitempty"`
}
