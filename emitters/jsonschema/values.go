package jsonschema

import (
	"maps"
	"slices"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
)

// value gives the schema of a field, an item or a definition, with its description.
func (c *converter) value(s *model.Schema, takesNull bool) *node {
	n := c.annotations(s)
	var body *node
	switch t := c.definedType(s); {
	case t != nil:
		body = c.reference(t, takesNull)
	default:
		body = c.keywords(s.Resolved(), takesNull)
	}
	n.members = append(n.members, body.members...)
	return n
}

// definedType gives the definition that a schema refers to, directly or through other names, or nil.
func (c *converter) definedType(s *model.Schema) *model.Type {
	for ; s.Ref != nil; s = s.Ref.Schema {
		if c.defined[s.Ref] {
			return s.Ref
		}
	}
	return nil
}

// item gives the schema of a list's item, where a null stays unless a default replaces it.
func (c *converter) item(s *model.Schema) *node {
	return c.value(s, s.AcceptsNull() || replacesNull(s))
}

// member gives the schema of an object's member, where the server drops a null.
func (c *converter) member(s *model.Schema, required bool) *node {
	if s.DropsNull() {
		return c.value(s, !required || replacesNull(s))
	}
	return c.value(s, s.AcceptsNull())
}

func replacesNull(s *model.Schema) bool { return s.DropsNull() && s.Default != nil }

func isFilledIn(s *model.Schema) bool {
	return s != nil && s.Default != nil && s.Dialect == model.Kubernetes
}

func isNull() *node { return object("type", literal(`"null"`)) }

// notNull refuses null among the values of a schema.
func notNull(s *model.Schema) *node {
	if types := typesOf(s); types != nil {
		return object("type", typeKeyword(types))
	}
	return object("not", isNull())
}

// unlessNull applies a schema to every value but null.
func unlessNull(n *node) *node { return object("if", isNull(), "else", n) }

func typesOf(s *model.Schema) []model.JSONType {
	switch {
	case s.IntOrString:
		return []model.JSONType{model.Integer, model.String}
	case s.Type != model.AnyType:
		return []model.JSONType{s.Type}
	}
	return nil
}

func typeKeyword(types []model.JSONType) literal {
	text := `"` + types[0] + `"`
	for _, t := range types[1:] {
		text += `, "` + t + `"`
	}
	if len(types) > 1 {
		text = "[" + text + "]"
	}
	return literal(text)
}

// keywords converts a schema that is no reference.
func (c *converter) keywords(s *model.Schema, takesNull bool) *node {
	if s.Never && takesNull {
		return isNull()
	} else if s.Never {
		return object("not", &node{})
	}
	n, types := &node{}, typesOf(s)
	if takesNull && types != nil {
		types = append(types, "null")
	}
	if types != nil {
		n.add("type", typeKeyword(types))
	}
	c.addEnum(n, s, takesNull)
	c.addScalarLimits(n, s)
	c.addListKeywords(n, s)
	c.addObjectKeywords(n, s)

	tests, testsTakeNull := c.combinators(s)
	for _, rule := range c.ruleTests(s) {
		tests, testsTakeNull = tests.require(c.enforce(rule, s)), unknown
	}
	if takesNull && testsTakeNull != yes {
		tests = unlessNull(tests)
	}
	if !takesNull && testsTakeNull != no && types == nil && !n.has("enum") && !n.has("const") {
		n.require(notNull(s))
	}
	if s.UnevaluatedProperties != nil || s.UnevaluatedItems != nil {
		c.needs2020 = true
	}
	return n.require(tests)
}

func (c *converter) addEnum(n *node, s *model.Schema, takesNull bool) {
	switch {
	case len(s.Enum) == 0:
	case s.Dialect == model.Kubernetes && slices.ContainsFunc(s.Enum, holdsObject):
		c.omit(wholeValues, s.Pos) // the members are compared after nulls are dropped and defaults filled in
	case takesNull:
		n.set("enum", append(slices.Clip(s.Enum), nil))
	case len(s.Enum) == 1:
		n.set("const", s.Enum[0])
	default:
		n.set("enum", s.Enum)
	}
}

func holdsObject(value any) bool {
	items, _ := value.([]any)
	return jsonvalue.TypeOf(value) == model.Object || slices.ContainsFunc(items, holdsObject)
}

func setCount(n *node, keyword string, count *int64) {
	if count != nil {
		n.set(keyword, *count)
	}
}

func (c *converter) addListKeywords(n *node, s *model.Schema) {
	setCount(n, "minItems", s.MinItems)
	setCount(n, "maxItems", s.MaxItems)
	isKeyed := s.Dialect == model.Kubernetes && (s.ListType == model.SetList || s.ListType == model.MapList)
	if s.UniqueItems || isKeyed {
		n.add("uniqueItems", literal("true"))
	}
	if isKeyed && s.ListType == model.MapList {
		c.omit(listKeys, s.Pos)
	}
	if len(s.PrefixItems) > 0 {
		n.add("prefixItems", c.values(s.PrefixItems))
	}
	if s.Items != nil {
		n.add("items", c.item(s.Items))
	}
	if s.Contains != nil {
		n.add("contains", c.item(s.Contains))
		setCount(n, "minContains", s.MinContains)
		setCount(n, "maxContains", s.MaxContains)
	}
	if s.UnevaluatedItems != nil {
		n.add("unevaluatedItems", c.item(s.UnevaluatedItems))
	}
	c.needs2020 = c.needs2020 || len(s.PrefixItems) > 0 || s.MinContains != nil || s.MaxContains != nil
}

