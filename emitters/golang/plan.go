package golang

import (
	"cmp"
	"slices"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/kubetypes"
	"github.com/crdbind/crdbind/internal/words"
)

// A form is a sort of declaration.
type form int

const (
	aliasForm   form = iota // type T = U
	reusedForm              // type T = U, where U is Kubernetes' own
	definedForm             // type T U, for a scalar, a slice or a map
	structForm
	tupleForm
	unionForm
)

// A declaration is a type that the package declares.
type declaration struct {
	*model.Type
	form form
	// underlying is the U of the forms that have one.
	underlying *goType
	fields     []*field
	// lost lists what keeps the type's upstream original from standing in for it.
	lost []kubetypes.Mismatch
	// members hands out the names of a struct's fields and methods.
	members *scope
	// presenceRules are the combinators of a struct that its markers state as CEL.
	presenceRules []presenceRule
}

// A field is a property of a struct, an item of a tuple or a variant of a union.
type field struct {
	name, key string
	typ       *goType
	// schema is nil unless the role is declaredRole.
	schema   *model.Schema
	optional bool
	role     role
}

// A role says which part of a value a field holds.
type role int

const (
	declaredRole   role = iota // the part that its schema describes
	restRole                   // a struct's other keys, or a tuple's further items
	nonObjectRole              // the whole value, where a schema with properties takes other types too
	nullFieldsRole             // the keys that are null
	omitZeroRole               // whether the field with its key is left out when zero
	keepZeroRole               // whether the field with its key is written when zero
	undecodedRole              // the stored values that a kind's fields cannot hold
)

// A plan is one package in Go's terms.
type plan struct {
	emitter
	pkg     *model.Package
	edition words.Edition
	names   packageNames
	// declarations is sorted by name.
	declarations []*declaration
	// configurations is sorted by the name of the type that each applies, and empty without go.apply.
	configurations []*configuration
	diagnostics    []diag.Diagnostic

	fitter   *kubetypes.Fitter
	named    map[*model.Type]*goType
	elements map[*model.Schema]*goType
	reported map[*model.Schema]bool
}

func (e emitter) plan(pkg *model.Package, edition int) *plan {
	p := &plan{
		emitter: e, pkg: pkg, edition: words.Edition(edition), fitter: kubetypes.NewFitter(e.release),
		named: map[*model.Type]*goType{}, elements: map[*model.Schema]*goType{}, reported: map[*model.Schema]bool{},
	}
	p.nameDeclarations()
	for _, t := range pkg.Types {
		if p.isPromised(t) {
			p.namedType(t)
		}
	}
	// Filling in one declaration appends those that it refers to.
	for filled := 0; filled != len(p.declarations); filled++ {
		p.fill(p.declarations[filled])
	}
	slices.SortFunc(p.declarations, func(a, b *declaration) int { return cmp.Compare(a.Name, b.Name) })
	breakCycles(p.declarations)
	p.planPresenceRules()
	p.planConfigurations()
	return p
}

// isPromised reports whether users look for the type by name, so that it is exported even if no field needs it.
func (p *plan) isPromised(t *model.Type) bool {
	return t.Kind != nil || p.pkg.Document != nil || t.SourceName != "" || len(t.Aliases) > 0
}

// namedType gives the Go type for a Type of the model, which it declares on first use.
func (p *plan) namedType(t *model.Type) *goType {
	if known := p.named[t]; known != nil {
		return known
	}
	upstream, lost := p.upstreamFor(t)
	if upstream != nil {
		// The type keeps its name, since another release, of Kubernetes or the schema, may not fit.
		p.declarations, p.named[t] = append(p.declarations, &declaration{Type: t, form: reusedForm, underlying: upstream}), upstream
		if p.edition < 2 {
			for _, inner := range t.References() {
				p.namedType(inner)
			}
		}
		return upstream
	}
	d := &declaration{Type: t, lost: lost}
	typ := &goType{name: t.Name, decl: d}
	p.declarations, p.named[t] = append(p.declarations, d), typ
	typ.shape = p.classify(d)
	return typ
}

// classify sets the declaration's form, without following a reference that could lead back to it.
func (p *plan) classify(d *declaration) shape {
	s := d.Schema
	if s.Ref == nil && s.Bindings["go"] == "" && (d.Kind != nil || !p.isRawExtension(s)) {
		switch f := s.Form(); {
		case f == model.StructForm || d.Kind != nil:
			d.form = structForm
			return structShape
		case f == model.TupleForm:
			d.form = tupleForm
			return structShape
		case f == model.UnionForm:
			d.form = unionForm
			return structShape
		case f == model.ListForm || f == model.MapForm:
			d.form = definedForm
			return collectionShape
		}
	}
	d.underlying = p.typeOf(s, siteOf(d.Type))
	isScalar := d.underlying.shape == plainShape && d.underlying.importPath == "" && scalarType(s) != model.AnyType
	// controller-gen ignores the markers on an alias of a struct.
	isMarkedIntOrString := p.isOwnIntOrString(d.underlying) && d.Name != p.names.intOrString && p.writesMarkers(s)
	if s.Ref == nil && s.Bindings["go"] == "" && (isScalar || isMarkedIntOrString) {
		d.form = definedForm
	}
	return d.underlying.shape
}

func (p *plan) fill(d *declaration) {
	switch {
	case d.form == structForm:
		p.fillStruct(d)
	case d.form == tupleForm:
		d.fields = p.tupleFields(d.Type)
	case d.form == unionForm:
		d.fields = p.unionFields(d.Type)
	case d.underlying == nil:
		d.underlying = p.typeOf(d.Schema, siteOf(d.Type))
	case d.form == reusedForm && p.needsOwnConfiguration(d):
		d.fields = p.propertyFields(d.Type, p.memberScope(false))
	}
}

// breakCycles makes a pointer of each field by which a struct would contain itself.
func breakCycles(declarations []*declaration) {
	open := map[*declaration]bool{}
	var visit func(d *declaration)
	visit = func(d *declaration) {
		if _, seen := open[d]; seen {
			return
		}
		open[d] = true
		for _, f := range d.fields {
			if inner := f.typ.resolved().decl; open[inner] {
				f.typ = f.typ.orNil()
			} else if inner != nil {
				visit(inner)
			}
		}
		open[d] = false
	}
	for _, d := range declarations {
		visit(d)
	}
}
