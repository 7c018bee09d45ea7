package golang

import (
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
)

// isOpaque reports whether controller-gen would fail on a type or misread it: it refuses a float64 and a struct
// with no tags, and takes a json.RawMessage for base64.
func (p *plan) isOpaque(t *goType) bool {
	switch {
	case t.decl != nil && t.decl.form == aliasForm:
		return t.decl.underlying.shape == bytesShape || p.isOpaque(t.decl.underlying)
	case t.decl != nil && t.decl.form == definedForm:
		return !t.decl.Recursive && t.decl.underlying != nil && !p.isDescribedByMarkers(t.decl) && p.isOpaque(t.decl.underlying)
	case t.decl != nil:
		return t.decl.form == unionForm || t.decl.form == tupleForm
	case t.element != nil:
		return p.isOpaque(t.element)
	}
	return t == rawJSON || t.name == "float64"
}

// isDescribedByMarkers reports whether a named float or free-form object has the MarshalJSON that makes controller-gen
// skip its Go type.
func (p *plan) isDescribedByMarkers(d *declaration) bool {
	return d.form == definedForm && p.writesMarkers(d.Schema) && d.underlying != nil && isFloatOrFreeObject(d.underlying)
}

func isFloatOrFreeObject(t *goType) bool {
	return t.name == "float64" || t.shape == mapShape && t.element == rawJSON
}

// markableElement gives the items of a list or the values of a map a type of their own, where a field's markers cannot
// describe them. That of a string, an integer or a boolean is an alias, so that a plain map or list still fits.
func (p *plan) markableElement(s *model.Schema, typ *goType, at site, isItem bool) *goType {
	// Markers on an alias of another package's type are ignored.
	isOwn := typ.decl == nil && typ.importPath == "" && typ.shape != bytesShape && s.Bindings["go"] == ""
	if !p.writesMarkers(s) || !isOwn || !isFloatOrFreeObject(typ) && !p.needsTypeForMarkers(s, typ, isItem) {
		return typ
	}
	if p.elements[s] == nil {
		t := &model.Type{Name: p.names.scope.claim(at.name, at.name+"Type"), Path: at.path, Owner: at.owner, Schema: s}
		d := &declaration{Type: t, form: definedForm, underlying: typ}
		named := &goType{shape: typ.shape, name: t.Name, decl: d}
		if typ.element != nil {
			named.shape = collectionShape
		} else if typ.name != "float64" && !p.isOwnIntOrString(typ) {
			d.form = aliasForm
		}
		p.declarations, p.elements[s] = append(p.declarations, d), named
	}
	return p.elements[s]
}

func (p *plan) needsTypeForMarkers(s *model.Schema, typ *goType, isItem bool) bool {
	if p.isOpaque(typ) {
		return false
	}
	m := marking{unstated: *s}
	p.markValue(&m, typ)
	return slices.ContainsFunc(m.lines, func(line string) bool {
		marker, isValidation := strings.CutPrefix(line, validation)
		return !isItem || !isValidation || strings.HasPrefix(marker, "items:")
	})
}
