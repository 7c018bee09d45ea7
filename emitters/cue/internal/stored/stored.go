// Package stored lets checks read a value as the API server stores it, where CUE holds it as its author wrote it:
// with the defaults that the definitions leave out, and with the name that the server generates.
package stored

import (
	"slices"

	"github.com/crdbind/crdbind/emitters/cue/internal/logic"
	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/generator/model"
)

// Defaults knows the fields of a package whose defaults are left to the server. The zero value has none.
type Defaults struct {
	all bool
	// statuses holds the status fields that are subresources, which no author sends.
	statuses []*model.Schema
	within   map[*model.Schema]bool
}

// NewDefaults leaves out every default if all is set, and otherwise those of status subresources.
func NewDefaults(pkg *model.Package, all bool) *Defaults {
	d := &Defaults{all: all, within: map[*model.Schema]bool{}}
	for _, kind := range pkg.Kinds {
		if status := kind.Schema.Property("status"); kind.StatusSubresource && status != nil {
			d.statuses = append(d.statuses, status)
		}
	}
	return d
}

// LeftOut reports whether a field has a default that CUE does not fill in.
func (d *Defaults) LeftOut(field *model.Schema) bool {
	return field != nil && field.Default != nil && field.Dialect == model.Kubernetes && (d.all || slices.Contains(d.statuses, field))
}

// LeftOutWithin reports whether a value may lack a default at any depth. No check reads a kind as a whole, so a status
// does not count.
func (d *Defaults) LeftOutWithin(s *model.Schema) bool {
	if s == nil || !d.all {
		return false
	}
	s = s.Resolved()
	found, known := d.within[s]
	if !known {
		d.within[s] = false // for a type that holds itself
		found = d.LeftOutWithin(s.Items) || d.LeftOutWithin(s.AdditionalProperties) ||
			slices.ContainsFunc(s.Properties, func(p model.Property) bool { return d.LeftOut(p.Schema) || d.LeftOutWithin(p.Schema) })
		d.within[s] = found
	}
	return found
}

// Field gives the field of an object that has the schema owner, or else the default that was left out.
func (d *Defaults) Field(object syntax.Expr, owner *model.Schema, name string) syntax.Expr {
	code, field := syntax.Select(object, name), owner.Property(name)
	if !d.LeftOut(field) {
		return code
	}
	return syntax.Choose(logic.Exists(code).Clauses(), code, syntax.Value(field.AppliedDefault()))
}

// Has tests that the stored object has a key.
func (d *Defaults) Has(object syntax.Expr, owner *model.Schema, name string) *logic.Condition {
	if d.LeftOut(owner.Property(name)) {
		return logic.True
	}
	return logic.Exists(syntax.Select(object, name))
}

// Filled gives a copy of a value with its defaults, for comparing it as a whole. The variables in use are taken.
func (d *Defaults) Filled(code syntax.Expr, s *model.Schema, taken []string) syntax.Expr {
	isSelf := code.Is(syntax.Self) // a struct's check cannot read that struct as a whole, so it copies the declared fields
	if !isSelf && (!d.LeftOutWithin(s) || s.Ref != nil && s.Ref.Recursive) {
		return code
	}
	key := syntax.Variable("key", taken)
	member := syntax.Variable("member", taken)
	inner, r := append(slices.Clip(taken), key, member), s.Resolved()

	var filled syntax.Expr
	switch {
	case r.Items != nil:
		filled = syntax.List(syntax.Yield([]syntax.Expr{syntax.For("", member, code)}, d.Filled(syntax.Name(member), r.Items, inner)))
	case r.AdditionalProperties != nil:
		entry := syntax.Entry(syntax.Name("("+key+")"), d.Filled(syntax.Name(member), r.AdditionalProperties, inner))
		filled = syntax.Braces(syntax.Yield([]syntax.Expr{syntax.For(key, member, code)}, entry))
	default:
		copied := []syntax.Expr{syntax.For(key, member, code)}
		var entries []syntax.Expr
		for _, p := range r.Properties {
			if d.LeftOut(p.Schema) || d.LeftOutWithin(p.Schema) || isSelf {
				copied = append(copied, logic.Compare(syntax.Name(key), "!=", syntax.String(p.Name)).Clauses()...)
				entry := syntax.Entry(syntax.Quoted(p.Name), d.Filled(d.Field(code, r, p.Name), p.Schema, inner))
				entries = append(entries, syntax.Yield(d.Has(code, r, p.Name).Clauses(), entry))
			}
		}
		if isSelf {
			return syntax.Braces(entries...)
		}
		filled = syntax.Braces(append(entries, syntax.Yield(copied, syntax.Entry(syntax.Name("("+key+")"), syntax.Name(member))))...)
	}
	if s.AcceptsNull() {
		return syntax.Choose(logic.Compare(code, "!=", syntax.Null).Clauses(), filled, syntax.Null)
	}
	return filled
}

// GeneratedName gives the name that the server makes up for an object with this metadata, and the test that it does.
func GeneratedName(metadata syntax.Expr) (name syntax.Expr, applies *logic.Condition) {
	prefix := syntax.Select(metadata, "generateName")
	return syntax.Apply("toGeneratedName", prefix), logic.And(logic.Not(logic.Exists(syntax.Select(metadata, "name"))), logic.Exists(prefix))
}
