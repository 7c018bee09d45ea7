package project

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/glob"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/words"
)

// An override changes what is generated for one schema path, in every kind or document's schema that kind matches.
type override struct {
	kind, path                  string
	typeName, fieldName, goType string
	untyped, noReuse            bool
	pos                         diag.Position
}

func (o override) validate() error {
	if !o.changesNameOrType() && !o.noReuse {
		return errors.New("this override changes nothing; give typeName, fieldName, untyped, goType or `reuse: false`")
	}
	return glob.Validate(o.kind)
}

func (o override) changesNameOrType() bool {
	return o.typeName != "" || o.fieldName != "" || o.goType != "" || o.untyped
}

// applyOverrides changes a loaded model in place, and reports each override that matches nothing.
func applyOverrides(m *model.Model, overrides []override) []diag.Diagnostic {
	var problems []diag.Diagnostic
	// What is untyped comes first, so that an override inside it is found to match nothing.
	for _, untyped := range []bool{true, false} {
		for _, o := range overrides {
			if o.untyped != untyped {
				continue
			}
			if err := o.apply(m); err != nil {
				problems = append(problems, diag.Errorf(o.pos, "override-unmatched", o.path, "%v", err))
			}
		}
	}
	return problems
}

func (o override) apply(m *model.Model) error {
	roots, names := o.roots(m)
	if len(roots) == 0 {
		const most = 20
		if suggestion := words.Suggest(o.kind, names); len(names) <= most || strings.HasSuffix(suggestion, "?") {
			return fmt.Errorf("this override matches nothing: no kind or schema is called %q; %s", o.kind, suggestion)
		}
		return fmt.Errorf("this override matches nothing: no kind or schema is called %q; `crdbind inspect` lists them", o.kind)
	}
	if o.path == "" && o.changesNameOrType() && holdsKind(m, roots) {
		return errors.New("a kind as a whole keeps its own name and type; give a path inside it, such as spec")
	}
	search := pathSearch{seen: map[searchState]bool{}, rest: o.path}
	for _, root := range roots {
		search.follow(pathEnd{schema: root}, o.path)
	}
	if len(search.found) == 0 {
		return fmt.Errorf("this override matches nothing in %s: %s", o.kind, search.miss())
	}
	for _, found := range search.found {
		if err := o.applyAt(found); err != nil {
			return err
		}
	}
	return nil
}

// roots gives the schemas that kind matches, and the names of all that there are.
func (o override) roots(m *model.Model) (roots []*model.Schema, names []string) {
	consider := func(schema *model.Schema, name string, others ...string) {
		names = append(names, name)
		if glob.Match(o.kind, append(others, name)...) {
			roots = append(roots, schema)
		}
	}
	for _, p := range m.Packages {
		for _, k := range p.Kinds {
			consider(k.Schema, k.Name, k.ID(), k.APIVersion()+"/"+k.Name)
		}
		for _, t := range p.Types {
			consider(t.Schema, t.Name, t.SourceName, p.Path+"/"+t.Name)
		}
	}
	return roots, slices.Compact(slices.Sorted(slices.Values(names)))
}

func holdsKind(m *model.Model, schemas []*model.Schema) bool {
	return slices.ContainsFunc(m.Packages, func(p *model.Package) bool {
		return slices.ContainsFunc(p.Kinds, func(k *model.Kind) bool { return slices.Contains(schemas, k.Schema) })
	})
}

func (o override) applyAt(at pathEnd) error {
	s := at.schema
	if o.fieldName != "" {
		if at.property == nil {
			return errors.New("fieldName needs a path that ends in a field's name")
		}
		at.property.Identifier = o.fieldName
	}
	if o.untyped {
		*s = untyped(s)
		if at.list != nil {
			// The keys that made its items distinct are no longer described.
			at.list.ListType, at.list.ListMapKeys = "", nil
		}
	}
	if o.typeName != "" {
		s.Resolved().TypeName = o.typeName
	}
	if o.goType != "" {
		s.Bindings = map[string]string{"go": o.goType}
	}
	if o.noReuse {
		refuseReuse(s)
	}
	return nil
}

// refuseReuse keeps Kubernetes' own Go types from s and from all that is inside it.
func refuseReuse(s *model.Schema) {
	if s = s.Resolved(); s.NoReuse {
		return
	}
	s.NoReuse = true
	for _, child := range s.Children() {
		refuseReuse(child)
	}
}

// refuseAllReuse is for the model of a source that says `reuse: false`.
func refuseAllReuse(m *model.Model) {
	for _, p := range m.Packages {
		for _, k := range p.Kinds {
			refuseReuse(k.Schema)
		}
	}
}

// untyped gives a schema that keeps whatever is there. An object stays an object.
func untyped(s *model.Schema) model.Schema {
	resolved := s.Resolved()
	open := model.Schema{
		Pos: s.Pos, Dialect: s.Dialect, Description: cmp.Or(s.Description, resolved.Description),
		Default: s.AppliedDefault(), Nullable: s.Nullable, Deprecated: s.Deprecated, PreserveUnknownFields: s.Dialect == model.Kubernetes,
	}
	if resolved.Type == model.Object {
		open.Type = model.Object
	} else {
		// A type of Kubernetes around the value would type it again. None takes an open object for one of its own.
		open.NoReuse = true
	}
	return open
}
