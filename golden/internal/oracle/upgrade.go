package oracle

import (
	"fmt"
	"slices"
	"strings"
)

// bundled marks a schema that only holds an OpenAPI document's definitions.
const bundled = "bundled"

// asJSONSchema rewrites a document or one of its files as JSON Schema 2020-12.
func asJSONSchema(document object) any {
	u := upgrader{ignoresSiblings: document["swagger"] != nil || strings.HasPrefix(fmt.Sprint(document["openapi"]), "3.0")}
	if document["swagger"] != nil || document["openapi"] != nil {
		definitions, _ := document["definitions"].(object)
		if components, ok := document["components"].(object); ok {
			definitions, _ = components["schemas"].(object)
		}
		document = object{"$comment": bundled, "definitions": definitions}
	}
	return u.schema(document, "")
}

type upgrader struct {
	// ignoresSiblings is set where a $ref hides the keywords beside it.
	ignoresSiblings bool
}

// schema rewrites a schema, which is within the definition of the given name.
func (u upgrader) schema(value any, definition string) any {
	s, ok := value.(object)
	if !ok {
		return value
	}
	nullable := s["nullable"] == true || s["x-nullable"] == true
	if ref, ok := s["$ref"].(string); ok {
		if u.ignoresSiblings {
			s = object{}
		}
		s["$ref"] = strings.Replace(ref, "#/components/schemas/", "#/definitions/", 1)
	}
	if s["$recursiveRef"] != nil {
		s["$ref"] = "#/definitions/" + definition
	}
	delete(s, "$recursiveRef")
	delete(s, "$recursiveAnchor")
	for flag, bound := range map[string]string{"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"} {
		switch s[flag] {
		case true:
			s[flag] = s[bound]
		case false:
			delete(s, flag)
		}
	}
	if required, ok := s["required"].([]any); ok { // the validator refuses a name that is listed twice
		slices.SortFunc(required, func(a, b any) int { return strings.Compare(a.(string), b.(string)) })
		s["required"] = slices.DeleteFunc(slices.Compact(required), func(name any) bool { return travelsOneWay(s, name.(string)) })
	}
	if s["x-kubernetes-int-or-string"] == true {
		s["type"] = []any{"integer", "string"}
	}
	u.children(s, definition)
	if nullable {
		return object{"anyOf": []any{s, object{"type": "null"}}}
	}
	return s
}

// travelsOneWay reports whether a property is only in requests or only in responses. A named schema takes both.
func travelsOneWay(s object, name string) bool {
	properties, _ := s["properties"].(object)
	property, _ := properties[name].(object)
	return property["readOnly"] == true || property["writeOnly"] == true
}

func (u upgrader) children(s object, definition string) {
	for key, value := range s {
		members, _ := value.(object)
		items, _ := value.([]any)
		switch key {
		case "definitions", "$defs":
			for name, member := range members {
				members[name] = u.schema(withNumbers(name, member), name)
			}
		case "properties", "patternProperties", "dependentSchemas":
			for name, member := range members {
				members[name] = u.schema(member, definition)
			}
		case "allOf", "anyOf", "oneOf", "prefixItems":
			for i, item := range items {
				items[i] = u.schema(item, definition)
			}
		case "items", "additionalProperties", "propertyNames", "contains", "not", "if", "then", "else", "unevaluatedItems", "unevaluatedProperties":
			s[key] = u.schema(value, definition)
		}
	}
}

// withNumbers corrects the Kubernetes types that take numbers, whatever a document declares.
func withNumbers(name string, definition any) any {
	switch name {
	case "io.k8s.apimachinery.pkg.util.intstr.IntOrString":
		return object{"type": []any{"integer", "string"}}
	case "io.k8s.apimachinery.pkg.api.resource.Quantity":
		return object{"type": []any{"number", "string"}}
	}
	return definition
}
