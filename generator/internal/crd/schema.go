package crd

import (
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/memo"
	"github.com/crdbind/crdbind/internal/words"
)

// keywords lists what a CRD's schema may hold, for suggestions.
var keywords = strings.Fields(`type format title description default example nullable enum minimum maximum exclusiveMinimum
	exclusiveMaximum multipleOf minLength maxLength pattern items minItems maxItems uniqueItems properties required
	additionalProperties minProperties maxProperties allOf anyOf oneOf not externalDocs x-kubernetes-int-or-string
	x-kubernetes-preserve-unknown-fields x-kubernetes-embedded-resource x-kubernetes-list-type x-kubernetes-list-map-keys
	x-kubernetes-map-type x-kubernetes-validations`)

var jsonTypes = []string{"array", "boolean", "integer", "number", "object", "string"}

// child reads the schema one step further in.
func (r *reader) child(step string, n document.Node) *model.Schema {
	r.steps = append(r.steps, step)
	s := r.schema(n)
	r.steps = r.steps[:len(r.steps)-1]
	return s
}

func (r *reader) schema(n document.Node) *model.Schema {
	s := r.schemas.New()
	s.Pos = n.Pos()
	if len(r.steps) > model.MaxDepth {
		steps := r.steps
		r.steps = steps[:1]
		r.fail(n, "limit", "the schema is nested deeper than the limit of %d levels; flatten it", model.MaxDepth)
		r.steps = steps
		return s
	}
	r.expect(n.IsObject(), n, "a schema")
	for keyword, value := range n.Entries() {
		if !value.IsNull() && !r.valueKeyword(s, keyword, value) && !r.structureKeyword(s, keyword, value) {
			r.otherKeyword(s, keyword, value)
		}
	}
	if s.Type == model.String && (s.Enum != nil || s.Default != nil) {
		r.checkStrings(n)
	}
	settle(s)
	return s
}

// checkStrings finds the values of a string field that YAML read as something else, as it does on, off and 1.10.
func (r *reader) checkStrings(n document.Node) {
	for _, value := range append(n.Get("enum").Items(), n.Get("default")) {
		if _, isText := value.Text(); !isText && !value.IsNull() {
			r.warn(value, "yaml-value", "this value of a string field is %s, so it can never be valid; put it in quotes", value.Describe())
		}
	}
}

func (r *reader) valueKeyword(s *model.Schema, keyword string, n document.Node) bool {
	switch keyword {
	case "description":
		s.Description = r.description(n)
	case "type":
		s.Type = model.JSONType(r.choice(n, jsonTypes))
	case "format":
		s.Format = r.text(n)
	case "title":
		s.Title = r.text(n)
	case "default":
		s.Default = n.Value()
	case "example":
		s.Examples = []any{n.Value()}
	case "nullable":
		s.Nullable = r.flag(n)
	case "enum":
		r.enum(s, n)
	case "minimum":
		s.Minimum = r.number(n)
	case "maximum":
		s.Maximum = r.number(n)
	case "exclusiveMinimum":
		s.ExclusiveMinimum = r.flag(n)
	case "exclusiveMaximum":
		s.ExclusiveMaximum = r.flag(n)
	case "multipleOf":
		s.MultipleOf = r.number(n)
	case "minLength":
		s.MinLength = r.count(n)
	case "maxLength":
		s.MaxLength = r.count(n)
	case "pattern":
		s.Pattern = r.pattern(n)
	case "minItems":
		s.MinItems = r.count(n)
	case "maxItems":
		s.MaxItems = r.count(n)
	case "uniqueItems":
		s.UniqueItems = r.flag(n)
	case "minProperties":
		s.MinProperties = r.count(n)
	case "maxProperties":
		s.MaxProperties = r.count(n)
	case "required":
		s.Required = r.strings(n)
		slices.Sort(s.Required)
		s.Required = slices.Compact(s.Required)
	case "x-kubernetes-validations":
		s.Rules = r.rules(n)
	default:
		return false
	}
	return true
}

