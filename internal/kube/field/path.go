package field

import (
	"slices"
	"strconv"
	"strings"
)

// A Path leads from the root of an object to a value in it. Nil is the root.
type Path struct {
	parent *Path
	// step is a key or an index.
	step      any
	bracketed bool
}

// NewPath gives the path through the named fields.
func NewPath(names ...string) *Path { return (*Path)(nil).Child(names...) }

// Child steps into fields, and is written ".name".
func (p *Path) Child(names ...string) *Path {
	for _, name := range names {
		p = &Path{parent: p, step: name}
	}
	return p
}

// Key steps into a map, and is written "[key]".
func (p *Path) Key(key string) *Path { return &Path{p, key, true} }

// Index steps into a list, and is written "[0]".
func (p *Path) Index(index int) *Path { return &Path{p, index, true} }

// Steps lists the keys (strings) and indexes (ints) from the root.
func (p *Path) Steps() []any {
	var steps []any
	for ; p != nil; p = p.parent {
		steps = append(steps, p.step)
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
	name, isKey := p.step.(string)
	switch {
	case !isKey:
		text.WriteString("[" + strconv.Itoa(p.step.(int)) + "]")
	case p.bracketed:
		text.WriteString("[" + name + "]")
	case p.parent != nil:
		text.WriteString("." + name)
	default:
		text.WriteString(name)
	}
}
