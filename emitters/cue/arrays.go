package cue

import (
	"slices"
	"strconv"

	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/generator/model"
)

func (p *printer) array(s *model.Schema, at usage) []syntax.Expr {
	if s.MinItems != nil && s.MaxItems != nil && *s.MinItems > *s.MaxItems {
		return nil
	}
	lists := p.lists(s, at)
	limits := slices.Concat(p.collectionSizes(s, s.MinItems, s.MaxItems, "list.MinItems", "list.MaxItems"), p.uniqueness(s, at), p.contains(s, at), p.unevaluatedItems(s, at))
	if len(lists) == 0 || len(limits) == 0 {
		return lists
	}
	return []syntax.Expr{syntax.Unify(append([]syntax.Expr{either(lists)}, limits...)...)}
}

// lists gives a list for each length that a tuple may stop at, of which the last takes any further items.
func (p *printer) lists(s *model.Schema, at usage) []syntax.Expr {
	var lists, items []syntax.Expr
	for i, item := range s.PrefixItems {
		if s.MinItems == nil || int64(i) >= *s.MinItems {
			lists = append(lists, syntax.List(items...))
		}
		value := p.value(item, at.child("[]"))
		if value.Is(never) || s.MaxItems != nil && int64(i) >= *s.MaxItems {
			return lists
		}
		if repeated := len(lists) > 0 && i < len(s.PrefixItems)-1; repeated && item.Ref == nil && len(value.String()) > syntax.Width {
			value = p.local(value)
		}
		items = append(items, value)
	}
	rest := syntax.Top
	if s.Items != nil {
		rest = p.value(s.Items, at.child("[]"))
	}
	if !rest.Is(never) {
		items = append(items, syntax.Rest(rest))
	} else if s.MinItems != nil && int64(len(items)) < *s.MinItems {
		return nil
	}
	return append(lists, syntax.List(items...))
}

// local names a long item that several lists repeat, so that tuples within tuples do not multiply.
func (p *printer) local(value syntax.Expr) syntax.Expr {
	p.localCount++
	name := syntax.Name(syntax.HelperPrefix + "item" + strconv.Itoa(p.localCount))
	p.locals = append(p.locals, syntax.Field{Label: name, Value: value, Apart: true})
	return name
}

func (p *printer) uniqueness(s *model.Schema, at usage) []syntax.Expr {
	if !s.UniqueItems && (s.ListType != model.SetList || s.Dialect != model.Kubernetes) {
		return nil
	}
	if s.Dialect == model.JSONSchema && (s.Items == nil || len(s.PrefixItems) > 0 || slices.ContainsFunc(p.typesOf(s.Items), mayHoldFractions)) {
		p.warn(s.Pos, "keyword-approximated", at.path, "CUE counts 1 and 1.0 as different items under uniqueItems; write whole numbers one way")
	}
	return []syntax.Expr{syntax.Call("list.UniqueItems")}
}

func mayHoldFractions(t model.JSONType) bool { return t == model.Number || isCompound(t) }

func (p *printer) contains(s *model.Schema, at usage) []syntax.Expr {
	if s.Contains == nil {
		return nil
	}
	least := int64(1)
	if s.MinContains != nil {
		least = *s.MinContains
	}
	count := syntax.Unary(">=", syntax.Int(least))
	if s.MaxContains != nil {
		if *s.MaxContains < least {
			return []syntax.Expr{never}
		}
		count = syntax.Unify(count, syntax.Unary("<=", syntax.Int(*s.MaxContains)))
	}
	return []syntax.Expr{syntax.Call("list.MatchN", count, p.value(s.Contains, at.branch().child("[]")))}
}
