package definition

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
)

// The keywords that Kubernetes adds to OpenAPI's.
const (
	embeddedKey    = "x-kubernetes-embedded-resource"
	intOrStringKey = "x-kubernetes-int-or-string"
	listKeysKey    = "x-kubernetes-list-map-keys"
	listTypeKey    = "x-kubernetes-list-type"
	mapTypeKey     = "x-kubernetes-map-type"
	preserveKey    = "x-kubernetes-preserve-unknown-fields"
	rulesKey       = "x-kubernetes-validations"
)

// keywords lists what a CRD's schema may hold, for suggestions.
var keywords = append(strings.Fields(`type format title description default example nullable enum minimum maximum exclusiveMinimum
	exclusiveMaximum multipleOf minLength maxLength pattern items minItems maxItems uniqueItems properties required
	additionalProperties minProperties maxProperties allOf anyOf oneOf not externalDocs`),
	embeddedKey, intOrStringKey, listKeysKey, listTypeKey, mapTypeKey, preserveKey, rulesKey)

// anyValue is additionalProperties: true, in the model's spelling.
var anyValue = &model.Schema{Nullable: true}

// readSchema keeps a schema as it is written, faults and all: what the model has no field for goes into Extra.
// Only [settled] makes it one that the rest of crdbind can use.
func readSchema(n node) *model.Schema {
	s := &model.Schema{}
	for key := range n.entries() {
		value := n.get(key)
		switch {
		case !value.exists() && (slices.Contains(keywords, key) || slices.Contains(foreignKeywords, key)):
		case readValueKeyword(s, key, value), readStructureKeyword(s, key, value), readExtraKeyword(s, key, value):
		default:
			n.unknown(key, keywords)
		}
	}
	return s
}

func readValueKeyword(s *model.Schema, key string, n node) bool {
	switch key {
	case "description":
		s.Description = n.text()
	case "type":
		s.Type = model.JSONType(n.text())
	case "format":
		s.Format = n.text()
	case "title":
		s.Title = n.text()
	case "default":
		s.Default = n.value
	case "example":
		s.Examples = []any{n.value}
	case "nullable":
		s.Nullable = n.flag()
	case "enum":
		s.Enum = append(s.Enum, as[[]any](n, "a list")...)
	case "minimum":
		s.Minimum = new(n.number())
	case "maximum":
		s.Maximum = new(n.number())
	case "exclusiveMinimum":
		s.ExclusiveMinimum = n.flag()
	case "exclusiveMaximum":
		s.ExclusiveMaximum = n.flag()
	case "multipleOf":
		s.MultipleOf = new(n.number())
	case "minLength":
		s.MinLength = new(n.whole())
	case "maxLength":
		s.MaxLength = new(n.whole())
	case "pattern":
		s.Pattern = n.text()
	case "minItems":
		s.MinItems = new(n.whole())
	case "maxItems":
		s.MaxItems = new(n.whole())
	case "uniqueItems":
		s.UniqueItems = n.flag()
	case "minProperties":
		s.MinProperties = new(n.whole())
	case "maxProperties":
		s.MaxProperties = new(n.whole())
	case "required":
		s.Required = n.texts()
	default:
		return false
	}
	return true
}

func readStructureKeyword(s *model.Schema, key string, n node) bool {
	switch key {
	case "properties":
		for _, name := range slices.Sorted(maps.Keys(n.entries())) {
			s.Properties = append(s.Properties, model.Property{Name: name, Schema: readSchema(n.get(name))})
		}
	case "items":
		// Anything but a schema or a list of them is read as no value.
		if _, isSchema := n.value.(map[string]any); isSchema {
			n.lenient = true
			s.Items = readSchema(n)
		} else if tuple, _ := n.value.([]any); len(tuple) > 0 {
			setExtra(s, key, tuple)
		}
	case "additionalProperties":
		switch n.lenient = true; n.value {
		case true:
			s.AdditionalProperties = anyValue
		case false:
			s.Closed = true
		default:
			s.AdditionalProperties = readSchema(n)
		}
	case "allOf":
		s.AllOf = readBranches(n)
	case "anyOf":
		s.AnyOf = readBranches(n)
	case "oneOf":
		s.OneOf = readBranches(n)
	case "not":
		s.Not = readSchema(n)
	case intOrStringKey:
		s.IntOrString = n.flag()
	case preserveKey:
		if s.PreserveUnknownFields = n.flag(); !s.PreserveUnknownFields {
			setExtra(s, key, false)
		}
	case embeddedKey:
		s.EmbeddedResource = n.flag()
	case listTypeKey:
		s.ListType = model.ListType(n.statedText())
	case listKeysKey:
		s.ListMapKeys = n.texts()
	case mapTypeKey:
		s.MapType = n.statedText()
	case rulesKey:
		readRules(s, n)
	default:
		return false
	}
	return true
}

func readExtraKeyword(s *model.Schema, key string, n node) bool {
	switch key {
	case "id", "$schema", "$ref":
		n.text()
	case "patternProperties", "definitions", "dependencies":
		n.entries()
	case "externalDocs":
		n.object("description", "url").get("description").text()
		n.get("url").text()
	case "additionalItems":
	default:
		return false
	}
	setExtra(s, key, n.value)
	return true
}

func setExtra(s *model.Schema, key string, value any) {
	if s.Extra == nil {
		s.Extra = map[string]any{}
	}
	s.Extra[key] = value
}

func readBranches(n node) []*model.Schema {
	var branches []*model.Schema
	for _, item := range n.items() {
		branches = append(branches, readSchema(item))
	}
	return branches
}

func readRules(s *model.Schema, n node) {
	for i, item := range n.items() {
		item.object("rule", "message", "messageExpression", "reason", "fieldPath", "optionalOldSelf")
		s.Rules = append(s.Rules, model.Rule{
			Rule: item.get("rule").text(), Message: item.get("message").text(), MessageExpression: item.get("messageExpression").text(),
			Reason: item.get("reason").statedText(), FieldPath: item.get("fieldPath").text(), OptionalOldSelf: item.get("optionalOldSelf").flag(),
		})
		if item.get("optionalOldSelf").value == false {
			setExtra(s, optionalKey(i), false)
		}
	}
}

// optionalKey is the key in Extra of a rule's optionalOldSelf: false, which the server tells from no value.
func optionalKey(rule int) string { return "optionalOldSelf " + strconv.Itoa(rule) }
