package cue

import (
	"cmp"
	"slices"

	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
)

func hasCombinators(s *model.Schema) bool {
	return len(s.AllOf)+len(s.AnyOf)+len(s.OneOf) > 0 || s.Not != nil || s.If != nil
}

// matchesCombinators reports whether s has combinators that no checks cover.
func (p *printer) matchesCombinators(s *model.Schema) bool {
	c := p.checks[s]
	return hasCombinators(s) && !p.testedByCheck[s] && (c == nil || !c.combinators)
}

// usesMatching reports whether some keyword of s becomes a validator that tries the value on other schemas.
func (p *printer) usesMatching(s *model.Schema) bool {
	return p.matchesCombinators(s) || keepsStructure(s) && !p.testedByCheck[s] || s.Contains != nil || len(s.DependentRequired)+len(s.DependentSchemas) > 0
}

func matchN(count syntax.Expr, branches ...syntax.Expr) syntax.Expr {
	return syntax.Call("matchN", count, syntax.Rows(branches...))
}

// combined narrows the values that a schema's own keywords allow by its combinators.
func (p *printer) combined(s *model.Schema, own syntax.Expr, at usage) []syntax.Expr {
	if slices.ContainsFunc(append(slices.Clip(s.AllOf), s.Not, s.If, s.Then, s.Else), p.leadsBack) {
		p.warnOfRecursion(s, at)
	}
	tests := []syntax.Expr{own}
	if parts := slices.DeleteFunc(p.values(s.AllOf, at), syntax.Top.Is); len(parts) > 0 {
		tests = append(tests, matchN(syntax.Int(int64(len(parts))), parts...))
	}
	var union []syntax.Expr
	for i, branches := range [][]*model.Schema{s.AnyOf, s.OneOf} {
		if len(branches) > 0 {
			union = p.union(s, branches, i == 1, at)
			tests = append(tests, either(union))
		}
	}
	if s.Not != nil {
		tests = append(tests, matchN(syntax.Int(0), p.value(s.Not, at)))
	}
	if s.If != nil {
		anything := &model.Schema{Dialect: s.Dialect, Nullable: true}
		tests = append(tests, syntax.Call("matchIf", p.values([]*model.Schema{s.If, cmp.Or(s.Then, anything), cmp.Or(s.Else, anything)}, at)...))
	}
	if all := syntax.Unify(tests...); len(union) == 0 || !all.Is(either(union)) {
		return []syntax.Expr{all}
	}
	return union
}

func (p *printer) values(schemas []*model.Schema, at usage) []syntax.Expr {
	values := make([]syntax.Expr, len(schemas))
	for i, s := range schemas {
		values[i] = p.value(s, at)
	}
	return values
}

// union gives a disjunction where no value can leave it ambiguous, and otherwise counts the branches that match.
func (p *printer) union(s *model.Schema, branches []*model.Schema, exclusive bool, at usage) []syntax.Expr {
	isVariants := len(s.Variants()) > 0 && s.Variants()[0] == branches[0]
	if isVariants && p.areApart(branches, exclusive) {
		var alternatives []syntax.Expr
		for _, branch := range branches {
			alternatives = append(alternatives, p.alternatives(branch, at)...)
		}
		return alternatives
	}
	if isVariants && s.Discriminator != nil && areTagged(branches, s.Discriminator.Property) {
		// Without its tag an object fits every variant so far, which an enclosing matchN would take for a match.
		return []syntax.Expr{syntax.Unify(either(p.values(branches, at)), matchN(syntax.Int(1), having(s.Discriminator.Property)))}
	}
	if slices.ContainsFunc(branches, p.leadsBack) {
		if isVariants && !slices.ContainsFunc(branches, p.mayNeedNoKey) {
			return p.byRequiredKeys(s, branches, at)
		}
		p.warnOfRecursion(s, at)
	}
	count := syntax.Int(1)
	if !exclusive {
		count = syntax.Unary(">=", count)
	}
	return []syntax.Expr{matchN(count, p.values(branches, at)...)}
}

// areApart reports whether a value's type picks its branch. Branches may share a scalar type, whose values come out
// the same from each, if the union takes more than one match or they are enums with no member in common.
func (p *printer) areApart(branches []*model.Schema, exclusive bool) bool {
	overlapIsHarmless := !exclusive || haveDistinctMembers(branches)
	seen := map[model.JSONType]bool{}
	for _, branch := range branches {
		types := p.typesOf(branch)
		for _, t := range types {
			if seen[widened(t)] && (isCompound(t) || !overlapIsHarmless) {
				return false
			}
		}
		for _, t := range types {
			seen[widened(t)] = true
		}
	}
	return true
}

func widened(t model.JSONType) model.JSONType {
	if t == model.Integer {
		return model.Number
	}
	return t
}

// areTagged reports whether each branch is an object that needs its own values in the property.
func areTagged(branches []*model.Schema, property string) bool {
	tags := make([]*model.Schema, len(branches))
	for i, branch := range branches {
		if tags[i] = branch.Property(property); tags[i] == nil || tags[i].AcceptsNull() || !branch.Requires(property) || branch.Resolved().Type != model.Object {
			return false
		}
	}
	return haveDistinctMembers(tags)
}

// haveDistinctMembers reports whether the schemas are enums of scalars with no member in common.
func haveDistinctMembers(schemas []*model.Schema) bool {
	seen := map[any]bool{}
	for _, s := range schemas {
		members := s.Resolved().Enum
		for _, member := range members {
			if isCompound(jsonvalue.TypeOf(member)) || seen[member] {
				return false
			}
			seen[member] = true
		}
		if len(members) == 0 {
			return false
		}
	}
	return true
}

// typesOf lists the types that a schema's values may have.
func (p *printer) typesOf(s *model.Schema) []model.JSONType {
	s = s.Resolved()
	if s.Type != model.AnyType || s.Never || s.IntOrString || len(s.Enum)+len(s.Variants()) == 0 {
		return anywhere("").narrowed(s)
	}
	types, known := p.unionTypes[s]
	if !known {
		for _, member := range s.Enum {
			types = append(types, jsonvalue.TypeOf(member))
		}
		for _, variant := range s.Variants() {
			types = append(types, p.typesOf(variant)...)
		}
		slices.Sort(types)
		types = slices.Compact(types)
		p.unionTypes[s] = types
	}
	return types
}

// variantsKeepTo reports whether s is a union whose variants have no other types than these.
func (p *printer) variantsKeepTo(s *model.Schema, types []model.JSONType) bool {
	strays := func(variant *model.Schema) bool {
		return slices.ContainsFunc(p.typesOf(variant), func(t model.JSONType) bool { return !includes(types, t) })
	}
	return s.Variants() != nil && !slices.ContainsFunc(s.Variants(), strays) && !slices.ContainsFunc(s.Variants(), isInline)
}

func isInline(s *model.Schema) bool { return s.Ref == nil }

// branchesRefuseNull reports whether the combinators alone rule null out.
func branchesRefuseNull(s *model.Schema) bool {
	accepts := (*model.Schema).AcceptsNull
	refuses := func(branches []*model.Schema) bool {
		return len(branches) > 0 && !slices.ContainsFunc(branches, accepts)
	}
	return refuses(s.AnyOf) || refuses(s.OneOf) || slices.ContainsFunc(s.AllOf, func(part *model.Schema) bool { return !accepts(part) })
}
