package diff_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

const (
	rulesKey    = "x-kubernetes-validations"
	preserveKey = "x-kubernetes-preserve-unknown-fields"
	listTypeKey = "x-kubernetes-list-type"
)

// An edit changes one node of a schema, and reports whether it applied there.
type edit struct {
	name string
	// widens marks an edit after which every object that was valid is stored as before, new defaults aside.
	widens bool
	apply  func(s object, r *rand.Rand) bool
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func list(v any) []any {
	items, _ := v.([]any)
	return items
}

func properties(s object) object {
	all, _ := s["properties"].(object)
	return all
}

// someField names a property that a rule can name as it is, or "".
func someField(s object, r *rand.Rand) string {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(properties(s))), func(name string) bool {
		return strings.ContainsAny(name, "-./_ ") || name == "apiVersion" || name == "kind" || name == "metadata"
	})
	if len(names) == 0 {
		return ""
	}
	return pick(r, names...)
}

// set gives the edit that sets a keyword on a node of one of some types.
func set(keyword, types string, values ...any) edit {
	return edit{"set " + keyword, false, func(s object, r *rand.Rand) bool {
		if kind, _ := s["type"].(string); !slices.Contains(strings.Fields(types), kind) && (s["x-kubernetes-int-or-string"] == nil || !strings.Contains(types, "string")) {
			return false
		}
		s[keyword] = pick(r, values...)
		return true
	}}
}

func drop(keyword string, widens bool) edit {
	return edit{"drop " + keyword, widens, func(s object, _ *rand.Rand) bool {
		_, had := s[keyword]
		delete(s, keyword)
		return had
	}}
}

func shift(keyword string, by int64, widens bool) edit {
	return edit{fmt.Sprintf("shift %s by %d", keyword, by), widens, func(s object, _ *rand.Rand) bool {
		n, had := s[keyword].(int64)
		s[keyword] = n + by
		return had && n+by >= 0 && n < 1<<30
	}}
}

// onFields gives an edit of an object that is told two of its properties.
func onFields(name string, widens bool, apply func(s object, a, b string, r *rand.Rand)) edit {
	return edit{name, widens, func(s object, r *rand.Rand) bool {
		a, b := someField(s, r), someField(s, r)
		if a == "" || widens && s[preserveKey] != nil {
			return false
		}
		apply(s, a, b, r)
		return true
	}}
}

// onMember gives an edit of one member of a list-valued keyword. A nil result removes the member.
func onMember(name, keyword string, widens bool, apply func(member any, r *rand.Rand) any) edit {
	return edit{name, widens, func(s object, r *rand.Rand) bool {
		members := list(s[keyword])
		if len(members) == 0 {
			return false
		}
		i := r.IntN(len(members))
		if members[i] = apply(members[i], r); members[i] == nil {
			s[keyword] = slices.Delete(members, i, i+1)
		}
		return true
	}}
}

func remove(any, *rand.Rand) any { return nil }

func rewrite(name string, widens bool, change func(rule string, r *rand.Rand) string) edit {
	return onMember(name, rulesKey, widens, func(member any, r *rand.Rand) any {
		rule := member.(object)
		rule["rule"] = change(rule["rule"].(string), r)
		return rule
	})
}

func addRule(s object, rule string) { s[rulesKey] = append(list(s[rulesKey]), object{"rule": rule}) }

func rule(kind string, rules ...string) edit {
	return edit{"add a rule to " + kind, false, func(s object, r *rand.Rand) bool {
		addRule(s, pick(r, rules...))
		return s["type"] == kind
	}}
}

func requires(names ...any) object { return object{"required": names} }

