package randomcrd

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apiserver/pkg/cel"
)

const (
	preserve    = "x-kubernetes-preserve-unknown-fields"
	embedded    = "x-kubernetes-embedded-resource"
	intOrString = "x-kubernetes-int-or-string"
	listType    = "x-kubernetes-list-type"
)

// typeOf tells maps and int-or-strings from the other types, and gives "" for an object or any value.
func typeOf(s object) string {
	name, _ := s["type"].(string)
	switch {
	case s[intOrString] == true:
		return "int-or-string"
	case member(s, "additionalProperties") != nil:
		return "map"
	case name == "object":
		return ""
	}
	return name
}

// schema makes a schema that the server admits as a property.
func (g generator) schema(depth int) object {
	for {
		s := g.shape(depth)
		g.decorate(s)
		if admitsProperty(s) {
			if depth <= 1 {
				*g.made = append(*g.made, s)
			}
			return s
		}
	}
}

func (g generator) shape(depth int) object {
	if depth == 0 || g.oneIn(3) {
		return g.scalar()
	}
	if len(*g.made) > 0 && depth > 1 && g.oneIn(4) {
		return maps.Clone(pick(g, *g.made...))
	}
	switch g.Intn(8) {
	case 0, 1:
		return g.list(depth)
	case 2:
		return object{"type": "object", "additionalProperties": g.schema(depth - 1), "maxProperties": 8}
	}
	s := g.object(depth)
	switch g.Intn(14) {
	case 0, 1:
		s[preserve] = true
	case 2:
		s[preserve] = true
		delete(s, "type")
	case 3:
		s[embedded], s[preserve] = true, true
	case 4:
		s[embedded] = true
	case 5:
		s["additionalProperties"] = true
	}
	if s[embedded] == true {
		g.describeHead(s)
	}
	return s
}

func (g generator) scalar() object {
	switch g.Intn(14) {
	case 0:
		return object{intOrString: true}
	case 1:
		return object{intOrString: true, "anyOf": []any{object{"type": "integer"}, object{"type": "string"}}}
	case 2:
		return pick(g, object{preserve: true}, object{"type": "object", preserve: true}, object{"type": "object"},
			object{"type": "object", preserve: true, embedded: true}, object{"type": "object", "additionalProperties": g.oneIn(2)})
	case 3:
		return object{"type": "string", "format": pick(g, keys(samples)...)}
	case 4:
		return object{"type": "integer", "format": pick(g, "int32", "int64", "uint8")}
	case 5:
		return object{"type": "number", "format": pick(g, "float", "double")}
	case 6, 7:
		return object{"type": "string", "maxLength": 40}
	}
	return object{"type": pick(g, "string", "string", "integer", "integer", "number", "boolean")}
}

func (g generator) object(depth int) object {
	properties := object{}
	for range 1 + g.Intn(4) {
		properties[g.name()] = g.schema(depth - 1)
	}
	s := object{"type": "object", "properties": properties}
	if g.oneIn(3) {
		s["required"] = []string{pick(g, keys(properties)...)}
	}
	return s
}

func (g generator) list(depth int) object {
	s := object{"type": "array", "items": g.schema(depth - 1), "maxItems": 8}
	switch g.Intn(4) {
	case 0:
		s[listType] = "set"
		if items := member(s, "items"); items["type"] == "object" {
			items["x-kubernetes-map-type"] = "atomic"
		}
	case 1:
		items := g.object(depth)
		mapKeys := []string{g.name(), "name"}[g.Intn(2):]
		for _, key := range mapKeys {
			member(items, "properties")[key] = g.schema(0)
		}
		items["required"] = mapKeys[g.Intn(2):]
		s["items"], s[listType], s["x-kubernetes-list-map-keys"] = items, "map", mapKeys
	}
	return s
}

// decorate adds the keywords that any shape may have.
func (g generator) decorate(s object) {
	if g.oneIn(3) {
		g.limit(s, s)
	}
	if g.oneIn(7) {
		s["nullable"] = true
	}
	if isScalar := s["type"] != "object" && s["type"] != "array"; isScalar && g.oneIn(7) || g.oneIn(60) {
		g.enumerate(s, s)
	}
	if g.oneIn(7) {
		g.combine(s, s, 2)
	}
	if g.oneIn(4) {
		g.validate(s)
	}
	if g.oneIn(4) {
		s["default"] = g.value(s)
	}
	if g.oneIn(3) {
		s[pick(g, "description", "description", "title")] = g.text() + pick(g, hostile...) + g.text()
	}
}

