package zod

import (
	"slices"
	"strconv"

	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/quantity"
)

// schema gives the Zod schema of s, which is at path, taking null or not.
func (p *printer) schema(s *model.Schema, path string, null bool) string {
	switch {
	case s.Ref != nil:
		return p.reference(s.Ref, null)
	case s.Never && null:
		return p.z("null")
	case typescript.IsTypelessStruct(s):
		return p.refined(p.object(s, path, nil, null), s, path, nil)
	case null:
		return p.nonNull(s, path) + ".nullable()"
	}
	return p.nonNull(s, path)
}

func (p *printer) reference(t *model.Type, null bool) string {
	name := p.schemaName(t)
	switch {
	case null == typescript.TakesNull(t.Schema):
		return name
	case typescript.IsTypelessStruct(t.Schema):
		return p.k("typeless", name, "{ nullable: "+strconv.FormatBool(null)+" }")
	case null:
		return name + ".nullable()"
	case t.Schema.Resolved().Never:
		return p.z("never")
	case name != p.namesOf(t).schema:
		return p.k("lazy", thunk(p.k("notNull", p.namesOf(t).schema)))
	}
	return p.k("notNull", name)
}

func (p *printer) nonNull(s *model.Schema, path string) string {
	if s.Never {
		return p.z("never")
	}
	if typescript.IsStruct(s) {
		return p.refined(p.object(s, path, nil, false), s, path, nil)
	}
	// What the core enforces is struck from rest, and checks see to all that remains.
	rest := *s
	expression := p.core(&rest, path)
	return p.checked(expression, p.checks(&rest, s, path)...)
}

func (p *printer) checked(expression string, checks ...string) string {
	if len(checks) == 0 {
		return expression
	}
	return p.k("checked", append([]string{expression}, checks...)...)
}

// core gives the schema that has the type of s, and removes from s the keywords which that enforces.
func (p *printer) core(s *model.Schema, path string) string {
	if typescript.IsLiterals(s) {
		return p.literals(s)
	}
	switch s.Form() {
	case model.IntOrStringForm:
		return p.k("intOrString")
	case model.ScalarForm:
		return p.scalar(s, path)
	case model.ListForm:
		return p.list(s, path)
	case model.TupleForm:
		return p.tuple(s, path)
	case model.MapForm:
		return p.record(s, path)
	case model.UnionForm:
		return p.union(s, path)
	}
	return p.anyValue(s, path)
}

func (p *printer) literals(s *model.Schema) string {
	members := typescript.Members(s)
	s.Enum = nil
	values := mapped(members, typescript.Value)
	allStrings := true
	for _, member := range members {
		_, isString := member.(string)
		allStrings = allStrings && isString
	}
	switch {
	case len(values) == 0:
		return p.z("never")
	case len(values) == 1:
		return p.z("literal", values[0])
	case len(values) == 2 && slices.Contains(values, "true") && slices.Contains(values, "false"):
		return p.z("boolean") // its type says so
	case allStrings:
		return p.z("enum", array(values))
	case p.options.Major == 4:
		return p.z("literal", array(values))
	}
	return p.z("union", array(mapped(values, func(value string) string { return p.z("literal", value) })))
}

func (p *printer) scalar(s *model.Schema, path string) string {
	if s.Type == model.Boolean {
		return p.z("boolean")
	}
	if s.Type != model.String {
		return p.number(s)
	}
	expression := p.z("string")
	// Zod's lengths count code points only in its latest releases, but every release can tell an empty string.
	if s.MinLength != nil && *s.MinLength == 1 {
		expression, s.MinLength = expression+".min(1)", nil
	}
	// A check can say in words what the pattern of a quantity means.
	if quantity.IsPattern(s.Pattern) {
		return expression
	}
	if literal := p.pattern(s, s.Pattern, path); literal != "" {
		expression += ".regex(" + literal + ")"
	}
	s.Pattern = ""
	return expression
}

func (p *printer) list(s *model.Schema, path string) string {
	expression := p.k("array", p.item(s, s.Items, path))
	if s.MinItems != nil && *s.MinItems > 0 {
		expression += ".min(" + count(s.MinItems) + ")"
	}
	if s.MaxItems != nil {
		expression += ".max(" + count(s.MaxItems) + ")"
	}
	s.Items, s.MinItems, s.MaxItems = nil, nil, nil
	return expression
}

func (p *printer) tuple(s *model.Schema, path string) string {
	prefix := array(mapped(s.PrefixItems, func(item *model.Schema) string { return p.item(s, item, path) }))
	var expression string
	switch {
	case !typescript.HasWholePrefix(s):
		expression = p.k("partialTuple", prefix, p.item(s, s.Items, path))
	case typescript.IsImpossible(s.Items):
		expression = p.z("tuple", prefix)
	default:
		expression = p.z("tuple", prefix) + call(".rest", p.item(s, s.Items, path))
	}
	if s.MinItems != nil && *s.MinItems == int64(len(s.PrefixItems)) {
		s.MinItems = nil
	}
	s.PrefixItems, s.Items = nil, nil
	return expression
}

// item gives the schema of an item of list, which item describes unless it is nil.
func (p *printer) item(list, item *model.Schema, path string) string {
	switch {
	case item == nil && list.UnknownFields() == model.Prune:
		return p.emptied() + ".nullable()"
	case item == nil:
		return p.z("unknown")
	}
	path = model.JoinPath(path, "[]")
	if typescript.HasDefault(item) && item.DropsNull() {
		return p.defaultForNull(item, path)
	}
	return p.schema(item, path, item.AcceptsNull())
}

// anyValue gives the core of a schema without a type.
func (p *printer) anyValue(s *model.Schema, path string) string {
	if s.Dialect != model.Kubernetes {
		return p.k("anyValue")
	}
	if len(s.Properties) == 0 && s.AdditionalProperties == nil && s.Items == nil {
		if s.UnknownFields() == model.Prune {
			return p.emptied()
		}
		return p.k("anyValue")
	}
	// The server still prunes and fills in defaults by these keywords.
	expression := p.k("objectOrList", p.object(s, path, nil, false), p.k("array", p.item(s, s.Items, path)))
	strikeFields(s)
	s.Items = nil
	return expression
}

// emptied gives the schema of a value in which the server knows no field.
func (p *printer) emptied() string {
	if p.options.Strict {
		return p.k("strictValue")
	}
	return p.k("prunedValue")
}

func count(n *int64) string { return strconv.FormatInt(*n, 10) }
