package openapi

import (
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
)

// Flattening copies schemas, and a dense web of references could multiply them without end.
const (
	// A schema with more than maxCopy parts is referred to, and not copied.
	maxCopy = 100
	// Once the result has maxGrowth parts for each that was written, and minBudget more, allOf is left as it stands,
	// which gives the same verdicts.
	maxGrowth = 20
	minBudget = 200_000
)

// A simplifier rewrites schemas into the plainest form that gives the same verdicts: allOf becomes one object where
// it can, branches that nothing matches go, and a choice between whole values becomes a union.
// It never changes the schemas that it is given.
type simplifier struct {
	reader *reader
	budget int
	// spent is set once the budget has run out.
	spent bool
	// terms lists the written schemas that each conjunction is made of.
	terms map[*model.Schema][]*model.Schema
	// levels and conjunctions remember results, which also makes a recursion meet the same pointer again.
	levels       map[*model.Schema]*model.Schema
	conjunctions map[[2]*model.Schema]*model.Schema
	// ends remembers where each chain of aliases leads.
	ends map[*model.Type]*model.Schema
	// builds holds the schemas that are being built, and the large ones that have been.
	builds map[*model.Schema]*build
	// depth counts the schemas that are being built, and size all that have been.
	depth, size int
}

// A build is the result for one schema. If flattening comes to the schema again, the result becomes a Type.
type build struct {
	// result is nil until it is finished.
	result  *model.Schema
	path    string
	hoisted *definition
}

func (r *reader) simplify() {
	s := simplifier{
		reader: r, budget: minBudget + maxGrowth*(len(r.inline)+len(r.definitions)),
		levels: map[*model.Schema]*model.Schema{}, conjunctions: map[[2]*model.Schema]*model.Schema{},
		terms: map[*model.Schema][]*model.Schema{}, builds: map[*model.Schema]*build{}, ends: map[*model.Type]*model.Schema{},
	}
	written := r.definitions
	results := make([]*model.Schema, len(written))
	for i, d := range written {
		results[i] = s.build(d.Schema, d.Path)
	}
	for i, d := range written {
		d.Schema = results[i]
	}
}

// build gives a tree of its own for a schema.
func (s *simplifier) build(schema *model.Schema, path string) *model.Schema {
	if earlier := s.builds[schema]; earlier != nil {
		return useOf(s.hoist(earlier), s.level(schema))
	}
	b, sizeBefore := &build{path: path}, s.size
	s.builds[schema] = b
	s.enter(schema)
	b.result = withChildren(s.level(schema), func(step string, child *model.Schema, _ bool) *model.Schema {
		return s.build(child, model.JoinPath(path, step))
	})
	if s.depth--; b.hoisted != nil {
		b.move()
	} else if s.size-sizeBefore <= maxCopy || b.result.Properties == nil && !hasTests(b.result) {
		delete(s.builds, schema)
	}
	return b.result
}

func (s *simplifier) enter(schema *model.Schema) {
	s.depth, s.size, s.budget = s.depth+1, s.size+1, s.budget-1
	if !s.spent && (s.budget < 0 || s.depth > 2*maxDepth) {
		s.spent, s.budget, s.levels = true, 0, map[*model.Schema]*model.Schema{}
		clear(s.ends)
		s.reader.warnf(schema.Pos, "allof-not-flattened", "",
			"flattening every allOf would make this document too large, so some are only tested and give no fields; narrow the run with --include")
	}
}

func (s *simplifier) hoist(b *build) *model.Type {
	if b.hoisted == nil {
		c := s.reader.derivedClaim(b.path)
		c.candidates = append(c.candidates, c.candidates[0]+"Part")
		if s.reader.Edition >= 2 {
			c.candidates = slices.Concat(s.reader.partNames(strings.Split(b.path, ".")), c.candidates)
		}
		b.hoisted = &definition{Type: &model.Type{Path: b.path}, claim: c}
		if s.reader.definitions = append(s.reader.definitions, b.hoisted); b.result != nil {
			b.move()
		}
	}
	return b.hoisted.Type
}

// move puts the result in its Type, and leaves a reference where it stood.
func (b *build) move() {
	b.hoisted.Schema = new(*b.result)
	*b.result = *useOf(b.hoisted.Type, b.result)
}

// level simplifies a schema's own keywords, and leaves its children as they were written.
func (s *simplifier) level(schema *model.Schema) *model.Schema {
	if schema.Ref != nil {
		return schema
	}
	result, ok := s.levels[schema]
	if !ok {
		result = s.newLevel(schema)
		s.levels[schema] = result
	}
	return result
}

// resolved gives the level of the schema that holds the keywords.
func (s *simplifier) resolved(schema *model.Schema) *model.Schema {
	if schema = s.level(schema); schema.Ref == nil {
		return schema
	}
	end := s.ends[schema.Ref]
	if end == nil {
		end = s.resolved(schema.Ref.Schema)
		s.ends[schema.Ref] = end
	}
	return end
}

