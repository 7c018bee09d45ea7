package cue

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
	"github.com/crdbind/crdbind/internal/pattern"
)

// maxDisjuncts is the most strings that are written as a disjunction, which costs CUE the square of its length.
const maxDisjuncts = 1000

// enum gives the members that the schema's other keywords allow. Those of a scalar are tried here, which leaves a plain
// disjunction of literals.
func (p *printer) enum(s *model.Schema, types []model.JSONType, at usage) []syntax.Expr {
	allowsText := p.textTest(s, at)
	spell := func(n int64) syntax.Expr {
		if s.Type == model.Integer && s.Dialect == model.Kubernetes || s.IntOrString || p.nesting != nil && s.Type == model.Integer {
			return syntax.Int(n)
		}
		return syntax.Chain("|", syntax.Int(n), syntax.Float(n))
	}
	limits := map[model.JSONType][]syntax.Expr{}
	var scalars, compounds []syntax.Expr
	var texts []string
	for _, member := range s.Enum {
		t := jsonvalue.TypeOf(member)
		if !includes(types, t) || !allowsText(member) || !allowsNumber(s, member) {
			continue
		}
		if _, known := limits[t]; !known {
			limits[t] = p.memberLimits(s, t, at)
		}
		literal := syntax.Unify(append([]syntax.Expr{syntax.Exactly(member, spell)}, limits[t]...)...)
		if text, isText := member.(string); isText {
			texts = append(texts, text)
		}
		if isCompound(t) {
			compounds = append(compounds, literal)
		} else {
			scalars = append(scalars, literal)
		}
	}
	if len(texts) > maxDisjuncts && len(texts) == len(scalars) {
		scalars = []syntax.Expr{syntax.Unify(append([]syntax.Expr{syntax.Unary("=~", anyOfPattern(texts))}, limits[model.String]...)...)}
	}
	if len(compounds) > 1 {
		// An object that lacks a member's key does not rule that member out of a disjunction.
		compounds = []syntax.Expr{matchN(syntax.Unary(">=", syntax.Int(1)), compounds...)}
	}
	return append(scalars, compounds...)
}

// keepsStructure reports whether s is an enum of objects or lists in a CRD, whose defaults and rules apply as well.
func keepsStructure(s *model.Schema) bool {
	return len(s.Enum) > 0 && s.Dialect == model.Kubernetes && isCompound(s.Type)
}

// anyOfPattern gives a pattern that only the texts match.
func anyOfPattern(texts []string) syntax.Expr {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = regexp.QuoteMeta(text)
	}
	return syntax.String("^(" + strings.Join(quoted, "|") + ")$")
}

// memberLimits gives the keywords for a type that [printer.enum] leaves to CUE.
func (p *printer) memberLimits(s *model.Schema, t model.JSONType, at usage) []syntax.Expr {
	switch t {
	case model.String:
		return p.textFormat(s, at)
	case model.Integer, model.Number:
		return p.numberLimits(s, at)
	}
	rest := *s
	rest.Enum = nil
	if own, onlyTypes := p.byType(&rest, []model.JSONType{t}, at.branch(t)); !onlyTypes {
		return []syntax.Expr{matchN(syntax.Int(1), either(own))}
	}
	return nil
}

func isCompound(t model.JSONType) bool { return t == model.Array || t == model.Object }

// textTest gives a function that tries a schema's length and pattern on a value.
func (p *printer) textTest(s *model.Schema, at usage) func(any) bool {
	var compiled *regexp.Regexp
	if source, ok := p.goPattern(s.Pattern, s, at); ok && source != "" {
		compiled = pattern.Compile(source)
	}
	return func(value any) bool {
		text, isText := value.(string)
		length := int64(utf8.RuneCountInString(text))
		return !isText || (s.MinLength == nil || length >= *s.MinLength) && (s.MaxLength == nil || length <= *s.MaxLength) &&
			(compiled == nil || compiled.MatchString(text))
	}
}

func allowsNumber(s *model.Schema, value any) bool {
	switch n := value.(type) {
	case int64:
		return s.WholeBounds().Contains(float64(n)) && (s.Format != "int32" || s.Fits(float64(n)))
	case float64:
		return s.Bounds().Contains(n)
	}
	return true
}