// limit adds to into a bound that suits the type of s.
func (g generator) limit(into, s object) {
	form := typeOf(s)
	if form == "int-or-string" || form == "" && s["type"] == nil {
		form = pick(g, "string", "integer", form)
	}
	switch form {
	case "string":
		if g.oneIn(2) {
			into["pattern"] = pick(g, patterns...) + pick(g, "", "", "|"+pick(g, hostile...))
		} else {
			into[pick(g, "minLength", "maxLength")] = g.Intn(4)
		}
	case "integer", "number":
		keyword := pick(g, "Minimum", "Maximum")
		into[strings.ToLower(keyword)], into["exclusive"+keyword] = pick[any](g, 0, 0, 1, 3, -1, 10, 1.5, 1<<32-1), g.oneIn(3)
		if g.oneIn(4) {
			into["multipleOf"] = 2
		}
	case "array":
		into[pick(g, "minItems", "maxItems")] = g.Intn(3)
	case "map", "":
		into[pick(g, "minProperties", "maxProperties")] = g.Intn(3)
	}
}

func (g generator) enumerate(into, s object) {
	var members []any
	for range 1 + g.Intn(4) {
		value := g.value(s)
		// The server would also take 1.5 for the member 1, an accident that no target copies.
		if whole, ok := value.(int); ok && (s["type"] == "number" || s["type"] == nil && s[intOrString] == nil) {
			value = float64(whole) + 0.25
		}
		if !slices.ContainsFunc(members, func(other any) bool { return reflect.DeepEqual(value, other) }) {
			members = append(members, value)
		}
	}
	into["enum"] = members
}

func (g generator) combine(into, s object, depth int) {
	keyword := pick(g, "oneOf", "anyOf", "allOf", "not")
	if keyword == "not" {
		into[keyword] = g.branch(s, depth)
	} else if into[keyword] == nil {
		into[keyword] = []any{g.branch(s, depth), g.branch(s, depth), g.branch(s, depth)}[g.Intn(3):]
	}
}

// branch makes a schema that only tests a value of s.
func (g generator) branch(s object, depth int) object {
	b, properties := object{}, member(s, "properties")
	switch {
	case depth > 0 && g.oneIn(6):
		g.combine(b, s, depth-1)
	case properties != nil && g.oneIn(2):
		b["required"] = []string{pick(g, keys(properties)...)}
	case properties != nil && !g.oneIn(5):
		name := pick(g, keys(properties)...)
		b["properties"] = object{name: g.branch(member(properties, name), depth)}
	case s["items"] != nil && g.oneIn(2):
		b["items"] = g.branch(member(s, "items"), depth)
	case g.oneIn(3):
		g.enumerate(b, s)
	default:
		g.limit(b, s)
	}
	return b
}

func (g generator) validate(s object) {
	rule := object{"rule": g.condition("self", s)}
	switch g.Intn(4) {
	case 0, 1:
		rule["message"] = "no " + g.text() + pick(g, hostile...)
	case 2:
		rule["messageExpression"] = fmt.Sprintf("'no ' + %+q", pick(g, hostile...))
	}
	if properties := member(s, "properties"); properties != nil && g.oneIn(3) {
		rule["fieldPath"] = "['" + pick(g, keys(properties)...) + "']"
	}
	if g.oneIn(10) {
		rule["rule"], rule["optionalOldSelf"] = fmt.Sprint("oldSelf.hasValue() || (", rule["rule"], ")"), true
	}
	s["x-kubernetes-validations"] = []any{rule}
}

// condition makes a CEL test of the value at path, whose schema is s.
func (g generator) condition(path string, s object) string {
	variable := fmt.Sprint("v", len(path))
	switch properties := member(s, "properties"); {
	case properties != nil:
		field := func() (string, object) {
			name := pick(g, keys(properties)...)
			escaped, _ := cel.Escape(name)
			return path + "." + escaped, member(properties, name)
		}
		a, schema := field()
		b, _ := field()
		test := g.condition(a, schema)
		return pick(g, test, "!has("+a+") || ("+test+")", "!has("+a+") || ("+test+")", "has("+a+") ? ("+test+") : has("+b+")",
			"("+test+") || !has("+b+")", "has("+a+") == has("+b+")", "!has("+a+") || !has("+b+") || "+a+" == "+b)
	case s["items"] != nil && g.oneIn(2):
		return fmt.Sprintf("%s.%s(%s, %s)", path, pick(g, "all", "exists", "exists_one"), variable, g.condition(variable, member(s, "items")))
	case typeOf(s) == "map" && g.oneIn(2):
		return fmt.Sprintf("%s.all(%s, %s)", path, variable, g.condition(path+"["+variable+"]", member(s, "additionalProperties")))
	}
	choices := rules[pick(g, typeOf(s), typeOf(s), typeOf(s), typeOf(s), "")]
	return strings.ReplaceAll(pick(g, choices...), "@", path)
}
