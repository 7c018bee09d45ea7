package openapi

import (
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/model"
)

// keywords reads the keywords of one schema object into s.
type keywords struct {
	*reader
	site
	s *model.Schema

	// The fields below hold the keywords whose meaning depends on others.
	types              []string
	enums              [][]any
	refs               []*model.Schema
	above, below       *float64
	additionalItems    document.Node
	itemsIsList, isRef bool
}

func (k *keywords) read() {
	for key, value := range k.node.Entries() {
		switch key {
		case "$schema":
			k.draft = k.draft.within(k.node)
		case "$ref":
			_, k.isRef = value.Text()
		case "$recursiveAnchor":
			k.recursion = &k.fileNode
		}
	}
	for key, value := range k.node.Entries() {
		switch {
		case k.draft.lacks(key):
			k.warnf(value.Pos(), "keyword-ignored", k.path, "%s has no effect in JSON Schema %s; name a later draft in $schema, or remove it", key, k.draft)
		case k.annotation(key, value), k.reference(key, value), k.extension(key, value):
		case k.isRef && k.draft.ignoresRefSiblings():
			k.warnf(value.Pos(), "keyword-ignored", k.path,
				"%s has no effect beside $ref before OpenAPI 3.1 and JSON Schema 2019-09; put the reference in an allOf", key)
		case k.valueKeyword(key, value), k.arrayKeyword(key, value), k.objectKeyword(key, value), k.combinator(key, value):
		default:
			k.warnf(value.Pos(), "unknown-keyword", k.path, "%q is not a keyword, and is not enforced; correct it, or start it with x-", key)
		}
	}
	k.finish()
}

// annotation reads the keywords that have no effect on validity, and nullable, which may stand wherever they do.
func (k *keywords) annotation(key string, value document.Node) bool {
	switch s := k.s; key {
	case "title":
		s.Title = k.text(key, value)
	case "description":
		s.Description = k.text(key, value)
	case "default":
		s.Default = value.Value()
	case "example":
		s.Examples = slices.Insert(s.Examples, 0, value.Value())
	case "examples":
		for _, example := range oneOrMany(value) {
			s.Examples = append(s.Examples, example.Value())
		}
	case "deprecated":
		s.Deprecated = k.flag(key, value)
	case "readOnly":
		s.ReadOnly = k.flag(key, value)
	case "writeOnly":
		s.WriteOnly = k.flag(key, value)
	case "nullable", "x-nullable":
		if k.flag(key, value) {
			k.madeNullable[s] = true
		}
	case "externalDocs", "xml", "contentEncoding", "contentMediaType", "contentSchema", "summary",
		"markdownDescription", "enumDescriptions", "markdownEnumDescriptions", "deprecationMessage", "defaultSnippets":
		k.keep(key, value)
	case "$schema", "$id", "$anchor", "$dynamicAnchor", "$recursiveAnchor", "$vocabulary", "$comment", "$defs", "definitions":
	default:
		return key == "id" && k.draft == draft4
	}
	return true
}

func (k *keywords) keep(key string, value document.Node) {
	if k.s.Extra == nil {
		k.s.Extra = map[string]any{}
	}
	k.s.Extra[key] = value.Value()
}

func (k *keywords) reference(key string, value document.Node) bool {
	if key != "$ref" && key != "$dynamicRef" && key != "$recursiveRef" {
		return false
	}
	text, ok := value.Text()
	if !ok {
		k.invalid(key, value, "a string (in YAML, quote one that starts with #)")
		return true
	}
	target, err := k.resolve(k.scope, text)
	if err != nil {
		k.brokenReference(value, k.path, err)
		return true
	}
	if key == "$dynamicRef" {
		target = k.dynamicTarget(value, target)
	} else if key == "$recursiveRef" && k.recursion != nil {
		target = *k.recursion
	}
	k.refs = append(k.refs, referenceTo(k.typeAt(target), value.Pos()))
	return true
}

// dynamicTarget settles a $dynamicRef once for all uses. It means the outermost schema with that anchor on the way
// to it, which is certain when the document's root has the anchor, or only one schema does.
func (k *keywords) dynamicTarget(ref document.Node, initial fileNode) fileNode {
	_, name, _ := strings.Cut(ref.String(), "#")
	candidates := k.dynamicAnchors[name]
	if len(candidates) < 2 || initial.node.Get("$dynamicAnchor").String() != name {
		return initial
	}
	if i := slices.IndexFunc(candidates, func(p fileNode) bool { return p.scope == k.main.root.scope }); i >= 0 {
		return candidates[i]
	}
	k.warnf(ref.Pos(), "dynamic-ref", k.path, "$dynamicRef %q means different schemas in different uses, and is read as a plain $ref; write a schema for each use", ref.String())
	return initial
}

