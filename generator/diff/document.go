package diff

import (
	"slices"

	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/model"
)

// documents gives each side's documents by name. Two lone documents get the same one.
func documents(before, after *model.Model) (older, newer map[string]*model.Package) {
	of := func(m *model.Model) []*model.Package {
		return slices.DeleteFunc(slices.Clone(m.Packages), func(p *model.Package) bool { return p.Document == nil })
	}
	a, b := of(before), of(after)
	name := func(p *model.Package) string {
		if len(a) == 1 && len(b) == 1 {
			return ""
		}
		return p.Path
	}
	return byName(a, name), byName(b, name)
}

// document compares the named schemas of a document. A side that lacks the document is nil.
func (c *comparer) document(before, after *model.Package) {
	if after == nil {
		c.subject = Finding{Document: before.Path}
		c.add(documentRemoved, before.Path, nil, "document removed")
		return
	}
	whole := Finding{Document: after.Path, Pos: after.Document.Pos}
	if c.subject = whole; before == nil {
		c.add(documentAdded, nil, after.Path, "document added")
		return
	}
	a, b := before.Document, after.Document
	c.texts("the document's", descriptionChanged,
		map[string]string{"title": a.Title, "description": a.Description, "$id": a.ID, "$schema": a.SchemaURI},
		map[string]string{"title": b.Title, "description": b.Description, "$id": b.ID, "$schema": b.SchemaURI})
	c.links = &links{}
	older, newer := byName(before.Types, shape.Name), byName(after.Types, shape.Name)
	for name, t := range paired(older, newer) {
		c.subject = whole
		switch c.subject.Kind = name; {
		case t.old == nil:
			c.add(schemaAdded, nil, name, "schema added").Pos = t.new.Schema.Pos
		case t.new == nil:
			c.add(schemaRemoved, name, nil, "schema removed")
		default:
			first := len(c.findings)
			c.root(&schemaPair{old: t.old.Schema, new: t.new.Schema, valid: t.old.Schema})
			if slices.ContainsFunc(c.findings[first:], Finding.widens) {
				c.links.widened = append(c.links.widened, t.new)
			}
		}
	}
	c.followLinks(after.Types)
	bySchema := map[string][]*Finding{}
	for i, f := range c.findings {
		bySchema[f.Kind] = append(bySchema[f.Kind], &c.findings[i])
	}
	for name, findings := range bySchema {
		if older[name] != nil && newer[name] != nil {
			judgeDirections(pair[*model.Type]{older[name], newer[name]}, findings)
		}
	}
}

// links holds what can only be judged once every named schema of a document is compared.
type links struct {
	// widened lists the types that take more values than they did.
	widened []*model.Type
	waiting []waiter
}

type waiter struct {
	subject Finding
	on      []*model.Type
	run     func()
}

// onceWidened runs a check later, if s uses a named schema that turns out to take more values.
func (c *comparer) onceWidened(s *model.Schema, run func()) {
	if c.links != nil {
		c.links.waiting = append(c.links.waiting, waiter{c.subject, (&model.Type{Schema: s}).References(), run})
	}
}

func (c *comparer) followLinks(types []*model.Type) {
	if len(c.links.widened) == 0 || len(c.links.waiting) == 0 {
		return
	}
	users := map[*model.Type][]*model.Type{}
	for _, t := range types {
		for _, used := range t.References() {
			users[used] = append(users[used], t)
		}
	}
	widened := map[*model.Type]bool{}
	for queue := c.links.widened; len(queue) > 0; queue = queue[1:] {
		if t := queue[0]; !widened[t] {
			widened[t], queue = true, append(queue, users[t]...)
		}
	}
	for _, w := range c.links.waiting {
		if slices.ContainsFunc(w.on, func(t *model.Type) bool { return widened[t] }) {
			c.subject = w.subject
			w.run()
		}
	}
}
