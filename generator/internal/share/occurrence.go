package share

import (
	"github.com/crdbind/crdbind/generator/model"
)

// An occurrence is a schema at one path of a package.
type occurrence struct {
	schema   *model.Schema
	parent   *occurrence
	children []occurrence
	// label is that of the slot which holds the occurrence. For a variant, it says what sets it apart.
	label string
	// upstream names the Kubernetes type that the occurrence holds.
	upstream string
	class    class
	// shape is set when the occurrence has a type of its own, and target when it refers to one.
	shape  *shape
	target *occurrence
	// kind and source are set for a root: the kind that it describes, and the document's type that it is.
	kind   *model.Kind
	source *model.Type
	// wording is a hash of the descriptions inside, and structure is equal for occurrences that take the same values.
	wording   uint64
	structure int32
	// size counts the occurrences inside this one.
	size int32
	// twin numbers, from 2, the occurrences whose site would be spelt like an earlier one's.
	twin int32
	role role
	// described is set when an occurrence inside this one has a description.
	described bool
	// fixed is set for the apiVersion and kind of a kind, which need no type.
	fixed bool
	// needsType and mayBeUpstream are noted while the survey has the schema in the processor's cache.
	needsType, mayBeUpstream bool
}

// path gives the schema path.
func (p *occurrence) path() string {
	if p.parent == nil {
		if p.kind != nil {
			return ""
		}
		return p.source.Name
	}
	switch p.role {
	case property:
		return model.JoinPath(p.parent.path(), p.label)
	case item:
		return p.parent.path() + "[]"
	case value:
		return model.JoinPath(p.parent.path(), "*")
	}
	return p.parent.path()
}

func (p *occurrence) root() *occurrence {
	for p.parent != nil {
		p = p.parent
	}
	return p
}

// holder gives the nearest occurrence above p that has a type, or nil for a root.
func (p *occurrence) holder() *occurrence {
	for p = p.parent; p != nil && p.shape == nil; {
		p = p.parent
	}
	return p
}

// field gives the nearest property at or above p that is inside p's holder, or nil.
func (p *occurrence) field() *occurrence {
	for ; p.parent != nil; p = p.parent {
		if p.role == property {
			return p
		}
		if p.parent.shape != nil {
			break
		}
	}
	return nil
}

// isKindPart reports whether p is the spec or status of a kind, which each kind keeps to itself.
func (p *occurrence) isKindPart() bool {
	return p.role == property && p.parent.kind != nil && (p.label == "spec" || p.label == "status")
}
