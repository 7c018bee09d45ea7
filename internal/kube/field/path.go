package field

import (
	"slices"
	"strconv"
	"strings"
)

// A Path leads from the root of an object to a value in it. Nil is the root.
type Path struct {
	parent *Path
	name   string
	// index is that of a list's item, or one of the constants below.
	index int
}

const (
	named = -1 - iota
	keyed
)

// NewPath gives the path through the named fields.
func NewPath(names ...string) *Path { return (*Path)(nil).Child(names...) }

// Child steps into fields, and is written ".name".
func (p *Path) Child(names ...string) *Path {
	for _, name := range names {
		p = &Path{p, name, named}
	}
	return p
}

// Key steps into a map, and is written "[key]".
func (p *Path) Key(key string) *Path { return &Path{p, key, keyed} }

// Index steps into a list, and is written "[0]".
func (p *Path) Index(index int) *Path { return &Path{p, "", index} }

// Follow takes steps of the form that [Path.Steps] gives.
func (p *Path) Follow(steps []any) *Path {
	for _, step := range steps {
		if index, isIndex := step.(int); isIndex {
			p = p.Index(index)
		} else {
			p = p.Child(step.(string))
		}
	}
	return p
}

// Steps lists the keys (strings) and indexes (ints) from the root.
func (p *Path) Steps() []any {
	var steps []any
	for ; p != nil; p = p.parent {
		if p.index >= 0 {
			steps = append(steps, p.index)
		} else {
			steps = append(steps, p.name)
		}
	}
	slices.Reverse(steps)
	return steps
}

// String spells the path as the API server does. The root is empty.
func (p *Path) String() string {
	var text strings.Builder
	p.write(&text)
	return text.String()
}

func (p *Path) write(text *strings.Builder) {
	if p == nil {
		return
	}
	p.parent.write(text)
	switch {
	case p.index >= 0:
		text.WriteString("[" + strconv.Itoa(p.index) + "]")
	case p.index == keyed:
		text.WriteString("[" + p.name + "]")
	case p.parent != nil:
		text.WriteString("." + p.name)
	default:
		text.WriteString(p.name)
	}
}