func (c *converter) values(schemas []*model.Schema) []*node {
	nodes := make([]*node, len(schemas))
	for i, s := range schemas {
		nodes[i] = c.value(s, s.AcceptsNull())
	}
	return nodes
}

func (c *converter) addObjectKeywords(n *node, s *model.Schema) {
	if s.Type != model.Object && s.Type != model.AnyType || s.IntOrString {
		return
	}
	if required := slices.DeleteFunc(slices.Clone(s.Required), func(name string) bool { return isFilledIn(s.Property(name)) }); len(required) > 0 {
		n.set("required", required)
	}
	c.addKeyCounts(n, s)
	patterns, understood := c.patternProperties(s)
	prunes := s.UnknownFields() == model.Prune && s.Variants() == nil && len(s.Enum) == 0
	switch {
	case !understood:
	case s.AdditionalProperties != nil:
		n.add("additionalProperties", c.member(s.AdditionalProperties, false))
	case s.Closed || prunes && !c.AllowUnknownFields:
		n.add("additionalProperties", literal("false"))
	}
	if !patterns.isEmpty() {
		n.add("patternProperties", patterns)
	}
	if s.PropertyNames != nil {
		n.add("propertyNames", c.item(s.PropertyNames))
	}
	if s.UnevaluatedProperties != nil {
		n.add("unevaluatedProperties", c.item(s.UnevaluatedProperties))
	}
	c.addDependencies(n, s)
	if len(s.Properties) > 0 {
		properties := &node{members: make([]member, 0, len(s.Properties))}
		for _, p := range s.Properties {
			properties.add(p.Name, c.member(p.Schema, s.Requires(p.Name)))
		}
		n.add("properties", properties)
	}
	if s.EmbeddedResource && s.Dialect == model.Kubernetes {
		c.addEmbeddedLimits(n, s)
	}
}

// patternProperties also reports whether every pattern could be written. If not, the other keys are unknown.
func (c *converter) patternProperties(s *model.Schema) (patterns *node, understood bool) {
	patterns, understood = &node{}, true
	for _, p := range s.PatternProperties {
		source, ok := c.pattern(p.Name, s)
		if understood = understood && ok; ok && patterns.has(source) {
			patterns.child(source).require(c.member(p.Schema, false))
		} else if ok {
			patterns.add(source, c.member(p.Schema, false))
		}
	}
	return patterns, understood
}

func (c *converter) addDependencies(n *node, s *model.Schema) {
	required, schemas := &node{}, &node{}
	for _, name := range slices.Sorted(maps.Keys(s.DependentRequired)) {
		required.set(name, append([]string{}, s.DependentRequired[name]...))
	}
	for _, p := range s.DependentSchemas {
		schemas.add(p.Name, c.item(p.Schema))
	}
	for _, m := range []member{{"dependentRequired", required}, {"dependentSchemas", schemas}} {
		if !m.value.(*node).isEmpty() {
			n.members, c.needs2020 = append(n.members, m), true
		}
	}
}

// addKeyCounts allows for what the server counts: it adds the defaults, and takes away nulls and unknown fields.
func (c *converter) addKeyCounts(n *node, s *model.Schema) {
	if s.Dialect != model.Kubernetes {
		setCount(n, "minProperties", s.MinProperties)
		setCount(n, "maxProperties", s.MaxProperties)
		return
	}
	var defaults int64
	for _, p := range s.Properties {
		if isFilledIn(p.Schema) {
			defaults++
		}
	}
	if s.MinProperties != nil && *s.MinProperties > defaults {
		n.set("minProperties", *s.MinProperties-defaults)
		if s.UnknownFields() == model.Prune && !anyMemberKeepsNull(s) {
			n.require(object("not", object("type", literal(`"object"`), "additionalProperties", isNull())))
		}
	}
	if s.MaxProperties != nil {
		allCount := object("additionalProperties", object("not", isNull()))
		if c.AllowUnknownFields && s.Form() == model.StructForm {
			allCount.set("propertyNames", declaredNames(s))
		}
		n.require(object("if", allCount, "then", object("maxProperties", *s.MaxProperties)))
	}
}

func declaredNames(s *model.Schema) *node {
	if len(s.Properties) == 0 {
		return object("not", &node{})
	}
	names := make([]string, len(s.Properties))
	for i, p := range s.Properties {
		names[i] = p.Name
	}
	return object("enum", names)
}

func anyMemberKeepsNull(s *model.Schema) bool {
	keeps := func(member *model.Schema) bool {
		return member != nil && (!member.DropsNull() || member.Default != nil)
	}
	return keeps(s.AdditionalProperties) || slices.ContainsFunc(s.Properties, func(p model.Property) bool { return keeps(p.Schema) })
}