func (k *keywords) valueKeyword(key string, value document.Node) bool {
	switch s := k.s; key {
	case "type":
		k.readTypes(value)
	case "enum":
		if members, ok := value.Value().([]any); ok {
			k.enums = append(k.enums, members)
		} else {
			k.invalid(key, value, "a list")
		}
	case "const":
		k.enums = append(k.enums, []any{value.Value()})
	case "format":
		s.Format = k.text(key, value)
	case "minimum":
		s.Minimum = k.number(key, value)
	case "maximum":
		s.Maximum = k.number(key, value)
	case "exclusiveMinimum":
		s.ExclusiveMinimum, k.above = k.exclusive(key, value)
	case "exclusiveMaximum":
		s.ExclusiveMaximum, k.below = k.exclusive(key, value)
	case "multipleOf":
		if s.MultipleOf = k.number(key, value); s.MultipleOf != nil && *s.MultipleOf <= 0 {
			s.MultipleOf = nil
			k.invalid(key, value, "above zero")
		}
	case "minLength":
		s.MinLength = k.count(key, value)
	case "maxLength":
		s.MaxLength = k.count(key, value)
	case "pattern":
		s.Pattern = k.text(key, value)
	default:
		return false
	}
	return true
}

func (k *keywords) arrayKeyword(key string, value document.Node) bool {
	switch s := k.s; key {
	case "items":
		if k.itemsIsList = value.IsList(); k.itemsIsList {
			s.PrefixItems = k.children(key, value, "[]")
		} else {
			s.Items = k.child(value, "[]")
		}
	case "additionalItems":
		k.additionalItems = value
	case "prefixItems":
		s.PrefixItems = k.children(key, value, "[]")
	case "minItems":
		s.MinItems = k.count(key, value)
	case "maxItems":
		s.MaxItems = k.count(key, value)
	case "uniqueItems":
		s.UniqueItems = k.flag(key, value)
	case "contains":
		s.Contains = k.child(value, "[]")
	case "minContains":
		s.MinContains = k.count(key, value)
	case "maxContains":
		s.MaxContains = k.count(key, value)
	case "unevaluatedItems":
		s.UnevaluatedItems = k.child(value, "[]")
	default:
		return false
	}
	return true
}

func (k *keywords) objectKeyword(key string, value document.Node) bool {
	switch s := k.s; key {
	case "properties":
		s.Properties = k.members(key, value, func(name string) string { return name })
	case "patternProperties":
		s.PatternProperties = k.members(key, value, func(string) string { return "*" })
	case "additionalProperties":
		if s.Closed = !value.IsObject() && value.Value() == false; !s.Closed {
			s.AdditionalProperties = k.child(value, "*")
		}
	case "required":
		s.Required = k.names(key, value)
	case "propertyNames":
		s.PropertyNames = k.child(value, "*")
	case "minProperties":
		s.MinProperties = k.count(key, value)
	case "maxProperties":
		s.MaxProperties = k.count(key, value)
	case "dependencies", "dependentRequired", "dependentSchemas":
		k.readDependencies(key, value)
	case "unevaluatedProperties":
		s.UnevaluatedProperties = k.child(value, "*")
	default:
		return false
	}
	return true
}

func (k *keywords) readDependencies(key string, value document.Node) {
	if !value.IsObject() {
		k.invalid(key, value, "an object")
	}
	for name, dependency := range value.Entries() {
		if !dependency.IsList() {
			k.s.DependentSchemas = append(k.s.DependentSchemas, model.Property{Name: name, Schema: k.child(dependency, "")})
		} else if names := k.names(key, dependency); names != nil {
			k.s.DependentRequired = mergeDependencies(k.s.DependentRequired, map[string][]string{name: names})
		}
	}
	slices.SortStableFunc(k.s.DependentSchemas, byName)
}

func (k *keywords) combinator(key string, value document.Node) bool {
	switch s := k.s; key {
	case "allOf":
		s.AllOf = k.children(key, value, "")
	case "anyOf":
		s.AnyOf = k.children(key, value, "")
	case "oneOf":
		s.OneOf = k.children(key, value, "")
	case "not":
		s.Not = k.child(value, "")
	case "if":
		s.If = k.child(value, "")
	case "then":
		s.Then = k.child(value, "")
	case "else":
		s.Else = k.child(value, "")
	case "discriminator":
		k.readDiscriminator(value)
	default:
		return false
	}
	return true
}

// extension reads Kubernetes' extensions, which only a kind keeps, and takes any other for an annotation.
func (k *keywords) extension(key string, value document.Node) bool {
	switch s := k.s; key {
	case "x-kubernetes-int-or-string":
		s.IntOrString = k.flag(key, value)
	case "x-kubernetes-preserve-unknown-fields":
		s.PreserveUnknownFields = k.flag(key, value)
	case "x-kubernetes-embedded-resource":
		s.EmbeddedResource = k.flag(key, value)
	case "x-kubernetes-list-type":
		s.ListType = model.ListType(k.text(key, value))
	case "x-kubernetes-list-map-keys":
		s.ListMapKeys = k.texts(key, value)
	case "x-kubernetes-map-type":
		s.MapType = k.text(key, value)
	case "x-kubernetes-validations":
		for _, rule := range value.Items() {
			s.Rules = append(s.Rules, model.Rule{
				Rule: rule.Get("rule").String(), Message: rule.Get("message").String(), MessageExpression: rule.Get("messageExpression").String(),
				Reason: rule.Get("reason").String(), FieldPath: rule.Get("fieldPath").String(),
				OptionalOldSelf: rule.Get("optionalOldSelf").Value() == true, Pos: rule.Get("rule").Pos(),
			})
		}
	default:
		if !strings.HasPrefix(key, "x-") {
			return false
		}
		k.keep(key, value)
	}
	return true
}