var edits = []edit{
	set("minimum", "integer number", int64(0), int64(2), int64(100), 0.5),
	set("maximum", "integer number", int64(0), int64(5), int64(70000), 2.5),
	set("exclusiveMinimum", "integer number", true),
	set("exclusiveMaximum", "integer number", true),
	set("multipleOf", "integer number", int64(2), int64(4), int64(6), 0.5),
	set("format", "integer", "int32", "int64"),
	set("format", "string", "date-time", "uri", "duration", "byte", "ipv4", "hostname", "uuid", "password", "k8s-short-name"),
	set("minLength", "string", int64(1), int64(3), int64(20)),
	set("maxLength", "string", int64(1), int64(8), int64(63), int64(300)),
	set("pattern", "string", "^[a-z]+$", "^[a-z0-9-]*$", `\d`, "^.{2,}$", `^\S+$`, "(?i)^[a-z]", `^[^/]*$`),
	set("enum", "string", []any{"a", "web"}, []any{"a", "b-2", "30s", ""}),
	set("enum", "integer boolean", []any{int64(0), int64(1)}, []any{true}),
	set("minItems", "array", int64(1), int64(2)),
	set("maxItems", "array", int64(0), int64(1), int64(3), int64(40)),
	set("minProperties", "object", int64(1), int64(2)),
	set("maxProperties", "object", int64(1), int64(2), int64(4)),
	set(listTypeKey, "array", "set", "atomic"),
	set("nullable", "string integer number boolean array object", true),
	set("type", "string integer number boolean", "string", "integer", "number", "boolean"),
	set("default", "string", "a", "web", ""),
	set("default", "integer boolean object", int64(1), true, object{}),
	set("x-kubernetes-embedded-resource", "object", true),
	set("anyOf", "string", []any{object{"maxLength": int64(2)}, object{"pattern": "^w"}}, []any{object{"format": "ipv4"}, object{"format": "ipv6"}}),
	set("oneOf", "integer", []any{object{"maximum": int64(2)}, object{"minimum": int64(3)}}, []any{object{"maximum": int64(3)}, object{"minimum": int64(3)}}),
	set("not", "string", object{"enum": []any{"web"}}, object{"pattern": "-"}),
	shift("maximum", -1, false), shift("minimum", 1, false), shift("maxLength", -1, false), shift("minLength", 1, false),
	shift("maxItems", -1, false), shift("minItems", 1, false), shift("maxProperties", -1, false),
	drop("nullable", false), drop("default", false), drop(preserveKey, false), drop("additionalProperties", false),
	drop("format", false), drop(listTypeKey, false), drop("x-kubernetes-embedded-resource", false),
	onMember("drop an enum value", "enum", false, remove),
	onMember("drop an anyOf branch", "anyOf", false, remove),
	onMember("drop a oneOf branch", "oneOf", false, remove),
	onMember("empty a oneOf branch", "oneOf", false, func(any, *rand.Rand) any { return object{} }),
	onFields("drop a field", false, func(s object, a, _ string, _ *rand.Rand) { delete(properties(s), a) }),
	onFields("require a field", false, func(s object, a, _ string, _ *rand.Rand) { s["required"] = append(list(s["required"]), a) }),
	onFields("add a field with a default", false, func(s object, _, _ string, _ *rand.Rand) {
		properties(s)["filled"] = object{"type": "integer", "default": int64(1)}
	}),
	onFields("add a combinator", false, func(s object, a, b string, r *rand.Rand) {
		keyword := pick(r, "anyOf", "oneOf", "allOf")
		s[keyword] = append(list(s[keyword]), requires(a), pick(r, requires(b), object{"not": requires(b)}, object{"not": requires(a)}))
	}),
	onFields("forbid two fields", false, func(s object, a, b string, _ *rand.Rand) { s["not"] = requires(a, b) }),
	onFields("add a rule to object", false, func(s object, a, b string, r *rand.Rand) {
		addRule(s, strings.NewReplacer("$a", "self."+a, "$b", "self."+b).Replace(pick(r,
			"has($a)", "has($a) || has($b)", "has($a) != has($b)", "!has($a) || has($b)", "!(has($a) && has($b))", "$a == $a",
			"[has($a), has($b)].filter(x, x).size() <= 1", "has($a) ? size($a) > 0 : true", "!has($a) || $a != 'web'", "!has($a) || $a < 3")))
	}),
	{"key a list", false, func(s object, r *rand.Rand) bool {
		items, _ := s["items"].(object)
		s[listTypeKey], s["x-kubernetes-list-map-keys"] = "map", []any{someField(items, r)}
		return items != nil
	}},
	rule("string", "self != ''", "self.size() <= 63", "self.size() <= 2", "self.startsWith('a')", "self.matches('^[a-z]+$')", "self in ['a', 'web']",
		"self == self.lowerAscii()", "isURL(self)", "!isIP(self)", "duration(self) >= duration('1m')", "!format.dns1123Label().validate(self).hasValue()",
		"isQuantity(self) && quantity(self).isLessThan(quantity('1Gi'))"),
	rule("integer", "self >= 0", "self > 1", "self <= 5", "self < 70000", "self % 2 == 0", "self != 3"),
	rule("array", "self.size() <= 2", "size(self) > 0", "self.all(x, self.exists_one(y, x == y))", "self.all(x, x != '')", "self.isSorted()"),
	{"add a transition rule", false, func(s object, r *rand.Rand) bool {
		addRule(s, pick(r, "self == oldSelf", "self == oldSelf", "self >= oldSelf", "size(self) >= size(oldSelf)", "oldSelf == '' || self == oldSelf"))
		return true
	}},
	onFields("add a transition rule to object", false, func(s object, a, _ string, r *rand.Rand) {
		addRule(s, strings.ReplaceAll(pick(r, "!has(oldSelf.$) || has(self.$)", "has(self.$) == has(oldSelf.$)", "self.?$ == oldSelf.?$"), "$", a))
	}),
	onFields("add an ill-typed rule", false, func(s object, a, _ string, _ *rand.Rand) { addRule(s, "self."+a+" + 1") }),
	rewrite("alter a rule", false, func(rule string, r *rand.Rand) string {
		swap := pick(r, [2]string{"||", "&&"}, [2]string{"&&", "||"}, [2]string{"==", "!="}, [2]string{"<=", "<"}, [2]string{"<", "<="}, [2]string{"!has", "has"}, [2]string{".all(", ".exists("})
		return strings.Replace(rule, swap[0], swap[1], 1)
	}),

	drop("enum", true), drop("pattern", true), drop("minimum", true), drop("maximum", true), drop("minLength", true), drop("maxLength", true),
	drop("minItems", true), drop("maxItems", true), drop("maxProperties", true), drop("multipleOf", true), drop("oneOf", true), drop("not", true),
	shift("maximum", 7, true), shift("minimum", -1, true), shift("maxLength", 7, true), shift("minLength", -1, true), shift("maxItems", 7, true),
	onMember("make a field optional", "required", true, remove),
	onMember("drop a rule", rulesKey, true, remove),
	rewrite("reformat a rule", true, func(rule string, _ *rand.Rand) string { return "(\n  " + rule + "\n)" }),
	rewrite("loosen a rule", true, func(rule string, _ *rand.Rand) string { return "(" + rule + ") || self != self" }),
	{"add an enum value", true, func(s object, _ *rand.Rand) bool {
		had := s["enum"] != nil
		s["enum"] = append(list(s["enum"]), "another")
		return had && s["type"] == "string"
	}},
	{"loosen a pattern", true, func(s object, r *rand.Rand) bool {
		pattern, had := s["pattern"].(string)
		s["pattern"] = pick(r, "^none$|(?:"+pattern+")", "("+strings.TrimPrefix(pattern, "^")+")")
		return had
	}},
	onFields("keep unknown fields", true, func(s object, _, _ string, _ *rand.Rand) { s[preserveKey] = true }),
	onFields("add an optional parent", true, func(s object, _, _ string, _ *rand.Rand) {
		properties(s)["added"] = object{"type": "object", "required": []any{"name"}, "properties": object{"name": object{"type": "string"}}}
	}),
	onFields("add a field and a rule for it", true, func(s object, a, _ string, r *rand.Rand) {
		properties(s)["ruled"] = object{"type": "integer"}
		addRule(s, pick(r, "!has(self.ruled) || self.ruled > 2", "!(has(self."+a+") && has(self.ruled))", "self.?ruled.orValue(1) > 0"))
	}),
}
