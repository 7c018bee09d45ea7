package cue

import (
	"slices"

	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/generator/model"
)

// A usage says where a schema is used, and what is already known about the values that get there.
type usage struct {
	path string
	// types lists those that a value may have, and null says whether it may be null.
	types []model.JSONType
	null  bool
	// test is set inside a combinator, where a CRD's schema neither closes an object nor fills in a default.
	test bool
	// definition is the type whose whole value this is.
	definition *model.Type
}

var everyType = []model.JSONType{model.Boolean, model.Number, model.String, model.Array, model.Object}

func anywhere(path string) usage { return usage{path: path, types: everyType, null: true} }

func rootOf(t *model.Type) usage {
	at := anywhere(t.Path)
	at.definition = t
	return at
}

// child gives the usage of a field or an item.
func (at usage) child(step string) usage {
	inner := anywhere(model.JoinPath(at.path, step))
	inner.test = at.test
	return inner
}

// branch gives the usage of a schema that tests the same value, which is known to have one of the types.
func (at usage) branch(types ...model.JSONType) usage {
	return usage{path: at.path, types: types, test: true}
}

// narrowed lists the types that both the usage and the schema's own type allow.
func (at usage) narrowed(s *model.Schema) []model.JSONType {
	allowed := []model.JSONType{s.Type}
	switch {
	case s.Never:
		return nil
	case s.IntOrString:
		allowed = []model.JSONType{model.Integer, model.String}
	case s.Type == model.AnyType:
		return at.types
	case s.Type == model.Number && slices.Contains(at.types, model.Integer):
		return []model.JSONType{model.Integer}
	}
	return slices.DeleteFunc(allowed, func(t model.JSONType) bool { return !includes(at.types, t) })
}

func includes(types []model.JSONType, t model.JSONType) bool {
	return slices.Contains(types, t) || t == model.Integer && slices.Contains(types, model.Number)
}

func (p *printer) value(s *model.Schema, at usage) syntax.Expr { return either(p.alternatives(s, at)) }

func either(alternatives []syntax.Expr) syntax.Expr {
	switch {
	case len(alternatives) == 0:
		return never
	case slices.ContainsFunc(alternatives, syntax.Top.Is):
		return syntax.Top
	}
	return syntax.Chain("|", alternatives...)
}

var notNull = syntax.Unary("!=", syntax.Null)

// alternatives gives the disjuncts that a schema's values fit. No value that is complete leaves two different ones.
func (p *printer) alternatives(s *model.Schema, at usage) []syntax.Expr {
	var alternatives []syntax.Expr
	var coversNull bool
	if s.Ref != nil {
		alternatives, coversNull = []syntax.Expr{p.reference(s.Ref)}, s.Ref.Schema.AcceptsNull()
	} else {
		alternatives, coversNull = p.keywords(s, at)
	}
	switch {
	case !at.null || s.AcceptsNull() == coversNull:
		return alternatives
	case coversNull:
		return []syntax.Expr{syntax.Unify(notNull, either(alternatives))}
	}
	return slices.Insert(alternatives, 0, syntax.Null)
}

// keywords gives the disjuncts for the values other than null, and says whether null happens to fit them too.
func (p *printer) keywords(s *model.Schema, at usage) (alternatives []syntax.Expr, coversNull bool) {
	types := at.narrowed(s)
	if s.Dialect == model.Kubernetes && !at.test && s.Form() == model.AnyForm && s.UnknownFields() == model.Prune && len(s.Enum) == 0 {
		return []syntax.Expr{syntax.Helper("Pruned")}, true
	}
	if limit, unusable := s.UnfitLimit(); unusable {
		const message = "the limit %s does not fit this field's type of number, so current API servers refuse every value, and so does CUE; correct the limit"
		p.warn(s.Pos, "limit-refuses-all", at.path, message, syntax.Number(limit))
		return nil, false
	}
	own, onlyTypes := p.byType(s, types, at)
	if len(own) == 0 {
		return nil, false
	}
	inner := at.branch(types...)
	if onlyTypes && (slices.Equal(types, at.types) || p.variantsKeepTo(s, types)) {
		// The schema has no limit of its own, so its branches alone decide whether null is valid.
		own, inner.null, coversNull = []syntax.Expr{syntax.Top}, at.null, !branchesRefuseNull(s)
		if coversNull && hasCombinators(s) && at.null && s.AcceptsNull() {
			inner.null, coversNull = false, false
		}
	}
	alternatives = own
	if p.matchesCombinators(s) {
		alternatives = p.combined(s, either(own), inner)
	}
	if p.needsFallback(s, own) {
		alternatives = append(alternatives, never)
	}
	return alternatives, coversNull
}

// needsFallback reports whether a struct, a list or a literal meets a validator. CUE tries those on the bare definition,
// as if the struct or list were empty, and a failure there spoils the whole package unless another disjunct is left.
func (p *printer) needsFallback(s *model.Schema, own []syntax.Expr) bool {
	if len(s.Enum) > 0 {
		return p.usesMatching(s) || slices.ContainsFunc(own, syntax.Expr.IsConjunction)
	}
	if s.Variants() == nil && slices.ContainsFunc(p.typesOf(s), func(t model.JSONType) bool { return !isCompound(t) }) {
		return false
	}
	isPlainUnion := own[0].Is(syntax.Top) && len(s.AllOf) == 0 && s.Not == nil && s.If == nil && (len(s.AnyOf) == 0 || len(s.OneOf) == 0)
	return p.usesMatching(s) && !isPlainUnion || missesItsSize(s)
}

// byType gives a disjunct for each of the types that has valid values, and says whether all of their values are.
func (p *printer) byType(s *model.Schema, types []model.JSONType, at usage) (alternatives []syntax.Expr, onlyTypes bool) {
	if len(s.Enum) > 0 && (at.test || !keepsStructure(s)) {
		return p.enum(s, types, at), false
	}
	onlyTypes = true
	for _, t := range types {
		var own []syntax.Expr
		switch t {
		case model.Boolean:
			own = []syntax.Expr{bare(t)}
		case model.Integer, model.Number:
			own = p.number(s, t, at)
		case model.String:
			own = []syntax.Expr{p.text(s, at)}
		case model.Array:
			own = p.array(s, at)
		default:
			own = []syntax.Expr{p.object(s, at)}
		}
		alternatives = append(alternatives, own...)
		onlyTypes = onlyTypes && len(own) == 1 && own[0].Is(bare(t))
	}
	if len(s.Enum) > 0 && len(alternatives) > 0 && !p.testedByCheck[s] {
		members := p.enum(&model.Schema{Enum: s.Enum}, types, at)
		return []syntax.Expr{syntax.Unify(either(alternatives), matchN(syntax.Int(1), either(members)))}, false
	}
	return alternatives, onlyTypes
}

var bareTypes = map[model.JSONType]string{
	model.Boolean: "bool", model.Integer: "int", model.Number: "number", model.String: "string", model.Array: "[...]", model.Object: "{...}",
}

// bare gives the expression that all values of a type fit.
func bare(t model.JSONType) syntax.Expr { return syntax.Name(bareTypes[t]) }
