package openapi

import (
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
)

// decideNulls makes every Nullable the answer to "is null valid here", after which no other keyword concerns null.
// That takes following all that applies to one value, so it also finds the cycles in which a validator would never
// reach a smaller one.
func (r *reader) decideNulls() {
	n := nullDecider{reader: r, done: map[*model.Schema]bool{}, doneInside: map[*model.Schema]bool{}, entered: map[*model.Type]int{}}
	for _, d := range r.definitions {
		n.decideType(d.Type, d.Schema)
	}
	for _, d := range r.definitions {
		n.decideInside(d.Schema)
	}
}

type nullDecider struct {
	*reader
	done, doneInside map[*model.Schema]bool
	// chain holds the types that are being decided, and entered the index of each in it.
	chain   []string
	entered map[*model.Type]int
}

func (n *nullDecider) decideInside(s *model.Schema) {
	if n.doneInside[s] {
		return
	}
	n.doneInside[s] = true
	n.decide(s)
	for _, child := range s.Children() {
		n.decideInside(child)
	}
}

func (n *nullDecider) decideType(t *model.Type, use *model.Schema) bool {
	if start, ok := n.entered[t]; ok {
		n.errorf(use.Pos, "ref-cycle", n.chain[len(n.chain)-1],
			"the references %s -> %s form a cycle with no object in it, so they describe no value; put one of them inside properties or items",
			strings.Join(n.chain[start:], " -> "), t.Path)
		return false
	}
	n.entered[t], n.chain = len(n.chain), append(n.chain, t.Path)
	nullable := n.decide(t.Schema)
	n.chain = n.chain[:len(n.chain)-1]
	delete(n.entered, t)
	return nullable
}

func (n *nullDecider) decide(s *model.Schema) bool {
	if n.done[s] {
		return s.Nullable
	}
	if s.Ref != nil {
		s.Nullable = n.decideType(s.Ref, s)
	}
	for _, test := range tests(s) {
		n.decide(test)
	}
	s.Nullable = s.Nullable && testsTakeNull(s) || n.madeNullable[s]
	n.done[s] = true
	return s.Nullable
}

func testsTakeNull(s *model.Schema) bool {
	count := func(branches ...*model.Schema) int {
		return len(slices.DeleteFunc(slices.Clone(branches), func(b *model.Schema) bool { return b == nil || !b.Nullable }))
	}
	consequence := s.Else
	if count(s.If) == 1 {
		consequence = s.Then
	}
	return count(s.AllOf...) == len(s.AllOf) && (s.AnyOf == nil || count(s.AnyOf...) > 0) && (s.OneOf == nil || count(s.OneOf...) == 1) &&
		count(s.Not) == 0 && (consequence == nil || consequence.Nullable)
}

// untangleSubtypes removes the one cycle that documents write on purpose: Pet is oneOf Cat and Dog, and Cat is
// allOf Pet and more. What Cat takes from Pet is all but that choice.
func (r *reader) untangleSubtypes() {
	for _, parent := range r.definitions {
		var shared *model.Schema
		for _, branch := range choiceOf(parent.Schema) {
			if branch.Ref == nil || branch.Ref == parent.Type {
				continue
			}
			for i, part := range branch.Ref.Schema.AllOf {
				if part.Ref == parent.Type {
					if shared == nil {
						shared = withoutChoice(parent.Schema)
					}
					branch.Ref.Schema.AllOf[i] = shared
				}
			}
		}
	}
}

func withoutChoice(s *model.Schema) *model.Schema {
	rest := assertions(s)
	rest.Pos, rest.Dialect, rest.Nullable = s.Pos, s.Dialect, s.Nullable
	rest.OneOf, rest.AnyOf, rest.AllOf = nil, nil, slices.Clone(s.AllOf)
	return &rest
}
