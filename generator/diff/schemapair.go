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

// A schemaPair is the old and the new schema of one place, and the way to it from the root.
type schemaPair struct {
	old, new *model.Schema

	parent *schemaPair
	move   sample.Move
	key    string
	index  int
	// branch is the nearest branch of a combinator at or above this place, or nil.
	branch *branch

	// valid caches [schemaPair.oldValues]. A root has it from the start.
	valid, flatValid *model.Schema
	// servers is set at the root of a custom resource.
	servers pair[*server]
	// recognised caches [schemaPair.upstream].
	recognised *upstreamType
}

// A branch is a pair of schemas that test the same value as their parent.
type branch struct {
	keyword string
	parent  *schemaPair
	// whole is the new combinator. A change in the branch matters only to values that fail it.
	whole *model.Schema
	// condition, unless nil, is what a value passed to get here.
	condition *model.Schema
}

// wholeKind gives the root of two versions of a kind, each of which is among the versions of its release.
func wholeKind(k pair[*model.Kind], releases pair[resource]) *schemaPair {
	root := &schemaPair{old: shape.Resource(k.old), new: shape.Resource(k.new), valid: wholeObject(k.old)}
	if isCustom(k.old) && isCustom(k.new) {
		root.servers = pair[*server]{newServer(k.old, releases.old), newServer(k.new, releases.new)}
	}
	return root
}

// dropsStatus reports whether the value here is a whole object, from which a create takes the status after defaulting.
func (at *schemaPair) dropsStatus() bool {
	for at.parent != nil && at.move == sample.ToSame {
		at = at.parent
	}
	return at.servers.new != nil && at.servers.new.kind.StatusSubresource
}

func (at *schemaPair) child(move sample.Move, before, after *model.Schema) *schemaPair {
	return &schemaPair{old: before, new: after, parent: at, move: move, branch: at.branch}
}

func (at *schemaPair) field(name string, before, after *model.Schema) *schemaPair {
	child := at.child(sample.ToField, before, after)
	child.key = name
	return child
}

func (at *schemaPair) entry(example string, before, after *model.Schema) *schemaPair {
	child := at.child(sample.ToEntry, before, after)
	child.key = example
	return child
}

func (at *schemaPair) inBranch(b branch, before, after *model.Schema) *schemaPair {
	child := at.child(sample.ToSame, before, after)
	b.parent, child.branch = at, &b
	return child
}

// outwards yields the place and those that lead to it, ending with the root.
func (at *schemaPair) outwards() iter.Seq[*schemaPair] {
	return func(yield func(*schemaPair) bool) {
		for p := at; p != nil && yield(p); p = p.parent {
			continue
		}
	}
}

func (at *schemaPair) root() *schemaPair {
	for at.parent != nil {
		at = at.parent
	}
	return at
}

func (at *schemaPair) path() string {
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

func (at *schemaPair) position() diag.Position {
	for p := range at.outwards() {
		if p.new != nil && p.new.Pos != (diag.Position{}) {
			return p.new.Pos
		}
	}
	return diag.Position{}
}

// onlyTests reports whether the schemas here say nothing of what is pruned or filled in.
func (at *schemaPair) onlyTests() bool { return at.branch != nil && at.old.Dialect == model.Kubernetes }

// test gives a schema for a few keywords of the new one, which take null as a branch does.
func (at *schemaPair) test(keywords model.Schema) *model.Schema {
	keywords.Dialect, keywords.Nullable = at.new.Dialect, true
	return &keywords
}

// oldValues gives the schema of the values that reached this place: the old one, and all that tests them beside it.
func (at *schemaPair) oldValues() *model.Schema {
	if at.valid == nil {
		at.valid = at.deriveOldValues()
	}
	return at.valid
}

func (at *schemaPair) flatOldValues() *model.Schema {
	if at.flatValid == nil {
		at.flatValid = shape.Flatten(at.oldValues())
	}
	return at.flatValid
}

func (at *schemaPair) deriveOldValues() *model.Schema {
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
func (at *schemaPair) newValues() *model.Schema {
	switch {
	case !at.onlyTests():
		return cmp.Or(at.new, at.old)
	case at.move == sample.ToSame:
		return at.parent.newValues()
	}
	return cmp.Or(at.inside(at.parent.newValues()), shape.Anything(model.Kubernetes))
}

// inside gives the part of a parent's schema that this place stands for, or nil.
func (at *schemaPair) inside(parent *model.Schema) *model.Schema {
	if at.move == sample.ToItem {
		return shape.Item(parent, at.index)
	}
	return shape.Member(parent, at.key)
}

// report records a finding at a place. The result is valid until the next one is added.
func (c *comparer) report(at *schemaPair, rule Rule, before, after any, message string) *Finding {
	if at.branch != nil {
		message += ", inside " + at.branch.keyword
	}
	f := c.add(rule, before, after, message)
	f.Path, f.Pos = at.path(), cmp.Or(at.position(), f.Pos)
	if c.links == nil {
		f.follows = at.followedMove(rule)
	} else if rule.Severity != Cosmetic {
		f.travels = at.openDirections()
	}
	return f
}
