package diff

import "slices"

// A Rule is one sort of change. Its ID never changes its meaning.
type Rule struct {
	ID string
	// Severity is that of most of the rule's findings. Proof moves a finding up or down from it.
	Severity Severity
	Summary  string
}

// Rules lists every rule.
func Rules() []Rule { return slices.Clone(catalogue) }

var catalogue []Rule

func define(id string, severity Severity, summary string) Rule {
	rule := Rule{id, severity, summary}
	catalogue = append(catalogue, rule)
	return rule
}

// Kinds, and what surrounds their schemas.
var (
	kindAdded              = define("kind-added", Safe, "A kind is new.")
	kindRemoved            = define("kind-removed", Breaking, "A kind is gone.")
	versionAdded           = define("version-added", Safe, "A kind has a new version.")
	versionRemoved         = define("version-removed", Breaking, "A version is gone.")
	versionServed          = define("version-served", Safe, "A version that was not served now is.")
	versionUnserved        = define("version-unserved", Breaking, "A version is no longer served.")
	storageVersionChanged  = define("storage-version-changed", Risky, "Objects are stored in another version.")
	deprecationChanged     = define("deprecation-changed", Safe, "A version or a field became deprecated, or ceased to be.")
	scopeChanged           = define("scope-changed", Breaking, "A kind moved between namespaces and the cluster.")
	nameChanged            = define("name-changed", Breaking, "The plural, the singular or the list kind changed.")
	shortNameAdded         = define("short-name-added", Safe, "A kind has a new short name.")
	shortNameRemoved       = define("short-name-removed", Breaking, "A short name is gone.")
	categoryAdded          = define("category-added", Safe, "A kind joined a category.")
	categoryRemoved        = define("category-removed", Breaking, "A kind left a category.")
	statusAdded            = define("status-subresource-added", Breaking, "Writes to the object no longer set its status.")
	statusRemoved          = define("status-subresource-removed", Breaking, "The status endpoint is gone.")
	scaleAdded             = define("scale-subresource-added", Safe, "A kind can be scaled.")
	scaleChanged           = define("scale-subresource-changed", Breaking, "Scaling reads or writes other fields.")
	scaleRemoved           = define("scale-subresource-removed", Breaking, "The scale endpoint is gone.")
	selectableFieldAdded   = define("selectable-field-added", Safe, "Field selectors can use another field.")
	selectableFieldRemoved = define("selectable-field-removed", Breaking, "Field selectors can no longer use a field.")
	conversionChanged      = define("conversion-changed", Risky, "Objects are converted between versions in another way.")
	definitionRefused      = define("definition-refused", Breaking, "The server refuses the new CRD.")
	printerColumnChanged   = define("printer-column-changed", Cosmetic, "A printer column was added, changed, moved or removed.")
	annotationChanged      = define("annotation-changed", Cosmetic, "An annotation of the CRD changed.")
	labelChanged           = define("label-changed", Cosmetic, "A label of the CRD changed.")
)

// Documents.
var (
	documentAdded   = define("document-added", Safe, "An OpenAPI or JSON Schema document is new.")
	documentRemoved = define("document-removed", Breaking, "A document is gone.")
	schemaAdded     = define("schema-added", Safe, "A document has a new named schema.")
	schemaRemoved   = define("schema-removed", Breaking, "A named schema is gone.")
)