func (s *simplifier) newLevel(schema *model.Schema) *model.Schema {
	own := new(*schema)
	if !hasTests(own) {
		s.settle(own)
		return own
	}
	own.AllOf = nil
	parts := slices.Concat(schema.AllOf, s.pruneBranches(own))
	for len(parts) > 0 {
		if ref := s.absorb(own, parts); ref != nil {
			return useOf(ref, own)
		}
		parts = s.pruneBranches(own)
	}
	s.joinConstants(own)
	s.settle(own)
	s.distribute(own)
	return own
}

// absorb merges the parts of an allOf into own. If all comes down to one named type, it gives that instead.
func (s *simplifier) absorb(own *model.Schema, parts []*model.Schema) *model.Type {
	for _, part := range slices.Backward(parts) { // a subtype lists its own words last
		annotate(own, s.level(part))
	}
	parts = slices.DeleteFunc(slices.Clone(parts), func(part *model.Schema) bool { return !constrains(s.resolved(part)) && len(parts) > 1 })
	for _, part := range parts {
		if ref := s.level(part).Ref; ref != nil && s.addNothing(own, parts, part) {
			return ref
		}
	}
	for _, part := range parts {
		if s.budget <= 0 || !s.merge(own, s.resolved(part)) {
			own.AllOf = append(own.AllOf, part)
		}
	}
	return nil
}

// addNothing reports whether own and the other parts only repeat what the named part says.
func (s *simplifier) addNothing(own *model.Schema, parts []*model.Schema, named *model.Schema) bool {
	whole := s.resolved(named)
	return implies(whole, own) && !slices.ContainsFunc(parts, func(part *model.Schema) bool {
		return s.level(part).Ref != s.level(named).Ref && (s.level(part).Ref != nil || !implies(whole, s.level(part)))
	})
}

// implies reports whether it is plain to see that weak takes every value, null aside, that strong takes.
func implies(strong, weak *model.Schema) bool {
	if weak.Ref != nil {
		return weak.Ref == strong.Ref
	}
	strong = strong.Resolved()
	if slices.ContainsFunc(strong.AllOf, func(part *model.Schema) bool { return part == weak || part.Ref == nil && implies(part, weak) }) {
		return true
	}
	strongType := strong.Type
	if strongType == model.AnyType && strong.Enum != nil {
		strongType = enumType(strong.Enum)
	}
	if !isSubtype(strongType, weak.Type) || constrainsBeyond(weak, func(rest *model.Schema) { rest.Properties, rest.Required, rest.Enum = nil, nil, nil }) {
		return false
	}
	if weak.Enum != nil && (strong.Enum == nil || len(commonMembers(strong.Enum, weak.Enum)) < len(strong.Enum)) {
		return false
	}
	return !slices.ContainsFunc(weak.Required, func(name string) bool { return !strong.Requires(name) }) &&
		!slices.ContainsFunc(weak.Properties, func(p model.Property) bool {
			declared := strong.Property(p.Name)
			return declared == nil || declared.Nullable && !p.Schema.Nullable || declared != p.Schema && !implies(declared, p.Schema)
		})
}

// settle makes a schema's keywords agree with its type.
func (s *simplifier) settle(own *model.Schema) {
	if own.Enum != nil {
		own.Enum = slices.DeleteFunc(slices.Clone(own.Enum), func(member any) bool {
			return !hasType(member, own.Type) || own.IntOrString && !hasType(member, model.Integer) && !hasType(member, model.String)
		})
		own.Never = own.Never || len(own.Enum) == 0
		if own.Type == model.AnyType && !own.IntOrString {
			own.Type = enumType(own.Enum)
		}
	}
	if own.Never {
		*own = *useOf(nil, own)
		own.Never = true
	}
	if own.Type != model.AnyType {
		dropKeywordsExcept(own, own.Type)
	}
	s.settleUnevaluated(own)
}

func hasUnevaluated(s *model.Schema) bool {
	return s.UnevaluatedProperties != nil || s.UnevaluatedItems != nil
}

// settleUnevaluated uses the plainer keywords where nothing but the schema's own can evaluate a member or an item.
func (s *simplifier) settleUnevaluated(own *model.Schema) {
	if own.AdditionalProperties != nil || own.Closed {
		own.UnevaluatedProperties = nil
	}
	if own.Items != nil {
		own.UnevaluatedItems = nil
	}
	if !hasUnevaluated(own) || slices.ContainsFunc(tests(own), func(test *model.Schema) bool { return test != own.Not && mayEvaluate(test) }) {
		return
	}
	if rest := own.UnevaluatedProperties; rest != nil {
		if own.Closed, own.UnevaluatedProperties = rest.Never && !rest.Nullable, nil; !own.Closed {
			own.AdditionalProperties = rest
		}
	}
	if own.UnevaluatedItems != nil && own.Contains == nil {
		own.Items, own.UnevaluatedItems = own.UnevaluatedItems, nil
	}
}

// mayEvaluate reports whether a test may count a member or an item as evaluated.
func mayEvaluate(s *model.Schema) bool {
	return s.Ref != nil || hasTests(s) || hasUnevaluated(s) || s.Properties != nil || s.PatternProperties != nil ||
		s.AdditionalProperties != nil || s.Items != nil || s.PrefixItems != nil || s.Contains != nil
}
