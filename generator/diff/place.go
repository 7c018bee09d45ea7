package diff

import (
	"cmp"
	"iter"
	"slices"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/diff/internal/sample"
	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/model"
)

// A place is a pair of schemas, and the way to it from the root.
type place struct {
	old, new *model.Schema

	parent *place
	move   sample.Move
	key    string
	index  int
	// branch is the nearest branch of a combinator at or above this place, or nil.
	branch *branch

	// valid caches [place.oldValues]. A root has it from the start.
	valid, flatValid *model.Schema
}

// A branch is a pair of schemas that test the same value as their parent.
type branch struct {
	keyword string
	parent  *place
	// whole is the new combinator. A change in the branch matters only to values that fail it.
	whole *model.Schema
	// condition, unless nil, is what a value passed to get here.
	condition *model.Schema
}

// wholeKind gives the root of two versions of a kind.
func wholeKind(before, after *model.Kind) *place {
	return &place{old: shape.Resource(before), new: shape.Resource(after), valid: wholeObject(before)}
}

func (at *place) child(move sample.Move, before, after *model.Schema) *place {
	return &place{old: before, new: after, parent: at, move: move, branch: at.branch}
}

func (at *place) field(name string, before, after *model.Schema) *place {
	child := at.child(sample.ToField, before, after)
	child.key = name
	return child
}

func (at *place) entry(example string, before, after *model.Schema) *place {
	child := at.child(sample.ToEntry, before, after)
	child.key = example
	return child
}

func (at *place) inBranch(b branch, before, after *model.Schema) *place {
	child := at.child(sample.ToSame, before, after)
	b.parent, child.branch = at, &b
	return child
}

// outwards yields the place and those that lead to it, ending with the root.
func (at *place) outwards() iter.Seq[*place] {
	return func(yield func(*place) bool) {
		for p := at; p != nil && yield(p); p = p.parent {
			continue
		}
	}
}

func (at *place) root() *place {
	for at.parent != nil {
		at = at.parent
	}
	return at
}

func (at *place) path() string {
	var path string
	for _, p := range slices.Backward(slices.Collect(at.outwards())) {
		switch {
		case p.parent == nil:
		case p.move == sample.ToField:
			path = model.JoinPath(path, cmp.Or(p.key, `""`))
		case p.move == sample.ToEntry:
			path = model.JoinPath(path, "*")
		case p.move == sample.ToItem:
			path = model.JoinPath(path, "[]")
		}
	}
	return path
}

func (at *place) position() diag.Position {
	for p := range at.outwards() {
		if p.new != nil && p.new.Pos != (diag.Position{}) {
			return p.new.Pos
		}
	}
	return diag.Position{}
}

// onlyTests reports whether the schemas here say nothing of what is pruned or filled in.
func (at *place) onlyTests() bool { return at.branch != nil && at.old.Dialect == model.Kubernetes }

// test gives a schema for a few keywords of the new one, which take null as a branch does.
func (at *place) test(keywords model.Schema) *model.Schema {
	keywords.Dialect, keywords.Nullable = at.new.Dialect, true
	return &keywords
}

// oldValues gives the schema of the values that reached this place: the old one, and all that tests them beside it.
func (at *place) oldValues() *model.Schema {
	if at.valid == nil {
		at.valid = at.deriveOldValues()
	}
	return at.valid
}

func (at *place) flatOldValues() *model.Schema {
	if at.flatValid == nil {
		at.flatValid = shape.Flatten(at.oldValues())
	}
	return at.flatValid
}

func (at *place) deriveOldValues() *model.Schema {
	if at.move == sample.ToSame {
		outer := at.parent.oldValues()
		if at.branch.condition != nil {
			outer = shape.Both(outer, at.branch.condition)
		}
		if at.old.Dialect == model.JSONSchema && outer.Variants() != nil {
			return shape.Both(at.old, outer)
		}
		return shape.Both(outer, at.old)
	}
	switch s := at.inside(at.parent.flatOldValues()); {
	case s == nil && at.newValues().Default == nil:
		return &model.Schema{Never: true}
	case s == nil:
		return at.newValues()
	case s == shape.Anything(model.JSONSchema):
		return at.old
	case at.branch != nil || at.move == sample.ToEntry && s != at.old:
		return shape.Both(s, at.old)
	default:
		return s
	}
}

// newValues gives the schema by which the new release stores the values here.
func (at *place) newValues() *model.Schema {
	switch {
	case !at.onlyTests():
		return cmp.Or(at.new, at.old)
	case at.move == sample.ToSame:
		return at.parent.newValues()
	}
	return cmp.Or(at.inside(at.parent.newValues()), shape.Anything(model.Kubernetes))
}

// inside gives the part of a parent's schema that this place stands for, or nil.
func (at *place) inside(parent *model.Schema) *model.Schema {
	if at.move == sample.ToItem {
		return shape.Item(parent, at.index)
	}
	return shape.Member(parent, at.key)
}

// report records a finding at a place. The result is valid until the next one is added.
func (c *comparer) report(at *place, rule Rule, before, after any, message string) *Finding {
	if at.branch != nil {
		message += ", inside " + at.branch.keyword
	}
	f := c.add(rule, before, after, message)
	f.Path, f.Pos = at.path(), cmp.Or(at.position(), f.Pos)
	return f
}