func (r *reader) structureKeyword(s *model.Schema, keyword string, n document.Node) bool {
	switch keyword {
	case "properties":
		s.Properties = r.properties(n)
	case "items":
		s.Items = r.child("[]", n)
	case "additionalProperties":
		if n.IsObject() {
			s.AdditionalProperties = r.child("*", n)
		} else if r.flag(n) {
			// Any key and any null is kept, but the objects inside the values are still pruned.
			s.AdditionalProperties = &model.Schema{Pos: n.Pos(), Nullable: true}
		} else {
			s.Closed = true
		}
	case "allOf":
		s.AllOf = r.branches(n)
	case "anyOf":
		s.AnyOf = r.branches(n)
	case "oneOf":
		s.OneOf = r.branches(n)
	case "not":
		s.Not = r.child("", n)
	case "x-kubernetes-int-or-string":
		s.IntOrString = r.flag(n)
	case "x-kubernetes-preserve-unknown-fields":
		s.PreserveUnknownFields = r.flag(n)
	case "x-kubernetes-embedded-resource":
		s.EmbeddedResource = r.flag(n)
	case "x-kubernetes-list-type":
		s.ListType = model.ListType(r.choice(n, []string{"atomic", "map", "set"}))
	case "x-kubernetes-list-map-keys":
		s.ListMapKeys = r.strings(n)
	case "x-kubernetes-map-type":
		s.MapType = r.choice(n, []string{"atomic", "granular"})
	default:
		return false
	}
	return true
}

func (r *reader) otherKeyword(s *model.Schema, keyword string, n document.Node) {
	if s.Extra == nil {
		s.Extra = map[string]any{}
	}
	s.Extra[keyword] = n.Value()
	nearest, misspelt := words.Nearest(keyword, keywords)
	switch {
	case keyword == "$ref":
		r.fail(n, "invalid-crd", "a CRD cannot use $ref, and the API server would refuse it; write the schema out, or use a YAML anchor")
	case keyword == "externalDocs":
	case misspelt:
		r.warn(n, "unknown-keyword", "%q is no keyword of a CRD, and has no effect; did you mean %q?", keyword, nearest)
	case !strings.HasPrefix(keyword, "x-"):
		r.warn(n, "unknown-keyword", "%q is no keyword of a CRD, and has no effect; remove it", keyword)
	}
}

func (r *reader) choice(n document.Node, choices []string) string {
	text := r.text(n)
	if i := slices.Index(choices, text); i >= 0 {
		return choices[i]
	}
	if text != "" {
		r.fail(n, "invalid-crd", "%s cannot be %q; %s", n.Label(), text, words.Suggest(text, choices))
	}
	return ""
}

func (r *reader) enum(s *model.Schema, n document.Node) {
	members := r.list(n)
	seen := map[any]bool{}
	for _, member := range members {
		value := member.Value()
		if !member.IsList() && !member.IsObject() {
			if value == nil || seen[value] {
				continue
			}
			seen[value] = true
		}
		s.Enum = append(s.Enum, value)
	}
	s.Never = len(members) > 0 && len(s.Enum) == 0
}

// checkPattern spares the parser the patterns that recur, as that of a quantity does thousands of times.
var checkPattern = memo.Of(func(pattern string) error {
	_, err := syntax.Parse(pattern, syntax.Perl)
	return err
})

func (r *reader) pattern(n document.Node) string {
	pattern := r.description(n)
	if err := checkPattern(pattern); err != nil {
		r.fail(n, "invalid-crd", "%v; a CRD's patterns use Go's syntax, and the API server would refuse this one", err)
		return ""
	}
	return pattern
}

func (r *reader) properties(n document.Node) []model.Property {
	r.expect(n.IsObject(), n, "an object")
	properties := make([]model.Property, 0, n.Len())
	for name, value := range n.Entries() {
		if written := value.WrittenKey(); written != name {
			r.warn(value, "yaml-key", "kubectl reads the unquoted key %s as %q, and so does crdbind; put it in quotes", written, name)
		}
		properties = append(properties, model.Property{Name: name, Schema: r.child(name, value)})
	}
	sortProperties(properties)
	return properties
}

func sortProperties(properties []model.Property) {
	slices.SortFunc(properties, func(a, b model.Property) int { return strings.Compare(a.Name, b.Name) })
}

func (r *reader) branches(n document.Node) []*model.Schema {
	var branches []*model.Schema
	for _, item := range r.list(n) {
		branches = append(branches, r.child("", item))
	}
	return branches
}

func (r *reader) rules(n document.Node) []model.Rule {
	var rules []model.Rule
	for _, item := range r.list(n) {
		rule := model.Rule{
			Rule:              r.text(item.Get("rule")),
			Message:           r.text(item.Get("message")),
			MessageExpression: r.text(item.Get("messageExpression")),
			Reason:            r.text(item.Get("reason")),
			FieldPath:         r.text(item.Get("fieldPath")),
			OptionalOldSelf:   r.flag(item.Get("optionalOldSelf")),
			Pos:               item.Pos(),
		}
		if strings.TrimSpace(rule.Rule) == "" {
			r.fail(item, "invalid-crd", "this entry of x-kubernetes-validations has no rule; add one, or remove the entry")
		}
		rules = append(rules, rule)
	}
	return rules
}