// Schemas.
var (
	fieldAdded           = define("field-added", Safe, "An object has a new field.")
	fieldRemoved         = define("field-removed", Breaking, "A field is gone, so its data is pruned or refused.")
	fieldTyped           = define("field-typed", Breaking, "A key that was kept as unknown data now has a schema.")
	fieldUntyped         = define("field-untyped", Safe, "A field lost its schema, but is kept as unknown data.")
	requiredAdded        = define("required-added", Breaking, "A field became required.")
	requiredRemoved      = define("required-removed", Safe, "A field became optional.")
	unknownFieldsKept    = define("unknown-fields-kept", Safe, "An object keeps keys that it pruned or refused.")
	unknownFieldsDropped = define("unknown-fields-dropped", Breaking, "An object prunes or refuses keys that it kept.")
	embeddedAdded        = define("embedded-resource-added", Breaking, "An object must now be a Kubernetes resource.")
	embeddedRemoved      = define("embedded-resource-removed", Safe, "An object is no longer a Kubernetes resource.")
	typeChanged          = define("type-changed", Breaking, "The new type does not take every value of the old one.")
	typeWidened          = define("type-widened", Safe, "The new type takes every value of the old one.")
	nullableAdded        = define("nullable-added", Safe, "A value may be null.")
	nullableRemoved      = define("nullable-removed", Breaking, "A null is now pruned or refused.")
	defaultAdded         = define("default-added", Breaking, "A field that could be absent now gets a value.")
	defaultChanged       = define("default-changed", Breaking, "An absent field gets another value.")
	defaultRemoved       = define("default-removed", Breaking, "An absent field no longer gets a value.")
	enumAdded            = define("enum-added", Breaking, "Only the listed values are taken.")
	enumRemoved          = define("enum-removed", Safe, "Values are no longer limited to a list.")
	enumValueAdded       = define("enum-value-added", Safe, "An enum has new values.")
	enumValueRemoved     = define("enum-value-removed", Breaking, "An enum lost values.")
	limitTightened       = define("limit-tightened", Breaking, "A bound, a size, multipleOf or uniqueItems takes fewer values.")
	limitLoosened        = define("limit-loosened", Safe, "A bound, a size, multipleOf or uniqueItems takes every value that it did.")
	limitOutOfRange      = define("limit-out-of-range", Breaking, "A bound does not fit its number type, so the server refuses every value.")
	formatTightened      = define("format-tightened", Breaking, "The new format refuses values that the old one took.")
	formatLoosened       = define("format-loosened", Safe, "The new format, if any, takes every value that the old one did.")
	patternTightened     = define("pattern-tightened", Breaking, "The new pattern refuses strings that the old one took.")
	patternLoosened      = define("pattern-loosened", Safe, "The new pattern, if any, takes every string that the old one did.")
	listTypeChanged      = define("list-type-changed", Risky, "A list has another list type or other keys.")
	mapTypeChanged       = define("map-type-changed", Risky, "An object moved between granular and atomic.")
	celRuleAdded         = define("cel-rule-added", Risky, "A CEL rule is new.")
	celRuleChanged       = define("cel-rule-changed", Risky, "A CEL rule has another expression.")
	celRuleRemoved       = define("cel-rule-removed", Safe, "A CEL rule is gone.")
	celRuleReformatted   = define("cel-rule-reformatted", Safe, "A CEL rule is the same expression, written differently.")
	celMessageChanged    = define("cel-message-changed", Cosmetic, "A CEL rule reports its failure differently.")
	alternativeAdded     = define("alternative-added", Safe, "An anyOf or a oneOf has a new branch.")
	alternativeRemoved   = define("alternative-removed", Risky, "An anyOf or a oneOf lost a branch.")
	alternativesOverlap  = define("alternatives-overlap", Risky, "A branch of a oneOf takes more values, which may match another too.")
	constraintAdded      = define("constraint-added", Risky, "A combinator, an allOf branch or another keyword that holds a schema is new.")
	constraintChanged    = define("constraint-changed", Risky, "A not, a condition or another keyword that holds a schema changed.")
	constraintRemoved    = define("constraint-removed", Safe, "A combinator, an allOf branch or another keyword that holds a schema is gone.")
	constraintAffected   = define("constraint-affected", Risky, "A change that is safe alone alters what a constraint around it sees.")
	discriminatorChanged = define("discriminator-changed", Risky, "A union picks its variant in another way.")
	accessChanged        = define("access-changed", Risky, "A value became read-only or write-only, or ceased to be.")
	descriptionChanged   = define("description-changed", Cosmetic, "A description, a title, an example or a link changed.")
	unknownChange        = define("unknown-change", Risky, "Something changed that no other rule knows.")
)
