package zod

import (
	"slices"

	"github.com/crdbind/crdbind/emitters/internal/filename"
	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator/model"
)

// A layout says in which file each of a package's types is declared, and by which names.
type layout struct {
	pkg     *model.Package
	modules []*module
	// shared is the module that the others import. It imports none of them, so that no cycle can form.
	shared *module
	home   map[*model.Type]*module
	// names holds a type's exports under its own name, and then those under each alias.
	names map[*model.Type][]exports
	// defaulted holds the types with a default somewhere inside, whose input type differs from the parsed one.
	defaulted map[*model.Type]bool
}

// A module is one file of a package.
type module struct {
	layout *layout
	path   string
	kind   *model.Kind
	// types puts each type after those that its schema needs as soon as it is declared.
	types []*model.Type
}

// exports are the names that derive from one name of a type. Only a struct has a base.
type exports struct{ parsed, input, schema, base string }

func newLayout(pkg *model.Package, prefix string) *layout {
	l := &layout{pkg: pkg, home: map[*model.Type]*module{}, defaulted: defaultedTypes(pkg.Types)}
	l.chooseNames(prefix)
	if pkg.Document != nil {
		l.shared = l.addModule("index", nil)
		l.place(nil)
		return l
	}
	folder := filename.Folder{}
	folder.Claim("index")
	byKind := map[*model.Kind]*module{}
	for _, k := range pkg.Kinds {
		stem := k.Name
		if !typescript.IsIdentifier(stem) {
			stem = k.Schema.Ref.Name
		}
		byKind[k] = l.addModule(folder.Claim(stem), k)
	}
	l.shared = l.addModule(folder.Claim("shared"), nil)
	l.place(byKind)
	if len(l.shared.types) == 0 {
		l.modules = l.modules[:len(l.modules)-1]
	}
	return l
}

func (l *layout) addModule(stem string, kind *model.Kind) *module {
	m := &module{layout: l, path: l.pkg.Path + "/" + stem + ".ts", kind: kind}
	l.modules = append(l.modules, m)
	return m
}

func (l *layout) place(byKind map[*model.Kind]*module) {
	unowned := slices.DeleteFunc(slices.Clone(l.pkg.Types), func(t *model.Type) bool { return byKind[t.Owner] != nil })
	for _, t := range model.Reachable(unowned...) {
		l.put(t, l.shared)
	}
	for _, t := range model.Reachable(l.pkg.Types...) {
		l.put(t, byKind[t.Owner])
	}
}

func (l *layout) put(t *model.Type, m *module) {
	if l.home[t] != nil {
		return
	}
	// Even within a cycle, another name for a type must follow that type.
	if t.Schema.Ref != nil {
		l.put(t.Schema.Ref, m)
	}
	l.home[t], m.types = m, append(m.types, t)
}

// chooseNames gives every type X and XSchema. XInput and XBaseSchema gain an underscore where those have taken them.
func (l *layout) chooseNames(prefix string) {
	types, values := map[string]bool{}, map[string]bool{}
	claim := func(taken map[string]bool, name string) string {
		for taken[name] {
			name += "_"
		}
		taken[name] = true
		return name
	}
	l.names = make(map[*model.Type][]exports, len(l.pkg.Types))
	for _, t := range l.pkg.Types {
		for _, name := range append([]string{t.Name}, t.Aliases...) {
			l.names[t] = append(l.names[t], exports{parsed: claim(types, prefix+name), schema: claim(values, prefix+name+"Schema")})
		}
	}
	for _, t := range l.pkg.Types {
		for i := range l.names[t] {
			names := &l.names[t][i]
			names.input = claim(types, names.parsed+"Input")
			if typescript.IsStruct(t.Schema) {
				names.base = claim(values, names.parsed+"BaseSchema")
			}
		}
	}
}

func defaultedTypes(types []*model.Type) map[*model.Type]bool {
	users := map[*model.Type][]*model.Type{}
	var found []*model.Type
	for _, t := range types {
		var inspect func(*model.Schema)
		inspect = func(s *model.Schema) {
			if s.Ref != nil {
				users[s.Ref] = append(users[s.Ref], t)
			}
			if slices.ContainsFunc(s.Properties, func(p model.Property) bool { return typescript.HasDefault(p.Schema) }) {
				found = append(found, t)
			}
			for _, child := range s.Children() {
				inspect(child)
			}
		}
		inspect(t.Schema)
	}
	defaulted := map[*model.Type]bool{}
	for i := 0; i < len(found); i++ {
		if t := found[i]; !defaulted[t] {
			defaulted[t], found = true, append(found, users[t]...)
		}
	}
	return defaulted
}
